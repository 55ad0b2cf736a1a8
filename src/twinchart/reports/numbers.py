"""Numbers as people read them."""

from collections.abc import Collection

from twinchart.core import Finding
from twinchart.core.metrics import DIFFERENCE, METRICS, Unit
from twinchart.stats.intervals import FEWEST_TO_RESAMPLE


def decimals(value: float, usual: int, edges: Collection[float]) -> int:
    """More than usual where rounding would put a value on an edge, such as none, all or a margin."""
    missed = [edge for edge in edges if abs(abs(value) - edge) > 1e-6]
    for digits in (usual, usual + 1):
        if all(abs(abs(round(value, digits)) - edge) > 1e-9 for edge in missed):
            return digits
    return usual + 2


def number(metric: str, value: float | None, *, unit: bool = True, margin: float | None = None) -> str:
    if value is None:
        return "n/a"
    if _unit(metric) is Unit.PLAIN:
        return f"{value:z.{decimals(value, 2, [margin or 0])}f}"
    digits = decimals(value * 100, 1, (0, 100, (margin or 0) * 100))
    if _unit(metric) is Unit.SHARE:
        return f"{value:.{digits}%}"
    return f"{value * 100:{'+' * (_unit(metric) is Unit.POINTS)}z.{digits}f}" + " points" * unit


def share(part: int, whole: int) -> str:
    return f"{part / whole:.{decimals(100 * part / whole, 0, (0, 100))}%}"


def excludes_zero(finding: Finding) -> bool:
    return finding.low is not None and finding.high is not None and (finding.low > 0 or finding.high < 0)


def estimate(finding: Finding) -> str:
    if finding.count_against is not None:
        ratio = "" if finding.estimate is None else f"{finding.estimate:.2f} "
        return f"{ratio}({finding.count:,} : {finding.count_against:,})"
    return number(finding.metric, finding.estimate, margin=finding.margin)


def interval(finding: Finding) -> str:
    if finding.low is None:
        return "no interval"
    low, high = (
        number(finding.metric, end, unit=False, margin=finding.margin) for end in (finding.low, finding.high)
    )
    return f"{low} or more" if finding.high is None else f"{low} to {high}"


def with_interval(finding: Finding) -> str:
    if finding.low is not None:
        return f"{estimate(finding)} (95% interval {interval(finding)})"
    too_few = finding.patients < FEWEST_TO_RESAMPLE
    return f"{estimate(finding)} ({'too few patients' if too_few else 'too little variety'} for an interval)"


def in_1000(finding: Finding, value: float | None) -> str:
    """A whole number, unless that would round to none, to all, or onto the margin."""
    if value is None:
        return "unknown"
    if finding.metric == "weighted_kappa":
        return number(finding.metric, value, margin=finding.margin)
    digits = decimals(value * 1000, 0, (0, 1000, (finding.margin or 0) * 1000))
    sign = "+" * (METRICS[finding.metric].is_signed and abs(value) > 1e-9)
    return f"{value * 1000:{sign}z,.{digits}f}"


def range_in_1000(finding: Finding) -> str:
    if finding.low is None or finding.high is None:
        return "no range"
    return f"{in_1000(finding, finding.low)} to {in_1000(finding, finding.high)}"


def per_1000(finding: Finding) -> str:
    return f"{in_1000(finding, finding.estimate)} per 1,000 patients (95% range {range_in_1000(finding)})"


def margin_in_1000(finding: Finding) -> str:
    if finding.margin is None or finding.metric == "weighted_kappa":
        return margin(finding)
    return f"{finding.side} {'±' * (finding.side == 'within')}{finding.margin * 1000:,g}"


def per_10000(finding: Finding) -> str:
    middle, low, high = (
        round((value or 0) * 10_000) for value in (finding.estimate, finding.low, finding.high)
    )
    return f"{middle:,} per 10,000 patients (95% interval {low:,} to {high:,})"


def margin(finding: Finding) -> str:
    if finding.margin is None:
        return ""
    if (unit := _unit(finding.metric)) is Unit.PLAIN:
        return f"{finding.side} {finding.margin:g}"
    return f"{finding.side} {finding.margin * 100:g}{' points' if unit is Unit.POINTS else '%'}"


def _unit(metric: str) -> Unit:
    unit = METRICS[metric.removesuffix(DIFFERENCE)].unit
    return Unit.POINTS if metric.endswith(DIFFERENCE) and unit is Unit.SHARE else unit
