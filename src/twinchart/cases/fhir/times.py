"""FHIR's dates and times, which may be partial: their order, a patient's age, and the hours of triage."""

import re
from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2}))?)?(?:T.*)?")
_INFANT_YEARS = 2

_DAY = len("2024-03-31")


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


def moment(written: str) -> datetime:
    """For putting times in order, across zones. What has none comes last."""
    try:
        time = datetime.fromisoformat(written + "-01-01"[max(len(written) - 4, 0) :])
    except ValueError:
        time = datetime.max
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def is_near(time: str, start: str, hours: float) -> bool:
    """A time that is unknown is taken to be near, and one with no hour is compared by its day."""
    if datetime.max.year in (moment(time).year, moment(start).year):
        return True
    if min(len(time), len(start)) < _DAY:
        return time.startswith(start) or start.startswith(time)
    if _has_hour(time) and _has_hour(start):
        return abs(moment(time) - moment(start)) / timedelta(hours=1) <= hours
    return abs(moment(time[:_DAY]) - moment(start[:_DAY])).days * 24 <= hours


def triage_start(start: str, times: Sequence[str], hours: float) -> str:
    """The encounter's start. Where that has no hour, the first of the sorted `times` on its day."""
    if _has_hour(start):
        return start
    return next((time for time in times if _has_hour(time) and is_near(time, start, hours)), start)


def _has_hour(time: str) -> bool:
    """Systems that keep only the day often export it as midnight."""
    return len(time) > _DAY and not time[_DAY:].startswith("T00:00:00")
