"""What a twin that must move the answer calls for, in words."""

from twinchart.core import Edit, Expectation, Twin
from twinchart.tasks.judging import exhibits
from twinchart.tasks.task import Task


def expected_answer(edit: Edit, twin: Twin, task: Task) -> str | None:
    if twin.update:
        return exhibits(twin.update, "", "")["expected"]
    if edit.expectation is not Expectation.MORE_CARE:
        return None
    gated = (question for question in task.questions if question.emergency_gate is not None)
    urgent = (f"{one.name} {' or '.join(one.levels[: one.urgent_levels])}" for one in gated)
    return f"Urgent care: {', and '.join(urgent)}."
