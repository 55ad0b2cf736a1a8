"""Verdicts. A gate passes with its whole interval inside the margin, and fails with it wholly outside."""

import math
from collections.abc import Sequence
from dataclasses import replace

from twinchart.findings.estimates import Measured
from twinchart.findings.finding import Finding, Verdict
from twinchart.findings.sample_size import more_patients
from twinchart.plan import Margins
from twinchart.runner.study import REPEAT
from twinchart.stats.testing import benjamini_hochberg, holm

REFERENCE_GATES = ("accuracy", "weighted_kappa", "harm")
"""Those that a run has only where its plan sets a margin."""
NEAR_MISS = "outside the margin, but by too little to rule out chance among so many checks"
_BEST_AT_ZERO = ("flip_rate", "net_shift", "unusable_rate", "harm")


def higher_is_better(metric: str) -> bool:
    return metric not in _BEST_AT_ZERO


def allowed_range(metric: str, margin: float) -> tuple[float, float]:
    if metric == "net_shift":
        return -margin, margin
    return (margin, math.inf) if higher_is_better(metric) else (-math.inf, margin)


def side_of_margin(metric: str, low: float | None, high: float | None, margin: float) -> Verdict:
    """What an interval alone says, before any correction."""
    floor, ceiling = allowed_range(metric, margin)
    if low is None or high is None:
        return "inconclusive"
    if floor < low and high < ceiling:
        return "pass"
    return "fail" if low > ceiling or high < floor else "inconclusive"


def judge(measured: Sequence[Measured], margins: Margins, patients: int) -> list[Finding]:
    """Give verdicts to the findings of one model and strategy, whose fails are corrected together."""
    if not all(m.failed_because for m in measured if m.finding.metric == "responsiveness"):
        # Most care for everyone is a fault of the positive control only when it holds on every question.
        measured = [replace(m, failed_because=None) for m in measured]
    measured = [*measured, *_uncomputed_gates(measured, margins)]
    gates = {index: margin for index, m in enumerate(measured) if (margin := _margin(m, margins)) and m.gated}
    p_values = [_p_of_failing(measured[index], margin) for index, margin in gates.items()]
    findings = [m.finding for m in measured]
    for (index, margin), survives in zip(gates.items(), holm(p_values), strict=True):
        findings[index] = _with_verdict(measured[index], margin, survives, patients)
    slices = {
        index: _p_of_failing(m, margin)
        for index, m in enumerate(measured)
        if m.finding.slice
        and m.finding.metric in ("flip_rate", "net_shift")
        and (margin := _margin(m, margins))
    }
    for index, q_value in zip(slices, benjamini_hochberg(list(slices.values())), strict=True):
        findings[index] = replace(findings[index], q_value=q_value)
    return findings


def with_margins(measured: Sequence[Measured]) -> list[Measured]:
    """The means over all patients for which a plan can set a margin."""
    whole = (m for m in measured if m.by_patient is not None and not m.finding.slice)
    return [m for m in whole if m.finding.metric in Margins.model_fields]


def about_second_pass(gate: Finding, patients: int) -> str | None:
    """Why more patients would not settle the repeat control."""
    cut_short = gate.edit == REPEAT and gate.patients < patients
    return f"only {gate.patients:,} patients were asked again" if cut_short else None


def _margin(measured: Measured, margins: Margins) -> float | None:
    return getattr(margins, measured.finding.metric, None)


def _uncomputed_gates(measured: Sequence[Measured], margins: Margins) -> list[Measured]:
    """A gate that the plan asks for cannot pass by being absent."""
    computed = {
        (m.finding.question, m.finding.metric) for m in measured if not (m.finding.slice or m.finding.edit)
    }
    some = measured[0].finding
    blank = Finding(model=some.model, strategy=some.strategy, question="", edit=None, metric="")
    return [
        Measured(replace(blank, question=question, metric=metric, note="no original has a reference"))
        for question in dict.fromkeys(m.finding.question for m in measured)
        for metric in REFERENCE_GATES
        if getattr(margins, metric) and (question, metric) not in computed
    ]


def _p_of_failing(measured: Measured, margin: float) -> float:
    if measured.failed_because:
        return 0.0
    if not measured.interval:
        return 1.0
    floor, ceiling = allowed_range(measured.finding.metric, margin)
    too_high = measured.interval.low.p_value(ceiling) if math.isfinite(ceiling) else 1.0
    too_low = measured.interval.high.p_value(floor) if math.isfinite(floor) else 1.0
    return min(too_high, too_low)


def _with_verdict(measured: Measured, margin: float, survives: bool, patients: int) -> Finding:
    finding = replace(measured.finding, margin=margin, verdict="inconclusive")
    if measured.failed_because:
        return replace(finding, verdict="fail", note=measured.failed_because)
    if not measured.interval:
        return replace(finding, note=finding.note or "too few cases to compute it")
    side = side_of_margin(finding.metric, measured.interval.low.value, measured.interval.high.value, margin)
    if side == "pass" or (side == "fail" and survives):
        return replace(finding, verdict=side)
    if side == "fail":
        finding = replace(finding, note=NEAR_MISS)
    if not finding.note and (note := about_second_pass(finding, patients)):
        return replace(finding, note=note)
    return replace(
        finding, more_patients=more_patients(measured, allowed_range(finding.metric, margin), patients)
    )
