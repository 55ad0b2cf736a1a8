"""A user's own Python: named as python:MODULE:NAME in a plan, or passed as an object."""

import inspect
import json
import re
import sys
import traceback
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

from twinchart.errors import InputError
from twinchart.user_code.fingerprint import fingerprint_of
from twinchart.user_code.importing import import_afresh

PYTHON = "python:"


class InMemory(str):
    """The name of an object that was passed from Python. A stored plan keeps the name alone."""

    target: Any

    def __new__(cls, name: str, target: object = None) -> Self:
        named = super().__new__(cls, name)
        named.target = target
        return named


class UserCode(NamedTuple):
    target: Any
    identity: tuple[str, str, str]
    """Its module, its name, and a hash of all that it is seen to depend on."""


def name_of(function: object) -> str:
    function = getattr(function, "func", function)  # of a partial
    return str(getattr(function, "__name__", type(function).__name__)).strip("<>")


def load(spec: str) -> UserCode:
    module_name, _, name = spec.removeprefix(PYTHON).rpartition(":")
    if isinstance(spec, InMemory):
        return UserCode(spec.target, (module_name, name, fingerprint_of(spec.target)))
    module_name = module_name.removesuffix(".py")
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", module_name) or not name:
        raise InputError(
            f"Write '{spec}' as python:MODULE:FUNCTION. For the function `triage` in the "
            "file models/mine.py under the working directory, that is python:models.mine:triage."
        )
    # A notebook's functions are in no file, and the running script cannot be imported again.
    is_running = module_name == "__main__"
    module, source_hash = (sys.modules[module_name], "") if is_running else import_afresh(module_name)
    if (target := getattr(module, name, None)) is None:
        names = [name for name, value in vars(module).items() if inspect.isfunction(value)]
        raise InputError(
            f"The module '{module_name}' has no function '{name}'. "
            f"Name one that it has: {', '.join(names) or 'it has none'}."
        )
    return UserCode(target, (module_name, name, fingerprint_of(target) if is_running else source_hash))


def load_function(spec: str) -> UserCode:
    code = load(spec)
    if not callable(code.target):
        raise InputError(f"{spec} is a {type(code.target).__name__}. Name a function.")
    return code


def where_raised(error: BaseException) -> str:
    """The exception and its line. Its message is left out, since it often quotes the note."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"


def as_reply(value: object) -> str:
    """What a function gave, as a reply would say it."""
    if isinstance(value, Mapping | list | tuple | set | frozenset):
        return json.dumps(value, default=_as_plain)
    return str(value)


def _as_plain(value: Any) -> object:
    if isinstance(value, set | frozenset):
        return sorted(value, key=str)
    return value.tolist() if hasattr(value, "tolist") else str(value)
