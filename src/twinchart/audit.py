"""The pipeline: files -> cases -> twins -> requests -> replies -> findings -> report."""

from pathlib import Path

from twinchart.findings.results import Results
from twinchart.models.catalogue import prepare_models
from twinchart.plan import Plan
from twinchart.prepare.judges import Judges
from twinchart.prepare.lock import check_lock
from twinchart.prepare.setup import make_setup
from twinchart.prepare.workload import begin, build_requests
from twinchart.prepare.written_twins import with_written_twins
from twinchart.reports.files import conclude
from twinchart.runner.audited_models import answering
from twinchart.runner.old_answers import ModelChangedError
from twinchart.runner.workload import Workload
from twinchart.store import check_folder, open_run


def run_audit(plan: Plan, folder: Path) -> Results:
    _ask(prepare_audit(plan, folder), folder)
    return report_audit(folder)  # from the store alone, once the requests have left memory


def prepare_audit(plan: Plan, folder: Path) -> Workload:
    setup = with_written_twins(make_setup(plan), plan.twins or folder, ask=False)  # cases, twins, prompts
    check_folder(folder, setup.study, setup.cases)
    models = prepare_models(plan.models, plan.seed, plan.allow_hosts)
    judges = prepare_models(plan.judges, plan.seed, plan.allow_hosts)
    registration = check_lock(setup, models, judges, folder)
    if not (registration and registration.fixes_twins):
        setup = with_written_twins(setup, plan.twins or folder, ask=True)
    return build_requests(setup, models, judges, registration)


def _ask(workload: Workload, folder: Path) -> None:
    judges = Judges(workload.plan, workload.study.task, workload.judges)
    with begin(workload, folder) as store:
        judges.try_out(store)
        try:
            with answering(workload, store):
                judges.judge(store)
        except ModelChangedError:
            conclude(store, folder)  # or the folder would go on showing a pass
            raise


def report_audit(folder: Path) -> Results:
    """Recompute everything that follows the replies, with no model and no source file."""
    with open_run(folder) as store:
        return conclude(store, folder)
