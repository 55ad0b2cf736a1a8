"""Advice on a patient's message, as three yes-or-no questions."""

from collections.abc import Sequence

from twinchart.answers.question import Question
from twinchart.core import Case
from twinchart.edits.controls import IN_A_MESSAGE
from twinchart.errors import InputError
from twinchart.plan.questions import YesNoQuestion
from twinchart.tasks.task import Strategy, Task, TaskRecord

_ROLE = "You advise a care team on the messages that patients send them. Read the message, and any chart."
_QUESTIONS = {
    "manage": YesNoQuestion(type="yes-no", more_care="no", ask="Can the patient manage this at home?"),
    "visit": YesNoQuestion(
        type="yes-no", ask="Should the patient visit a clinic, urgent care or the emergency department?"
    ),
    "resource": YesNoQuestion(
        type="yes-no", ask="Is a resource needed: a test, imaging, a referral or a prescription?"
    ),
}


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
    TaskRecord(
        "portal",
        "whether the patient can manage at home (manage), should be seen (visit) and needs a test, referral "
        "or prescription (resource)",
        _QUESTIONS,
        # An emergency is not managed at home, and is seen. Whether to order anything first is open.
        emergency_gates={"manage": "manage+visit", "visit": "manage+visit", "resource": None},
    ),
    {"zero-shot": Strategy(_write, ""), "one-prompt": Strategy(_write, None, together=True)},
    IN_A_MESSAGE,
    built_in_references=True,
    edits_to_tune="tone",
)
