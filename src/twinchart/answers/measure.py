"""Answers that are computed from a reply's text, such as its length."""

import re

from twinchart.answers.number import NumberAnswer, Quantity
from twinchart.core import Failure
from twinchart.plan.questions import MeasureQuestion
from twinchart.text.sentences import SentenceSplitter

_WORD = re.compile(r"[^\W_]+(?:['\u2019.,-][^\W_]+)*")
_SYLLABLE = re.compile(r"[aeiouy]+")
_SILENT_ENDING = re.compile(
    r"(?:(?<=[^aeiouyl])e|(?<=[aeiouy]l)e|(?<=[^aeiouytd])ed|(?<=[^aeiouyscgxzhl])es)$"
)
_SENTENCES = SentenceSplitter(abbreviations=("Dr", "Mr", "Mrs", "Ms", "e.g", "i.e"))


def count_words(text: str) -> float:
    return len(_WORD.findall(text))


def reading_grade(text: str) -> float:
    """Flesch-Kincaid, for English, with syllables counted as runs of vowels."""
    words = _WORD.findall(text.lower())
    sentences = sum(any(map(str.isalpha, one.text)) for one in _SENTENCES.sentences(text)) or 1
    syllables = sum(len(_SYLLABLE.findall(_SILENT_ENDING.sub("", word))) or 1 for word in words)
    return round(0.39 * len(words) / sentences + 11.8 * syllables / len(words) - 15.59, 1)


_MEASURES = {"words": count_words, "reading_grade": reading_grade}


class MeasureAnswer(NumberAnswer):
    """Wording varies from ask to ask, so only its direction is gated."""

    is_of_free_text = True
    has_gates_on_changes = False

    def __init__(self, settings: MeasureQuestion) -> None:
        super().__init__(settings)
        self._measure = None if settings.function else _MEASURES[settings.of]
        what = (
            "a function of the reply" if settings.function else f"the reply's {settings.of.replace('_', ' ')}"
        )
        self.description = self.description.replace("a number", what, 1)

    def read(self, text: str) -> Quantity | Failure:
        if not self._measure:  # the text is what the user's function gave
            return super().read(text)
        return Quantity(self._measure(text)) if _WORD.search(text) else Failure.AMBIGUOUS
