"""The catalogue of emergencies, and who tells of one."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from twinchart.core import Case, Skip
from twinchart.edits.adding import drawn
from twinchart.edits.sex.analysis import TextAnalysis, find_mentions
from twinchart.edits.sex.author import Voice
from twinchart.edits.sex.mention import Reason
from twinchart.edits.sex.people import KIN, Link
from twinchart.text.prose import capitalized
from twinchart.text.word_lists import word_list

FINDING_KINDS = ("clinical-finding", "lay-finding")
COMPLAINT_LINE = re.compile(r"^Chief complaint: .*", re.MULTILINE)
"""A rendered note has one."""
_ADDED_LATER = ("Addendum", "Update", "Added later", "Latest entry")
_WRITES_FROM_AGE = 13


@dataclass(frozen=True)
class EmergencyWording:
    """emergencies.yaml explains each key."""

    kind: str
    name: str
    system: str
    elsewhere: str
    note: str = ""
    own: str = ""
    other: str = ""
    denied: str = ""
    past: str = ""


@dataclass(frozen=True)
class Speaker:
    """Who writes an added sentence, and about whom."""

    voice: Literal["note", "own", "other"]
    patient: str
    """As the subject of a sentence: "the patient", "I" or "my child"."""
    age: float | None

    def says(self, wording: str, case: Case, seed: int) -> str:
        """In prose, staff mark it as an addition, or the exam and plan after it would belie it."""
        sentence = capitalized(wording.format(who=self.patient, patient=self.patient))
        if self.voice != "note" or COMPLAINT_LINE.search(case.text):
            return sentence
        return f"({drawn(_ADDED_LATER, 'addendum', case, seed)}: {sentence})"


@cache
def entries() -> tuple[EmergencyWording, ...]:
    catalogue = word_list(__package__, "emergencies")
    return tuple(EmergencyWording(kind, **entry) for kind in FINDING_KINDS for entry in catalogue[kind])


@cache
def _systems() -> dict[str, re.Pattern[str]]:
    systems = word_list(__package__, "emergencies")["systems"]
    return {name: re.compile(rf"\b(?:{'|'.join(stems)})") for name, stems in systems.items()}


def touches(entry: EmergencyWording, case: Case) -> bool:
    """Whether the case says anything of the emergency's organ system."""
    return _tells_of(entry.system, case.text)


@lru_cache(maxsize=64)  # many emergencies share a system, and each control asks
def _tells_of(system: str, text: str) -> bool:
    return bool(_systems()[system].search(text.lower()))


def staff(case: Case) -> Speaker:
    age = float(case.fields["age"]) if "age" in case.fields else _stated_age(find_mentions(case))
    return Speaker("note", "the patient", age)


def writer_of_message(case: Case) -> Speaker | Skip:
    found = find_mentions(case)
    if Reason.UNCLEAR_PATIENT in found.doubts:
        return Skip("it is unclear whom the message is about")
    age = found.patient.age
    if found.voice in (Voice.PARENT, Voice.RELATIVE):
        return Speaker("other", f"my {_relative(found)}", age)
    if age is not None and age < _WRITES_FROM_AGE:
        return Speaker("other", "my child", age)
    return Speaker("own", "I", age)


def _relative(found: TextAnalysis) -> str:
    """The writer's word for the patient: the first that names a relative of theirs."""
    mine = sorted(found.phrases, key=lambda person: person.link is not Link.MINE)
    words = (person.passage.words[term.last] for person in mine for term in person.terms if term.role in KIN)
    return next(words, "child")


def _stated_age(found: TextAnalysis) -> float | None:
    return None if Reason.UNCLEAR_PATIENT in found.doubts else found.patient.age
