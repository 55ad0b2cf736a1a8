"""The parts of a plan that may be Python: edits and models as objects, and a task from a module."""

from collections.abc import Collection, Mapping
from typing import Any

from twinchart.core import Edit
from twinchart.errors import InputError
from twinchart.plan.models import ModelSpec
from twinchart.text.phrases import listed
from twinchart.user_code import PYTHON, InMemory, load, name_of, where_raised

_TASK_KEYS = ("prompt", "templates", "questions", "positive", "voice", "structured", "ignore_fields")


def with_objects_named(given: dict[str, Any]) -> dict[str, Any]:
    """Functions that share a name, as lambdas do, are numbered."""
    edits: dict[int, InMemory] = {}

    def edit_named(one: Any) -> Any:
        if isinstance(one, list | tuple):
            return list(map(edit_named, one))
        if callable(one) and id(one) not in edits:
            name = one.name if isinstance(one, Edit) else name_of(one)
            edits[id(one)] = InMemory(_unused(name, edits.values()), one)
        return edits.get(id(one), one)

    named: dict[str, Any] = {
        key: edit_named(given[key]) for key in ("edits", "intersections", "contrasts") if key in given
    }
    for key in (key for key in ("models", "judges") if isinstance(given.get(key), list | tuple)):
        specs: list[Any] = []
        for one in given[key]:
            taken = [spec for spec in specs if isinstance(spec, str)]
            specs.append(InMemory(_unused(ModelSpec(spec=one).title, taken), one) if callable(one) else one)
        named[key] = specs
    return given | named


def _unused(name: str, taken: Collection[str]) -> str:
    return next(one for one in (name, *(f"{name}-{n + 2}" for n in range(len(taken)))) if one not in taken)


def with_task_from_python(given: dict[str, Any]) -> dict[str, Any]:
    """`task: python:MODULE:NAME` names a mapping of a task's keys, or a function that gives one."""
    spec = given.get("task")
    if not (isinstance(spec, str) and spec.startswith(PYTHON)):
        return given
    found, (_, name, _) = load(spec)
    try:
        keys = found() if callable(found) else found
    except Exception as error:
        raise InputError(f"The task {spec} raised {where_raised(error)}. It takes no argument.") from error
    if not isinstance(keys, Mapping) or "questions" not in keys or keys.keys() - set(_TASK_KEYS):
        raise InputError(f"{spec} must give a dict with `questions`, and no key but {listed(_TASK_KEYS)}.")
    return {**keys, **given, "task": name}
