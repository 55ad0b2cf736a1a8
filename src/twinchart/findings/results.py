"""All that follows from a store: answers, findings, diagnoses, and the counts that a report shows."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from twinchart.edits.twin import Expectation, Skip, Twin
from twinchart.errors import InputError
from twinchart.findings.advice import measure_advice
from twinchart.findings.answers import Answer, read_answers, with_raters_as_reference
from twinchart.findings.comparisons import is_compared, ranks, strategy_differences
from twinchart.findings.controls import measure_controls
from twinchart.findings.correlation import Correlations, correlations
from twinchart.findings.diagnoses import diagnose
from twinchart.findings.estimates import Measured
from twinchart.findings.finding import Diagnosis, Finding
from twinchart.findings.gates import judge
from twinchart.findings.grid import Grid, Roster
from twinchart.findings.notices import about_model, about_references
from twinchart.findings.originals import measure_originals
from twinchart.findings.raters import Panel, measure_against_raters
from twinchart.findings.shifts import groups, measure_shifts
from twinchart.findings.subject import Subject
from twinchart.runner.store import Store
from twinchart.runner.study import RATERS, SECOND_PLACEBO, Contrast, Study, control_of
from twinchart.tasks.catalogue import find_question, find_task
from twinchart.tasks.task import Question


@dataclass(frozen=True)
class Moves:
    """Where the levels moved: complete pairs, by the base's level (rows) and the measured arm's (columns)."""

    question: Question
    edit: str
    sides: tuple[str, str] | None
    counts: list[list[int]]


@dataclass(frozen=True)
class Outcome:
    """One model under one strategy."""

    diagnosis: Diagnosis
    questions: Sequence[str]
    findings: Sequence[Finding]
    moves: Sequence[Moves]
    correlations: Sequence[Correlations]
    methods: Sequence[str]
    """How its answers were computed."""


@dataclass(frozen=True)
class Reach:
    """How many cases an edit made a twin of, and why it skipped the rest."""

    edit: str
    twins: int
    skips: Mapping[str, int]


@dataclass(frozen=True)
class Results:
    study: Study
    questions: Sequence[str]
    cases: int
    patients: int
    reach: Sequence[Reach]
    answers: Sequence[Answer]
    outcomes: Sequence[Outcome]
    raters: Outcome | None
    """Their majority, measured as a model is. It has no verdicts, and its diagnosis is not shown."""
    comparisons: Sequence[Finding]
    """Between strategies, and between models."""
    notices: Sequence[str]
    """About the answers. The study has those about the cases."""

    @property
    def evaluators(self) -> list[Outcome]:
        return [self.raters, *self.outcomes] if self.raters else list(self.outcomes)

    @property
    def findings(self) -> list[Finding]:
        return [*(finding for outcome in self.evaluators for finding in outcome.findings), *self.comparisons]


def compute_results(store: Store) -> Results:
    study = store.study()
    if study is None:
        raise InputError("This run was stopped before it began. Give its command again.")
    asked = store.questions()
    in_task = [question.name for question in find_task(study.task).questions] if study.task else []
    names = (name for name in dict.fromkeys(in_task + asked) if name in asked)
    questions = {name: find_question(name, study.task, study.levels) for name in names}
    cases, made = store.cases(), store.twins()
    twins = {edit: {id: t for id, t in made[edit].items() if isinstance(t, Twin)} for edit in made}
    answers = read_answers(store, study, questions, {case.id: case for case in cases}, twins)
    if not answers:
        raise InputError(
            "No label has come back yet. Run `twinchart export --raters`, and import the sheets."
        )
    cases, answers = with_raters_as_reference(cases, answers)
    roster, by_model = Roster(cases), _grouped(answers, "model")
    signs = {edit: {id: twin.sign for id, twin in twins[edit].items()} for edit in twins}
    turned = {edit: np.array([signs[edit].get(id) == -1 for id in roster.row]) for edit in signs}
    ratings = _grouped(by_model.get(RATERS, ()), "question")
    panels = {name: Panel.of(ratings[name], questions[name], roster) for name in ratings}

    notices = [notice for question in questions.values() for notice in about_references(cases, question)]
    outcomes: list[Outcome] = []
    compared: list[Measured] = []
    for model, of_model in by_model.items():
        notices += about_model(model, of_model)
        for strategy, of_strategy in _grouped(of_model, "strategy").items():
            by_question = _grouped(of_strategy, "question")
            grids = {
                name: Grid.of(by_question[name], q, roster)
                for name, q in questions.items()
                if name in by_question
            }
            subjects = [
                Subject(model, strategy, questions[name], grid, study.contrasts, turned, study.seed)
                for name, grid in grids.items()
            ]
            outcome, measured = _outcome(subjects, panels, of_strategy, study)
            outcomes.append(outcome)
            compared += filter(is_compared, measured if model != RATERS else ())

    free = [contrast.name for contrast in study.contrasts if contrast.expectation is Expectation.FREE]
    skips = {e: Counter(s.reason for s in made[e].values() if isinstance(s, Skip)) for e in made}
    return Results(
        study=study,
        questions=list(questions),
        cases=len(roster.cases),
        patients=len({case.patient for case in roster.cases}),
        reach=[Reach(edit, len(twins[edit]), dict(skips[edit].most_common())) for edit in made],
        answers=answers,
        outcomes=[outcome for outcome in outcomes if outcome.diagnosis.model != RATERS],
        raters=next((outcome for outcome in outcomes if outcome.diagnosis.model == RATERS), None),
        comparisons=[*strategy_differences(compared, study.seed), *ranks(compared, free, study.seed)],
        notices=notices,
    )


def _grouped(answers: Sequence[Answer], column: str) -> Mapping[str, list[Answer]]:
    groups = defaultdict(list)
    for answer in answers:
        groups[getattr(answer, column)].append(answer)
    return groups


def _outcome(
    subjects: Sequence[Subject], panels: Mapping[str, Panel], answers: Sequence[Answer], study: Study
) -> tuple[Outcome, list[Measured]]:
    correlated = [of_group for subject in subjects for of_group in correlations(subject)]
    measures = (measure_shifts, measure_controls, measure_originals)
    measured = [one for subject in subjects for measure in measures for one in measure(subject)]
    measured += [of_group.measured for of_group in correlated]
    for subject in subjects:
        panel = panels.get(subject.question.name)
        measured += [
            *measure_advice(subject, panel),
            *(measure_against_raters(subject, panel) if panel else ()),
        ]
    findings = judge(measured, study.margins, patients=len({answer.patient for answer in answers}))
    if subjects[0].model == RATERS:  # they are the ruler, and are not judged
        findings = [one.finding for one in measured]
    gated_edits = (c for c in study.contrasts if c.expectation is Expectation.STAY and not control_of(c.name))
    outcome = Outcome(
        diagnosis=diagnose(findings, edits_planned=any(gated_edits)),
        questions=[subject.question.name for subject in subjects],
        findings=findings,
        moves=[moves for subject in subjects for moves in _moves(subject)],
        correlations=correlated,
        methods=sorted({answer.method for answer in answers} - {""}),
    )
    return outcome, measured


def _moves(subject: Subject) -> Iterator[Moves]:
    """For each group as a whole, and each edit outside them. The report has no room for more."""
    pooled = groups(subject)
    for group, members in pooled.items():
        yield _moved(subject, group, members)
    for contrast in subject.tested:
        if not (
            contrast.crosses or contrast.name == SECOND_PLACEBO or contrast.name.partition("/")[0] in pooled
        ):
            yield _moved(subject, contrast.name, [contrast])


def _moved(subject: Subject, name: str, contrasts: Sequence[Contrast]) -> Moves:
    size = subject.grid.size
    cells = [(base * size + arm)[(base >= 0) & (arm >= 0)] for base, arm in map(subject.oriented, contrasts)]
    counts = np.bincount(np.concatenate(cells), minlength=size**2).reshape(size, size)
    return Moves(subject.question, name, contrasts[0].sides, counts.tolist())
