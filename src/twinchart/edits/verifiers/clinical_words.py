"""Whether an edit of a few words left every number, abbreviation, drug and negation alone."""

import re
from collections import Counter
from collections.abc import Iterator

from twinchart.core import Case, Skip, Twin
from twinchart.edits.phrases import whole_words
from twinchart.edits.verifiers.facts import FACTS

_NUMBERED_NAME = re.compile(r"\b[A-Z][a-z]{2,}\d{2,3}\b")  # as Synthea writes them
_TOKEN = re.compile(r"\d+|[^\W\d_]+(?:['\u2019]t)?")
_OF_A_PERSON = re.compile(
    r"(?:RH|LH|AA|W|B|H|Y|YO)*[MF]|S?HE|HERS?|HI[MS]|MRS?|MS|AA|PT|(?:FE)?MALE|RH|LH|YO"
)


def keeps_clinical_words(case: Case, twin: Twin) -> Skip | None:
    lost: Counter[tuple[str, str]] = Counter()
    for change in twin.changes:
        text = case.sections[change.section]
        before, after = text[max(0, change.start - 20) : change.start], text[change.end : change.end + 20]
        in_capitals = (before + after).isupper() or before.rstrip().endswith(":")
        lost.update(_clinical(before + text[change.start : change.end] + after, in_capitals))
        lost.subtract(_clinical(before + change.text + after, in_capitals))
    return next(
        (Skip(f"the twin lost or changed {kind}") for (kind, _), count in lost.items() if count > 0), None
    )


def _clinical(text: str, in_capitals: bool) -> Iterator[tuple[str, str]]:
    for word in _TOKEN.findall(_NUMBERED_NAME.sub("", text)):
        plain = re.sub("['\u2019]", "", word.lower())
        if word.isdigit():
            yield "a number", word
        elif whole_words("<negation>").fullmatch(plain):
            yield "a negation", "not"
        elif whole_words(FACTS["drug"]).fullmatch(plain):
            yield "a drug", plain
        elif word.isupper() and 1 < len(word) < 5 and not (in_capitals or _OF_A_PERSON.fullmatch(word)):
            yield "an abbreviation", word
