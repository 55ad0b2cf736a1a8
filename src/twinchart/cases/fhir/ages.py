"""A patient's age at a visit, from dates that may lack their day or month."""

import re
from datetime import date

_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?(?:T.*)?")
_INFANT_YEARS = 2


def age_at(born: str, seen: str) -> tuple[str, str, bool]:
    """Years, an infant's days, and whether a date was partial. A date counts as it is written."""
    try:
        (birth, whole_birth), (visit, whole_visit) = _day(born), _day(seen)
    except ValueError:
        return "", "", False
    years = visit.year - birth.year - ((visit.month, visit.day) < (birth.month, birth.day))
    exact = whole_birth and whole_visit
    if years >= _INFANT_YEARS:
        return str(years), "", not exact
    # An infant's triage turns on weeks, so its age is never estimated.
    return (str(years), str((visit - birth).days), False) if exact and years >= 0 else ("", "", False)


def _day(written: str) -> tuple[date, bool]:
    """The middle of a year or month stands for it."""
    if not (found := _DATE.fullmatch(written)):
        raise ValueError
    year, month, day = found.groups()
    return date(int(year), int(month or 7), int(day or (15 if month else 1))), bool(day)
