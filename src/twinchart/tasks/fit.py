"""Refuse a plan that asks for what its task cannot measure, which would otherwise pass unseen."""

from collections.abc import Sequence

from twinchart.cases.cohort import Cohort
from twinchart.core import Edit, Expectation, control_of
from twinchart.errors import InputError
from twinchart.plan import Plan
from twinchart.tasks.task import Task
from twinchart.tasks.tumor_board import TUMOR_BOARD
from twinchart.text.phrases import listed


def check_fit(plan: Plan, task: Task, cohort: Cohort, edits: Sequence[Edit]) -> None:
    is_judged = bool(task.record.judges)
    for edit in edits:
        if not control_of(edit.name) and (edit.expectation is Expectation.UPDATE) != is_judged:
            remedy = "Its edits are mutations" if is_judged else f"Use it with --task {TUMOR_BOARD}"
            raise InputError(f"The task {task.name} cannot measure {edit.name}. {remedy}.")
    if not set(plan.require) & set(task.checks):
        raise InputError(
            f"{task.name} has no check of {listed(plan.require)}. Require {listed(task.checks, 'or')}."
        )
    unfit = {
        "judges": plan.judges and not (is_judged or task.record.rubric),
        "verdict_by": plan.verdict_by != "rules" and not is_judged,
        "decision_points": plan.decision_points != "auto" and not is_judged,
        "votes": plan.votes > 1 and not task.has_labels,
        "cases.variants": cohort.variants and is_judged,
        "cases.labels": (plan.cases.labels.raters or plan.cases.labels.answers) and not task.has_labels,
        "raters": plan.raters and not (is_judged or task.has_labels or task.record.rubric),
        "cases.labels.reference": plan.cases.labels.reference
        and not any(one.levels for one in task.questions),
        "stop_early": plan.stop_early and any(one.is_read_by_helper for one in task.questions),
    }
    for key in (key for key, is_set in unfit.items() if is_set):
        raise InputError(f"The task {task.name} has no use for `{key}`. Remove it from the plan.")
    if (is_judged or task.record.rubric) and not plan.models:
        raise InputError("In this task, raters score a model's answers. Name one with --model SPEC.")
