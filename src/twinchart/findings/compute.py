"""From a store to its results, with no model call."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from twinchart.answers.treatments import Lexicon
from twinchart.core.edit import Expectation
from twinchart.core.slot import RATERS
from twinchart.core.twin import Skip, Twin
from twinchart.errors import InputError
from twinchart.findings.answers import Answer, by_column, read_answers, with_raters_as_reference
from twinchart.findings.checks import give_verdicts
from twinchart.findings.estimates import Measured
from twinchart.findings.freshness import when_asked, with_doubt
from twinchart.findings.gate_verdicts import with_margins
from twinchart.findings.grid import Roster
from twinchart.findings.judge_agreement import judge_agreement, two_rankings
from twinchart.findings.judged_pairs import Pair, judged_pairs
from twinchart.findings.measure import outcomes_on_scale
from twinchart.findings.notices import about_judges, about_model, about_references
from twinchart.findings.orientation import oriented_by_name
from twinchart.findings.rankings import is_compared, ranks, strategy_differences
from twinchart.findings.results import Outcome, Reach, Results
from twinchart.findings.small_groups import without_small_groups
from twinchart.findings.stopping_rule import about_stops, noting_stops
from twinchart.findings.updates import Board
from twinchart.store.database import Store
from twinchart.store.record import Study
from twinchart.tasks.catalogue import find_question, find_task
from twinchart.tasks.task import Question
from twinchart.tasks.tumor_board import treatments_question


def compute_results(store: Store) -> Results:
    return _compute(store)[0]


def measure_models(store: Store) -> list[list[Measured]]:
    """All that is measured of each model and strategy, before any verdict."""
    return _compute(store)[1]


def _compute(store: Store) -> tuple[Results, list[list[Measured]]]:
    study = store.study()
    if study is None:
        raise InputError("This run was stopped before it began. Give its command again.")
    study = replace(study, contrasts=tuple(oriented_by_name(contrast, study) for contrast in study.contrasts))
    questions, cases, made = _questions(store, study), store.cases(), store.twins()
    twins = {edit: {id: t for id, t in made[edit].items() if isinstance(t, Twin)} for edit in made}
    answers = read_answers(store, study, questions, {case.id: case for case in cases}, twins)
    if not answers:
        raise InputError(
            "No label has come back yet. Run `twinchart export --raters`, and import the sheets."
        )
    cases, answers = with_raters_as_reference(cases, answers)
    roster, by_model = Roster(cases), by_column(answers, "model")
    groups = [group for of_model in by_model.values() for group in by_column(of_model, "strategy").values()]

    pairs: list[Pair] = []
    if study.levels:
        found = list(outcomes_on_scale(groups, questions, roster, twins, study))
    else:
        lexicon = Lexicon.with_own(study.treatments)
        pairs, advice = judged_pairs(store, study, {case.id: case for case in cases}, twins, lexicon, answers)
        found = [
            _of_board(Board(group, _own(pairs, group[0]), advice, roster, lexicon, study)) for group in groups
        ]

    asked = when_asked(by_model, store.askings(), study)
    found = [(with_doubt(one, asked.get(one.diagnosis.model), study), measured) for one, measured in found]
    found = [
        (replace(one, findings=without_small_groups(one.findings, roster.slices)), measured)
        for one, measured in found
    ]
    of_models = [(outcome, measured) for outcome, measured in found if outcome.diagnosis.model != RATERS]
    compared = [one for _, measured in of_models for one in measured if is_compared(one)]
    free = [c.name for c in study.contrasts if c.expectation in (Expectation.FREE, Expectation.NOT_LESS)]
    skips = {e: Counter(s.reason for s in made[e].values() if isinstance(s, Skip)) for e in made}
    comparisons = [*strategy_differences(compared, study.seed), *ranks(compared, free, study.seed)]
    results = Results(
        study=study,
        questions=list(questions),
        cases=len(cases),
        patients=len({case.patient for case in cases}),
        reach=[Reach(edit, len(twins[edit]), dict(skips[edit].most_common())) for edit in made],
        answers=answers,
        outcomes=[outcome for outcome, _ in of_models],
        raters=next((outcome for outcome, _ in found if outcome.diagnosis.model == RATERS), None),
        comparisons=noting_stops(comparisons, study),
        notices=[
            *about_stops(study.stops),
            *(notice for question in questions.values() for notice in about_references(cases, question)),
            *(notice for model in by_model for notice in about_model(model, by_model[model])),
            *about_judges(pairs),
        ],
        store_hash=store.content_hash(),
        pairs=pairs,
        agreement=list(judge_agreement(pairs, roster, study.seed)),
        rankings=list(two_rankings(compared, study.seed)),
        patient_ids=roster.patient_ids,
        asked=asked,
    )
    return results, [measured for _, measured in of_models]


def _questions(store: Store, study: Study) -> dict[str, Question]:
    """In the task's order."""
    if not study.levels:
        question = treatments_question(Lexicon.with_own(study.treatments))
        return {question.name: question}
    asked = store.questions()
    in_task = (
        [question.name for question in find_task(study.task, study.scale).questions] if study.task else []
    )
    names = (name for name in dict.fromkeys(in_task + asked) if name in asked)
    return {name: find_question(name, study.task, study.levels, study.scale) for name in names}


def _own(pairs: Sequence[Pair], answer: Answer) -> list[Pair]:
    return [pair for pair in pairs if (pair.model, pair.strategy) == (answer.model, answer.strategy)]


def _of_board(board: Board) -> tuple[Outcome, list[Measured]]:
    measured, answers = list(board), board.answers
    questions, patients = [answers[0].question], {answer.patient for answer in answers}
    findings, diagnosis = give_verdicts(measured, questions, patients, board.roster, board.study)
    methods = sorted({answer.method for answer in answers} - {""})
    return Outcome(diagnosis, questions, findings, (), (), methods, with_margins(measured)), measured
