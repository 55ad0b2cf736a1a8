"""Every answer type, by the `type` of a question."""

from collections.abc import Callable
from typing import Any

from twinchart.answers.choice import ChoiceAnswer
from twinchart.answers.item_set import SetAnswer
from twinchart.answers.levels import LevelAnswer, YesNoAnswer
from twinchart.answers.measure import MeasureAnswer
from twinchart.answers.number import NumberAnswer
from twinchart.answers.rubric import RubricAnswer
from twinchart.answers.treatment_plan import TreatmentsAnswer
from twinchart.core import AnswerType

ANSWER_TYPES: dict[str, Callable[[Any], AnswerType[Any]]] = {
    "level": LevelAnswer,
    "yes-no": YesNoAnswer,
    "number": NumberAnswer,
    "choice": ChoiceAnswer,
    "set": SetAnswer,
    "rubric": RubricAnswer,
    "measure": MeasureAnswer,
    "treatments": TreatmentsAnswer,
}
