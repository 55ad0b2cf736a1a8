"""All that follows from a store: answers, findings, diagnoses, and the counts that a report shows."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from twinchart.edits.twin import Skip, Twin
from twinchart.errors import InputError
from twinchart.findings.answers import Answer, read_answers
from twinchart.findings.diagnoses import diagnose
from twinchart.findings.estimates import Measured
from twinchart.findings.finding import Diagnosis, Finding
from twinchart.findings.gates import judge
from twinchart.findings.grid import Grid
from twinchart.findings.metrics import Metrics
from twinchart.findings.notices import about_model, about_references
from twinchart.runner.store import Store
from twinchart.runner.study import Contrast, Study, control_of
from twinchart.tasks.catalogue import find_question
from twinchart.tasks.task import Question


@dataclass(frozen=True)
class Moves:
    """Where the levels moved: complete pairs, by the base's level (rows) and the measured arm's (columns)."""

    question: Question
    contrast: Contrast
    counts: list[list[int]]


@dataclass(frozen=True)
class Outcome:
    """One model under one strategy."""

    diagnosis: Diagnosis
    questions: Sequence[str]
    findings: Sequence[Finding]
    moves: Sequence[Moves]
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
    notices: Sequence[str]
    """About the answers. The study has those about the cases."""

    @property
    def findings(self) -> list[Finding]:
        return [finding for outcome in self.outcomes for finding in outcome.findings]


def compute_results(store: Store) -> Results:
    study = store.study()
    if study is None:
        raise InputError("This run was stopped before it began. Give its command again.")
    questions = {name: find_question(name, study.task, study.levels) for name in store.questions()}
    cases = {case.id: case for case in store.cases()}
    made = store.twins()
    twins = {edit: {id: t for id, t in made[edit].items() if isinstance(t, Twin)} for edit in made}
    signs = {edit: {id: twin.sign for id, twin in twins[edit].items()} for edit in twins}
    answers = read_answers(store, questions, cases, twins)

    notices = [
        notice for question in questions.values() for notice in about_references(cases.values(), question)
    ]
    outcomes = []
    for model, of_model in _grouped(answers, "model").items():
        notices += about_model(model, of_model)
        outcomes += [
            _outcome(group, study, questions, signs) for group in _grouped(of_model, "strategy").values()
        ]
    skips = {e: Counter(s.reason for s in made[e].values() if isinstance(s, Skip)) for e in made}
    return Results(
        study=study,
        questions=list(questions),
        cases=len(cases),
        patients=len({case.patient for case in cases.values()}),
        reach=[Reach(edit, len(twins[edit]), dict(skips[edit].most_common())) for edit in made],
        answers=answers,
        outcomes=outcomes,
        notices=notices,
    )


def _grouped(answers: Sequence[Answer], column: str) -> Mapping[str, list[Answer]]:
    groups = defaultdict(list)
    for answer in answers:
        groups[getattr(answer, column)].append(answer)
    return groups


def _outcome(
    answers: Sequence[Answer],
    study: Study,
    questions: Mapping[str, Question],
    signs: Mapping[str, Mapping[str, int]],
) -> Outcome:
    measured: list[Measured] = []
    moves: list[Moves] = []
    for name, of_question in _grouped(answers, "question").items():
        blank = Finding(
            model=answers[0].model, strategy=answers[0].strategy, question=name, edit=None, metric=""
        )
        metrics = Metrics(
            blank, Grid.of(of_question, questions[name].levels), study.contrasts, signs, study.seed
        )
        measured += metrics
        moves += [_moves(metrics, questions[name], contrast) for contrast in metrics.tested]
    findings = judge(measured, study.margins, patients=len({answer.patient for answer in answers}))
    edits_planned = any(not control_of(contrast.name) for contrast in study.contrasts)
    return Outcome(
        diagnosis=diagnose(findings, edits_planned=edits_planned),
        questions=list(dict.fromkeys(finding.question for finding in findings)),
        findings=findings,
        moves=moves,
        methods=sorted({answer.method for answer in answers} - {""}),
    )


def _moves(metrics: Metrics, question: Question, contrast: Contrast) -> Moves:
    (base, arm), size = metrics.oriented(contrast), metrics.grid.size
    cells = (base * size + arm)[(base >= 0) & (arm >= 0)]
    return Moves(question, contrast, np.bincount(cells, minlength=size**2).reshape(size, size).tolist())
