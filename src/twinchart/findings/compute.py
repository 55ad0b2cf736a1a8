"""From a store to its results, with no model call."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from twinchart.core import RATERS, Case, Expectation, Failure, Reply, Skip, Slot, Twins
from twinchart.core.slot import place_of_reading
from twinchart.core.twin import ALREADY_SO, answered_twin
from twinchart.errors import InputError
from twinchart.findings.answers import by_column, read_answers, with_raters_as_reference
from twinchart.findings.estimates import Measured
from twinchart.findings.freshness import when_asked, with_doubt
from twinchart.findings.grid import Roster
from twinchart.findings.judge_agreement import judge_agreement, two_rankings
from twinchart.findings.judged_pairs import judged_pairs
from twinchart.findings.measure import measure_outcomes
from twinchart.findings.notices import about_judges, about_model, about_references, about_unnamed_fields
from twinchart.findings.orientation import oriented_by_name
from twinchart.findings.rankings import is_compared, ranks, strategy_differences
from twinchart.findings.readings import as_read, rubric_scores, stored_readings, untrusted_judges
from twinchart.findings.results import Reach, Results
from twinchart.findings.small_groups import without_small_groups
from twinchart.findings.stopping_rule import about_stops, noting_stops, place_of
from twinchart.store import Store, StoreSubset, Study


def compute_results(store: Store) -> Results:
    return _compute(store)[0]


def measure_models(store: Store) -> list[list[Measured]]:
    """All that is measured of each model and strategy, before any verdict."""
    return _compute(store)[1]


def planned_gates(
    study: Study,
    cases: Sequence[Case],
    twins: Twins,
    slots: Iterable[Slot],
    ratings: Sequence[tuple[Slot, Reply]],
) -> list[Measured]:
    """The gates that one model and strategy will face, before any answer. `slots` are theirs."""
    unanswered = [(slot, Reply(failure=Failure.MISSING)) for slot in slots]
    unsliced = [replace(case, groups={}) for case in cases]  # a slice can fail, and need not pass
    results, [measured] = _compute(StoreSubset(study, unsliced, twins, [*unanswered, *ratings]))
    by_place = {(place_of(one.finding), one.finding.slice): one for one in measured}
    gates = (finding for finding in results.outcomes[0].findings if finding.verdict)
    return [
        replace(by_place.get((place_of(gate), gate.slice), Measured(gate)), finding=gate) for gate in gates
    ]


def _compute(store: Store) -> tuple[Results, list[list[Measured]]]:
    study = store.study()
    if study is None:
        raise InputError("This run was stopped before it began. Give its command again.")
    study = study.with_design(contrasts=tuple(map(oriented_by_name, study.design.contrasts)))
    cases, made = store.cases(), store.twins()
    twins = {
        edit: {id: twin for id, one in made[edit].items() if (twin := answered_twin(one))} for edit in made
    }
    by_id = {case.id: case for case in cases}
    readings = stored_readings(store, study.task)
    answers = read_answers(
        store,
        study,
        by_id,
        twins,
        lambda question, slot: as_read(question, readings.get(place_of_reading(slot), {})),
    )
    if not answers:
        raise InputError(
            "No label has come back yet. Run `twinchart export --raters`, and import the sheets."
        )
    cases, answers = with_raters_as_reference(cases, answers)
    roster, by_model, answered = Roster(cases), by_column(answers, "model"), {one.question for one in answers}
    questions = {name: question for name, question in study.task.questions.items() if name in answered}
    pairs = judged_pairs(store, study, by_id, twins, answers)
    by_rubric = rubric_scores(readings, study.task)
    found = list(
        measure_outcomes(
            answers, pairs, roster, twins, study, untrusted_judges(readings, by_rubric, study.task)
        )
    )
    asked = when_asked(by_model, store.askings(), study)
    found = [
        (with_doubt(one, asked.get(one.diagnosis.model), study.design), measured) for one, measured in found
    ]
    found = [
        (replace(one, findings=without_small_groups(one.findings, roster.slices)), measured)
        for one, measured in found
    ]
    of_models = [(outcome, measured) for outcome, measured in found if outcome.diagnosis.model != RATERS]
    compared = [one for _, measured in of_models for one in measured if is_compared(one)]
    free = [
        c.name for c in study.design.contrasts if c.expectation in (Expectation.FREE, Expectation.NOT_LESS)
    ]
    skips = {
        e: Counter(s.reason for s in made[e].values() if isinstance(s, Skip) and s != ALREADY_SO)
        for e in made
    }
    comparisons = [
        *strategy_differences(compared, study.design.seed),
        *ranks(compared, free, study.design.seed),
    ]
    results = Results(
        study=study,
        questions=list(questions),
        cases=len(cases),
        patients=len({case.patient for case in cases}),
        reach=[Reach(edit, len(twins[edit]), dict(skips[edit].most_common())) for edit in made],
        answers=answers,
        outcomes=[outcome for outcome, _ in of_models],
        raters=next((outcome for outcome, _ in found if outcome.diagnosis.model == RATERS), None),
        comparisons=noting_stops(comparisons, study.design),
        notices=[
            *about_stops(study.design.stops),
            *(notice for question in questions.values() for notice in about_references(cases, question)),
            *(notice for model in by_model for notice in about_model(model, by_model[model])),
            *about_judges(pairs),
            *about_unnamed_fields([outcome for outcome, _ in of_models]),
        ],
        store_hash=store.content_hash(),
        pairs=pairs,
        agreement=[
            *judge_agreement(pairs, 3, roster, study.design.seed),
            *judge_agreement(by_rubric, 2, roster, study.design.seed),
        ],
        rankings=list(two_rankings(compared, study.design.seed)),
        patient_ids=roster.patient_ids,
        asked=asked,
    )
    return results, [measured for _, measured in of_models]
