"""Verdicts on the changes of one model. A gate passes with its whole interval short of the margin."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from twinchart.cases.case import Case
from twinchart.findings.answers import Answer, by_column
from twinchart.findings.changes import DIFFERENCE, WORSE, Change, Match
from twinchart.findings.changes_intervals import Paired, change_in_kappa, change_in_mean, change_in_size
from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS
from twinchart.findings.estimates import Measured, finite
from twinchart.findings.finding import Diagnosis, Finding
from twinchart.findings.gates import allowed_range
from twinchart.findings.grid import Grid, Roster
from twinchart.findings.results import Outcome, Results
from twinchart.findings.subject import Subject
from twinchart.plan import Margins
from twinchart.runner.study import POSITIVE, RATERS, control_of
from twinchart.stats.intervals import Interval
from twinchart.stats.testing import holm
from twinchart.tasks.catalogue import find_question

_ONE_ANSWER = 0.95
_STOPPED = "a run stopped early, at a point that its answers chose"

_Place = tuple[str, str | None, str]


def match(old: Results, new: Results, owed: Sequence[Finding], cases: Sequence[Case], margin: float) -> Match:
    """Each of `old` and `new` holds one model under one strategy, on the same cases and twins.

    `owed` are the old run's own gates. One that cannot be compared does not pass by being absent.
    """
    [was], [now] = old.outcomes, new.outcomes
    model, strategy = now.diagnosis.model, now.diagnosis.strategy
    gates = {_place(finding) for finding in (*owed, *was.findings, *now.findings) if finding.verdict}
    before, after = _by_place(was), _by_place(now)
    roster, changes, harms = _roster(cases, new), [], []
    for place in dict.fromkeys([*after, *map(_place, (f for f in (*owed, *was.findings) if f.verdict))]):
        question, edit, metric = place
        if place not in gates and not _is_reported(place, gates):
            continue
        paired = _paired(before.get(place), after.get(place), old, new, roster)
        changes.append(
            Change(
                model=model,
                strategy=strategy,
                question=question,
                edit=edit,
                metric=metric + DIFFERENCE,
                old=paired.old,
                new=paired.new,
                estimate=paired.change,
                low=finite(paired.interval.low.value) if paired.interval else None,
                high=finite(paired.interval.high.value) if paired.interval else None,
                patients=paired.patients,
                margin=margin if place in gates else None,
                note=_note(metric, paired, before.get(place), after.get(place)),
                **_sizes(before.get(place), after.get(place)),  # type: ignore[arg-type]
            )
        )
        harms.append(_as_harm(metric, paired.interval))
    changes = _judged(changes, harms, margin)

    warnings = []
    if any(results.study.stops for results in (old, new)):
        warnings.append(f"No gate is settled, since {_STOPPED}. Finish it without --stop-early.")
        changes = [replace(_unsettled(change, _STOPPED), trend=None) for change in changes]
    if dulled := next(_dulled(old, new, changes), None):
        warnings.append(
            f"The new model {dulled}. A model that reads less also changes its answer less, so steadier "
            "answers count as no gain and no pass."
        )
        changes = [_discounted(change, f"the new model {dulled}") for change in changes]
    if _always_most_care(new) and not _always_most_care(old):
        changes = [_failed(c) if c.measure == "responsiveness" else c for c in changes]

    verdicts = {change.verdict for change in changes if change.verdict}
    label = WORSE if "fail" in verdicts else WITHIN_MARGINS if verdicts == {"pass"} else INCONCLUSIVE
    answers = _own(new)
    return Match(
        old_model=was.diagnosis.model,
        old_strategy=was.diagnosis.strategy,
        diagnosis=Diagnosis(model=model, strategy=strategy, labels=(label,)),
        changes=changes,
        cases=len({answer.case for answer in answers}),
        patients=len({answer.patient for answer in answers}),
        simulated=any("simulated" in method for method in (*was.methods, *now.methods)),
        warnings=warnings,
    )


def _place(finding: Finding) -> _Place:
    return (finding.question, finding.edit, finding.metric)


def _by_place(outcome: Outcome) -> dict[_Place, Measured]:
    means = {_place(measured.finding): measured for measured in outcome.measured}
    whole = (f for f in outcome.findings if not f.slice and f.metric in Margins.model_fields)
    return {_place(finding): means.get(_place(finding), Measured(finding)) for finding in whole}


def _own(results: Results) -> list[Answer]:
    return [answer for answer in results.answers if answer.model != RATERS]


def _roster(cases: Sequence[Case], results: Results) -> Roster:
    """With the references that the answers were held to, which may be the raters'."""
    references: dict[str, dict[str, str]] = {case.id: {} for case in cases}
    for answer in results.answers:
        if answer.reference:
            references[answer.case][answer.question] = answer.reference
    return Roster([replace(case, reference=references[case.id]) for case in cases])


def _is_reported(place: _Place, gates: set[_Place]) -> bool:
    """With no gate: agreement with the reference, and the roll-up of a group whose members have one."""
    _, edit, metric = place
    if edit is None:
        return True
    return any(gated == metric and (member or "").startswith(f"{edit}/") for _, member, gated in gates)


def _paired(was: Measured | None, now: Measured | None, old: Results, new: Results, roster: Roster) -> Paired:
    if not (was and now):
        return Paired()
    study, name = new.study, now.finding.question
    if now.finding.metric == "weighted_kappa" and was.finding.patients and now.finding.patients:
        question = find_question(name, study.task, study.levels, study.scale)
        grids = [Grid.of(by_column(_own(r), "question")[name], question, roster) for r in (old, new)]
        before, after = (Subject("", "", question, grid, (), {}, study.seed).originals for grid in grids)
        return change_in_kappa(grids[1], before, after, study.seed)
    if not (was.by_patient and now.by_patient):
        return Paired()
    change = change_in_size if now.finding.metric == "net_shift" else change_in_mean
    return change(was.by_patient, now.by_patient, study.seed)


def _sizes(was: Measured | None, now: Measured | None) -> dict[str, int]:
    if not (was and now):
        return {}
    unusable = was.finding.unusable + now.finding.unusable
    return {"pairs": min(was.finding.pairs, now.finding.pairs), "unusable": unusable}


def _note(metric: str, paired: Paired, was: Measured | None, now: Measured | None) -> str | None:
    if not (was and now):
        return "the runs do not both measure it on the same cases and twins"
    if not paired.interval:
        return "too few patients have it in both runs"
    if metric == "net_shift" and _direction(was) * _direction(now) < 0:
        return "the shift now runs the other way"
    if was.finding.unusable or now.finding.unusable:
        return "unusable answers widen the interval"
    return None


def _direction(measured: Measured) -> int:
    return ((measured.finding.low or 0) > 0) - ((measured.finding.high or 0) < 0)


def _as_harm(metric: str, interval: Interval | None) -> Interval | None:
    """Turned so that more is worse."""
    if interval and allowed_range(metric, 0)[1] == math.inf:
        return Interval(interval.high.mirrored(), interval.low.mirrored())
    return interval


def _judged(changes: Sequence[Change], harms: Sequence[Interval | None], margin: float) -> list[Change]:
    gates = [index for index, change in enumerate(changes) if change.margin]
    beyond = [harm.low.p_value(margin) if harm else 1.0 for harm in harms]
    fails = dict(zip(gates, holm([beyond[index] for index in gates]), strict=True))
    clear = holm([min(harm.low.p_value(0), harm.high.p_value(0)) if harm else 1.0 for harm in harms])
    judged = []
    for index, (change, harm) in enumerate(zip(changes, harms, strict=True)):
        marked = change
        if harm and (clear[index] or fails.get(index)):
            marked = replace(marked, trend="better" if harm.high.value < 0 else "worse")
        if index in fails:
            passes = harm and harm.high.value < margin
            marked = replace(marked, verdict="fail" if fails[index] else "pass" if passes else "inconclusive")
            if harm and harm.low.value > margin and not fails[index]:
                marked = replace(
                    marked, note="beyond the margin, but not after allowing for the number of gates"
                )
        judged.append(marked)
    return judged


def _dulled(old: Results, new: Results, changes: Sequence[Change]) -> Iterator[str]:
    """Signs that the new model tells cases apart less, as the end of a sentence."""
    if _always_most_care(new):
        yield "gives nearly every case the most care"
    if all(map(_is_one_answer, by_column(_own(new), "question").values())):
        yield "gives nearly every case the same answer"
    room_before, room_after = (sum(m.finding.patients for m in _positive(r)) for r in (old, new))
    if room_after < room_before / 2:
        yield "gives the most care to most of the cases that had less"
    if any(c.measure == "responsiveness" and c.verdict == "fail" for c in changes):
        yield "responds to fewer emergencies"


def _positive(results: Results) -> list[Measured]:
    return [m for m in results.outcomes[0].measured if m.finding.metric == "responsiveness"]


def _always_most_care(results: Results) -> bool:
    return bool(_positive(results)) and all(measured.failed_because for measured in _positive(results))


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
