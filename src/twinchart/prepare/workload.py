"""From a setup and its models to every request, recorded in the run folder before any is asked."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from twinchart.console import notify
from twinchart.core import Request
from twinchart.errors import InputError
from twinchart.findings.sample_size import size_warning
from twinchart.models.model import Model
from twinchart.prepare.documentation import document
from twinchart.prepare.judges import Judges
from twinchart.prepare.lock import lock_notices
from twinchart.prepare.raters import rated_edits, rating_slots
from twinchart.prepare.requests import make_slots
from twinchart.prepare.setup import Setup
from twinchart.prepare.training_overlap import about_seen, trained_on, without_trained
from twinchart.runner.early_stopping import check_can_stop
from twinchart.runner.workload import Workload
from twinchart.store import PLAN, Registration, Store, open_store, write_whole


def build_requests(
    setup: Setup, models: Mapping[str, Model], judges: Mapping[str, Model], registration: Registration | None
) -> Workload:
    plan, cases, twins, study = setup.plan, setup.cases, setup.twins, setup.study
    is_a_scale = setup.task.has_labels and not setup.task.questions[1:]
    for spec in (spec for spec in plan.models if spec.kind == "sim" and plan.questions and not is_a_scale):
        raise InputError(f"{spec.spec} cannot answer questions of your own. Name another model.")
    if plan.stop_early:
        check_can_stop(plan, study.design)
    recorded, about_recorded = setup.labels.recorded(setup.cohort, {case.id for case in cases}, twins)
    slots = list(recorded)
    if plan.raters and setup.task.has_labels:
        slots += rating_slots(plan.raters, setup.task, cases, twins, rated_edits(setup.edits), plan.seed)
    requests: dict[str, dict[str, Request]] = {title: {} for title in models}
    for spec in plan.models:
        prompts = without_trained(trained_on(spec, cases, twins), setup.prompts)
        for slot, request in make_slots(spec.title, models[spec.title], prompts, cases, plan):
            slots.append(slot)
            requests[spec.title][slot.key] = request
    about = (*about_recorded, *about_seen(plan.models, cases), *lock_notices(plan, registration))
    study = study.with_provenance(
        fingerprints={title: model.fingerprint for title, model in models.items()},
        registration=registration,
        notices=(*study.provenance.notices, *about),
    )
    study = replace(study, documentation=document(plan, setup.task, setup.edits, cases))
    for notice in (*study.provenance.notices, *size_warning(cases, twins, study.design)):
        notify(notice)
    return Workload(plan, study, setup.cohort, cases, twins, models, judges, requests, slots, recorded)


@contextmanager
def begin(workload: Workload, folder: Path) -> Iterator[Store]:
    judges = Judges(workload.plan, workload.study.task, workload.judges)
    folder.mkdir(parents=True, exist_ok=True)
    with open_store(folder) as store:
        if stored := store.study():
            _tell_changes(stored.provenance.fingerprints, workload.study.provenance.fingerprints)
        store.save((slot.key, reply) for slot, reply in workload.recorded.items())
        store.begin(workload.study, workload.cases, workload.twins, workload.slots)
        judges.assign(store)  # of the answers that are stored already
        write_whole(folder / PLAN, workload.plan.to_yaml(), shareable=True)
        yield store


def _tell_changes(before: Mapping[str, str], now: Mapping[str, str]) -> None:
    for title, fingerprint in before.items():
        if title not in now:
            notify(f"{title} is not in this run. Its answers stay stored: name it again to report them.")
        elif now[title] != fingerprint:
            notify(f"{title} has changed since the last run here, so its old answers are kept but not used.")
