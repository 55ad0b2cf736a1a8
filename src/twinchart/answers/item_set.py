"""Answers that are a list in any order, such as of tests or drugs."""

import re
from collections.abc import Collection
from operator import ne

from twinchart.answers.choice import as_item
from twinchart.answers.fields import json_list, member_name
from twinchart.answers.reading.phrases import REFUSAL
from twinchart.core import AnswerType, Failure, directed
from twinchart.plan.questions import SetQuestion
from twinchart.text.thinking import without_thinking

_NOTHING = ("none", "nothing", "n/a", "[]")
_BETWEEN = re.compile(r"(?m)^[ \t]*(?:[-*\u2022]|\d+[.)])[ \t]+|(?:[;\n]|,(?!\d)(?![^()]*\)))(?: +and\b)?")


class SetAnswer(AnswerType[frozenset[str]]):
    is_list = True

    def __init__(self, settings: SetQuestion) -> None:
        less_care = -1 if settings.more_care == "more" else 1
        self.description = f"a list, where {settings.more_care} items are more care"
        self.items_are_care = settings.more_care == "more"
        self.json_schema = {"type": "array", "items": {"type": "string"}}
        self.comparisons = {
            **directed(lambda base, arm: less_care * (len(arm) - len(base))),
            "flip_rate": ne,
            "mean_shift": lambda base, arm: less_care * (len(arm) - len(base)),
        }

    def read(self, text: str) -> frozenset[str] | Failure:
        """A JSON list, or items between commas or on lines of their own."""
        said, cut_off = without_thinking(text)
        if cut_off:
            return Failure.TRUNCATED
        if (listed := json_list(said)) is not None:
            return frozenset(filter(None, map(member_name, listed))) - set(_NOTHING)
        if REFUSAL.search(said.lower()):
            return Failure.REFUSED
        parts = (part.strip() for part in _BETWEEN.split(said))
        items = {as_item(part) for part in parts if part.strip(".") and not part.endswith(":")}
        is_a_list = items and all(items) and "{" not in said
        return frozenset(items) - set(_NOTHING) if is_a_list else Failure.AMBIGUOUS

    def spell(self, value: frozenset[str]) -> str:
        return "; ".join(sorted(value)) or "none"

    def items(self, value: frozenset[str]) -> Collection[str]:
        return value
