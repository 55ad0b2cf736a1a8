"""Vital signs and pain as a note words them. An impossible value is counted, and never changed."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from twinchart.cases.columns import Column
from twinchart.cases.headers import header_key
from twinchart.cases.values import fold, is_missing, one_line, quantity, spell
from twinchart.cases.vocabulary import SIGNS, TRIAGE_HEADERS, Sign
from twinchart.errors import InputError

_SCALES = {"F": SIGNS["temperature_f"], "C": SIGNS["temperature_c"]}
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")
_TENTH = re.compile(r"[0-9]{4}-(?:(0[1-9]|10)-10|10-(0[1-9]))")
_SYSTOLIC_OVER_DIASTOLIC = re.compile(r"([0-9.,]+)\s*/\s*(\w.*)")


@dataclass(frozen=True, slots=True)
class Measurement:
    name: str
    shown: str
    number: float | None = None
    """None where the cell holds words."""
    impossible: bool = False


Measurements = list[Measurement | None]


def read_vitals(columns: Mapping[str, Column], unit: str | None) -> tuple[list[str], list[str], list[str]]:
    """Each row's vital signs and its pain, as worded in the note, and notices."""
    scale, notices = _temperature_scale(columns["temperature"], unit)
    temperature = _readings(columns["temperature"].cells, scale, *_SCALES.values())
    pulse, breathing = (
        _readings(columns[role].cells, SIGNS[role]) for role in ("heart_rate", "respiratory_rate")
    )
    oxygen, about_oxygen = _saturations(columns["spo2"])
    notices += about_oxygen
    systolic, diastolic = _pressures(columns)
    pain = _pain(columns)
    measured = [*temperature, *pulse, *breathing, *systolic, *diastolic, *oxygen]
    notices += _tally("Impossible values", (r for r in measured + pain if r and r.impossible))
    notices += _tally("Vital signs that are not numbers", (r for r in measured if r and r.number is None))
    if {reading.number for reading in pain if reading} == {0, 1}:
        notices.append(
            f"The column '{columns['pain'].header}' has only 0 and 1, and was read as a score out of 10. "
            "If it means no and yes, name the score with --column pain=HEADER."
        )
    pressure = map(_blood_pressure, systolic, diastolic)
    vitals = [
        ", ".join(f"{reading.name} {reading.shown}" for reading in row if reading)
        for row in zip(temperature, pulse, breathing, pressure, oxygen, strict=True)
    ]
    return vitals, [reading.shown if reading else "" for reading in pain], notices


def spell_signs(values: Mapping[str, str]) -> str:
    """Values by their columns' roles, in the words and the order of a rendered note."""
    said = []
    for role in (role for role in ("heart_rate", "respiratory_rate", "sbp", "spo2") if role in values):
        if role == "sbp" and "dbp" in values:
            said.append(f"blood pressure {values['sbp']}/{values['dbp']}")
        else:
            said.append(f"{SIGNS[role].name} {values[role]}{SIGNS[role].shown}")
    return ", ".join(said)


def _readings(cells: Sequence[str], *signs: Sign) -> Measurements:
    distinct = {cell: _reading(cell, signs) for cell in set(cells) if not is_missing(cell)}
    return [distinct.get(cell) for cell in cells]


def _reading(cell: str, signs: Sequence[Sign]) -> Measurement:
    """A bare number is on the first sign's scale. A unit in the cell chooses among them."""
    if read := quantity(cell):
        number, unit = read
        for sign in signs:
            if not unit or unit in sign.units:
                possible = sign.allows(number)
                return Measurement(
                    sign.name, spell(number) + (sign.shown if possible else ""), number, not possible
                )
    return Measurement(signs[0].name, one_line(cell), impossible=bool(_DAY.fullmatch(cell)))


def _saturations(column: Column) -> tuple[Measurements, list[str]]:
    """A spreadsheet keeps 98% as 0.98. Only a whole column of such shares is read so."""
    readings = _readings(column.cells, SIGNS["spo2"])
    numbers = {reading.number for reading in readings if reading and reading.number}
    if len(numbers) < 2 or not 0 < min(numbers) < 1 or max(numbers) > 1:
        return readings, []
    cells = [
        spell(reading.number * 100) if reading and reading.number else cell
        for reading, cell in zip(readings, column.cells, strict=True)
    ]
    notice = f"The column '{column.header}' has no number above 1, and was read as shares: 0.98 is 98%."
    return _readings(cells, SIGNS["spo2"]), [notice]


def _temperature_scale(column: Column, unit: str | None) -> tuple[Sign, list[str]]:
    """The scale of the bare numbers: the plan's, the header's, or the one that most of them fit."""
    if unit := unit or _unit_in_header(column.header):
        return _SCALES[unit], []
    fits = Counter[str]()
    for cell, count in Counter(column.cells).items():
        if (read := quantity(cell)) and not read[1]:
            fits.update({name: count for name, scale in _SCALES.items() if scale.allows(read[0])})
    if not fits:
        return _SCALES["F"], []
    if fits["F"] == fits["C"]:
        raise InputError(
            f"The column '{column.header}' has as many temperatures in Fahrenheit as in Celsius. "
            "Write the unit in each cell, or set `cases.temperature_unit` in the plan: "
            "`temperature_unit: F` or `temperature_unit: C`."
        )
    unit = "F" if fits["F"] > fits["C"] else "C"
    return _SCALES[unit], [
        f"The column '{column.header}' names no unit, and was read as °{unit}, which fits {fits[unit]:,} "
        f"of {fits.total():,} temperatures. `cases.temperature_unit` in the plan sets it, "
        f"as in `temperature_unit: {unit}`."
    ]


def _unit_in_header(header: str) -> str | None:
    last_word = "".join(re.findall(r"[a-z]+", fold(header))[-1:])
    for unit, scale in _SCALES.items():
        joined = {header_key(name + unit) for name in TRIAGE_HEADERS["temperature"]}  # TempF
        if last_word in scale.units or last_word in joined:
            return unit
    return None


def _pressures(columns: Mapping[str, Column]) -> tuple[Measurements, Measurements]:
    uppers, lowers = list(columns["sbp"].cells), list(columns["dbp"].cells)
    for row, cell in enumerate(columns["blood_pressure"].cells):
        if cell and is_missing(uppers[row]) and is_missing(lowers[row]):
            both = _SYSTOLIC_OVER_DIASTOLIC.fullmatch(cell)
            uppers[row], lowers[row] = both.groups() if both else (cell, "")
    systolic, diastolic = _readings(uppers, SIGNS["sbp"]), _readings(lowers, SIGNS["dbp"])
    return systolic, list(map(_checked_against, systolic, diastolic))


def _checked_against(systolic: Measurement | None, diastolic: Measurement | None) -> Measurement | None:
    if not systolic or not diastolic or systolic.impossible or systolic.number is None:
        return diastolic
    return replace(diastolic, impossible=True) if (diastolic.number or 0) > systolic.number else diastolic


def _blood_pressure(systolic: Measurement | None, diastolic: Measurement | None) -> Measurement | None:
    if systolic and diastolic:
        return Measurement("blood pressure", f"{systolic.shown}/{diastolic.shown}")
    if systolic and systolic.number is None:
        return Measurement("blood pressure", systolic.shown)
    return systolic or diastolic


def _pain(columns: Mapping[str, Column]) -> Measurements:
    cells = list(map(_undated, columns["pain"].cells))
    readings = _readings(cells, SIGNS["pain"])
    # "None" is an answer about pain, unless it is this file's word for a missing value.
    if any("None" in column.cells for role, column in columns.items() if role != "pain"):
        return readings
    return [
        Measurement("pain", cell) if cell.casefold() == "none" else reading
        for cell, reading in zip(cells, readings, strict=True)
    ]


def _undated(cell: str) -> str:
    """A spreadsheet turns 7/10 into July 10 or October 7. Either way, the score stands beside a 10."""
    day = _TENTH.fullmatch(cell)
    return str(int(day[1] or day[2])) if day else cell


def _tally(what: str, readings: Iterable[Measurement]) -> list[str]:
    counts = ", ".join(f"{name} ({count:,})" for name, count in Counter(r.name for r in readings).items())
    return [f"{what}, shown in the notes as recorded: {counts}."] if counts else []
