"""Where a file's numbers differ from those that the store gives, each as a phrase."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Any

import yaml

from twinchart.runner.study import Study

_NAMING = ("model", "strategy", "question", "case", "edit", "slice", "metric", "arm", "repeat", "judge")
_LONGEST_SHOWN = 70
_ABSENT = object()


def in_json(stored: str, recomputed: str, *, may_lack_keys: bool) -> Iterator[str]:
    """A file from an earlier twinchart may lack the keys that were added since."""

    def walk(was: Any, now: Any, where: str) -> Iterator[str]:
        if isinstance(was, dict) and isinstance(now, dict):
            for key in was if may_lack_keys else now | was:
                yield from walk(was.get(key, _ABSENT), now.get(key, _ABSENT), f"{where} {key}".lstrip())
        elif isinstance(was, list) and isinstance(now, list) and _are_records(was) and _are_records(now):
            held, due = _by_name(was), _by_name(now)
            for name in due | held:
                yield from walk(held.get(name, _ABSENT), due.get(name, _ABSENT), f"{where} [{name}]")
        elif isinstance(was, list) and isinstance(now, list) and len(was) == len(now):
            for one, other in zip(was, now, strict=True):
                yield from walk(one, other, where)
        elif not _is_same(was, now):
            yield _differs(where or "its content", was, now)

    try:
        content = json.loads(stored)
    except json.JSONDecodeError as error:
        yield f"it is not JSON from line {error.lineno}"
    else:
        yield from walk(content, json.loads(recomputed), "")


def _are_records(items: Iterable[object]) -> bool:
    return all(isinstance(item, dict) for item in items)


def _by_name(records: Iterable[Mapping[str, object]]) -> dict[str, object]:
    """So that one taken out does not put all that follow out of step."""
    named: dict[str, object] = {}
    for record in records:
        name = _name(record)
        named[f"{name}, entry {len(named) + 1}" if name in named else name] = record
    return named


def _name(record: Mapping[str, object]) -> str:
    return ", ".join(_short(str(record[key])) for key in _NAMING if record.get(key))


def in_csv(stored: str, recomputed: str) -> Iterator[str]:
    """Rows are numbered as a spreadsheet does, with the header as 1."""
    held, due = (csv.reader(io.StringIO(text, newline="")) for text in (stored, recomputed))
    headers = next(due)
    try:
        if next(held, None) != headers:
            yield f"its header is not {','.join(headers)}"
            return
        for number, (was, now) in enumerate(zip_longest(held, due), 2):
            if was == now:
                continue
            if now is None:
                yield f"from row {number} on, its rows are not in the store"
                return
            where = f"row {number} ({_name(dict(zip(headers, now, strict=True)))})"
            cells = list(zip_longest(headers, was or (), now, fillvalue=""))
            wrong = [cell for cell in cells if not _is_same(_as_number(cell[1]), _as_number(cell[2]))]
            if not was:
                yield f"{where} is missing"
                return
            yield from (_differs(f"{where}, column {header}", one, other) for header, one, other in wrong)
            if any(header in _NAMING for header, _, _ in wrong):
                yield f"rows may have been moved, added or removed, so none after row {number} was compared"
                return
    except csv.Error:
        yield f"it is not CSV from line {held.line_num}"


def _as_number(cell: str) -> object:
    try:
        return float(cell) if "." in cell else cell
    except ValueError:
        return cell


def in_plan(stored: str, study: Study) -> Iterator[str]:
    """Of the settings that the store has too."""
    try:
        plan = yaml.safe_load(stored)
        held = {"seed": plan["seed"], **{f"margins {key}": value for key, value in plan["margins"].items()}}
    except (yaml.YAMLError, KeyError, TypeError, AttributeError, ValueError):
        yield "it is not a plan as twinchart writes one"
        return
    margins = study.margins.model_dump(exclude_none=True)
    due = {"seed": study.seed, **{f"margins {key}": value for key, value in margins.items()}}
    for key in due | held:
        if held.get(key) != due.get(key):
            yield _differs(key, held.get(key, _ABSENT), due.get(key, _ABSENT))


def _is_same(was: object, now: object) -> bool:
    """Processors differ in a sum's last digits."""
    if isinstance(was, float) and isinstance(now, float):
        return math.isclose(was, now, rel_tol=1e-11, abs_tol=1e-14)
    return was == now


def _differs(where: str, was: object, now: object) -> str:
    if was is _ABSENT:
        return f"{where} is missing"
    if now is _ABSENT:
        return f"{where} does not follow from the store"
    held, due = (_short(json.dumps(value, ensure_ascii=False, default=str)) for value in (was, now))
    return f"{where} is {held}, but the store gives {due}"


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}..."
