"""Every task, by the name that users give it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from twinchart.core import Failure
from twinchart.errors import InputError, unknown
from twinchart.plan import Plan
from twinchart.plan.questions import LevelQuestion
from twinchart.plan.treatments import CoverageWeights, Treatment
from twinchart.tasks.esi import ESI
from twinchart.tasks.own_questions import task_of_questions
from twinchart.tasks.own_scale import describe_scale, task_on
from twinchart.tasks.portal import PORTAL
from twinchart.tasks.task import Task, TaskRecord
from twinchart.tasks.tumor_board import TUMOR_BOARD, tumor_board
from twinchart.text.phrases import listed

_TASKS: dict[str, Callable[[Sequence[Treatment], CoverageWeights], Task]] = {
    ESI.name: lambda *_: ESI,
    PORTAL.name: lambda *_: PORTAL,
    TUMOR_BOARD: tumor_board,
}


def find_task(
    name: str, treatments: Sequence[Treatment] = (), weights: CoverageWeights | None = None
) -> Task:
    if name not in _TASKS:
        raise InputError(unknown("task", name, _TASKS))
    return _TASKS[name](treatments, weights or CoverageWeights())


def task_of(plan: Plan) -> Task:
    if plan.scale:
        task = task_on(plan.scale)
    elif not plan.questions:
        return find_task(plan.task, plan.treatments, plan.cms_weights)
    elif plan.task in _TASKS:
        raise InputError(
            f"The plan's `questions` make its task, which cannot also be {plan.task}. Remove `task`."
        )
    else:
        task = task_of_questions(plan)
    for level in (
        level for question in task.questions for level in question.levels if level in tuple(Failure)
    ):
        raise InputError(f"In the plan's `levels`, '{level}' marks an unusable answer. Rename it.")
    return task


def task_of_table(name: str | None, levels: Sequence[str], asked: Sequence[str]) -> TaskRecord:
    """For answers gathered elsewhere. On `levels`, or a task with one question, they may have any names."""
    if name:
        record = find_task(name).record
    else:
        question = LevelQuestion(type="level", levels=list(levels))
        record = TaskRecord(None, describe_scale("a scale", levels), {"answer": question})
    if len(record.settings) == 1:
        description = record.description + f", for each of {listed(asked)}" * (len(asked) > 1)
        return replace(
            record,
            description=description,
            settings=dict.fromkeys(asked or record.settings, next(iter(record.settings.values()))),
        )
    for other in (other for other in asked if other not in record.settings):
        remedy = "Name their column with --column question=HEADER."
        raise InputError(f"{unknown('question', other[:40], record.settings)} {remedy}")
    partly = f", of which the answers cover {listed(asked)}" if 0 < len(asked) < len(record.settings) else ""
    return replace(record, description=record.description + partly)
