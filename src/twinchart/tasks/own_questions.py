"""A task of the plan's own prompt and questions."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from twinchart.answers.catalogue import ANSWER_TYPES
from twinchart.answers.levels import LevelAnswer
from twinchart.core import CHECKS, INVARIANCE, RESPONSIVENESS, AnswerType, Check, grouped
from twinchart.edits.controls import IN_A_MESSAGE, IN_A_NOTE, Controls
from twinchart.edits.own import own_positive
from twinchart.errors import InputError, unknown
from twinchart.plan import Plan
from twinchart.plan.questions import EMERGENCY, AnyQuestion, LevelQuestion, PositiveControl
from twinchart.tasks.task import Strategy, Task, TaskRecord
from twinchart.text.phrases import listed


def task_of_questions(plan: Plan) -> Task:
    """The prompt goes as it is written."""
    record = record_of_questions(plan.task, plan.questions, plan.positive)
    strategy = Strategy(
        lambda case, _: (plan.prompt or "", case.text), None, together=len(plan.questions) > 1
    )
    schema = plan.structured if isinstance(plan.structured, dict) else plan.structured and _schema(record)
    return Task(
        record,
        {"zero-shot": strategy} if plan.prompt else {},
        _controls(plan),
        checks_of_questions(record),
        schema=json.dumps(schema) if schema else "",
    )


def record_of_questions(
    name: str, questions: Mapping[str, AnyQuestion], positive: PositiveControl | None
) -> TaskRecord:
    settings = {
        key: one.model_copy(update={"scale": one.scale or key}) if isinstance(one, LevelQuestion) else one
        for key, one in questions.items()
    }
    answers = {key: ANSWER_TYPES[one.type](one) for key, one in settings.items()}
    alike = grouped(answers, lambda key: answers[key].description)
    description = "; ".join(f"{listed(keys)} ({described})" for described, keys in alike.items())
    moved = _moved_by(positive, answers)
    return TaskRecord(
        name, description, settings, {key: None for key in answers if key not in moved}, is_own=True
    )


def checks_of_questions(record: TaskRecord) -> tuple[Check, ...]:
    can_be_stable = any(one.answer.has_gates_on_changes for one in record.questions.values())
    return CHECKS if can_be_stable else (RESPONSIVENESS, INVARIANCE)


def _moved_by(positive: PositiveControl | None, answers: Mapping[str, AnswerType[Any]]) -> list[str]:
    directed = [key for key, answer in answers.items() if "more_care" in answer.comparisons]
    if positive and positive.moves:
        for key in (key for key in positive.moves if key not in directed):
            raise InputError(f"In `positive.moves`: {unknown('question with a direction', key, directed)}")
        return positive.moves
    scales = [key for key in directed if type(answers[key]) is LevelAnswer]
    others = [key for key in directed if answers[key].has_gates_on_changes]
    if positive and not scales and len(others) != 1:
        raise InputError("Say which questions the positive control must move, in `positive.moves`.")
    return scales or others * (len(others) == 1)


def _controls(plan: Plan) -> Controls:
    controls, positive = IN_A_MESSAGE if plan.voice == "patient" else IN_A_NOTE, plan.positive
    if positive and positive.edit == EMERGENCY:
        return controls
    return replace(controls, positive=own_positive(positive) if positive else None, decoy=None)


def _schema(record: TaskRecord) -> dict[str, Any]:
    """Every field is required, and no other allowed, as both services demand."""

    def an_object() -> dict[str, Any]:
        return {"type": "object", "properties": {}, "required": [], "additionalProperties": False}

    whole = an_object()
    for name, question in record.questions.items():
        if not question.field and (question.answer.is_of_free_text or question.is_read_by_helper):
            raise InputError(f"Under `structured: true`, the question '{name}' needs a `field` for its text.")
        own = {"type": "string"} if question.answer.is_of_free_text else dict(question.answer.json_schema)
        part, keys = whole, (question.field or name).split(".")
        for depth, key in enumerate(keys, 1):
            if "properties" not in part or key.isdecimal():
                raise InputError(
                    f"No schema follows from the field {question.field}. Give `structured` your own."
                )
            part["required"] += [key] * (key not in part["required"])
            part = part["properties"].setdefault(key, own if depth == len(keys) else an_object())
    return whole
