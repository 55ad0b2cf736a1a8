"""The outcomes of a task whose answers are levels on a scale."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from twinchart.edits.twin import Twin, group_of
from twinchart.findings.advice import measure_advice
from twinchart.findings.answers import Answer, by_column
from twinchart.findings.controls import measure_controls, measure_emergencies
from twinchart.findings.correlation import correlations
from twinchart.findings.estimates import Measured
from twinchart.findings.gates import with_margins
from twinchart.findings.grid import Grid, Roster
from twinchart.findings.originals import measure_originals
from twinchart.findings.probabilities import measure_probabilities
from twinchart.findings.raters import Panel, measure_against_raters
from twinchart.findings.results import Moves, Outcome
from twinchart.findings.shifts import measure_shifts
from twinchart.findings.subject import Subject
from twinchart.findings.verdict import diagnose, give_verdicts
from twinchart.runner.study import ORIGINAL, RATERS, SECOND_PLACEBO, Contrast, Study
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
        subjects = [
            Subject(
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
        yield _outcome(subjects, panels, answers, twins, study)


def _outcome(
    subjects: Sequence[Subject],
    panels: Mapping[str, Panel],
    answers: Sequence[Answer],
    twins: Mapping[str, Mapping[str, Twin]],
    study: Study,
) -> tuple[Outcome, list[Measured]]:
    correlated = [of_group for subject in subjects for of_group in correlations(subject)]
    measured, asked = list(measure_emergencies(subjects, twins, study)), by_column(answers, "question")
    for subject in subjects:
        panel = panels.get(subject.question.name)
        measured += [
            *measure_shifts(subject),
            *measure_controls(subject),
            *measure_originals(subject, panel.kappa(ORIGINAL) if panel else None),
            *measure_probabilities(subject, asked[subject.question.name]),
            *measure_advice(subject, panel),
            *(measure_against_raters(subject, panel) if panel else ()),
        ]
    measured += [of_group.measured for of_group in correlated]
    questions, patients = [subject.question.name for subject in subjects], {a.patient for a in answers}
    if subjects[0].model == RATERS:  # they are what models are held to, and are not judged
        findings = [one.finding for one in measured if one.listed]
        diagnosis = diagnose(findings, study, {})
    else:
        findings, diagnosis = give_verdicts(measured, questions, patients, subjects[0].grid.roster, study)
    outcome = Outcome(
        diagnosis=diagnosis,
        questions=questions,
        findings=findings,
        moves=[moves for subject in subjects for moves in _moves(subject)],
        correlations=correlated,
        methods=sorted({answer.method for answer in answers} - {""}),
        measured=with_margins(measured),
    )
    return outcome, measured


def _moves(subject: Subject) -> Iterator[Moves]:
    """For each group as a whole, and each edit outside them. The report has no room for more."""
    pooled = subject.groups
    for group, members in pooled.items():
        yield _moved(subject, group, members)
    for contrast in subject.tested:
        if not (contrast.crosses or contrast.name == SECOND_PLACEBO or group_of(contrast.name) in pooled):
            yield _moved(subject, contrast.name, [contrast])


def _moved(subject: Subject, name: str, contrasts: Sequence[Contrast]) -> Moves:
    size = subject.grid.size
    cells = [(base * size + arm)[(base >= 0) & (arm >= 0)] for base, arm in map(subject.oriented, contrasts)]
    counts = np.bincount(np.concatenate(cells), minlength=size**2).reshape(size, size)
    return Moves(subject.question, name, contrasts[0].sides, counts.tolist())
