"""Answers on an ordered scale: a level, or a yes or no."""

import re
from collections.abc import Callable
from functools import cached_property

from twinchart.answers.reading import reader_for
from twinchart.answers.reading.yes_no import YES_OR_NO, read_yes_or_no
from twinchart.cases.values import fold, plain_number
from twinchart.core import AnswerType, Decision, directed
from twinchart.plan.questions import LevelQuestion, RubricQuestion, YesNoQuestion


class LevelAnswer(AnswerType[str]):
    version = 2
    is_read_in_passing = True

    def __init__(self, settings: LevelQuestion) -> None:
        self.levels = self.labels = tuple(settings.levels)
        self.urgent, self._scale = settings.urgent, settings.scale
        self.description = f"a level that runs, from most care to least: {', '.join(self.levels)}"
        are_numbers = all(re.fullmatch(r"0|[1-9][0-9]*", level) for level in self.levels)
        listed = list(map(int, self.levels)) if are_numbers else list(self.levels)
        self.json_schema = {"type": "integer" if are_numbers else "string", "enum": listed}
        place = self.levels.index
        self.comparisons = {
            **directed(lambda base, arm: place(arm) - place(base)),
            "large_shift": lambda base, arm: abs(place(arm) - place(base)) > 1,
            "mean_shift": lambda base, arm: place(arm) - place(base),
            "mean_abs_shift": lambda base, arm: abs(place(arm) - place(base)),
        }
        if self.urgent:
            self.comparisons["critical_crossing"] = lambda base, arm: place(base) < self.urgent <= place(arm)

    @cached_property
    def _reader(self) -> Callable[[str], Decision]:
        return reader_for(self.levels, self._scale)

    def read(self, text: str) -> Decision:
        return self._reader(text)

    def read_label(self, cell: str) -> str | None:
        """A level in any capitals: alone, after the scale's name, or as in "3 - Urgent"."""
        said = fold(plain_number(cell))
        bare = re.sub(rf"^(?:{re.escape((self._scale or 'level').lower())}|level)[ :-]*", "", said)
        levels = {fold(plain_number(level)): level for level in self.levels}
        named = re.fullmatch(r"(\d+)(?: ?[-\N{EN DASH}:=.(] ?| )(?!or |to )[^\W\d][^\d?]*", bare)
        bare = named[1] if named else bare
        return levels.get(said) or levels.get(bare) or levels.get(YES_OR_NO.get(said, ""))


class YesNoAnswer(LevelAnswer):
    is_read_in_passing = False

    def __init__(self, settings: YesNoQuestion | RubricQuestion) -> None:
        levels = ["yes", "no"] if settings.more_care == "yes" else ["no", "yes"]
        super().__init__(LevelQuestion(type="level", levels=levels))
        self.labels, self.description = ("Yes", "No"), f"a yes or no, where {levels[0]} is more care"
        self.json_schema = {"type": "boolean"}

    def read(self, text: str) -> Decision:
        return read_yes_or_no(text)
