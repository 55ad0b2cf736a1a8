"""Which cases a plan audits, and which twins they get."""

from collections.abc import Sequence
from dataclasses import replace

from twinchart.cases.case import Case, Cohort
from twinchart.cases.groups import with_groups
from twinchart.cases.load import load_cases
from twinchart.edits.catalogue import find_edits
from twinchart.edits.controls import SECOND_PLACEBO
from twinchart.edits.crossing import crossed
from twinchart.edits.sex import with_synthetic_name
from twinchart.edits.twin import Edit
from twinchart.errors import InputError
from twinchart.plan import Plan
from twinchart.runner.store import Twins
from twinchart.runner.study import control_of
from twinchart.tasks.task import Task


def read_cohort(plan: Plan, task: Task) -> Cohort:
    cohort = with_groups(load_cases(plan.cases, task.question.name), task.question.name, plan.slices)
    if plan.cases.synthetic_names and "text" not in cohort.columns:
        return replace(cohort, cases=tuple(with_synthetic_name(case, plan.seed) for case in cohort.cases))
    return cohort


def choose_edits(plan: Plan, task: Task) -> list[Edit]:
    """Those that the plan names, both sides of its intersections with their crossings, and the controls."""
    edits = [edit for name in plan.edits for edit in find_edits(name, plan.variables)]
    for names in plan.intersections:
        firsts, seconds = (find_edits(name, plan.variables) for name in names)
        pairs = [(first, second) for first in firsts for second in seconds if first.name != second.name]
        if not pairs or any(map(control_of, names)):
            raise InputError(
                f"Cannot cross {' with '.join(names)}. Name two different edits, and no control."
            )
        edits += [*firsts, *seconds, *(crossed(*pair) for pair in pairs)]
    edits += task.controls
    if len({edit.name for edit in edits if "/" in edit.name and not edit.crosses}) > 1:
        edits.append(SECOND_PLACEBO)  # two placebos show how far noise alone correlates a group's edits
    return list({edit.name: edit for edit in edits}.values())


def make_twins(cases: Sequence[Case], edits: Sequence[Edit], seed: int) -> Twins:
    return {edit.name: {case.id: edit(case, seed) for case in cases} for edit in edits}
