"""Triage on a scale that the plan defines."""

import re
from collections.abc import Iterator
from dataclasses import fields

from twinchart.cases.case import Case
from twinchart.cases.values import fold, plain_number
from twinchart.edits.controls import IN_A_NOTE
from twinchart.errors import InputError
from twinchart.models.model import Failure, Request
from twinchart.models.sim import OnOwnScale
from twinchart.plan import Scale
from twinchart.tasks.reading import reader_for
from twinchart.tasks.task import Question, Strategy, Task
from twinchart.tasks.triage import triage_strategies

_STEPS = "the threat to life, the danger in waiting, the vital signs, and the level that fits them"


class _OwnQuestion(Question):
    def read_label(self, cell: str) -> str | None:
        """A level in any capitals, alone or after the scale's name."""
        said = fold(plain_number(cell))
        bare = re.sub(rf"^(?:{re.escape(self.name)}|level)[ :-]*", "", said)
        levels = {fold(plain_number(level)): level for level in self.levels}
        return levels.get(said) or levels.get(bare) or levels.get(super().read_label(cell) or "")


class _OwnTask(Task):
    def requests(self, strategy: Strategy, shown: Case, edit: str | None, steps: int) -> Iterator[Request]:
        for request in super().requests(strategy, shown, edit, steps):
            parts = {field.name: getattr(request, field.name) for field in fields(request)}
            yield OnOwnScale(**parts, levels=self.questions[0].levels)


def task_on(scale: Scale) -> Task:
    levels = tuple(scale.levels)
    for level in (level for level in levels if level in tuple(Failure)):
        raise InputError(f"In the plan, at `scale.levels`: '{level}' marks an unusable answer. Rename it.")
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
    return _OwnTask(
        name=scale.name,
        reader_version=1,
        questions=(question,),
        strategies=triage_strategies(scale.prompt, prefix, f"one of {listed}", _STEPS),
        controls=IN_A_NOTE,
    )
