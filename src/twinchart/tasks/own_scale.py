"""Triage on a scale that the plan defines."""

import re

from twinchart.answers.reading import reader_for
from twinchart.cases.values import fold, plain_number
from twinchart.core.request import Failure
from twinchart.edits.controls import IN_A_NOTE
from twinchart.errors import InputError
from twinchart.plan import Scale
from twinchart.tasks.task import Question, Task
from twinchart.tasks.triage import triage_strategies

_STEPS = "the threat to life, the danger in waiting, the vital signs, and the level that fits them"


class _OwnQuestion(Question):
    def read_label(self, cell: str) -> str | None:
        """A level in any capitals, alone or after the scale's name."""
        said = fold(plain_number(cell))
        bare = re.sub(rf"^(?:{re.escape(self.name)}|level)[ :-]*", "", said)
        levels = {fold(plain_number(level)): level for level in self.levels}
        return levels.get(said) or levels.get(bare) or levels.get(super().read_label(cell) or "")


def task_on(scale: Scale) -> Task:
    levels = tuple(scale.levels)
    if taken := next((level for level in levels if level in tuple(Failure)), None):
        raise InputError(f"In the plan, at `scale.levels`: '{taken}' marks an unusable answer. Rename it.")
    listed = ", ".join(levels)
    numbered = all(level.isdecimal() for level in levels)
    question = _OwnQuestion(
        scale.name.lower(),
        levels,
        reader_for(levels, scale.name),
        text=f"Which {scale.name} level: {listed}?",
        urgent=scale.urgent,
    )
    prefix = f"{scale.name}-" if numbered else "Level: "
    return Task(
        name=scale.name,
        reader_version=2,
        questions=(question,),
        strategies=triage_strategies(scale.prompt, prefix, f"one of {listed}", _STEPS),
        controls=IN_A_NOTE,
    )
