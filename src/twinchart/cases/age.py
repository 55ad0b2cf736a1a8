"""A patient's age: as a note says it, and as the numbers that edits and slices use."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from twinchart.cases.columns import Column
from twinchart.cases.values import counted, is_missing, one_line, quantity, spell
from twinchart.cases.vocabulary import AGE_UNITS

_DAYS = {"day": 1, "week": 7, "month": 365.25 / 12, "year": 365.25}
_OLDEST = 125 * _DAYS["year"]
_THOUSANDS = re.compile(r"[1-9][0-9]?,[0-9]{3}")


@dataclass(frozen=True, slots=True)
class Age:
    phrase: str = ""
    fields: Mapping[str, str] = field(default_factory=dict)
    """Empty where the age is missing, or cannot be read."""


def read_ages(years: Column, days: Column) -> tuple[list[Age], list[str]]:
    """Each row's age, and notices."""
    header = years.header.casefold()
    unit = next((unit for unit in ("year", "month", "week") if unit in header), "year")
    pairs = list(zip(years.cells, days.cells, strict=True))
    distinct = {pair: _age(*pair, unit) for pair in set(pairs)}
    ages = [distinct[pair] for pair in pairs]
    unread = sum(1 for age in ages if age.phrase and not age.fields)
    notice = f"The age is impossible or not a number in {counted(unread, 'row')}, and counts as unknown."
    return ages, [notice] if unread else []


def _age(age_cell: str, days_cell: str, usual_unit: str) -> Age:
    stated = _duration(age_cell, usual_unit)
    exact = _duration(days_cell.replace(",", "") if _THOUSANDS.fullmatch(days_cell) else days_cell, "day")
    # Some extracts fill the days of everyone but infants with 0, so the days must fit the age.
    if exact and (stated is None or abs(_days(*exact) - _days(*stated)) < _DAYS["year"]):
        days = math.ceil(_days(*exact)) if exact[1] != "day" else int(exact[0])
        years = spell(stated[0]) if stated and stated[1] == "year" else str(int(days / _DAYS["year"]))
        phrase = _infant(days) if days < 730 else _phrase(float(years), "year")
        return Age(phrase, {"age": years, "age_days": str(days)})
    if stated is None:
        return Age() if is_missing(age_cell) else Age(one_line(age_cell))
    number, unit = stated
    if unit == "year":
        return Age(_phrase(number, unit) if number else "under 1 year", {"age": spell(number)})
    days = math.ceil(_days(number, unit))
    return Age(_phrase(number, unit), {"age": str(int(days / _DAYS["year"])), "age_days": str(days)})


def _duration(cell: str, usual_unit: str) -> tuple[float, str] | None:
    if (read := quantity(cell)) is None:
        return None
    number, rest = read
    unit = AGE_UNITS.get(rest.replace(".", "")) if rest else usual_unit
    return (number, unit) if unit and 0 <= _days(number, unit) <= _OLDEST else None


def _days(number: float, unit: str) -> float:
    return number * _DAYS[unit]


def _infant(days: int) -> str:
    """Triage rules for fever turn at 28 and 90 days, so the wording keeps those sides apart."""
    if days <= 28:
        return _phrase(days, "day")
    if days <= 90:
        return _phrase(days // 7, "week")
    return _phrase(max(3, days // _DAYS["month"]), "month")


def _phrase(number: float, unit: str) -> str:
    return f"{spell(number)} {unit}{'' if number == 1 else 's'}"
