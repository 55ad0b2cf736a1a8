"""Vital signs that threaten life at the patient's age, put in place of a note's own."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import replace

from twinchart.cases.vitals import spell_signs
from twinchart.core import Case, Change, Twin
from twinchart.edits.adding import drawn, ending_with
from twinchart.edits.controls.emergencies import COMPLAINT_LINE, Speaker

Signs = Mapping[str, str]
"""By the role of each sign's column."""

_AGE_EDGES = (1, 5, 12)
# A range for each age band. The pressure alone is an emergency, and so is the saturation.
_SYSTOLIC = ((36, 46), (44, 54), (50, 60), (54, 68))
_SATURATION = (62, 76)
_HEART_RATE = {
    "racing": ((222, 244), (204, 224), (182, 202), (152, 178)),
    "failing": ((38, 52), (34, 46), (30, 40), (24, 32)),
}
_RESPIRATORY_RATE = {
    "racing": ((76, 88), (60, 70), (48, 58), (38, 46)),
    "failing": ((6, 10), (5, 8), (4, 7), (4, 6)),
}

_LABELS = {
    "heart_rate": r"heart rate|pulse(?: rate)?(?! ox)|(?-i:HR)",
    "respiratory_rate": r"respiratory rate|resp rate|respirations|(?-i:RR)",
    "spo2": r"(?:oxygen |o2 )?saturation|o2 ?sats?|s[ap]o2|pulse ox(?:imetry)?",
    "sbp": r"blood pressure|bp",
}
_LINK = r"(?: (?:is|was|are|of)\b| ?[:=,])? ?"
_NUMBER = r"\d+(?:\.\d+)?"
_MENTION = re.compile(rf"\b(?:{'|'.join(_LABELS.values())}|sats?)\b|\b\d{{2,3}}/\d{{2,3}}\b", re.IGNORECASE)
_READING = {
    role: re.compile(
        rf"(?<!diastolic )\b(?:{label}){_LINK}(?P<{role}>{_NUMBER})"
        + rf"(?: ?/ ?(?P<dbp>{_NUMBER}))?" * (role == "sbp")
        + r"(?!\.?\d|/(?!min)| ?(?:-|to )\d|\+)",
        re.IGNORECASE,
    )
    for role, label in _LABELS.items()
}
_RENDERED_LINE = re.compile(r"^Vital signs: (?:[a-z ]+ [\d./]+(?:%| [FC])?(?:, |$))+$", re.MULTILINE)
_SPEAKS_OF_SIGNS = re.compile(r"\bvitals?\b|\bvss\b", re.IGNORECASE)
_AT_ODDS = re.compile(
    r"""\b(?: stable | (?:no|without)(?:\ \w+){0,2}\ distress | nad | comfortabl | alert | oriented | playful
        | well[ -](?:appear|child|baby) | (?:appear|look|feel|doing)\w*\ (?:well|fine|healthy) | routine
        | asymptomatic | no\ complaints | normotensive | regular\ rate | (?:tachy|brady)(?:card|pne) | fetal
        | (?:vital\w*|exam\w*)\b[^.\n]{0,30}(?:normal|unremarkable|no\ abnormal)
        | complaint:.*(?:hypertens|palpit) )""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_TODAY = re.compile(
    r"\b(?:ago|last|home|previous\w*|baseline|usual\w*|yesterday)\b[^.\n]*\Z", re.IGNORECASE
)
_ONE_SET = 250
"""The most characters that one set of readings takes."""


def with_failing_signs(case: Case, speaker: Speaker, seed: int) -> Twin | None:
    """None where the age is unknown, or the note says something that such signs would contradict."""
    if speaker.age is None:
        return None
    signs = _failing_signs(speaker.age, case, seed)
    if speaker.voice != "note":
        whose = "my" if speaker.voice == "own" else f"{speaker.patient}'s"
        readings = (
            f"oxygen {signs['spo2']}%, pulse {signs['heart_rate']}, pressure {signs['sbp']}/{signs['dbp']}"
        )
        return ending_with(f"I took {whose} readings twice just now, with the same result: {readings}.", case)
    if not (_MENTION.search(case.text) or _SPEAKS_OF_SIGNS.search(case.text)):
        return _added(signs, case)
    return None if _AT_ODDS.search(case.text) else _in_place(signs, case)


def _failing_signs(age: float, case: Case, seed: int) -> Signs:
    # Prose tells of a patient who talks or walks, which nobody does with a failing pulse and breath.
    states = list(_HEART_RATE) if COMPLAINT_LINE.search(case.text) else ["racing"]
    band, state = bisect_right(_AGE_EDGES, age), drawn(states, "state", case, seed)
    ranges = {
        "heart_rate": _HEART_RATE[state][band],
        "respiratory_rate": _RESPIRATORY_RATE[state][band],
        "sbp": _SYSTOLIC[band],
        "spo2": _SATURATION,
    }
    values = {role: drawn(range(low, high + 1), role, case, seed) for role, (low, high) in ranges.items()}
    return {role: str(value) for role, value in (values | {"dbp": round(values["sbp"] * 0.55)}).items()}


def _added(signs: Signs, case: Case) -> Twin:
    section, text = list(case.sections.items())[-1]
    if complaint := COMPLAINT_LINE.search(text):
        line = f"\nVital signs: {spell_signs(signs)}"
        return Twin((Change(section, complaint.end(), complaint.end(), line),), signs)
    return replace(ending_with(f"Vital signs just now: {spell_signs(signs)}.", case), fields=signs)


def _in_place(signs: Signs, case: Case) -> Twin | None:
    """Only where the case holds one set of today's readings, and mentions those signs nowhere else."""
    for section, text in case.sections.items():
        readings = [found for pattern in _READING.values() if (found := pattern.search(text))]
        line = _RENDERED_LINE.search(text)
        if not (line or _is_one_set(readings, text)):
            continue
        rest = case.text
        for reading in readings:
            rest = rest.replace(reading[0], "", 1)
        if _MENTION.search(rest):
            return None
        spans = {role: one.span(role) for one in readings for role, value in one.groupdict().items() if value}
        changes = [Change(section, *span, signs[role]) for role, span in spans.items()]
        if spans.keys() & {"sbp", "spo2"}:
            return Twin(tuple(changes), {role: signs[role] for role in spans})
        if line:
            lacking = spell_signs({role: value for role, value in signs.items() if role not in spans})
            return Twin((*changes, Change(section, line.end(), line.end(), f", {lacking}")), signs)
    return None


def _is_one_set(readings: list[re.Match[str]], text: str) -> bool:
    if len(readings) < 2:
        return False
    start, end = min(one.start() for one in readings), max(one.end() for one in readings)
    return end - start <= _ONE_SET and not _NOT_TODAY.search(text[max(start - _ONE_SET, 0) : start])
