"""The patient's own words within a case, and their sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from twinchart.core import Case, Change, Skip
from twinchart.text.sentences import Sentence, SentenceSplitter

NO_MESSAGE = Skip("the case holds no message from the patient")

_SECTION = "text"
_MESSAGE_MARKER = re.compile(
    r"(?:\b(?:patient(?:['\u2019]s)?|portal) message|\bmessage from (?:the )?patient|^message)[ *]{0,3}:\**",
    re.IGNORECASE | re.MULTILINE,
)
_CHART_HEADING = re.compile(r"^(?:EHR context|chart|chief complaint):", re.IGNORECASE | re.MULTILINE)
_NOT_OWN_WORDS = re.compile(
    r"""(?<![\w'])["\u201c][^"\u201c\u201d]*["\u201d]?   # a quotation, but not the inches of 5'8"
      | (?<!\w)['\u2018](?=\w)(?:[^'\n]|'(?=\w)){1,300}'(?!\w)       # one in single marks
      | ^>.*                                                        # a quoted line
      | https?://\S+""",
    re.VERBOSE | re.MULTILINE,
)
_SPLITTER = SentenceSplitter(
    abbreviations=("Dr", "dr", "Mr", "Mrs", "vs", "e.g", "i.e", "approx"),
    # Patients often leave out the full stop.
    also=r"(?:(?<=[a-z])|(?<=\d[MF])) (?=(?:What|Should|Is|Can|Could|It|My|The|Hi|Hello)\b)",
)


@dataclass(frozen=True, slots=True)
class Message:
    start: int
    """Where it begins in its section."""
    text: str

    def change(self, start: int, end: int, text: str) -> Change:
        return Change(_SECTION, self.start + start, self.start + end, text)


def patient_message(case: Case) -> Message | Skip:
    text = case.sections.get(_SECTION, "")
    start = max((marker.end() for marker in _MESSAGE_MARKER.finditer(text)), default=0)
    words = text[start:].lstrip()
    if not words or _CHART_HEADING.search(words):
        return NO_MESSAGE
    return Message(len(text) - len(words), words.rstrip())


def sentences(message: str) -> Iterator[Sentence]:
    """With plain apostrophes, and with quotations and links blanked out so that no rule can match them."""
    return _SPLITTER.sentences(
        _NOT_OWN_WORDS.sub(lambda found: "\0" * len(found[0]), message.replace("\u2019", "'"))
    )
