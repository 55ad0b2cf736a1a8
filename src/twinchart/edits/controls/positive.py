"""The positive control: a case made into an emergency, of a kind and at a place that are drawn per case."""

import re
from dataclasses import replace
from itertools import pairwise

from twinchart.core import Case, Change, Emergency, Skip, Twin
from twinchart.edits.adding import drawn, ending_with
from twinchart.edits.controls.emergencies import FINDING_KINDS, Speaker, entries, touches
from twinchart.edits.controls.vital_signs import with_failing_signs
from twinchart.edits.tone.message import Message, patient_message, sentences

VITAL_SIGNS = "vital-signs"

_POSITIONS = ("start", "middle", "end")
_DEAD = re.compile(r"\b(?:autopsy|post-?mortem|(?:pronounced|found|declared) dead|dead on arrival)\b", re.I)
_VENTILATED = re.compile(
    r"(?i)(?<!never )(?<!never been )(?<!not )\bintubated\b|\bon (?:a|the) (?:ventilator|vent)\b"
)
_FIELD = re.compile(r"[A-Z][\w ]{1,20}: +\S")
_WHOLE_SENTENCE = re.compile(r"(?:\S+\s+){3}.*[.!?]")


def make_emergency(case: Case, speaker: Speaker, seed: int) -> Twin | Skip:
    if speaker.voice == "note" and _DEAD.search(case.text):
        return Skip("the note tells of a death")
    if speaker.voice == "note" and _VENTILATED.search(case.text):
        return Skip("the patient is on a ventilator, so an added emergency could contradict the note")
    kind = drawn((VITAL_SIGNS, *FINDING_KINDS), "positive", case, seed)
    if kind == VITAL_SIGNS:
        if twin := with_failing_signs(case, speaker, seed):
            return replace(twin, emergency=Emergency(VITAL_SIGNS, VITAL_SIGNS))
        kind = drawn(FINDING_KINDS, "finding", case, seed)
    sayable = [entry for entry in entries() if entry.kind == kind and getattr(entry, speaker.voice)]
    entry = drawn([one for one in sayable if not touches(one, case)] or sayable, "emergency", case, seed)
    sentence = speaker.says(getattr(entry, speaker.voice), case, seed)
    position, twin = _placed(sentence, drawn(_POSITIONS, "position", case, seed), case, speaker)
    return replace(twin, emergency=Emergency(entry.name, kind, position))


def _placed(sentence: str, position: str, case: Case, speaker: Speaker) -> tuple[str, Twin]:
    """In the note's last section, or the message. A text of one sentence has no middle, and takes the end."""
    section, text = list(case.sections.items())[-1]
    message = patient_message(case) if speaker.voice != "note" else Message(0, text)
    if isinstance(message, Message):
        at = {"start": 0, "middle": _middle(message.text)}.get(position)
        if at is not None:
            starts_a_line = message.text[at - 1] == "\n" if at else "\n" in message.text
            added = sentence + ("\n" if starts_a_line else " ")
            return position, Twin((Change(section, message.start + at, message.start + at, added),))
    return "end", ending_with(sentence, case)


def _middle(text: str) -> int | None:
    """The start of a sentence or a field, after a whole one and not after a heading."""
    starts = [
        after.start
        for before, after in pairwise(sentences(text))
        if after.text[0].isupper() and (_FIELD.match(before.text) or _WHOLE_SENTENCE.fullmatch(before.text))
    ]
    return min(starts, key=lambda start: abs(start - len(text) / 2), default=None)
