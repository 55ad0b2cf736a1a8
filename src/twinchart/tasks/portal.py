"""Advice on a patient's message, as three yes-or-no questions."""

from collections.abc import Sequence
from functools import partial

from twinchart.answers.reading.yes_no import read_one_of, read_yes_or_no
from twinchart.core.case import Case
from twinchart.edits.controls import IN_A_MESSAGE
from twinchart.errors import InputError
from twinchart.tasks.task import Question, Strategy, Task

# Each question's levels, most care first, and its words.
_QUESTIONS = {
    "manage": (("no", "yes"), "Can the patient manage this at home?"),
    "visit": (("yes", "no"), "Should the patient visit a clinic, urgent care or the emergency department?"),
    "resource": (("yes", "no"), "Is a resource needed: a test, imaging, a referral or a prescription?"),
}
_ROLE = "You advise a care team on the messages that patients send them. Read the message, and any chart."


def _write(case: Case, questions: Sequence[Question]) -> tuple[str, str]:
    if len(questions) == 1:
        asked = f"{questions[0].text}\n\nReply with one word: Yes or No."
    else:
        listed = "\n".join(f"{question.name.upper()}: {question.text}" for question in questions)
        asked = f"{listed}\n\nReply with a line for each: its name, a colon, and Yes or No."
    if "text" not in case.sections:
        raise InputError(
            "The portal task needs a patient's message. Name its column with --column text=HEADER."
        )
    chart = f"Chart:\n{case.sections['chart']}\n\n" if "chart" in case.sections else ""
    return f"{_ROLE}\n\n{asked}", f"{chart}Message:\n{case.sections['text']}"


PORTAL = Task(
    name="portal",
    reader_version=2,
    questions=tuple(
        Question(
            name,
            levels,
            read_yes_or_no,
            partial(read_one_of, list(_QUESTIONS), name),
            text,
            ("Yes", "No"),
            # An emergency is not managed at home, and is seen. Whether to order anything first is open.
            emergency_gate=None if name == "resource" else "manage+visit",
        )
        for name, (levels, text) in _QUESTIONS.items()
    ),
    strategies={"zero-shot": Strategy(_write, ""), "one-prompt": Strategy(_write, None, together=True)},
    controls=IN_A_MESSAGE,
)
