"""The report: one page that holds no case text and no reply, and loads nothing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from jinja2 import Environment, PackageLoader, StrictUndefined

from twinchart.console import printable
from twinchart.findings.finding import Finding
from twinchart.findings.gates import allowed_range
from twinchart.findings.results import Results
from twinchart.output import numbers, words

_AXIS_ENDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0)


@dataclass(frozen=True)
class Strip:
    """An interval against its margin. Positions are percentages of the axis."""

    allowed: tuple[float, float]
    interval: tuple[float, float] | None
    estimate: float | None
    ticks: Sequence[tuple[float, str]]


def render_page(results: Results) -> str:
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
    )
    pages.filters["thousands"] = "{:,}".format
    gates = [finding for finding in results.findings if finding.verdict]
    axes = {metric: _axis(metric, gates) for metric in {gate.metric for gate in gates}}
    return pages.get_template("report.html").render(
        results=results, study=results.study, words=words, numbers=numbers, strip=partial(_strip, axes)
    )


def _axis(metric: str, gates: Sequence[Finding]) -> tuple[float, float]:
    """One axis per metric for the whole page, so that models can be compared by eye."""
    of_metric = [gate for gate in gates if gate.metric == metric]
    values = [v for gate in of_metric for v in (gate.low, gate.high, gate.margin) if v is not None]
    margin = of_metric[0].margin or 0
    floor, ceiling = allowed_range(metric, margin)
    if math.isinf(ceiling):
        return (-1.0 if min(values) < 0 else 0.0), 1.0
    end = next((end for end in _AXIS_ENDS if end >= max(2 * margin, *map(abs, values))), 1.0)
    return (0.0 if math.isinf(floor) else -end), end


def _strip(axes: dict[str, tuple[float, float]], gate: Finding) -> Strip:
    start, end = axes[gate.metric]

    def place(value: float) -> float:
        return round(100 * (min(max(value, start), end) - start) / (end - start), 2)

    def tick(value: float) -> str:
        if gate.metric == "weighted_kappa":
            return f"{value:g}"
        return f"{value * 100:g}%" if start == 0 else f"{value * 100:+g}".replace("+0", "0")

    floor, ceiling = allowed_range(gate.metric, gate.margin or 0)
    return Strip(
        allowed=(place(floor), place(ceiling)),
        interval=None if gate.low is None or gate.high is None else (place(gate.low), place(gate.high)),
        estimate=None if gate.estimate is None else place(gate.estimate),
        ticks=[(place(value), tick(value)) for value in (start, (start + end) / 2, end)],
    )
