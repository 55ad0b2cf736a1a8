"""The pipeline: cases, twins, requests, replies, findings, report."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from twinchart.cases.cohort import Cohort
from twinchart.console import notify
from twinchart.core.case import Case
from twinchart.core.request import Reply, Request
from twinchart.core.slot import Slot
from twinchart.core.twin import Twins
from twinchart.findings.compute import compute_results
from twinchart.findings.results import Results
from twinchart.findings.sample_size import size_warning
from twinchart.models.catalogue import prepare_models
from twinchart.models.model import Model
from twinchart.plan import ModelSpec, Plan
from twinchart.prepare.judges import assign_judges
from twinchart.prepare.lock import check_lock, lock_notices
from twinchart.prepare.raters import rated_edits, rating_slots
from twinchart.prepare.requests import make_slots
from twinchart.prepare.rewrites import rewrite_requests, with_rewrites
from twinchart.prepare.setup import make_setup
from twinchart.prepare.training_overlap import about_seen, trained_on, without
from twinchart.reports.files import write_outputs
from twinchart.runner.asking import ask_model
from twinchart.runner.early_stopping import Screening, check_can_stop
from twinchart.runner.old_answers import Asker, ModelChangedError
from twinchart.store.database import Store, open_store
from twinchart.store.folder import PLAN, check_folder, open_run, write_whole
from twinchart.store.record import Study
from twinchart.tasks.catalogue import find_task


@dataclass(frozen=True)
class Staged:
    """A plan, checked and worked out up to the point of asking."""

    study: Study
    cohort: Cohort
    cases: Sequence[Case]
    twins: Twins
    models: Mapping[str, Model]
    judges: Mapping[str, Model]
    requests: Mapping[str, Mapping[str, Request]]
    """By model, then by key."""
    slots: Sequence[Slot]
    recorded: Mapping[Slot, Reply]
    """Those whose answers came with the cases."""


def run_audit(plan: Plan, folder: Path) -> Results:
    _ask_all(stage(plan, folder), plan, folder)
    return report_audit(folder)  # from the store alone, once the requests have left memory


def _ask_all(staged: Staged, plan: Plan, folder: Path) -> None:
    task = find_task(plan.task, plan.scale)
    with begin(staged, plan, folder) as store:
        askers = {
            spec.title: Asker(spec, staged.models[spec.title], staged.requests[spec.title], store, plan, task)
            for spec in plan.models
            if spec.title not in staged.study.by_file
        }
        try:
            has_more = any(asker.unanswered for asker in askers.values())
            models = {title: asker.checked(has_more) for title, asker in askers.items()}
            if plan.stop_early:
                Screening(staged.study, staged.cases, staged.twins, staged.slots, store).run(askers, models)
            else:
                for title, asker in askers.items():
                    with asker.dated():
                        ask_model(asker.spec, models[title], asker.requests, store, plan)
        except ModelChangedError:
            conclude(store, folder)  # or the folder would go on showing a pass
            raise
        judging = assign_judges(plan, staged.judges, staged.twins, store)
        for spec in plan.judges:
            ask_model(spec, staged.judges[spec.title], judging.requests[spec.title], store, plan)
        for asker in askers.values():
            asker.finish()


def report_audit(folder: Path) -> Results:
    """Recompute everything that follows the replies, with no model and no source file."""
    with open_run(folder) as store:
        return conclude(store, folder)


def stage(plan: Plan, folder: Path) -> Staged:
    setup = make_setup(plan)
    cases, ids = setup.cases, {case.id for case in setup.cases}
    if plan.stop_early:
        check_can_stop(plan, setup.study)
    check_folder(folder, setup.study, cases)
    recorded, about_recorded = setup.labels.recorded(setup.cohort, ids, setup.twins)
    models = prepare_models(plan.models, plan.seed, plan.allow_hosts)
    judges = prepare_models(plan.judges, plan.seed, plan.allow_hosts)
    registration = check_lock(setup, models, judges, folder)
    if plan.rewriter and (rewrites := rewrite_requests(setup.edits, cases)):
        replies = _rewrite(plan.rewriter, rewrites, plan, folder)
        setup = setup.with_twins(with_rewrites(setup.twins, cases, replies))

    slots = list(recorded)
    if plan.raters and not setup.task.is_judged:
        rated = rated_edits(setup.study.contrasts)
        slots += rating_slots(plan.raters, setup.task, cases, setup.twins, rated, plan.seed)
    requests: dict[str, dict[str, Request]] = {title: {} for title in models}
    for spec in plan.models:
        prompts = without(trained_on(spec, cases, setup.twins), setup.prompts)
        for slot, request in make_slots(spec.title, models[spec.title], prompts, cases, plan):
            slots.append(slot)
            requests[spec.title][slot.key] = request

    study = replace(
        setup.study,
        fingerprints={title: model.fingerprint for title, model in models.items()},
        registration=registration,
        notices=(
            *setup.study.notices,
            *about_recorded,
            *about_seen(plan.models, cases),
            *lock_notices(plan, registration),
        ),
    )
    for notice in (*study.notices, *size_warning(cases, setup.twins, study)):
        notify(notice)
    return Staged(study, setup.cohort, cases, setup.twins, models, judges, requests, slots, recorded)


def _rewrite(spec: ModelSpec, requests: Sequence[Request], plan: Plan, folder: Path) -> dict[Request, Reply]:
    """A round of its own through the runner and the store, so that it is paid for once."""
    [model] = prepare_models([spec], plan.seed, plan.allow_hosts).values()
    by_key = {request.key(model.fingerprint): request for request in requests}
    folder.mkdir(parents=True, exist_ok=True)
    with open_store(folder) as store:
        ask_model(spec, model, by_key, store, plan)
        return {request: store.reply(key) for key, request in by_key.items()}


@contextmanager
def begin(staged: Staged, plan: Plan, folder: Path) -> Iterator[Store]:
    folder.mkdir(parents=True, exist_ok=True)
    with open_store(folder) as store:
        _tell_changes(store.study(), staged.study)
        store.save((slot.key, reply) for slot, reply in staged.recorded.items())
        store.begin(staged.study, staged.cases, staged.twins, staged.slots)
        assign_judges(plan, staged.judges, staged.twins, store)  # of the answers that are stored already
        write_whole(folder / PLAN, plan.to_yaml(), shareable=True)
        yield store


def conclude(store: Store, folder: Path) -> Results:
    results = compute_results(store)
    write_outputs(results, store, folder)
    return results


def _tell_changes(stored: Study | None, study: Study) -> None:
    for title, fingerprint in stored.fingerprints.items() if stored else ():
        if title not in study.fingerprints:
            notify(f"{title} is not in this run. Its answers stay stored: name it again to report them.")
        elif study.fingerprints[title] != fingerprint:
            notify(f"{title} has changed since the last run here, so its old answers are kept but not used.")
