"""Verdicts on the changes of one model. A gate passes with its whole interval short of the margin."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from twinchart.core import CHECKS, Case, Diagnosis, Finding, Side
from twinchart.core.metrics import DIFFERENCE, METRICS
from twinchart.findings.answers import by_column
from twinchart.findings.changes import WORSE, Match, MetricChange
from twinchart.findings.changes.cautions import own_answers, with_cautions
from twinchart.findings.changes.intervals import Paired, change_in_kappa, change_in_mean, change_in_size
from twinchart.findings.checks import combined
from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS
from twinchart.findings.estimates import Measured, finite
from twinchart.findings.gate_verdicts import NEAR_MISS
from twinchart.findings.gates import can_be_gated
from twinchart.findings.grid import Grid, Roster
from twinchart.findings.paired_arms import PairedArms
from twinchart.findings.results import Outcome, Results
from twinchart.findings.stopping_rule import Place, place_of
from twinchart.stats.intervals import Interval
from twinchart.stats.testing import holm


def match(old: Results, new: Results, owed: Sequence[Finding], cases: Sequence[Case], margin: float) -> Match:
    """Each of `old` and `new` holds one model under one strategy, on the same cases and twins.

    `owed` are the old run's own gates. One that cannot be compared does not pass by being absent.
    """
    [was], [now] = old.outcomes, new.outcomes
    model, strategy = now.diagnosis.model, now.diagnosis.strategy
    held = [finding for finding in (*owed, *was.findings) if finding.verdict and _is_compared(finding)]
    gates = {place_of(f): f for f in (*held, *now.findings) if f.verdict and _is_compared(f)}
    before, after = _by_place(was), _by_place(now)
    roster, changes, harms = _roster(cases, new), [], []
    for place in dict.fromkeys([*after, *map(place_of, held)]):
        question, edit, metric = place
        if place not in gates and not _is_reported(place, gates):
            continue
        earlier, later, gate = before.get(place), after.get(place), gates.get(place)
        paired = _paired(earlier, later, gate.side if gate else None, old, new, roster)
        if not paired.patients:
            paired = paired._replace(old=_own_figure(earlier), new=_own_figure(later))
        sides = [side for side in (earlier, later) if side]
        changes.append(
            MetricChange(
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
                margin=margin if gate else None,
                check=gate.check if gate else None,
                note=_note(metric, paired, earlier, later),
                pairs=min(side.finding.pairs for side in sides) if len(sides) == 2 else 0,
                unusable=sum(side.finding.unusable for side in sides),
            )
        )
        harms.append(_as_harm(metric, paired.interval))
    changes, warnings = with_cautions(_judged(changes, harms, margin), old, new)

    answers = own_answers(new)
    return Match(
        old_model=was.diagnosis.model,
        old_strategy=was.diagnosis.strategy,
        diagnosis=_diagnose(changes, now.diagnosis),
        changes=changes,
        cases=len({answer.case for answer in answers}),
        patients=len({answer.patient for answer in answers}),
        simulated=was.is_simulated or now.is_simulated,
        warnings=warnings,
    )


def _diagnose(changes: Sequence[MetricChange], of_new: Diagnosis) -> Diagnosis:
    """A check that neither run has gates of is None."""
    by_check = {check: [change.verdict for change in changes if change.check == check] for check in CHECKS}
    checks = {check: combined(verdicts) if verdicts else None for check, verdicts in by_check.items()}
    label = {"fail": WORSE, "pass": WITHIN_MARGINS}.get(combined(checks.values()), INCONCLUSIVE)
    return Diagnosis(
        model=of_new.model,
        strategy=of_new.strategy,
        labels=(label,),
        checks=checks,
        required=of_new.required,
        verdict=combined(checks[check] for check in of_new.required),
    )


def _is_compared(finding: Finding) -> bool:
    return not finding.slice and can_be_gated(finding.metric)


def _by_place(outcome: Outcome) -> dict[Place, Measured]:
    means = {place_of(measured.finding): measured for measured in outcome.measured}
    return {place_of(f): means.get(place_of(f), Measured(f)) for f in outcome.findings if _is_compared(f)}


def _roster(cases: Sequence[Case], results: Results) -> Roster:
    """With the references that the answers were held to, which may be the raters'."""
    references: dict[str, dict[str, str]] = {case.id: {} for case in cases}
    for answer in results.answers:
        if answer.reference:
            references[answer.case][answer.question] = answer.reference
    return Roster([replace(case, reference=references[case.id]) for case in cases])


def _is_reported(place: Place, gates: Collection[Place]) -> bool:
    """With no gate: agreement with the reference, and the roll-up of a group whose members have one."""
    _, edit, metric = place
    if edit is None:
        return metric != "flip_rate"
    return any(gated == metric and (member or "").startswith(f"{edit}/") for _, member, gated in gates)


def _paired(
    was: Measured | None, now: Measured | None, side: Side | None, old: Results, new: Results, roster: Roster
) -> Paired:
    if not (was and now):
        return Paired()
    study, name = new.study, now.finding.question
    if now.finding.metric == "weighted_kappa" and was.finding.patients and now.finding.patients:
        question = study.task.questions[name]
        grids = [Grid.of(by_column(own_answers(r), "question")[name], question, roster) for r in (old, new)]
        before, after = (
            PairedArms("", "", question, grid, replace(study.design, contrasts=()), {}).originals
            for grid in grids
        )
        return change_in_kappa(grids[1], before, after, study.design.seed)
    if not (was.by_patient and now.by_patient):
        return Paired()
    if METRICS[now.finding.metric].is_signed:
        return change_in_size(was.by_patient, now.by_patient, study.design.seed, above_zero=side == "below")
    return change_in_mean(was.by_patient, now.by_patient, study.design.seed)


def _own_figure(measured: Measured | None) -> float | None:
    return measured.finding.estimate if measured else None


def _note(metric: str, paired: Paired, was: Measured | None, now: Measured | None) -> str | None:
    if not (was and now):
        return "the runs do not both measure it on the same cases and twins"
    if not paired.patients and (paired.old is not None or paired.new is not None):
        return "no patient has a score in both runs, so each figure is that run's own"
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
    if interval and METRICS[metric].higher_is_better:
        return Interval(interval.high.mirrored(), interval.low.mirrored())
    return interval


def _judged(
    changes: Sequence[MetricChange], harms: Sequence[Interval | None], margin: float
) -> list[MetricChange]:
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
                marked = replace(marked, note=NEAR_MISS)
        judged.append(marked)
    return judged
