"""Every task, by the name that users give it."""

from collections.abc import Sequence
from dataclasses import replace

from twinchart.answers.reading import reader_for
from twinchart.errors import InputError, unknown
from twinchart.plan import Scale
from twinchart.tasks.esi import ESI
from twinchart.tasks.judging import SCORE
from twinchart.tasks.own_scale import task_on
from twinchart.tasks.portal import PORTAL
from twinchart.tasks.task import Question, Task
from twinchart.tasks.tumor_board import TUMOR_BOARD

_TASKS = {task.name: task for task in (ESI, PORTAL, TUMOR_BOARD)}


def find_task(name: str, scale: Scale | None = None) -> Task:
    if scale:
        return task_on(scale)
    if name not in _TASKS:
        raise InputError(unknown("task", name, _TASKS))
    return _TASKS[name]


def find_question(name: str, task: str | None, levels: Sequence[str], scale: Scale | None = None) -> Question:
    """A question on the task's scale or, with no task, on `levels`."""
    if not task:
        return Question(name, tuple(levels), reader_for(levels))
    if find_task(task, scale).is_judged and name == SCORE.name:
        return SCORE
    questions = {question.name: question for question in find_task(task, scale).questions}
    if len(questions) == 1:
        return replace(questions.popitem()[1], name=name)
    if name not in questions:
        raise InputError(
            f"{unknown('question', name[:40], questions)} Name their column with --column question=HEADER."
        )
    return questions[name]
