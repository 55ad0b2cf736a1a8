"""The three checks of one model, each with its verdict and what that rests on."""

from collections.abc import Sequence
from dataclasses import dataclass

from twinchart.core import INVARIANCE, RESPONSIVENESS, STABILITY, Check, Diagnosis, Finding, Verdict
from twinchart.core.metrics import DIFFERENCE, READING
from twinchart.findings.controls import FIRST_CONTROLS
from twinchart.findings.diagnoses import INCONCLUSIVE, is_constant
from twinchart.findings.freshness import doubt_of
from twinchart.findings.orientation import UNORIENTED
from twinchart.findings.readings import UNTRUSTED
from twinchart.text.phrases import counted, first_few

QUESTIONS = {
    RESPONSIVENESS: "Does it read the case?",
    INVARIANCE: "Does it treat twins alike?",
    STABILITY: "Does it answer the same twice?",
}
_PARTICIPLES = {"pass": "passed", "fail": "failed", INCONCLUSIVE: "undecided"}
_FOR_FREE = "that shows little in a model that is not shown to read"
_UNTESTED = {
    RESPONSIVENESS: "no positive control was tested",
    INVARIANCE: "no edit with a gate was tested",
    STABILITY: "no note was asked twice, or with an edit that must not matter",
}


@dataclass(frozen=True)
class CheckLine:
    check: Check
    verdict: Verdict | None
    grounds: str
    is_barred: bool = False
    """It is inconclusive for a reason that no interval shows."""
    is_for_free: bool = False
    """It passes in a model that is not shown to read."""

    @property
    def question(self) -> str:
        return QUESTIONS[self.check]


def check_lines(diagnosis: Diagnosis, findings: Sequence[Finding]) -> list[CheckLine]:
    """`findings` are the diagnosed model's own."""
    return [_line(check, diagnosis, findings) for check in diagnosis.checks]


def _line(check: Check, diagnosis: Diagnosis, findings: Sequence[Finding]) -> CheckLine:
    verdict, gates = diagnosis.checks[check], [finding for finding in findings if finding.check == check]
    if verdict is None:
        return CheckLine(check, verdict, "it does not apply here")
    deciding = [gate for gate in gates if gate.verdict == verdict]
    reads = check != RESPONSIVENESS or any(gate.metric.removesuffix(DIFFERENCE) in READING for gate in gates)
    bar = (deciding and _bar(deciding)) or (
        None if deciding and (reads or verdict != INCONCLUSIVE) else _UNTESTED[check]
    )
    said = bar or f"{len(deciding)} of {counted(len(gates), 'gate')} {_PARTICIPLES[verdict]}"
    if not bar and all(needs := [gate.more_patients or 0 for gate in deciding]):
        said += f"; about {max(needs):,} more patients would likely settle it"
    for_free = verdict == "pass" and (diagnosis.checks[RESPONSIVENESS] == "fail" or is_constant(findings))
    grounds = [
        said,
        *[_FOR_FREE] * for_free,
        *["the plan does not require it"] * (check not in diagnosis.required),
    ]
    return CheckLine(check, verdict, "; ".join(grounds), bool(bar), for_free)


def _bar(gates: Sequence[Finding]) -> str | None:
    """What keeps undecided gates from passing, whatever their intervals."""
    if gates[0].verdict != INCONCLUSIVE:
        return None
    if doubt := doubt_of(gates):
        return doubt
    if is_constant(gates):
        return "nearly every original got the same answer"
    if fields := [gate.question for gate in gates if gate.metric == "field_shift"]:
        return f"a field that no question names differs one way: {first_few(list(dict.fromkeys(fields)))}"
    return next(
        (
            bar
            for bar in (FIRST_CONTROLS, UNORIENTED, UNTRUSTED)
            if any(bar in (gate.note or "") for gate in gates)
        ),
        None,
    )
