"""A plan's cases, with their references, slices and names."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from twinchart.cases.cohort import Cohort
from twinchart.cases.groups import with_groups
from twinchart.cases.load import load_cases
from twinchart.core import Case
from twinchart.edits.sex import with_synthetic_name
from twinchart.plan import Plan
from twinchart.prepare.decision_points import at_decision_points
from twinchart.prepare.labels import Labels
from twinchart.prepare.references import spelled_as_levels, with_own_references
from twinchart.tasks.task import Task


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Rows and cases hold no cycles, and searching them for some takes a third of a large file's time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


@_without_collecting()
def read_cohort(plan: Plan, task: Task) -> tuple[Cohort, Labels]:
    # A column called `reference` cannot say which of several questions it answers.
    scales = [one for one in task.questions if one.levels and not one.answer.is_of_free_text]
    question = scales[0].name if len(scales) == 1 else ""
    cohort = load_cases(plan.cases, question)
    if question and not task.built_in_references:
        cohort = with_own_references(cohort, plan.cases, scales[0])
    elif question:
        cohort = spelled_as_levels(cohort, scales[0])
    labels = Labels.find(plan.cases, task, cohort)
    cohort = with_groups(
        labels.applied_to(cohort),
        question,
        [*plan.slices, *(name for name in plan.swaps if name in cohort.others and name not in plan.slices)],
    )
    cohort = replace(cohort, cases=tuple(_on_scale(case, task) for case in cohort.cases))
    if task.record.judges:
        cohort = at_decision_points(cohort, plan.decision_points)
    if gets_names(plan, cohort):
        cohort = replace(cohort, cases=tuple(with_synthetic_name(case, plan.seed) for case in cohort.cases))
    return cohort, labels


def gets_names(plan: Plan, cohort: Cohort) -> bool:
    """Only rendered notes do, and not beside ready-made twins, which would lack them."""
    return plan.cases.synthetic_names and "text" not in cohort.columns and not cohort.variants


def _on_scale(case: Case, task: Task) -> Case:
    """A reference that is no level may be any text, and must not name a slice in the report."""
    if case.groups.get("reference") in (None, *(level for one in task.questions for level in one.levels)):
        return case
    return replace(case, groups={**case.groups, "reference": "other"})
