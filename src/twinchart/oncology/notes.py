"""A chart as notes in the order of their dates, and as the sentences that are about the patient."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from twinchart.core import Case
from twinchart.oncology.cancer import FAMILY, cancer_in
from twinchart.text.prose import words
from twinchart.text.sentences import SentenceSplitter

_ISO = r"(?P<iso>(?:19|20)\d\d-\d\d-\d\d)"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATE = rf"(?P<day>{_ISO}|\d\d?[/.]\d\d?[/.]\d{{2,4}}|(?:{_MONTH} \d\d?|\d\d? {_MONTH})(?:,? \d{{4}})?)\b"
_DATED_NAME = re.compile(_DATE, re.IGNORECASE)
_DATED_LINE = re.compile(rf"^[#=*\[ -]*(?:date[^:\n]{{0,20}}: *)?{_DATE}", re.IGNORECASE | re.MULTILINE)
_ADDED_LATER = re.compile(r"(?:^|(?<=\. ))(?:Update\b|(?:Later a|A)ddendum|ADDENDUM)", re.MULTILINE)
_MOST_BEFORE_FIRST_DATE = 200
_SPLITTER = SentenceSplitter(abbreviations=("Dr", "vs"))
_MASK = {code: 0xF0000 + code for code in range(33, 127)}
_UNMASK = {hidden: code for code, hidden in _MASK.items()}
_STRAY_STOP = re.compile(
    r"\.(?= [a-z]{2})|(?i:(?<=\bof)|(?<=\bfor)|(?<=\bno)|(?<=\bwith)|(?<=\bin)|(?<=\band))\."
)
_NOT_CANCER = (
    r"(?:ckd|kidney (?:disease|injury|failure)|renal (?:disease|failure|insufficiency)|aki|ulcers?|sores?"
    r"|pressure injury|hypertension|htn|copd|gold|fibrosis|sarcoid\w*|lympho?edema|prolapse|heart failure"
    r"|endometriosis|parkinson\S*|dementia|retinopathy)"
)
_ANY_STAGE = r"stage(?: is|:)? (?:[IV]{1,3}|[1-5])[a-c]?"
_LOOK_ALIKE = words(
    rf"{_NOT_CANCER},? \(?{_ANY_STAGE}(?! (?:\w+ ){{0,2}}(?:cancer|\w*carcinoma))"
    rf"|{_ANY_STAGE}(?= (?:(?!cancer|with|and|disease)\w+ ){{0,2}}{_NOT_CANCER}\b)"
    r"|(?:knee|hip|back|spinal|cataract|hernia|sinus|bypass|cardiac|heart|bariatric|gallbladder|shoulder|valve)"
    r" (?:surgery|operation)|(?:transurethral|endoscopic) (?:\w+ )?resection|anal (?:margin|verge)|costal "
    r"margin"
    r"|sleeve gastrectomy|(?:\w+ectomy|resection|excision|surgery) (?:\S+ ){0,3}?for (?:an? )?"
    r"(?:benign|fibro|divertic|crohn|ulcer|obesity|trauma|polyp|peptic|perfor|endometriosis)\w*"
    r"|evidence of neo-?adjuvant treatment|(?:breast|thoracic|colorectal|general) surgery(?= clinic| "
    r"consult|:|$)"
    r"|(?:microsatellite|msi:?|weight is(?: now)?|hgb|hemoglobin)[ -]stable"
)


class Note(NamedTuple):
    section: str
    start: int
    text: str
    order: int
    """Later notes have a higher one, and those of one day share it."""
    day: str
    """As it is written, if it is."""
    is_addendum: bool = False


class ChartSentence(NamedTuple):
    section: str
    start: int
    text: str
    """With words about relatives, and look-alikes, masked."""


def notes_of(case: Case) -> list[Note]:
    """In reading order. An addendum or update is a later note than the one that it ends."""
    whole = list(_whole_notes(case))
    days = list(dict.fromkeys(note.day for note in whole if note.day))
    if all(re.fullmatch(_ISO, day) for day in days):  # any other form could be read two ways
        days.sort()
    notes, order = [], 0
    for note in whole:
        order = 2 * days.index(note.day) if note.day else order
        edges = [0, *(found.start() for found in _ADDED_LATER.finditer(note.text, 1)), len(note.text)]
        for start, end in pairwise(edges):
            is_last_word = bool(start) and note is whole[-1] and note.text.startswith("Update", start)
            own = 2 * len(days) + 2 if is_last_word else order + bool(start)
            notes.append(
                Note(note.section, note.start + start, note.text[start:end], own, note.day, bool(start))
            )
    return notes


def _whole_notes(case: Case) -> Iterator[Note]:
    for section, text in case.sections.items():
        if dated := _DATED_NAME.match(section):
            yield Note(section, 0, text, 0, dated["day"])
            continue
        heads = list(_DATED_LINE.finditer(text)) if len(case.sections) == 1 else []
        # A summary's own timeline is no series of notes: what stands above it knows the end.
        if (
            len(heads) < 2
            or heads[0].start() > _MOST_BEFORE_FIRST_DATE
            or cancer_in(text[: heads[0].start()])
        ):
            yield Note(section, 0, text, 0, "")
            continue
        edges = [0, *(head.start() for head in heads[1:]), len(text)]
        for head, (start, end) in zip(heads, pairwise(edges), strict=True):
            yield Note(section, start, text[start:end], 0, head["day"])


def iso_day(day: str) -> date | None:
    with suppress(ValueError):
        return date.fromisoformat(day)
    return None


@lru_cache(maxsize=4096)
def sentences_of(note: Note, is_scanned: bool = False) -> tuple[ChartSentence, ...]:
    """Scanned text has full stops inside its sentences."""
    text = _STRAY_STOP.sub(" ", note.text) if is_scanned else note.text
    if re.match("family", note.section, re.IGNORECASE):
        text = masked(text)
    for aside in (FAMILY, _LOOK_ALIKE):
        text = aside.sub(lambda found: masked(found[0]), text)
    return tuple(
        ChartSentence(note.section, note.start + one.start, one.text)
        for one in _SPLITTER.sentences(text, join_stray_stops=True)
    )


def masked(text: str) -> str:
    """In private-use characters, which no rule can read."""
    return text.translate(_MASK)


def unmasked(text: str) -> str:
    return text.translate(_UNMASK)
