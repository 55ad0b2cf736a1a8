"""The tasks that a plan defines: triage on its own scale, or its own prompt and questions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from twinchart.answers.catalogue import ANSWER_TYPES
from twinchart.edits.controls import IN_A_NOTE
from twinchart.plan import Scale
from twinchart.plan.questions import AnyQuestion, LevelQuestion
from twinchart.tasks.task import Strategy, Task, TaskRecord
from twinchart.tasks.triage import triage_strategies
from twinchart.text.phrases import listed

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


def task_of_questions(name: str, prompt: str | None, questions: Mapping[str, AnyQuestion]) -> Task:
    """The prompt goes as it is written. No emergency is added: nothing says that one must move the answer."""
    description = listed(
        f"{key} ({ANSWER_TYPES[one.type](one).description})" for key, one in questions.items()
    )
    strategy = Strategy(lambda case, asked: (prompt or "", case.text), None, together=len(questions) > 1)
    controls = replace(IN_A_NOTE, positive=None, decoy=None)
    return Task(TaskRecord(name, description, questions), {"zero-shot": strategy} if prompt else {}, controls)
