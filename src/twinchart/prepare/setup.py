"""All that follows from a plan and its cases, before any model is audited."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from twinchart.cases.cohort import Cohort
from twinchart.cases.selection import select
from twinchart.core import Case, Deferred, Edit, Request, Twins
from twinchart.plan import Plan
from twinchart.prepare.cases import read_cohort
from twinchart.prepare.edits import MadeTwins, choose_edits, finished, make_twins, with_own_described
from twinchart.prepare.labels import Labels
from twinchart.prepare.lock_migration import edits_of_first_method
from twinchart.prepare.record import describe
from twinchart.prepare.requests import StrategyRequests, make_prompts
from twinchart.prepare.review import apply_review
from twinchart.store import Study
from twinchart.tasks.catalogue import task_of
from twinchart.tasks.task import Task
from twinchart.text.phrases import listed


@dataclass(frozen=True)
class Setup:
    plan: Plan
    task: Task
    cohort: Cohort
    labels: Labels
    edits: Sequence[Edit]
    cases: Sequence[Case]
    """Those of the cohort that are audited."""
    outline: Study
    """The study, short of what its twins and prompts add."""
    made: MadeTwins
    rewrites: Mapping[str, Sequence[Request]]
    """By edit, what the rewriter is asked for its twins."""

    @cached_property
    def unreviewed(self) -> Twins:
        return finished(self.made)

    @cached_property
    def _reviewed(self) -> tuple[Twins, Study]:
        return apply_review(self.plan, self.cases, self.unreviewed, self.outline)

    @property
    def twins(self) -> Twins:
        return self._reviewed[0]

    @cached_property
    def prompts(self) -> Mapping[str, StrategyRequests]:
        """By strategy."""
        return make_prompts(self.plan, self.task, self.cohort, self.cases, self.twins)

    @cached_property
    def study(self) -> Study:
        study, prompts = self._reviewed[1], self.prompts
        task = replace(
            study.task,
            asked_together=tuple(strategy for strategy in prompts if prompts[strategy].together),
            instruction_bytes={strategy: prompts[strategy].instruction_bytes for strategy in prompts},
        )
        return replace(study, task=task).with_design(
            hidden={name: own.hidden for name, own in prompts.items()}
        )


def make_setup(plan: Plan, *, first_method: bool = False) -> Setup:
    task = task_of(plan)
    cohort, labels = read_cohort(plan, task)
    edits = choose_edits(plan, task, cohort)
    if first_method:
        edits = edits_of_first_method(edits, task.controls)
    selection = select(cohort, plan.cohort, plan.limit, plan.seed)
    made = make_twins(selection.cases, edits, plan.seed)
    edits = with_own_described(plan, edits, selection.cases, made)
    study = describe(plan, task, edits, cohort, selection.exclusions)
    waiting = {
        edit: [one.request for one in own.values() if isinstance(one, Deferred)] for edit, own in made.items()
    }
    if (rewrites := {edit: own for edit, own in waiting.items() if own}) and plan.rewriter:
        checkers = "rules" + (f" and {plan.verifier.title}" if plan.verifier else "")
        origin = f"{plan.rewriter.title} wrote twins for {listed(rewrites)}, and {checkers} checked them."
        study = study.with_provenance(notices=(*study.provenance.notices, origin))
    return Setup(plan, task, cohort, labels, edits, selection.cases, study, made, rewrites)
