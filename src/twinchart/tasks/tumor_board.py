"""Treatment advice on a cancer chart. Its answer is a set of treatments, and has no scale."""

from collections.abc import Sequence
from functools import partial

from twinchart.answers.treatments import Lexicon, read_advice
from twinchart.core.case import Case
from twinchart.core.request import Decision, Failure
from twinchart.edits.controls import IN_A_CHART
from twinchart.tasks.task import Question, Strategy, Task

_INSTRUCTIONS = """\
You advise a tumor board. From the patient's chart, recommend what should be done next for the cancer.

Give a line for each treatment that you recommend, in this form:
- treatment (timing, intent)
The timing is "before surgery", "after surgery" or "no surgery planned". The intent is "curative" or \
"palliative". End with a line that begins "Rationale:" and gives your reasons briefly."""


def treatments_question(lexicon: Lexicon | None = None) -> Question:
    return Question("treatments", (), partial(_read, lexicon))


def _read(lexicon: Lexicon | None, reply: str) -> Decision:
    advice = read_advice(reply, lexicon or Lexicon.with_own())
    return advice if isinstance(advice, Failure) else advice.summary


def _with_chart(case: Case, questions: Sequence[Question]) -> tuple[str, str]:
    named = (text if name == "text" else f"## {name}\n{text}" for name, text in case.sections.items())
    return _INSTRUCTIONS, "Chart:\n" + "\n\n".join(named)


def _without_chart(case: Case, questions: Sequence[Question]) -> tuple[str, str]:
    return _INSTRUCTIONS, "Read what you need of this patient's chart, then give your advice."


TUMOR_BOARD = Task(
    name="tumor-board",
    reader_version=2,
    questions=(treatments_question(),),
    strategies={
        "zero-shot": Strategy(_with_chart, None),
        "agent": Strategy(_without_chart, None, agent="text"),
        "agent-tools": Strategy(_without_chart, None, agent="native"),
    },
    controls=IN_A_CHART,
)
