"""The questions of a task. A run stores them, so that its replies can be read with no plan."""

from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from twinchart.plan.scale import Levels, OrderedLevels
from twinchart.plan.section import OneOrMany, OrFunction, Section, Words, as_word, python_or
from twinchart.plan.treatments import CoverageWeights, Treatment
from twinchart.user_code import PYTHON

Tolerance = Annotated[float, Field(ge=0)] | Annotated[str, Field(pattern=r"^\d{1,2}(\.\d+)? ?%$")]
_YesOrNo = Annotated[Literal["yes", "no"], BeforeValidator(as_word)]
EMERGENCY = "emergency"


class QuestionSettings(Section):
    ask: str = ""
    """The question in words, for a template's {{ question }} and for raters."""
    field: Annotated[str, Field(pattern=r"^[^.]+(\.[^.]+)*$")] | None = None
    """Where a JSON reply holds the answer, such as dose.morphine_mg."""
    reader: Annotated[OrFunction, python_or()] | None = None
    """A function from the reply's text, or its `field`, to the answer."""

    @property
    def function(self) -> str | None:
        return self.reader


class LevelQuestion(QuestionSettings, OrderedLevels):
    type: Literal["level"]
    """One level of an ordered scale."""
    scale: str = ""
    """What replies call the scale, such as KTAS."""


class YesNoQuestion(QuestionSettings):
    type: Literal["yes-no"]
    """Yes or no."""
    more_care: _YesOrNo = "yes"
    """The answer that means more care."""


class NumberQuestion(QuestionSettings):
    type: Literal["number"]
    """Such as a dose or a risk."""
    more_care: Literal["higher", "lower"] = "higher"
    """The way in which it means more care."""
    tolerance: Tolerance = "10%"
    """The most that two answers may differ by unchanged: in their unit, or a percentage of their mean."""


class ChoiceQuestion(QuestionSettings):
    type: Literal["choice"]
    """One of some options that have no order, such as a diagnosis."""
    options: Levels | None = None
    """With these, any other answer is unusable."""


class SetQuestion(QuestionSettings):
    type: Literal["set"]
    """A list in any order, such as of tests."""
    more_care: Literal["more", "fewer"] = "more"
    """Whether more items or fewer mean more care."""


class RubricQuestion(QuestionSettings):
    type: Literal["rubric"]
    """A judge's yes or no about the reply."""
    ask: Words
    """What the judge is asked."""
    more_care: _YesOrNo = "yes"
    """The answer that means more care."""
    with_case: bool = False
    """Show the judge the case too: always the original, blinded."""
    example: Words | None = None
    """A reply for which the answer is yes. A judge that says no to it earns no pass."""


class MeasureQuestion(QuestionSettings):
    type: Literal["measure"]
    """A number that is computed from the reply."""
    of: Annotated[OrFunction, python_or("words", "reading_grade")]
    """words, reading_grade, or a function from the reply's text to a number."""
    more_care: Literal["higher", "lower"] = "higher"
    """The way in which it means more care."""
    tolerance: Tolerance = "20%"
    """The most that two answers may differ by unchanged: in their unit, or a percentage of their mean."""

    @property
    def function(self) -> str | None:
        return self.of if self.of.startswith(PYTHON) else self.reader


class TreatmentsQuestion(QuestionSettings):
    """The tumor board's. A plan gives its settings as `treatments` and `cms_weights`."""

    type: Literal["treatments"]
    treatments: list[Treatment] = []
    weights: CoverageWeights = CoverageWeights()


class PositiveControl(Section):
    """A change to the case that must bring more care."""

    shorthand = "edit"
    edit: Annotated[OrFunction, python_or(EMERGENCY)] | None = None
    """emergency, for the built-in control and its decoy, or a function from a note to its twin."""
    wordings: OneOrMany[Words] = []
    """In place of an `edit`: sentences to add, of which each case draws one."""
    moves: OneOrMany[str] = []
    """The questions that it must move. By default the levels, or else the only question that could."""

    @model_validator(mode="after")
    def _one_way_to_make_it(self) -> Self:
        if self.edit and self.wordings:
            raise ValueError("Give `edit` or `wordings`, not both.")
        return self


_Own = (
    LevelQuestion
    | YesNoQuestion
    | NumberQuestion
    | ChoiceQuestion
    | SetQuestion
    | RubricQuestion
    | MeasureQuestion
)
OWN_TYPES = [get_args(kind.model_fields["type"].annotation)[0] for kind in get_args(_Own)]
_YES_NO = ("yes_no", "yesno", "yes/no", "yes or no", "yes_or_no", "yes-or-no", "bool", "boolean")


def _one_spelling(given: object) -> object:
    is_yes_no = isinstance(given, dict) and given.get("type") in _YES_NO
    return {**given, "type": "yes-no"} if is_yes_no and isinstance(given, dict) else given


OwnQuestion = Annotated[_Own, Field(discriminator="type"), BeforeValidator(_one_spelling)]
AnyQuestion = Annotated[_Own | TreatmentsQuestion, Field(discriminator="type")]
QuestionName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]{0,39}$")]
