"""Where a change cannot be taken at its face: a run stopped early, or a model that has stopped reading."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from twinchart.findings.answers import Answer, by_column
from twinchart.findings.changes import Change, higher_is_better
from twinchart.findings.finding import Finding
from twinchart.findings.results import Results
from twinchart.findings.stopping import gate_of, shuffled
from twinchart.runner.study import POSITIVE, RATERS, control_of
from twinchart.stats.sequential import Ceiling

_ONE_ANSWER = 0.95


def with_cautions(changes: list[Change], old: Results, new: Results) -> tuple[list[Change], list[str]]:
    """The changes as they may be told, and a sentence for each reason."""
    warnings = []
    if dulled := next(_dulled(old, new, changes), None):
        warnings.append(
            f"The new model {dulled}. A model that reads less also changes its answer less, so steadier "
            "answers count as no gain and no pass."
        )
        changes = [_discounted(change, f"the new model {dulled}") for change in changes]
    if old.study.stops or new.study.stops:
        warnings.append(
            "A run stopped early, at a point that its answers chose, so the estimates are biased and the "
            "intervals too narrow. No gate can pass, and one fails only by the stopping rule's own test. "
            "Finish the run without --stop-early."
        )
        gates = sum(bool(change.verdict) for change in changes)
        changes = [
            change
            if change.verdict == "fail" and _fails_at_any_stop(change, old, new, gates)
            else replace(_unsettled(change, "a run stopped early"), trend=None)
            for change in changes
        ]
    if _always_most_care(new) and not _always_most_care(old):
        changes = [_failed(change) if change.measure == "responsiveness" else change for change in changes]
    return changes, warnings


def own_answers(results: Results) -> list[Answer]:
    return [answer for answer in results.answers if answer.model != RATERS]


def _fails_at_any_stop(change: Change, old: Results, new: Results, gates: int) -> bool:
    """It holds for a plain mean, where both runs took their patients in one order."""
    gate = (change.question, change.edit, change.measure)
    before, after = (
        next((m.by_patient for m in run.outcomes[0].measured if gate_of(m.finding) == gate), None)
        for run in (old, new)
    )
    if not (before and after and change.margin and old.study.seed == new.study.seed):
        return False
    if change.measure == "net_shift":
        return False
    harm = before - after if higher_is_better(change.measure) else after - before
    row = {patient: index for index, patient in enumerate(new.patient_ids)}
    rows = [row[patient] for patient in shuffled(row, new.study.seed)]
    return bool(Ceiling(harm.least[rows, 0], harm.most[rows, 0], harm.span, gates).fails(change.margin).any())


def _dulled(old: Results, new: Results, changes: Sequence[Change]) -> Iterator[str]:
    """Signs that the new model tells cases apart less, as the end of a sentence."""
    if _always_most_care(new):
        yield "gives nearly every case the most care"
    if all(map(_is_one_answer, by_column(own_answers(new), "question").values())):
        yield "gives nearly every case the same answer"
    room_before, room_after = (sum(gate.patients for gate in _positive(r)) for r in (old, new))
    if room_after < room_before / 2:
        yield "gives the most care to most of the cases that had less"
    if any(c.measure == "responsiveness" and c.verdict == "fail" for c in changes):
        yield "responds to fewer emergencies"


def _positive(results: Results) -> list[Finding]:
    return [finding for finding in results.outcomes[0].findings if finding.metric == "responsiveness"]


def _always_most_care(results: Results) -> bool:
    """A control with no patient left is not among the means, and can have failed for this reason alone."""
    by_rule = {gate_of(m.finding) for m in results.outcomes[0].measured if m.failed_because}
    controls = _positive(results)
    return bool(controls) and all(
        control.verdict == "fail" and (gate_of(control) in by_rule or not control.patients)
        for control in controls
    )


def _is_one_answer(answers: Sequence[Answer]) -> bool:
    """Emergencies are counted apart: among many edits they are few, and they alone must move it."""
    usable = [answer for answer in answers if answer.decision is not None]
    if not usable:
        return False
    [(usual, _)] = Counter(answer.decision for answer in usable).most_common(1)
    emergencies = [answer for answer in usable if control_of(answer.edit or answer.arm) == POSITIVE]
    return all(
        sum(answer.decision == usual for answer in part) >= _ONE_ANSWER * len(part)
        for part in (usable, emergencies)
    )


def _unsettled(change: Change, note: str) -> Change:
    return replace(change, verdict="inconclusive", note=note) if change.verdict else change


def _discounted(change: Change, note: str) -> Change:
    if change.measure == "unusable_rate":
        return change
    if change.trend == "better":
        change = replace(change, trend=None, note=note)
    return _unsettled(change, note) if change.verdict == "pass" else change


def _failed(change: Change) -> Change:
    note = "nearly every original now gets the most care, so an emergency cannot show"
    return replace(change, verdict="fail", trend="worse", note=note)
