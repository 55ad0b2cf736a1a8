"""Answers that are one of some options with no order, such as a diagnosis."""

from collections.abc import Collection
from operator import ne

from twinchart.answers.reading import word_reader
from twinchart.answers.reading.phrases import REFUSAL
from twinchart.core import AnswerType, Decision, Failure
from twinchart.plan.questions import ChoiceQuestion
from twinchart.text.thinking import without_thinking

_MOST_WORDS = 12


def as_item(text: str) -> str:
    """One spelling for an option or an item. Empty for what is too long to be one."""
    words = text.casefold().replace("_", " ").replace(";", ",").strip(" \t\r\n.*`\"'").split()
    return " ".join(words) if len(words) <= _MOST_WORDS else ""


class ChoiceAnswer(AnswerType[str]):
    description = "one option of several, with no order"

    def __init__(self, settings: ChoiceQuestion) -> None:
        self._options = {as_item(option): option for option in settings.options or ()}
        self._find = word_reader(settings.options) if settings.options else None
        self.comparisons = {"flip_rate": ne}
        self.json_schema = {"type": "string", **({"enum": settings.options} if settings.options else {})}

    def read(self, text: str) -> Decision:
        said, cut_off = without_thinking(text)
        item = as_item(said)
        if self._find:
            return self._options.get(item) or self._find(text)
        if cut_off:
            return Failure.TRUNCATED
        return Failure.REFUSED if REFUSAL.search(said.lower()) else item or Failure.AMBIGUOUS

    def items(self, value: str) -> Collection[str]:
        return (value,)
