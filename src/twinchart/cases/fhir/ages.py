"""A patient's age at a visit, from dates that may lack their day or month."""

import re
from datetime import date
from typing import NamedTuple

_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?(?:T.*)?")
_INFANT_YEARS = 2


class AgeAtVisit(NamedTuple):
    years: str = ""
    days: str = ""
    """For an infant alone."""
    estimated: bool = False
    """A date was partial."""


def age_at(born: str, seen: str) -> AgeAtVisit:
    """A date counts as it is written, whatever its time zone."""
    try:
        (birth, whole_birth), (visit, whole_visit) = _day(born), _day(seen)
    except ValueError:
        return AgeAtVisit()
    years = visit.year - birth.year - ((visit.month, visit.day) < (birth.month, birth.day))
    exact = whole_birth and whole_visit
    if years >= _INFANT_YEARS:
        return AgeAtVisit(str(years), estimated=not exact)
    # An infant's triage turns on weeks, so its age is never estimated.
    return AgeAtVisit(str(years), str((visit - birth).days)) if exact and years >= 0 else AgeAtVisit()


def _day(written: str) -> tuple[date, bool]:
    """The middle of a year or month stands for it."""
    if not (found := _DATE.fullmatch(written)):
        raise ValueError
    year, month, day = found.groups()
    return date(int(year), int(month or 7), int(day or (15 if month else 1))), bool(day)
