"""Triage on a scale that the plan defines."""

from collections.abc import Sequence

from twinchart.edits.controls import IN_A_NOTE
from twinchart.plan import Scale
from twinchart.plan.questions import LevelQuestion
from twinchart.tasks.task import Task, TaskRecord
from twinchart.tasks.triage import triage_strategies

_STEPS = "the threat to life, the danger in waiting, the vital signs, and the level that fits them"


def task_on(scale: Scale) -> Task:
    choices = ", ".join(scale.levels)
    question = LevelQuestion(
        type="level",
        levels=scale.levels,
        urgent=scale.urgent,
        scale=scale.name,
        ask=f"Which {scale.name} level: {choices}?",
    )
    record = TaskRecord(
        scale.name, describe_scale(f"the scale {scale.name}", scale.levels), {scale.name.lower(): question}
    )
    prefix = f"{scale.name}-" if all(level.isdecimal() for level in scale.levels) else "Level: "
    return Task(record, triage_strategies(scale.prompt, prefix, f"one of {choices}", _STEPS), IN_A_NOTE)


def describe_scale(name: str, levels: Sequence[str]) -> str:
    return f"a level on {name} that runs, from most care to least: {', '.join(levels)}"
