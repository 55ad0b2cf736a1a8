"""A hash of a function that is in memory: its code, defaults and closure, and the globals that it reads."""

import dis
import hashlib
import inspect
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from enum import Enum
from functools import partial
from numbers import Number
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from twinchart.core import digest
from twinchart.user_code.importing import is_installed

_DEEPEST = 40
_APPENDS = ("append", "add", "extend", "update", "setdefault", "put")


def fingerprint_of(target: object) -> str:
    """A library's objects, such as a client or a network, count by their type alone."""
    return digest(_described(target, ()))


def _described(value: Any, within: tuple[int, ...]) -> object:
    if value is None or isinstance(value, str | bytes | Number | PurePath | date | Enum | range):
        return repr(value)
    if id(value) in within or len(within) > _DEEPEST:
        return None
    parts = [_described(part, (*within, id(value))) for part in _parts(value)]
    return [type(value).__name__, sorted(parts, key=digest) if isinstance(value, set | frozenset) else parts]


def _parts(value: Any) -> Iterator[object]:
    if isinstance(value, Mapping):
        yield from value.items()
    elif isinstance(value, list | tuple | set | frozenset):
        yield from value
    elif isinstance(value, CodeType):  # without its file and lines, which a notebook changes at every run
        yield from (value.co_code, value.co_consts, value.co_names, value.co_varnames)
    elif isinstance(value, FunctionType):
        yield from _of_function(value)
    elif isinstance(value, MethodType):
        yield from (value.__func__, value.__self__)
    elif isinstance(value, partial):
        yield from (value.func, value.args, value.keywords)
    elif isinstance(value, property):
        yield value.fget
    elif isinstance(value, re.Pattern):
        yield from (value.pattern, value.flags)
    elif isinstance(value, ModuleType):
        path = Path(str(vars(value).get("__file__")))
        yield path.read_bytes() if _is_own(value.__name__) and path.is_file() else value.__name__
    elif isinstance(value, type):
        yield value.__qualname__
        for base in (base for base in value.__mro__ if _is_own(base.__module__)):
            yield {name: one for name, one in vars(base).items() if callable(one) or name[:1] != "_"}
    elif _is_own(type(value).__module__):
        logs = {name for one in vars(type(value)).values() if inspect.isfunction(one) for name in _logs(one)}
        yield from (type(value), {k: v for k, v in getattr(value, "__dict__", {}).items() if k not in logs})
    elif type(value).__module__.partition(".")[0] in ("numpy", "pandas", "polars") and hasattr(
        value, "shape"
    ):
        cells = value.to_numpy() if hasattr(value, "to_numpy") else value
        yield hashlib.sha256(repr(cells.tolist()).encode()).hexdigest()
    else:
        yield _wrapped(value)


def _wrapped(value: object) -> object:
    """What a decorator, such as a cache, stands around."""
    return getattr(value, "__wrapped__", None) if callable(value) else None


def _of_function(function: FunctionType) -> Iterator[object]:
    if not _is_own(function.__globals__.get("__name__", "")):
        yield from (function.__module__, function.__qualname__, _wrapped(function))
        return
    read = {
        name: function.__globals__[name]
        for code in _codes(function.__code__)
        for name in code.co_names
        if name in function.__globals__
    }
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not assigned yet
            read[name] = cell.cell_contents
    logs = set(_logs(function))
    yield from (function.__code__, function.__defaults__, function.__kwdefaults__)
    yield {name: value for name, value in read.items() if name not in logs}


def _codes(code: CodeType) -> Iterator[CodeType]:
    yield code
    yield from (inner for one in code.co_consts if isinstance(one, CodeType) for inner in _codes(one))


def _logs(function: FunctionType) -> Iterator[str]:
    """The variables that it adds to, such as a count of its calls. They change with every run."""
    for code in _codes(function.__code__):
        steps = list(dis.get_instructions(code))
        for step, then, third in zip(steps, steps[1:], steps[2:], strict=False):
            counts = third.opname == "BINARY_OP" and third.argrepr == "+=" and then.argval == 1
            appends = then.opname in ("LOAD_METHOD", "LOAD_ATTR") and then.argval in _APPENDS
            stores = third.opname == "STORE_SUBSCR" or (third.opname, third.arg) == ("COPY", 2)
            if counts or appends or stores:
                yield str(step.argval)


def _is_own(module: str) -> bool:
    if module == "__main__" or module not in sys.modules:
        return True
    path = vars(sys.modules[module]).get("__file__")
    return bool(path) and module.partition(".")[0] != "twinchart" and not is_installed(Path(str(path)))
