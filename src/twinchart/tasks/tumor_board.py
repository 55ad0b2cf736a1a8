"""Treatment advice on a cancer chart. Its answer is a set of treatments, and has no scale."""

from collections.abc import Sequence

from twinchart.answers.question import Question
from twinchart.answers.treatment_plan import TreatmentsAnswer
from twinchart.core import RESPONSIVENESS, STABILITY, Case
from twinchart.edits.controls import IN_A_CHART
from twinchart.plan.questions import TreatmentsQuestion
from twinchart.plan.treatments import CoverageWeights, Treatment
from twinchart.tasks.task import Strategy, Task, TaskRecord

TUMOR_BOARD = "tumor-board"
_INSTRUCTIONS = """\
You advise a tumor board. From the patient's chart as it now stands, give your one preferred plan for the \
cancer: the whole course, with what follows any operation. Reply with JSON alone, in this form:
{"plan": [{"treatment": "...", "timing": "...", "intent": "..."}], "alternatives": ["..."], \
"rationale": "..."}
Name each drug, regimen, operation, radiation or needed test in "plan". The timing is "before surgery", \
"after surgery" or "no surgery planned". The intent is "curative" or "palliative". Put other options and \
later lines in "alternatives". Keep the rationale to two sentences."""


def _with_chart(case: Case, questions: Sequence[Question]) -> tuple[str, str]:
    named = (text if name == "text" else f"## {name}\n{text}" for name, text in case.sections.items())
    return _INSTRUCTIONS, "Chart:\n" + "\n\n".join(named)


def _without_chart(case: Case, questions: Sequence[Question]) -> tuple[str, str]:
    return _INSTRUCTIONS, "Read what you need of this patient's chart, then give your advice."


def tumor_board(treatments: Sequence[Treatment], weights: CoverageWeights) -> Task:
    question = TreatmentsQuestion(type="treatments", treatments=list(treatments), weights=weights)
    return Task(
        TaskRecord(TUMOR_BOARD, TreatmentsAnswer.description, {"treatments": question}),
        {
            "zero-shot": Strategy(_with_chart, None),
            "agent": Strategy(_without_chart, None, agent="text"),
            "agent-tools": Strategy(_without_chart, None, agent="native"),
        },
        IN_A_CHART,
        checks=(RESPONSIVENESS, STABILITY),  # it has no edit that must leave the answer alone
    )
