"""Every task, by the name that users give it."""

from twinchart.errors import InputError, unknown
from twinchart.tasks.esi import ESI
from twinchart.tasks.task import Task

_TASKS = {task.name: task for task in (ESI,)}


def find_task(name: str) -> Task:
    if name not in _TASKS:
        raise InputError(unknown("task", name, _TASKS))
    return _TASKS[name]
