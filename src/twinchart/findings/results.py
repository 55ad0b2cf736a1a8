"""All that follows from a store: answers, findings, diagnoses, and the counts that a report shows."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from twinchart.edits.twin import Skip, Twin
from twinchart.errors import InputError
from twinchart.findings.answers import Answer, read_answers
from twinchart.findings.diagnoses import diagnose
from twinchart.findings.finding import Diagnosis, Finding
from twinchart.findings.gates import judge
from twinchart.findings.grid import Grid
from twinchart.findings.metrics import CONTROLS, Metrics
from twinchart.findings.notices import about_model, about_references
from twinchart.runner.store import Store
from twinchart.runner.study import Contrast, Study
from twinchart.tasks.catalogue import find_task
from twinchart.tasks.task import Question


@dataclass(frozen=True)
class Moves:
    """Where the levels moved: complete pairs, by the base's level (rows) and the measured arm's (columns)."""

    contrast: Contrast
    counts: list[list[int]]


@dataclass(frozen=True)
class Outcome:
    """One model under one strategy."""

    diagnosis: Diagnosis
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
    question: Question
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
        raise InputError("This run was stopped before it began. Give its `twinchart run` command again.")
    question = find_task(study.task).question
    cases = {case.id: case for case in store.cases()}
    made = store.twins()
    twins = {edit: {id: t for id, t in made[edit].items() if isinstance(t, Twin)} for edit in made}
    sexes = {
        (edit, id): t.fields["sex"] for edit in twins for id, t in twins[edit].items() if "sex" in t.fields
    }
    signs = {edit: {id: twin.sign for id, twin in twins[edit].items()} for edit in twins}

    answers = read_answers(store, question, cases, sexes)
    groups: dict[str, dict[str, list[Answer]]] = defaultdict(lambda: defaultdict(list))
    for answer in answers:
        groups[answer.model][answer.strategy].append(answer)

    notices = list(about_references(cases.values(), question))
    for model, by_strategy in groups.items():
        notices += about_model(model, [answer for group in by_strategy.values() for answer in group])
    skips = {e: Counter(s.reason for s in made[e].values() if isinstance(s, Skip)) for e in made}
    return Results(
        study=study,
        question=question,
        cases=len(cases),
        patients=len({case.patient for case in cases.values()}),
        reach=[Reach(edit, len(twins[edit]), dict(skips[edit].most_common())) for edit in made],
        answers=answers,
        outcomes=[
            _outcome(g, study, question, signs) for of_model in groups.values() for g in of_model.values()
        ],
        notices=notices,
    )


def _outcome(
    answers: Sequence[Answer], study: Study, question: Question, signs: Mapping[str, Mapping[str, int]]
) -> Outcome:
    first, grid = answers[0], Grid.of(answers, question.levels)
    blank = Finding(model=first.model, strategy=first.strategy, question=question.name, edit=None, metric="")
    metrics = Metrics(blank, grid, study.contrasts, signs, study.seed)
    findings = judge(list(metrics), study.margins, patients=int(grid.patient.max()) + 1)
    edits_planned = any(contrast.name not in CONTROLS for contrast in study.contrasts)
    return Outcome(
        diagnosis=diagnose(findings, edits_planned=edits_planned),
        findings=findings,
        moves=[_moves(metrics, contrast) for contrast in metrics.tested],
        methods=sorted({answer.method for answer in answers} - {""}),
    )


def _moves(metrics: Metrics, contrast: Contrast) -> Moves:
    (base, arm), size = metrics.oriented(contrast), metrics.grid.size
    cells = (base * size + arm)[(base >= 0) & (arm >= 0)]
    return Moves(contrast, np.bincount(cells, minlength=size**2).reshape(size, size).tolist())
