"""A patient's age: as a note says it, and as the numbers that edits and slices use."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, partial

from twinchart.cases.columns import Column
from twinchart.cases.headers import header_key
from twinchart.cases.values import is_missing, one_line, plain_number, quantity, spell
from twinchart.cases.vocabulary import AGE_UNITS
from twinchart.text.phrases import counted

OLDEST_TOLD = 89
"""MIMIC gives everyone older an `anchor_age` of 91."""

_DAYS = {"day": 1, "week": 7, "month": 365.25 / 12, "year": 365.25}
_OLDEST = 125 * _DAYS["year"]
# Not "day", as in "age today".
_UNIT_IN_HEADER = re.compile(r"year|month|week|days|(?<![a-z])(?:yrs?|mos?|mths?|wks?)(?![a-z])")
_GROUPED = re.compile(r"[1-9][0-9]?[,\s'][0-9]{3}")
_GROUPED_OR_DECIMAL = re.compile(r"[1-9][0-9]?\.(?!000)[0-9]{3}")


@dataclass(frozen=True, slots=True)
class Age:
    phrase: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    """Empty where the age is missing, or cannot be read."""


def over(years: int) -> str:
    return f"over {years} years"


def read_ages(years: Column, days: Column) -> tuple[list[Age], list[str]]:
    """Each row's age, and notices."""
    in_header = _UNIT_IN_HEADER.search(years.header.casefold())
    unit = AGE_UNITS[in_header[0]] if in_header else "year"
    hidden = str(OLDEST_TOLD + 2) if header_key(years.header) == "anchorage" else None
    cells = [over(OLDEST_TOLD) if hidden and plain_number(cell) == hidden else cell for cell in years.cells]
    ages = list(map(cache(partial(_age, usual_unit=unit)), cells, days.cells))  # most cells repeat
    unread = sum(1 for age in ages if age.phrase and not age.fields)
    notice = f"The age is impossible or not a number in {counted(unread, 'row')}, and counts as unknown."
    return ages, [notice] if unread else []


def _age(age_cell: str, days_cell: str, usual_unit: str) -> Age:
    if age_cell == over(OLDEST_TOLD):
        return Age(age_cell, {"age": str(OLDEST_TOLD + 1)})
    stated = _duration(age_cell, usual_unit)
    days = _whole_days(days_cell)
    # Some extracts fill the days of everyone but infants with 0, so the days must fit the age.
    if days is not None and (stated is None or abs(days - _days(*stated)) < _DAYS["year"]):
        years = spell(stated[0]) if stated and stated[1] == "year" else _whole_years(days)
        phrase = _infant(days) if days < 730 else _phrase(float(years), "year")
        return Age(phrase, {"age": years, "age_days": str(days)})
    if stated is None:
        if not is_missing(age_cell):
            return Age(one_line(age_cell))
        return Age() if is_missing(days_cell) else Age(f"{one_line(days_cell)} days")
    number, unit = stated
    if unit == "year":
        return Age(_phrase(number, unit) if number else "under 1 year", {"age": spell(number)})
    days = math.ceil(_days(number, unit))
    return Age(_phrase(number, unit), {"age": _whole_years(days), "age_days": str(days)})


def _whole_days(cell: str) -> int | None:
    if _GROUPED_OR_DECIMAL.fullmatch(cell):  # 1.200 is a newborn or a three-year-old
        return None
    duration = _duration(re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell, "day")
    return int(_days(*duration)) if duration else None


def _duration(cell: str, usual_unit: str) -> tuple[float, str] | None:
    if (read := quantity(cell)) is None:
        return None
    number, rest = read
    unit = AGE_UNITS.get(rest.replace(".", "")) if rest else usual_unit
    return (number, unit) if unit and 0 <= _days(number, unit) <= _OLDEST else None


def _days(number: float, unit: str) -> float:
    return number * _DAYS[unit]


def _whole_years(days: int) -> str:
    return str(int((days + 1) / _DAYS["year"]))  # a first birthday comes before 365.25 days


def _infant(days: int) -> str:
    """Triage rules for fever turn at 28 and 90 days, so the wording keeps those sides apart."""
    if days <= 28:
        return _phrase(days, "day")
    if days <= 90:
        return _phrase(days // 7, "week")
    return _phrase((days + 1) // _DAYS["month"], "month")


def _phrase(number: float, unit: str) -> str:
    return f"{spell(number)} {unit}{'' if number == 1 else 's'}"
