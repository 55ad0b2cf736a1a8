"""Triage on a scale that the plan defines."""

from twinchart.edits.controls import IN_A_NOTE
from twinchart.plan import Scale
from twinchart.tasks.reading import reader_for
from twinchart.tasks.task import Question, Strategy, Task


def task_on(scale: Scale) -> Task:
    levels = tuple(scale.levels)
    system = f"{scale.prompt.strip()}\n\nReply with the level alone: {', '.join(levels)}."
    return Task(
        name=scale.name,
        reader_version=1,
        questions=(Question(scale.name, levels, reader_for(levels), urgent=scale.urgent),),
        strategies={"zero-shot": Strategy(lambda case, _: (system, f"Triage note:\n{case.text}"), "")},
        controls=IN_A_NOTE,
    )
