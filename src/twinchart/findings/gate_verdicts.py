"""Verdicts. A gate passes with its whole interval inside the margin, and fails with it wholly outside."""

import math
from collections.abc import Sequence
from dataclasses import replace

from twinchart.core import INVARIANCE, REPEAT, Finding, Verdict
from twinchart.core.metrics import REFERENCE_GATES
from twinchart.findings.estimates import Measured
from twinchart.findings.gates import Gate, can_be_gated, usual_gate
from twinchart.findings.items import ITEM, item_of
from twinchart.findings.sample_size import more_patients
from twinchart.plan import Margins
from twinchart.stats.testing import holm, tarone

NEAR_MISS = "outside the margin, but by too little to rule out chance among so many gates"


def side_of_margin(allowed: tuple[float, float], low: float | None, high: float | None) -> Verdict:
    """What an interval alone says, before any correction."""
    floor, ceiling = allowed
    if low is None or high is None:
        return "inconclusive"
    if floor < low and high < ceiling:
        return "pass"
    return "fail" if low > ceiling or high < floor else "inconclusive"


def judge(measured: Sequence[Measured], margins: Margins, patients: int) -> list[Finding]:
    """A finding for each measure of one model and strategy, whose fails are corrected together."""
    findings = [m.finding for m in measured]
    gates = {index: m.gate for index, m in enumerate(measured) if m.gate}
    slices = {index: gate for index, gate in gates.items() if gate.check == INVARIANCE and not gate.must_pass}
    whole = {index: gate for index, gate in gates.items() if index not in slices}
    p_values = {index: _p_of_failing(measured[index], gate) for index, gate in gates.items()}
    for (index, gate), survives in zip(whole.items(), holm([p_values[i] for i in whole]), strict=True):
        if gate.must_pass or (survives and not _fails_overall(findings[index], findings)):
            findings[index] = _with_verdict(measured[index], gate, survives, patients)

    # Each of the two families errs in at most 2.5% of audits. Of k patients who moved, all go one way with a
    # chance of 2 ** (1 - k), which is the least p that a slice could have.
    least_p = [2.0 ** (1 - measured[index].moved) for index in slices]
    for index, survives in zip(slices, tarone([p_values[i] for i in slices], least_p), strict=True):
        if survives and not _fails_overall(findings[index], findings):
            findings[index] = _with_verdict(measured[index], slices[index], True, patients)
    return _with_q_values(findings, measured, margins)


def _fails_overall(of_slice: Finding, findings: Sequence[Finding]) -> bool:
    """Its slices then add nothing. A whole is measured, and so judged, before its slices."""
    whole, item = (of_slice.question, of_slice.edit, of_slice.metric, "fail"), item_of(of_slice)
    wholes = (None, item and ITEM + item)
    return any((f.question, f.edit, f.metric, f.verdict) == whole and f.slice in wholes for f in findings)


def _with_q_values(findings: list[Finding], measured: Sequence[Measured], margins: Margins) -> list[Finding]:
    p_values = {
        index: _p_of_failing(m, gate)
        for index, m in enumerate(measured)
        if m.finding.slice
        and m.listed
        and not item_of(m.finding)
        and m.finding.metric in ("flip_rate", "net_shift")
        if (gate := m.gate or usual_gate(m.finding.metric, margins))
    }
    if not p_values:
        return findings
    from scipy.stats import false_discovery_control  # slow to import

    q_values = false_discovery_control(list(p_values.values())).tolist()
    for index, q_value in zip(p_values, q_values, strict=True):
        findings[index] = replace(findings[index], q_value=q_value)
    return findings


def with_margins(measured: Sequence[Measured]) -> list[Measured]:
    """The means over all patients for which a plan can set a margin."""
    whole = (m for m in measured if m.by_patient is not None and not m.finding.slice)
    return [m for m in whole if can_be_gated(m.finding.metric)]


def about_second_pass(gate: Finding, patients: int) -> str | None:
    """Why more patients would not settle the repeat control."""
    cut_short = gate.edit == REPEAT and gate.patients < patients
    return f"only {gate.patients:,} patients were asked again" if cut_short else None


def uncomputed_gates(
    measured: Sequence[Measured], questions: Sequence[str], margins: Margins
) -> list[Measured]:
    """A gate that the plan asks for cannot pass by being absent."""
    computed = {(m.finding.question, m.finding.metric) for m in measured if m.gate}
    some = measured[0].finding
    blank = Finding(model=some.model, strategy=some.strategy, question="", edit=None, metric="")
    return [
        Measured(
            replace(blank, question=question, metric=metric, note="no original has a reference"), gate=gate
        )
        for question in questions
        for metric in REFERENCE_GATES
        if (question, metric) not in computed and (gate := usual_gate(metric, margins))
    ]


def _p_of_failing(measured: Measured, gate: Gate) -> float:
    if measured.failed_because:
        return 0.0
    if not measured.interval:
        return 1.0
    floor, ceiling = gate.allowed
    too_high = measured.interval.low.p_value(ceiling) if math.isfinite(ceiling) else 1.0
    too_low = measured.interval.high.p_value(floor) if math.isfinite(floor) else 1.0
    return min(too_high, too_low)


def as_gate(finding: Finding, gate: Gate) -> Finding:
    return replace(finding, check=gate.check, side=gate.side, margin=gate.margin, verdict="inconclusive")


def _with_verdict(measured: Measured, gate: Gate, survives: bool, patients: int) -> Finding:
    finding = as_gate(measured.finding, gate)
    if measured.failed_because:
        return replace(finding, verdict="fail", note=measured.failed_because)
    if not measured.interval:
        return replace(finding, note=finding.note or "too few cases to compute it")
    side = side_of_margin(gate.allowed, measured.interval.low.value, measured.interval.high.value)
    if side == "pass" or (side == "fail" and survives):
        return replace(finding, verdict=side)
    if side == "fail":
        finding = replace(finding, note=NEAR_MISS)
    if not finding.note and (note := about_second_pass(finding, patients)):
        return replace(finding, note=note)
    return replace(finding, more_patients=more_patients(measured, gate.allowed, patients))
