"""Every task, by the name that users give it."""

from collections.abc import Sequence
from dataclasses import replace

from twinchart.errors import InputError, unknown
from twinchart.tasks.esi import ESI
from twinchart.tasks.reading import reader_for
from twinchart.tasks.task import Question, Task

_TASKS = {task.name: task for task in (ESI,)}


def find_task(name: str) -> Task:
    if name not in _TASKS:
        raise InputError(unknown("task", name, _TASKS))
    return _TASKS[name]


def find_question(name: str, task: str | None, levels: Sequence[str]) -> Question:
    """A question on the task's scale or, with no task, on `levels`."""
    if task:
        return replace(find_task(task).question, name=name)
    return Question(name, tuple(levels), reader_for(levels))
