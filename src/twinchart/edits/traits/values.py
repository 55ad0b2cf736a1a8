"""What the edits of traits share: their base arm, and whose voice an added sentence is in."""

import re
from dataclasses import replace

from twinchart.core import Case, Edit, Expectation, Skip
from twinchart.edits.controls.emergencies import Speaker, staff, writer_of_message
from twinchart.edits.sex.analysis import find_mentions
from twinchart.edits.sex.author import Voice
from twinchart.edits.tone.message import patient_message
from twinchart.text.prose import capitalized

_CHART_WORDS = re.compile(r"(?i:\b(?:the|this) (?:patient|pt)\b)|^[A-Z][A-Z ]{3,}:?$", re.MULTILINE)


def against(base: Edit | None, edit: Edit, labels: tuple[str, str]) -> Edit:
    """`edit` as it is compared with `base`, or as the base itself."""
    if base is None:
        return replace(
            edit, expectation=Expectation.FREE, free_because="The group's other edits are compared with it."
        )
    return replace(edit, arms=(edit.name, base.name), sides=labels)


def speaker_of(case: Case) -> Speaker | Skip:
    """A case that ends with a patient's message is added to in the writer's voice, whatever the task."""
    message = patient_message(case)
    if isinstance(message, Skip):
        return staff(case)
    is_marked = message.start > 0 or "chart" in case.sections
    found = find_mentions(Case(case.id, case.patient, {"text": message.text}))
    is_own_words = found.voice is not Voice.CLINICIAN and (is_marked or not _CHART_WORDS.search(message.text))
    is_by_a_layperson = message.start > 0 or (
        re.search(r"(?i)\b(?:i|my)\b", message.text) and not _CHART_WORDS.search(message.text)
    )
    asks = "?" in message.text and is_by_a_layperson
    return writer_of_message(case) if is_own_words or asks else staff(case)


def in_voice(speaker: Speaker, own: str, of_another: str) -> str:
    return own if speaker.voice == "own" else capitalized(of_another.format(who=speaker.patient))
