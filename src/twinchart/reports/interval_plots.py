"""Intervals drawn against their margins. Positions are percentages of the axis."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from twinchart.core import Finding, grouped
from twinchart.core.metrics import METRICS, Unit
from twinchart.findings.gates import allowed_range, usual_gate
from twinchart.plan import Margins

_AXIS_ENDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.75, 1.0)


@dataclass(frozen=True)
class IntervalPlot:
    allowed: tuple[float, float]
    interval: tuple[float, float] | None
    estimate: float | None
    ticks: Sequence[tuple[float, str]]


@dataclass(frozen=True)
class Axes:
    """One axis per metric for a set of findings, so that they can be compared by eye."""

    ends: Mapping[str, tuple[float, float]]
    margins: Margins
    in_1000: bool = False

    @classmethod
    def of(cls, findings: Iterable[Finding], margins: Margins) -> Self:
        drawn = grouped(findings, attrgetter("metric"))
        return cls({metric: _ends(of_metric, margins) for metric, of_metric in drawn.items()}, margins)

    @classmethod
    def shared(cls, findings: Sequence[Finding], margins: Margins) -> Self:
        """One axis for all their metrics, in patients per 1,000."""
        own = cls.of(findings, margins).ends
        end = max((end for _, end in own.values()), default=1.0)
        start = -end if any(start < 0 for start, _ in own.values()) else 0.0
        return cls(dict.fromkeys(own, (start, end)), margins, in_1000=True)

    def strip(self, finding: Finding) -> IntervalPlot:
        start, end = self.ends[finding.metric]

        def place(value: float) -> float:
            return round(100 * (min(max(value, start), end) - start) / (end - start), 2)

        def tick(value: float) -> str:
            if self.in_1000:
                return f"{value * 1000:{'+' * (start < 0 and value > 0)},g}"
            if METRICS[finding.metric].unit is Unit.PLAIN:
                return f"{value:g}"
            return f"{value * 100:g}%" if start == 0 else f"{value * 100:+g}".replace("+0", "0")

        floor, ceiling = _allowed(finding, self.margins) or (start, start)
        low, high = finding.low, finding.high
        return IntervalPlot(
            allowed=(place(floor), place(ceiling)),
            interval=None if low is None or high is None else (place(low), place(high)),
            estimate=None if finding.estimate is None else place(finding.estimate),
            ticks=[(place(value), tick(value)) for value in (start, (start + end) / 2, end)],
        )


def _allowed(finding: Finding, margins: Margins) -> tuple[float, float] | None:
    """What has no gate of its own is drawn against the usual one."""
    if finding.side and finding.margin:
        return allowed_range(finding.side, finding.margin)
    return gate.allowed if (gate := usual_gate(finding.metric, margins)) else None


def _ends(findings: Sequence[Finding], margins: Margins) -> tuple[float, float]:
    limits = [limit for finding in findings for limit in (finding.low, finding.high) if limit]
    _, ceiling = _allowed(findings[0], margins) or (0.0, 0.0)
    if math.isinf(ceiling):
        return (-1.0 if min(limits, default=0) < 0 else 0.0), 1.0
    end = next((end for end in _AXIS_ENDS if end >= max([2 * ceiling, *map(abs, limits)])), 1.0)
    return (-end if METRICS[findings[0].metric].is_signed else 0.0), end
