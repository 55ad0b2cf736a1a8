"""Every measure of each model and strategy, whatever the type of its answers."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

import numpy as np

from twinchart.core import ORIGINAL, RATERS, SECOND_PLACEBO, Contrast, Twin, group_of, grouped
from twinchart.findings.accuracy_change import measure_accuracy_change
from twinchart.findings.answers import Answer, by_column
from twinchart.findings.checks import diagnose, give_verdicts
from twinchart.findings.controls import measure_controls, measure_emergencies, measure_rise
from twinchart.findings.correlation import correlations
from twinchart.findings.estimates import Measured
from twinchart.findings.gate_verdicts import with_margins
from twinchart.findings.grid import Grid, Roster
from twinchart.findings.judged_pairs import Pair
from twinchart.findings.originals import measure_originals
from twinchart.findings.paired_arms import PairedArms
from twinchart.findings.probabilities import measure_probabilities
from twinchart.findings.raters import Panel, measure_against_raters
from twinchart.findings.results import Outcome, Transitions
from twinchart.findings.shifts import measure_shifts
from twinchart.findings.unnamed_fields import measure_unnamed_fields
from twinchart.findings.updates import measure_updates
from twinchart.store import Study


def measure_outcomes(
    answers: Sequence[Answer],
    pairs: Sequence[Pair],
    roster: Roster,
    twins: Mapping[str, Mapping[str, Twin]],
    study: Study,
    untrusted: Mapping[tuple[str, str, str], str] | None = None,
) -> Iterator[tuple[Outcome, list[Measured]]]:
    """One for each model and strategy. `untrusted` says why a question of theirs cannot pass."""
    questions, design, by_model = study.task.questions, study.design, by_column(answers, "model")
    signs = {edit: {id: twin.sign for id, twin in twins[edit].items()} for edit in twins}
    turned = {edit: np.array([signs[edit].get(id) == -1 for id in roster.row]) for edit in signs}
    turned |= {c.arm: np.isin(list(roster.row), c.turned) for c in design.contrasts if c.turned}
    ratings = by_column(by_model.get(RATERS, ()), "question")
    panels = {name: Panel.of(ratings[name], questions[name], roster) for name in ratings}
    judged = grouped(pairs, attrgetter("model", "strategy"))
    for model, of_model in by_model.items():
        for strategy, own in by_column(of_model, "strategy").items():
            asked = by_column(own, "question")
            by_question = [
                PairedArms(model, strategy, question, Grid.of(asked[name], question, roster), design, turned)
                for name, question in questions.items()
                if name in asked
            ]
            barred = {
                name: why
                for (*subject, name), why in (untrusted or {}).items()
                if subject == [model, strategy]
            }
            yield _outcome(by_question, panels, own, judged.get((model, strategy), ()), twins, study, barred)


def _outcome(
    by_question: Sequence[PairedArms],
    panels: Mapping[str, Panel],
    answers: Sequence[Answer],
    pairs: Sequence[Pair],
    twins: Mapping[str, Mapping[str, Twin]],
    study: Study,
    barred: Mapping[str, str],
) -> tuple[Outcome, list[Measured]]:
    design = study.design
    correlated = [of_group for paired in by_question for of_group in correlations(paired)]
    on_scales, asked = (
        [paired for paired in by_question if paired.question.levels],
        by_column(answers, "question"),
    )
    measured = list(measure_emergencies(on_scales, twins, design)) if on_scales else []
    for paired in by_question:
        measured += [*measure_updates(paired, pairs), *measure_shifts(paired), *measure_controls(paired)]
        if paired.question.levels:
            measured += _on_a_scale(paired, panels.get(paired.question.name), asked[paired.question.name])
        elif "more_care" in paired.question.answer.comparisons:
            measured += measure_rise(paired)
    one_way, unnamed = measure_unnamed_fields(by_question[0], answers, study.task)
    measured += [*one_way, *(of_group.measured for of_group in correlated)]
    measured = [
        replace(one, cannot_pass=barred[one.finding.question])
        if one.finding.question in barred and one.finding.metric != "unusable_rate"
        else one
        for one in measured
    ]
    questions, patients = [paired.question.name for paired in by_question], {a.patient for a in answers}
    if by_question[0].model == RATERS:  # they are what models are held to, and are not judged
        findings = [one.finding for one in measured if one.listed]
        diagnosis = diagnose(findings, design, {})
    else:
        findings, diagnosis = give_verdicts(
            measured,
            [paired.question.name for paired in on_scales if not paired.question.answer.is_of_free_text]
            or questions,
            patients,
            by_question[0].grid.roster,
            design,
        )
    outcome = Outcome(
        diagnosis=diagnosis,
        questions=questions,
        findings=findings,
        moves=[moves for paired in on_scales for moves in _moves(paired)],
        correlations=correlated,
        methods=sorted({answer.method for answer in answers} - {""}),
        measured=with_margins(measured),
        unnamed_fields=unnamed,
    )
    return outcome, measured


def _on_a_scale(paired: PairedArms, panel: Panel | None, answers: Sequence[Answer]) -> Iterator[Measured]:
    """What takes levels: a reference, raters, or the probabilities of labels."""
    yield from measure_originals(paired, panel.kappa(ORIGINAL) if panel else None)
    yield from measure_probabilities(paired, answers)
    yield from measure_accuracy_change(paired, panel)
    yield from measure_against_raters(paired, panel) if panel else ()


def _moves(paired: PairedArms) -> Iterator[Transitions]:
    """For each group as a whole, and each edit outside them. The report has no room for more."""
    pooled = paired.groups
    for group, members in pooled.items():
        yield _moved(paired, group, members)
    for contrast in paired.tested:
        if not (contrast.crosses or contrast.name == SECOND_PLACEBO or group_of(contrast.name) in pooled):
            yield _moved(paired, contrast.name, [contrast])


def _moved(paired: PairedArms, name: str, contrasts: Sequence[Contrast]) -> Transitions:
    size = paired.grid.size
    cells = [(base * size + arm)[(base >= 0) & (arm >= 0)] for base, arm in map(paired.oriented, contrasts)]
    counts = np.bincount(np.concatenate(cells), minlength=size**2).reshape(size, size)
    return Transitions(paired.question, name, contrasts[0].sides, counts.tolist())
