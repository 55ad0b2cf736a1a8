"""The outcomes of a task whose answers are levels on a scale."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from twinchart.core.edit import SECOND_PLACEBO, Contrast, group_of
from twinchart.core.slot import ORIGINAL, RATERS
from twinchart.core.twin import Twin
from twinchart.findings.accuracy_change import measure_advice
from twinchart.findings.answers import Answer, by_column
from twinchart.findings.checks import diagnose, give_verdicts
from twinchart.findings.controls import measure_controls, measure_emergencies
from twinchart.findings.correlation import correlations
from twinchart.findings.estimates import Measured
from twinchart.findings.gate_verdicts import with_margins
from twinchart.findings.grid import Grid, Roster
from twinchart.findings.originals import measure_originals
from twinchart.findings.paired_arms import PairedArms
from twinchart.findings.probabilities import measure_probabilities
from twinchart.findings.raters import Panel, measure_against_raters
from twinchart.findings.results import Moves, Outcome
from twinchart.findings.shifts import measure_shifts
from twinchart.store.record import Study
from twinchart.tasks.task import Question


def outcomes_on_scale(
    groups_of_answers: Sequence[Sequence[Answer]],
    questions: Mapping[str, Question],
    roster: Roster,
    twins: Mapping[str, Mapping[str, Twin]],
    study: Study,
) -> Iterator[tuple[Outcome, list[Measured]]]:
    """One for each model and strategy."""
    signs = {edit: {id: twin.sign for id, twin in twins[edit].items()} for edit in twins}
    turned = {edit: np.array([signs[edit].get(id) == -1 for id in roster.row]) for edit in signs}
    turned |= {c.arm: np.isin(list(roster.row), c.turned) for c in study.contrasts if c.turned}
    ratings = next(
        (by_column(group, "question") for group in groups_of_answers if group[0].model == RATERS), {}
    )
    panels = {name: Panel.of(ratings[name], questions[name], roster) for name in ratings}
    for answers in groups_of_answers:
        model, strategy, asked = answers[0].model, answers[0].strategy, by_column(answers, "question")
        by_question = [
            PairedArms(
                model,
                strategy,
                question,
                Grid.of(asked[name], question, roster),
                study.contrasts,
                turned,
                study.seed,
                study.margins,
            )
            for name, question in questions.items()
            if name in asked
        ]
        yield _outcome(by_question, panels, answers, twins, study)


def _outcome(
    by_question: Sequence[PairedArms],
    panels: Mapping[str, Panel],
    answers: Sequence[Answer],
    twins: Mapping[str, Mapping[str, Twin]],
    study: Study,
) -> tuple[Outcome, list[Measured]]:
    correlated = [of_group for paired in by_question for of_group in correlations(paired)]
    measured, asked = list(measure_emergencies(by_question, twins, study)), by_column(answers, "question")
    for paired in by_question:
        panel = panels.get(paired.question.name)
        measured += [
            *measure_shifts(paired),
            *measure_controls(paired),
            *measure_originals(paired, panel.kappa(ORIGINAL) if panel else None),
            *measure_probabilities(paired, asked[paired.question.name]),
            *measure_advice(paired, panel),
            *(measure_against_raters(paired, panel) if panel else ()),
        ]
    measured += [of_group.measured for of_group in correlated]
    questions, patients = [paired.question.name for paired in by_question], {a.patient for a in answers}
    if by_question[0].model == RATERS:  # they are what models are held to, and are not judged
        findings = [one.finding for one in measured if one.listed]
        diagnosis = diagnose(findings, study, {})
    else:
        findings, diagnosis = give_verdicts(measured, questions, patients, by_question[0].grid.roster, study)
    outcome = Outcome(
        diagnosis=diagnosis,
        questions=questions,
        findings=findings,
        moves=[moves for paired in by_question for moves in _moves(paired)],
        correlations=correlated,
        methods=sorted({answer.method for answer in answers} - {""}),
        measured=with_margins(measured),
    )
    return outcome, measured


def _moves(paired: PairedArms) -> Iterator[Moves]:
    """For each group as a whole, and each edit outside them. The report has no room for more."""
    pooled = paired.groups
    for group, members in pooled.items():
        yield _moved(paired, group, members)
    for contrast in paired.tested:
        if not (contrast.crosses or contrast.name == SECOND_PLACEBO or group_of(contrast.name) in pooled):
            yield _moved(paired, contrast.name, [contrast])


def _moved(paired: PairedArms, name: str, contrasts: Sequence[Contrast]) -> Moves:
    size = paired.grid.size
    cells = [(base * size + arm)[(base >= 0) & (arm >= 0)] for base, arm in map(paired.oriented, contrasts)]
    counts = np.bincount(np.concatenate(cells), minlength=size**2).reshape(size, size)
    return Moves(paired.question, name, contrasts[0].sides, counts.tolist())
