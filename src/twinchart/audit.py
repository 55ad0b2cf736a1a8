"""The pipeline: cases, twins, requests, replies, findings, report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from twinchart.cases.case import Case, Cohort
from twinchart.cases.selection import select
from twinchart.console import notify
from twinchart.design.arms import choose_edits, make_twins, read_cohort
from twinchart.design.describe import describe
from twinchart.design.requests import make_prompts, with_repeats
from twinchart.findings.results import Results, compute_results
from twinchart.findings.sample_size import size_warning
from twinchart.models.catalogue import prepare_models
from twinchart.models.model import Model, Request
from twinchart.output.files import write_outputs
from twinchart.plan import Plan
from twinchart.runner.asking import ask_model
from twinchart.runner.folder import PLAN, check_folder, open_run, write_whole
from twinchart.runner.store import Store, Twins, open_store
from twinchart.runner.study import ORIGINAL, TWIN, Slot, Study
from twinchart.tasks.catalogue import find_task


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
    edits = choose_edits(plan, task)
    cohort = read_cohort(plan, task)
    selection = select(cohort, plan.cohort, plan.limit, plan.seed)
    cases = selection.cases
    study = describe(plan, task, edits, cohort, selection.exclusions)
    check_folder(folder, study, {case.id for case in cases})

    twins = make_twins(cases, edits, plan.seed)
    prompts = make_prompts(plan, task, cohort, cases, twins)
    models = prepare_models(plan.models, plan.seed, plan.allow_hosts)
    for notice in (*study.notices, *size_warning(cases, twins, study)):
        notify(notice)

    slots: list[Slot] = []
    requests: dict[str, dict[str, Request]] = {title: {} for title in models}
    for title, model in models.items():
        repeats = plan.repeats if model.sampled else 1
        for strategy in prompts:
            for asked in with_repeats(prompts[strategy].requests, cases, repeats, plan.seed):
                key, arm = asked.key(model.fingerprint), TWIN if asked.edit else ORIGINAL
                slots.append(
                    Slot(title, strategy, task.question.name, asked.case, asked.edit, arm, asked.repeat, key)
                )
                requests[title][key] = asked

    fingerprints = {title: model.fingerprint for title, model in models.items()}
    hidden = {strategy: prompts[strategy].hidden for strategy in prompts}
    return Staged(
        replace(study, fingerprints=fingerprints, hidden=hidden),
        cohort,
        cases,
        twins,
        models,
        requests,
        slots,
    )


@contextmanager
def begin(staged: Staged, plan: Plan, folder: Path) -> Iterator[Store]:
    folder.mkdir(parents=True, exist_ok=True)
    with open_store(folder) as store:
        _tell_changes(store.study(), staged.study)
        store.begin(staged.study, staged.cases, staged.twins, staged.slots)
        write_whole(folder / PLAN, plan.to_yaml())
        yield store


def conclude(store: Store, folder: Path) -> Results:
    results = compute_results(store)
    write_outputs(results, folder)
    return results


def _tell_changes(stored: Study | None, study: Study) -> None:
    for title, fingerprint in stored.fingerprints.items() if stored else ():
        if title not in study.fingerprints:
            notify(f"{title} is not in this run. Its answers stay stored: name it again to report them.")
        elif study.fingerprints[title] != fingerprint:
            notify(f"{title} has changed since the last run here, so its old answers are kept but not used.")
