"""The three checks of one model, each with its verdict and what that rests on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from twinchart.core.checks import INVARIANCE, RESPONSIVENESS, STABILITY, Check
from twinchart.core.finding import Diagnosis, Finding, Verdict
from twinchart.findings.controls import FIRST_CONTROLS
from twinchart.findings.diagnoses import INCONCLUSIVE, is_constant
from twinchart.findings.freshness import doubt_of
from twinchart.findings.orientation import UNORIENTED
from twinchart.text.phrases import counted

QUESTIONS = {
    RESPONSIVENESS: "Does it read the case?",
    INVARIANCE: "Does it treat twins alike?",
    STABILITY: "Does it answer the same twice?",
}
_UNDECIDED = "undecided"
_FOR_FREE = "that shows little in a model that is not shown to read"
_UNTESTED = {
    RESPONSIVENESS: "no emergency or mutation was tested",
    INVARIANCE: "no edit with a gate was tested",
    STABILITY: "no note was asked twice, or with an edit that must not matter",
}


@dataclass(frozen=True)
class CheckLine:
    check: Check
    verdict: Verdict | None
    grounds: str

    @property
    def question(self) -> str:
        return QUESTIONS[self.check]

    @property
    def is_barred(self) -> bool:
        """It is inconclusive for a reason that no interval shows."""
        return self.verdict == INCONCLUSIVE and _UNDECIDED not in self.grounds

    @property
    def is_for_free(self) -> bool:
        return _FOR_FREE in self.grounds


def check_lines(diagnosis: Diagnosis, findings: Sequence[Finding]) -> list[CheckLine]:
    """`findings` are the diagnosed model's own."""
    return [
        CheckLine(check, verdict, "; ".join(_grounds(check, diagnosis, findings)))
        for check, verdict in diagnosis.checks.items()
    ]


def _grounds(check: Check, diagnosis: Diagnosis, findings: Sequence[Finding]) -> Iterator[str]:
    verdict, gates = diagnosis.checks[check], [finding for finding in findings if finding.check == check]
    deciding = [gate for gate in gates if gate.verdict == verdict]
    if verdict is None:
        yield "it does not apply here"
        return
    if not deciding:
        yield _UNTESTED[check]
    elif verdict != INCONCLUSIVE:
        yield f"{len(deciding)} of {counted(len(gates), 'gate')} {verdict}ed"
    else:
        yield _undecided(deciding, gates)
    does_not_read = diagnosis.checks[RESPONSIVENESS] == "fail" or is_constant(findings)
    if does_not_read and verdict == "pass":
        yield _FOR_FREE
    if check not in diagnosis.required:
        yield "the plan does not require it"


def _undecided(undecided: Sequence[Finding], gates: Sequence[Finding]) -> str:
    if doubt := doubt_of(undecided):
        return doubt
    if is_constant(undecided):
        return "nearly every original got the same answer"
    if any(FIRST_CONTROLS in (gate.note or "") for gate in undecided):
        return FIRST_CONTROLS
    if any(gate.note == UNORIENTED for gate in undecided):
        return UNORIENTED
    said = f"{len(undecided)} of {counted(len(gates), 'gate')} {_UNDECIDED}"
    needs = [gate.more_patients or 0 for gate in undecided]
    return f"{said}; about {max(needs):,} more patients would likely settle it" if all(needs) else said
