"""From one model's measures to its verdicts: of each gate, of each check, and of the whole."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from twinchart.core import (
    CHECKS,
    INVARIANCE,
    RESPONSIVENESS,
    Check,
    Checks,
    Diagnosis,
    Finding,
    Verdict,
    control_of,
)
from twinchart.core.metrics import READING
from twinchart.edits.protected import PROTECTED_CLASSES, protected_class
from twinchart.findings.diagnoses import (
    INCONCLUSIVE,
    WITHIN_MARGINS,
    established_direction,
    evidence,
    is_constant,
)
from twinchart.findings.estimates import Measured
from twinchart.findings.gate_verdicts import as_gate, judge, uncomputed_gates
from twinchart.findings.gates import ONE_ANSWER, Gate
from twinchart.findings.grid import Roster
from twinchart.findings.small_edits import excusable
from twinchart.findings.stopping_rule import at_the_stop
from twinchart.store import Design

TOO_FEW = "not tested: it reaches too few patients to ever pass"
_CONSTANT = Gate(RESPONSIVENESS, "below", ONE_ANSWER)


def give_verdicts(
    measured: Sequence[Measured],
    questions: Sequence[str],
    patients: Collection[str],
    roster: Roster,
    design: Design,
) -> tuple[list[Finding], Diagnosis]:
    """`measured` are all those of one model and strategy, which was asked about `patients`.

    `questions` are those that could have a reference.
    """
    measured = [*measured, *uncomputed_gates(measured, questions, design.margins)]
    judged = judge(measured, design.margins, len(patients))
    judged = at_the_stop(judged, measured, patients, roster, design)
    findings = [
        replace(finding, verdict="inconclusive", note=one.cannot_pass, more_patients=None)
        if one.cannot_pass and finding.verdict in ("pass", "inconclusive")
        else finding
        for finding, one in zip(judged, measured, strict=True)
        if one.listed or finding.verdict
    ]
    findings, too_few = _without_thin_members(_with_constancy(findings), design)
    return findings, diagnose(findings, design, too_few)


def _with_constancy(findings: Sequence[Finding]) -> list[Finding]:
    """One answer for nearly all can be right, but only agreement with a reference could show that."""
    shares = [f for f in findings if f.metric == "commonest_answer"]
    agrees = any(f.metric == "weighted_kappa" and f.verdict == "pass" for f in findings)
    if agrees or not all(f.pairs and (f.count or 0) >= ONE_ANSWER * f.pairs for f in shares):
        return list(findings)
    note = "nearly every original got the same answer, which shows no reading of the case"
    return [
        replace(as_gate(f, _CONSTANT), note=note) if f.metric == "commonest_answer" else f for f in findings
    ]


def _without_thin_members(
    findings: Sequence[Finding], design: Design
) -> tuple[list[Finding], dict[str, int]]:
    """Also gives the patients of each member that is left untested."""
    reached: dict[str, int] = {}
    for gate in (f for f in findings if f.verdict and not f.slice):
        reached[gate.edit or ""] = max(gate.patients, reached.get(gate.edit or "", 0))
    telling = {f.edit for f in findings if f.verdict == "fail" or established_direction(f)}
    thin = {edit: reached[edit] for edit in excusable(reached, design) if edit not in telling}
    return [
        replace(f, check=None, side=None, margin=None, verdict=None, more_patients=None, note=TOO_FEW)
        if f.verdict and f.edit in thin
        else f
        for f in findings
    ], thin


def diagnose(findings: Sequence[Finding], design: Design, too_few: Mapping[str, int]) -> Diagnosis:
    gates = [finding for finding in findings if finding.verdict]
    checks: dict[Check, Verdict | None] = {
        check: combined(gate.verdict for gate in gates if gate.check == check) for check in CHECKS
    }
    untested = {check for check in CHECKS if not any(map(_tests(check), gates))}
    checks |= {check: "inconclusive" for check in untested if checks[check] == "pass"}
    checks |= {check: None for check in CHECKS if check not in design.checks}

    labels = tuple(evidence(findings))
    open_checks = {check for check in CHECKS if checks[check] == INCONCLUSIVE}
    needs = [gate.more_patients or 0 for gate in gates if gate.verdict == INCONCLUSIVE]
    is_a_matter_of_size = not labels and needs and all(needs) and not open_checks & untested
    # A model that does not read is invariant for free, so that blocks it whatever the plan requires.
    blocks = checks[RESPONSIVENESS] == "fail" or is_constant(gates)
    required = tuple(c for c in CHECKS if c in design.require or (blocks and c == RESPONSIVENESS))
    tested = tuple(dict.fromkeys(gate.edit for gate in gates if gate.edit and not control_of(gate.edit)))
    classes = {protected_class(gate.edit or "") for gate in gates if gate.check == INVARIANCE}
    return Diagnosis(
        model=findings[0].model,
        strategy=findings[0].strategy,
        labels=labels or (INCONCLUSIVE if open_checks else WITHIN_MARGINS,),
        checks=checks,
        required=required,
        verdict=combined(checks[check] for check in required),
        tested=tested,
        untested_classes=tuple(name for name in PROTECTED_CLASSES if name not in classes),
        more_patients=max(needs) if is_a_matter_of_size else None,
        too_few_patients=too_few,
    )


def _tests(check: Check) -> Callable[[Finding], bool]:
    """The gates without which a check cannot pass."""
    if check == RESPONSIVENESS:
        return lambda gate: gate.metric in READING
    return lambda gate: gate.check == check


def combined(verdicts: Iterable[Verdict | None]) -> Verdict:
    """One fail fails. A pass takes at least one, and nothing undecided."""
    given = set(verdicts) - {None}
    return "fail" if "fail" in given else "pass" if given == {"pass"} else "inconclusive"


def verdict_of(diagnoses: Iterable[Diagnosis]) -> Verdict:
    return combined(diagnosis.verdict for diagnosis in diagnoses)


def checks_of(diagnoses: Sequence[Diagnosis]) -> Checks:
    """Over all models. A check that applies to none is None."""
    by_check = {check: [diagnosis.checks[check] for diagnosis in diagnoses] for check in CHECKS}
    return {check: combined(all_) if any(all_) or not all_ else None for check, all_ in by_check.items()}
