"""What belongs to an encounter's triage. The rest of the stay would tell the outcome."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from twinchart.cases.fhir.elements import moment
from twinchart.cases.fhir.resources import Note

_DAY = len("2024-03-31")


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


def triage_notes(notes: Sequence[Note], start: str, hours: float) -> list[bool]:
    """Whether each is from triage. Filing can lag the care, so it is compared with the first note's."""
    near = [not note.at_discharge and is_near(note.time, start, hours) for note in notes]
    filed = [note.written or note.time for note in notes]
    first = min((time for time, fits in zip(filed, near, strict=True) if fits), key=moment, default="")
    return [fits and is_near(time, first, hours) for time, fits in zip(filed, near, strict=True)]


def _has_hour(time: str) -> bool:
    """Systems that keep only the day often export it as midnight."""
    return len(time) > _DAY and not time[_DAY:].startswith("T00:00:00")
