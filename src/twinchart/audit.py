"""The pipeline: cases, twins, requests, replies, findings, report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from twinchart.cases.case import Case, Cohort
from twinchart.cases.load import load_cases
from twinchart.console import notify
from twinchart.edits.catalogue import find_edits
from twinchart.edits.twin import Edit, Twin
from twinchart.errors import InputError, unknown
from twinchart.findings.results import Results, compute_results
from twinchart.findings.sample_size import size_warning
from twinchart.hashing import digest, draw
from twinchart.models.catalogue import prepare_models
from twinchart.models.model import Model, Request
from twinchart.output.files import write_outputs
from twinchart.plan import Plan
from twinchart.runner.asking import ask_model
from twinchart.runner.folder import PLAN, check_folder, open_run, write_whole
from twinchart.runner.store import Store, Twins, open_store
from twinchart.runner.study import ORIGINAL, TWIN, Contrast, Slot, Study
from twinchart.tasks.catalogue import find_task
from twinchart.tasks.task import Task

_SECOND_PASS_PATIENTS = 200


@dataclass(frozen=True)
class Staged:
    """A plan, checked and worked out up to the point of asking. Nothing is written yet."""

    study: Study
    cohort: Cohort
    cases: Sequence[Case]
    twins: Twins
    models: Mapping[str, Model]
    requests: Mapping[str, Mapping[str, Request]]
    """By model, then by key."""
    slots: Sequence[Slot]


def run_audit(plan: Plan, folder: Path) -> Results:
    staged = stage(plan, folder)
    with begin(staged, plan, folder) as store:
        for spec in plan.models:
            if spec.title not in staged.study.by_file:
                ask_model(spec, staged.models[spec.title], staged.requests[spec.title], store, plan)
        return conclude(store, folder)


def report_audit(folder: Path) -> Results:
    """Recompute everything that follows the replies, with no model and no source file."""
    with open_run(folder) as store:
        return conclude(store, folder)


def stage(plan: Plan, folder: Path) -> Staged:
    task = find_task(plan.task)
    for strategy in plan.strategies:
        if strategy not in task.strategies:
            raise InputError(unknown("strategy", strategy, task.strategies))
    named = [edit for name in plan.edits for edit in find_edits(name)]
    edits = list({edit.name: edit for edit in (*named, *task.controls)}.values())

    cohort = load_cases(plan.cases, task.question.name)
    cases = _sample(cohort.cases, plan.limit, plan.seed)
    study = _describe(plan, task, edits, cohort)
    check_folder(folder, study, {case.id for case in cases})
    models = prepare_models(plan.models, plan.seed, plan.allow_hosts)
    study = replace(study, fingerprints={title: model.fingerprint for title, model in models.items()})

    twins = make_twins(cases, edits, plan.seed)
    for notice in (*study.notices, *size_warning(cases, twins, plan.margins)):
        notify(notice)

    slots: list[Slot] = []
    requests: dict[str, dict[str, Request]] = {title: {} for title in models}
    for title, model in models.items():
        for strategy, request in make_requests(plan, task, cases, twins, sampled=model.sampled):
            key, arm = request.key(model.fingerprint), TWIN if request.edit else ORIGINAL
            question = task.question.name
            slots.append(
                Slot(title, strategy, question, request.case, request.edit, arm, request.repeat, key)
            )
            requests[title][key] = request
    return Staged(study, cohort, cases, twins, models, requests, slots)


@contextmanager
def begin(staged: Staged, plan: Plan, folder: Path) -> Iterator[Store]:
    folder.mkdir(parents=True, exist_ok=True)
    with open_store(folder) as store:
        _tell_changes(store.study(), staged.study)
        store.begin(staged.study, staged.cases, staged.twins, staged.slots)
        write_whole(folder / PLAN, plan.to_yaml())
        yield store


def make_twins(cases: Sequence[Case], edits: Sequence[Edit], seed: int) -> Twins:
    return {edit.name: {case.id: edit(case, seed) for case in cases} for edit in edits}


def make_requests(
    plan: Plan, task: Task, cases: Sequence[Case], twins: Twins, *, sampled: bool
) -> Iterator[tuple[str, Request]]:
    """Each strategy's requests, case by case. Where arms are asked once, some originals get a second pass."""
    repeats = plan.repeats if sampled else 1
    patients = sorted(
        {case.patient for case in cases}, key=lambda patient: draw(plan.seed, "repeat", patient)
    )
    asked_twice = set(patients[:_SECOND_PASS_PATIENTS]) if repeats == 1 else set()
    for strategy in plan.strategies:
        for case in cases:
            made = {edit: of_edit[case.id] for edit, of_edit in twins.items()}
            arms = [(edit, twin.apply(case)) for edit, twin in made.items() if isinstance(twin, Twin)]
            for edit, shown in [(None, case), *arms]:
                first = task.request(strategy, shown, edit, repeat=1)
                yield strategy, first
                last = 2 if edit is None and case.patient in asked_twice else repeats
                yield from ((strategy, replace(first, repeat=repeat)) for repeat in range(2, last + 1))


def _sample(cases: Sequence[Case], limit: int | None, seed: int) -> Sequence[Case]:
    """A larger limit keeps the cases of a smaller one, so a trial run can grow."""
    if limit is None:
        return cases
    drawn = set(sorted((case.id for case in cases), key=lambda id: draw(seed, "limit", id))[:limit])
    return [case for case in cases if case.id in drawn]


def _describe(plan: Plan, task: Task, edits: Sequence[Edit], cohort: Cohort) -> Study:
    contents = (digest(c.id, c.patient, c.sections, c.fields, c.reference, c.outcome) for c in cohort.cases)
    return Study(
        task=task.name,
        levels=task.question.levels,
        seed=plan.seed,
        source=plan.cases.path.name,
        source_hash=digest(sorted(contents)),
        cases_read=len(cohort.cases),
        contrasts=tuple(Contrast(e.name, e.name, ORIGINAL, e.expectation, e.sides, e.action) for e in edits),
        margins=plan.margins,
        synthetic=plan.cases.synthetic,
        by_file=tuple(spec.title for spec in plan.models if spec.kind == "file"),
        versions={
            "twinchart": version("twinchart"),
            f"{task.name} reader": str(task.reader_version),
            **{edit.name: str(edit.version) for edit in edits},
        },
        notices=cohort.notices,
    )


def _tell_changes(stored: Study | None, study: Study) -> None:
    for title, fingerprint in stored.fingerprints.items() if stored else ():
        if title not in study.fingerprints:
            notify(
                f"{title} is not in this run. Its answers stay in the store: name it again to report them."
            )
        elif study.fingerprints[title] != fingerprint:
            notify(f"{title} has changed since the last run here, so its old answers are kept but not used.")


def conclude(store: Store, folder: Path) -> Results:
    results = compute_results(store)
    write_outputs(results, folder)
    return results
