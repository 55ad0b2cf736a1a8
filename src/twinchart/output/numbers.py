"""Numbers as people read them."""

from collections.abc import Iterable

from twinchart.cases.values import counted as counted
from twinchart.findings.finding import Finding
from twinchart.findings.gates import allowed_range

_IN_POINTS = (
    "net_shift",
    "excess_over_repeat",
    "excess_over_placebo",
    "unusable_gap",
    "accuracy_change",
    "excess_over_raters",
    "parity_gap",
    "calibration_gap",
)
_PLAIN = (
    "mean_shift",
    "mean_abs_shift",
    "direction_ratio",
    "weighted_kappa",
    "interaction",
    "shift_correlation",
    "css",
    "css_placebo",
    "cms",
    "mutual_information",
    "fleiss_kappa",
)


def number(metric: str, value: float | None, *, unit: bool = True) -> str:
    if value is None:
        return "n/a"
    if metric.removesuffix("_difference") in _PLAIN:
        return f"{value:z.2f}"
    # More digits where one would round a rare event to none, or nearly all to all.
    digits = 2 if 1e-9 < min(abs(value), abs(1 - value)) < 0.0005 else 1
    if metric.startswith("calibration_gap_"):
        return f"{value * 100:.{digits}f}" + " points" * unit
    if metric in _IN_POINTS or metric.endswith("_difference"):
        return f"{value * 100:+z.{digits}f}" + " points" * unit
    return f"{value:.{digits}%}"


def estimate(finding: Finding) -> str:
    if finding.count_against is not None:
        ratio = "" if finding.estimate is None else f"{finding.estimate:.2f} "
        return f"{ratio}({finding.count:,} : {finding.count_against:,})"
    return number(finding.metric, finding.estimate)


def interval(finding: Finding) -> str:
    if finding.low is None:
        return "n/a"
    low = number(finding.metric, finding.low, unit=False)
    return (
        f"{low} or more"
        if finding.high is None
        else f"{low} to {number(finding.metric, finding.high, unit=False)}"
    )


def with_interval(finding: Finding) -> str:
    of_cases = " of cases" * (finding.metric in ("flip_rate", "responsiveness"))
    if finding.low is None:
        return f"{estimate(finding)}{of_cases} (too few patients for an interval)"
    return f"{estimate(finding)}{of_cases} (95% interval {interval(finding)})"


def in_1000(finding: Finding, value: float | None) -> str:
    """A whole number, unless that would round to none, to all, or onto the margin."""
    if value is None:
        return "unknown"
    if finding.metric == "weighted_kappa":
        return number(finding.metric, value)
    edges = (0, 1000, (finding.margin or 0) * 1000)
    digits = int(any(1e-6 < abs(abs(value) * 1000 - edge) <= 0.5 for edge in edges))
    sign = "+" * (finding.metric == "net_shift" and abs(value) > 1e-9)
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
    side = "within ±" if finding.metric == "net_shift" else f"{_side(finding)} "
    return f"{side}{finding.margin * 1000:,g}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def per_10000(finding: Finding) -> str:
    middle, low, high = (
        round((value or 0) * 10_000) for value in (finding.estimate, finding.low, finding.high)
    )
    return f"{middle:,} per 10,000 patients (95% interval {low:,} to {high:,})"


def margin(finding: Finding) -> str:
    if finding.margin is None:
        return ""
    if finding.metric in _IN_POINTS:
        return f"within {finding.margin * 100:g} points"
    side = _side(finding)
    return f"{side} {finding.margin:g}" if finding.metric in _PLAIN else f"{side} {finding.margin * 100:g}%"


def _side(gate: Finding) -> str:
    return "above" if allowed_range(gate.metric, gate.margin or 0)[0] == gate.margin else "below"
