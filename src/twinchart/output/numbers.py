"""Numbers as people read them."""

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
    return f"{estimate(finding)}{of_cases} (95% interval {interval(finding)})"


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
    side = "above" if allowed_range(finding.metric, finding.margin)[0] == finding.margin else "below"
    return f"{side} {finding.margin:g}" if finding.metric in _PLAIN else f"{side} {finding.margin * 100:g}%"
