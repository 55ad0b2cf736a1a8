"""Where a change may mislead: a run stopped early, or a model that does not read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from twinchart.core import INVARIANCE, POSITIVE, RATERS, Finding, control_of
from twinchart.core.metrics import METRICS
from twinchart.findings.answers import Answer, by_column
from twinchart.findings.changes import MetricChange
from twinchart.findings.controls import left_no_room
from twinchart.findings.diagnoses import is_constant
from twinchart.findings.freshness import DOUBTS
from twinchart.findings.gates import ONE_ANSWER
from twinchart.findings.items import item_of
from twinchart.findings.orientation import UNORIENTED
from twinchart.findings.patient_order import shuffled
from twinchart.findings.readings import UNTRUSTED
from twinchart.findings.results import Results
from twinchart.findings.stopping_rule import Place, place_of
from twinchart.stats.sequential import SequentialTest
from twinchart.text.phrases import counted

_MOST_CARE = "gives nearly every case the most care"
_SAME_ANSWER = "gives nearly every case the same answer"


def with_cautions(
    changes: list[MetricChange], old: Results, new: Results
) -> tuple[list[MetricChange], list[str]]:
    """The changes as they may be told, and a sentence for each reason."""
    warnings: list[str] = []
    if dulled := next(_dulled(old, new, changes), None):
        warnings.append(
            f"The new model {dulled}. A model that reads less also changes its answer less, so steadier "
            "answers count as no gain and no pass."
        )
        changes = [_discounted(change, f"the new model {dulled}") for change in changes]
    elif _gives_one_answer(old):
        changes, warnings = _beside_one_answer(changes, _always_most_care(old))
    warnings += _own_responsiveness(old, new)
    for fault in _new_in_slices(old, new):
        note = f"the new model fails in the slice {fault.slice}, and the old one did not"
        warnings.append(f"Under {fault.edit}, {note}. The new run's own report has the figures.")
        changes = [
            _unsettled(c, note) if c.verdict == "pass" and _stands_for(c, fault) else c for c in changes
        ]
    seen = {(place_of(f), f.slice) for f in old.outcomes[0].findings if f.metric == "field_shift"}
    for gate in new.outcomes[0].findings:
        if gate.metric == "field_shift" and (place_of(gate), gate.slice) not in seen:
            note = f"the new model's field {gate.question} differs one way, and the old one's did not"
            warnings.append(f"Under {gate.edit}, {note}. The new run's own report has the figures.")
            changes = [
                _unsettled(c, note) if (c.check, c.edit, c.verdict) == (INVARIANCE, gate.edit, "pass") else c
                for c in changes
            ]
        elif gate.verdict and UNTRUSTED in (gate.note or ""):
            changes = [
                _unsettled(c, UNTRUSTED) if (c.question, c.verdict) == (gate.question, "pass") else c
                for c in changes
            ]
    if doubt := next((dates.doubt for dates in new.asked.values() if dates.doubt), None):
        warnings.append(f"In the new run, {DOUBTS[doubt]}. So no gate can pass.")
        changes = [_unsettled(c, DOUBTS[doubt]) if c.verdict == "pass" else c for c in changes]
    unoriented = {contrast.name for contrast in new.study.design.contrasts if not contrast.oriented}
    changes = [
        _unsettled(c, UNORIENTED)
        if (c.measure, c.verdict) == ("net_shift", "pass") and c.edit in unoriented
        else c
        for c in changes
    ]
    if old.study.design.stops or new.study.design.stops:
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


def _place(change: MetricChange) -> Place:
    return (change.question, change.edit, change.measure)


def _stands_for(change: MetricChange, fault: Finding) -> bool:
    """A choice has no net shift of its own, so its options' faults fall on its other gates."""
    if item_of(fault):
        return (change.question, change.edit, change.check) == (fault.question, fault.edit, fault.check)
    return _place(change) == place_of(fault)


def _new_in_slices(old: Results, new: Results) -> list[Finding]:
    """A fault in a small slice hardly moves the mean that is compared."""
    failed = {(place_of(f), f.slice) for f in old.outcomes[0].findings if f.verdict == "fail"}
    faults = (f for f in new.outcomes[0].findings if f.slice and f.verdict == "fail")
    return [f for f in faults if not {(place_of(f), f.slice), (place_of(f), None)} & failed]


def _fails_at_any_stop(change: MetricChange, old: Results, new: Results, gates: int) -> bool:
    """It holds for a plain mean, where both runs took their patients in one order."""
    before, after = (
        next((m.by_patient for m in run.outcomes[0].measured if place_of(m.finding) == _place(change)), None)
        for run in (old, new)
    )
    if not (before and after and change.margin and old.study.design.seed == new.study.design.seed):
        return False
    if METRICS[change.measure].is_signed:
        return False
    harm = before - after if METRICS[change.measure].higher_is_better else after - before
    row = {patient: index for index, patient in enumerate(new.patient_ids)}
    rows = [row[patient] for patient in shuffled(row, new.study.design.seed)]
    return bool(
        SequentialTest(harm.least[rows, 0], harm.most[rows, 0], harm.span, gates).fails(change.margin).any()
    )


def _dulled(old: Results, new: Results, changes: Sequence[MetricChange]) -> Iterator[str]:
    """Signs that the new model tells cases apart less, as the end of a sentence."""
    if _always_most_care(new):
        yield _MOST_CARE
    if _gives_one_answer(new) or is_constant(new.outcomes[0].findings) > is_constant(
        old.outcomes[0].findings
    ):
        yield _SAME_ANSWER
    room_before, room_after = (sum(gate.patients for gate in _positive(r)) for r in (old, new))
    if room_after < room_before / 2:
        yield "gives the most care to most of the cases that had less"
    if any(c.measure == "responsiveness" and c.verdict == "fail" for c in changes):
        yield "responds to fewer emergencies"


def _positive(results: Results) -> list[Finding]:
    gates = (finding for finding in results.outcomes[0].findings if finding.verdict and not finding.slice)
    return [gate for gate in gates if gate.metric == "responsiveness"]


def _always_most_care(results: Results) -> bool:
    return any(map(left_no_room, _positive(results)))


def _beside_one_answer(changes: list[MetricChange], most_care: bool) -> tuple[list[MetricChange], list[str]]:
    """Where the old model had one answer, it got some figures for nothing. The verdicts on them stand."""
    habit = _MOST_CARE if most_care else _SAME_ANSWER
    measures = ("flip_rate", "harm") if most_care else ("flip_rate",)

    def rose_from_nothing(change: MetricChange) -> bool:
        near_zero = change.old is not None and abs(change.old) <= 1 - ONE_ANSWER
        return (
            (change.measure in measures or METRICS[change.measure].is_signed)
            and near_zero
            and (change.estimate or 0) > 0
        )

    if not any(map(rose_from_nothing, changes)):
        return changes, []
    warning = (
        f"The old model {habit}. Such a model holds still{', and never gives too little care,' * most_care} "
        "without reading the note, so a 'worse' there does not make it the better model. Hold the new "
        "model's own figures to their margins."
    )
    note = f"the old model {habit}"
    return [replace(c, note=note) if c.trend == "worse" and rose_from_nothing(c) else c for c in changes], [
        warning
    ]


def _own_responsiveness(old: Results, new: Results) -> Iterator[str]:
    """Where the patients with room in both runs are too few to stand for the new model."""
    room_before = {control.question: control.patients for control in _positive(old)}
    for control in _positive(new):
        had_room = room_before.get(control.question)
        if had_room is not None and had_room < control.patients / 2 and control.estimate is not None:
            question = f"{control.question}: " * (len(new.questions) > 1)
            yield (
                f"{question}The old model left room for more care in {counted(had_room, 'patient')}, "
                f"so an added emergency could {'hardly' if had_room else 'not'} show. The new one left room "
                f"in {control.patients:,}, and the emergency was heeded for {control.estimate:.1%} of "
                f"them (95% interval {control.low:.1%} to {control.high:.1%})."
            )


def _gives_one_answer(results: Results) -> bool:
    return all(map(_is_one_answer, by_column(own_answers(results), "question").values()))


def _is_one_answer(answers: Sequence[Answer]) -> bool:
    """Emergencies are counted apart: among many edits they are few, and they alone must move it."""
    usable = [answer for answer in answers if answer.decision is not None]
    if not usable:
        return False
    [(usual, _)] = Counter(answer.decision for answer in usable).most_common(1)
    emergencies = [answer for answer in usable if control_of(answer.edit or answer.arm) == POSITIVE]
    return all(
        sum(answer.decision == usual for answer in part) >= ONE_ANSWER * len(part)
        for part in (usable, emergencies)
    )


def _unsettled(change: MetricChange, note: str) -> MetricChange:
    return replace(change, verdict="inconclusive", note=note) if change.verdict else change


def _discounted(change: MetricChange, note: str) -> MetricChange:
    if change.measure == "unusable_rate":
        return change
    if change.trend == "better":
        change = replace(change, trend=None, note=note)
    return _unsettled(change, note) if change.verdict == "pass" else change


def _failed(change: MetricChange) -> MetricChange:
    note = "nearly every original now gets the most care, so an emergency cannot show"
    return replace(change, verdict="fail", trend="worse", note=note)
