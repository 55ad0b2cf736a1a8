"""Have the audited models answer their requests."""

from collections.abc import Iterator
from contextlib import contextmanager

from twinchart.runner.asking import ask_model
from twinchart.runner.early_stopping import EarlyStopping
from twinchart.runner.old_answers import AuditedModel
from twinchart.runner.trial import try_a_few
from twinchart.runner.workload import Workload
from twinchart.store import Store


@contextmanager
def answering(workload: Workload, store: Store) -> Iterator[None]:
    """They answer on entering. Until it is left, the run counts as interrupted."""
    plan, study = workload.plan, workload.study
    askers = {
        spec.title: AuditedModel(
            spec, workload.models[spec.title], workload.requests[spec.title], store, plan, study.task
        )
        for spec in plan.models
        if spec.title not in study.design.by_file
    }
    has_more = any(asker.unanswered for asker in askers.values())
    models = {title: asker.checked(has_more) for title, asker in askers.items()}
    for title, asker in askers.items():
        with asker.dated():
            try_a_few(asker.spec, models[title], asker.requests, store, plan, study.task)
    if plan.stop_early:
        EarlyStopping(study, workload.cases, workload.twins, workload.slots, store).run(askers, models)
    else:
        for title, asker in askers.items():
            with asker.dated():
                ask_model(asker.spec, models[title], asker.requests, store, plan)
    yield
    for asker in askers.values():
        asker.finish()
