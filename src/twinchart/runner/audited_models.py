"""Have the audited models answer their requests."""

from collections.abc import Iterator
from contextlib import contextmanager

from twinchart.errors import InputError
from twinchart.runner.asking import ask_model
from twinchart.runner.early_stopping import EarlyStopping
from twinchart.runner.old_answers import AuditedModel
from twinchart.runner.trial import problem_in_trial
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
    problems = []
    for title, asker in askers.items():
        with asker.dated():
            problems.append(
                problem_in_trial(asker.spec, models[title], asker.requests, store, plan, study.task)
            )
    if problems and all(problems):  # where one model can be read, another's failure is a finding
        raise InputError(problems[0])
    if plan.stop_early:
        EarlyStopping(study, workload.cases, workload.twins, workload.slots, store).run(askers, models)
    else:
        for title, asker in askers.items():
            with asker.dated():
                ask_model(asker.spec, models[title], asker.requests, store, plan)
    yield
    for asker in askers.values():
        asker.finish()
