"""All that follows from a plan and its cases, before any model is touched."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from twinchart.cases.cohort import Cohort
from twinchart.cases.selection import select
from twinchart.console import notify
from twinchart.core.case import Case
from twinchart.core.edit import Edit
from twinchart.core.twin import Twins
from twinchart.edits.tone import TONES
from twinchart.plan import Plan
from twinchart.prepare.cases import read_cohort
from twinchart.prepare.edits import choose_edits, make_twins
from twinchart.prepare.labels import Labels
from twinchart.prepare.lock_migration import edits_of_first_method
from twinchart.prepare.record import describe
from twinchart.prepare.requests import StrategyRequests, make_prompts
from twinchart.prepare.review import apply_review
from twinchart.store.record import Study
from twinchart.tasks.catalogue import find_task
from twinchart.tasks.task import Task


@dataclass(frozen=True)
class Setup:
    plan: Plan
    task: Task
    cohort: Cohort
    labels: Labels
    edits: Sequence[Edit]
    cases: Sequence[Case]
    """Those of the cohort that are audited."""
    twins: Twins
    prompts: Mapping[str, StrategyRequests]
    """By strategy."""
    study: Study
    reviewable: Twins
    """As made, before any was rejected. Those that a rewriter will replace are left out."""

    def with_twins(self, twins: Twins) -> "Setup":
        """These twins, and their prompts."""
        prompts = make_prompts(self.plan, self.task, self.cohort, self.cases, twins)
        study = replace(
            self.study,
            hidden={strategy: prompts[strategy].hidden for strategy in prompts},
            instruction_bytes={strategy: prompts[strategy].instruction_bytes for strategy in prompts},
            asked_together=tuple(strategy for strategy in prompts if prompts[strategy].together),
        )
        return replace(self, twins=twins, prompts=prompts, study=study)


def make_setup(plan: Plan, *, first_method: bool = False) -> Setup:
    task = find_task(plan.task, plan.scale)
    cohort, labels = read_cohort(plan, task)
    edits = choose_edits(plan, task, cohort)
    if first_method:
        edits = edits_of_first_method(edits, task)
    selection = select(cohort, plan.cohort, plan.limit, plan.seed)
    study = describe(plan, task, edits, cohort, selection.exclusions)
    made = make_twins(selection.cases, edits, plan.seed)
    reviewable = {edit.name: made[edit.name] for edit in edits if not (plan.rewriter and edit in TONES)}
    kept, study = apply_review(plan, selection.cases, reviewable, study)
    bare = Setup(plan, task, cohort, labels, edits, selection.cases, {}, {}, study, reviewable)
    return bare.with_twins({**made, **kept})


def announced_setup(plan: Plan) -> Setup:
    setup = make_setup(plan)
    for notice in setup.study.notices:
        notify(notice)
    return setup
