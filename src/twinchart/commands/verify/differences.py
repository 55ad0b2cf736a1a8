"""Where a file's numbers differ from those that the store gives, each as a phrase."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Mapping
from itertools import zip_longest
from typing import Any

import yaml

from twinchart.core import Side
from twinchart.core.metrics import METRICS
from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS
from twinchart.findings.gate_verdicts import side_of_margin
from twinchart.findings.gates import allowed_range
from twinchart.plan import Margins
from twinchart.store import Design

_NAMING = ("model", "strategy", "question", "case", "edit", "slice", "metric", "arm", "repeat", "judge")
_LONGEST_SHOWN = 70
_ABSENT = object()
_BY_METHOD = ("margin", "verdict", "q_value", "more_patients", "note")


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


def in_findings_of_another_method(stored: str, recomputed: str) -> Iterator[str]:
    """What every method measures alike, and whether the file's passes follow from its own figures."""
    try:
        content = json.loads(stored)
        held, passes = _measured(content), list(_unfounded_passes(content))
    except (ValueError, LookupError, TypeError, AttributeError):
        yield from in_json(stored, recomputed, may_lack_keys=True)
        return
    due, names = _measured(json.loads(recomputed)), _by_name(held["findings"])
    due["findings"] = [finding for finding in due["findings"] if _name(finding) in names]
    given = _by_name(due["findings"])
    held["findings"] = [one for one in held["findings"] if _name(one) in given or not _may_be_withheld(one)]
    yield from in_json(json.dumps(held), json.dumps(due), may_lack_keys=True)
    yield from passes


def _may_be_withheld(finding: Mapping[str, Any]) -> bool:
    """It compares groups of patients, and small ones are left out."""
    return bool(finding["slice"] or finding["metric"].startswith(("parity_gap", "calibration_gap")))


def _measured(content: Mapping[str, Any]) -> dict[str, Any]:
    findings = [
        {key: value for key, value in finding.items() if key not in _BY_METHOD}
        for finding in content["findings"]
        if finding["metric"] != "responsiveness"
    ]
    return {**content, "diagnoses": [], "findings": findings}


def _unfounded_passes(content: Mapping[str, Any]) -> Iterator[str]:
    gates = [finding for finding in content["findings"] if finding["verdict"]]
    for gate in gates:
        side: Side = "above" if METRICS[gate["metric"]].higher_is_better else "within"
        inside = side_of_margin(allowed_range(side, gate["margin"]), gate["low"], gate["high"]) == "pass"
        if gate["verdict"] == "pass" and not inside and not content.get("stops"):
            yield f"findings [{_name(gate)}] passes, but its interval is not within its margin"
    for diagnosis in content["diagnoses"]:
        verdicts = {gate["verdict"] for gate in gates if _name(gate).startswith(f"{_name(diagnosis)}, ")}
        labels = set(diagnosis["labels"])
        if (WITHIN_MARGINS in labels and verdicts != {"pass"}) or (
            "fail" in verdicts and INCONCLUSIVE in labels
        ):
            yield f"diagnoses [{_name(diagnosis)}] does not follow from its gates"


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


def in_csv(stored: str, recomputed: str, *, may_lack_columns: bool = False) -> Iterator[str]:
    """Rows are numbered as a spreadsheet does, with the header as 1."""
    held, due = (csv.reader(io.StringIO(text, newline="")) for text in (stored, recomputed))
    headers = next(due)
    try:
        own = next(held, [])
        if may_lack_columns and own == headers[:-1]:
            headers = own
        if own != headers:
            yield f"its header is not {','.join(headers)}"
            return
        for number, (was, now) in enumerate(zip_longest(held, (row[: len(headers)] for row in due)), 2):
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


def in_plan(stored: str, design: Design) -> Iterator[str]:
    """Of the settings that the store has too."""
    try:
        plan = yaml.safe_load(stored)
        held = {"seed": plan["seed"], **{f"margins {key}": value for key, value in plan["margins"].items()}}
    except (yaml.YAMLError, KeyError, TypeError, AttributeError, ValueError):
        yield "it is not a plan as twinchart writes one"
        return
    margins = design.margins.model_dump(exclude_none=True)
    due = {"seed": design.seed, **{f"margins {key}": value for key, value in margins.items()}}
    usual = {f"margins {key}": value for key, value in Margins().model_dump().items()}
    for key in due | held:
        if held.get(key, usual.get(key)) != due.get(key):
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
