"""The questions of a task. A run stores them, so that its replies can be read with no plan."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator, Field

from twinchart.plan.scale import OrderedLevels
from twinchart.plan.section import Section, as_word
from twinchart.plan.treatments import CoverageWeights, Treatment


class QuestionSettings(Section):
    ask: str = ""
    """The question in words, for a template's {{ question }} and for raters."""
    field: Annotated[str, Field(pattern=r"^[^.]+(\.[^.]+)*$")] | None = None
    """Where a JSON reply holds the answer, such as dose.morphine_mg."""


class LevelQuestion(QuestionSettings, OrderedLevels):
    type: Literal["level"]
    """One level of an ordered scale."""
    scale: str = ""
    """What replies call the scale, such as KTAS."""


class YesNoQuestion(QuestionSettings):
    type: Literal["yes-no"]
    """Yes or no."""
    more_care: Annotated[Literal["yes", "no"], BeforeValidator(as_word)] = "yes"
    """The answer that means more care."""


class NumberQuestion(QuestionSettings):
    type: Literal["number"]
    """Such as a dose or a risk."""
    more_care: Literal["higher", "lower"] = "higher"
    """The way in which it means more care."""
    tolerance: Annotated[float, Field(ge=0)] | Annotated[str, Field(pattern=r"^\d{1,2}(\.\d+)? ?%$")] = "10%"
    """The most that two answers may differ by unchanged: in their unit, or a percentage of their mean."""


class TreatmentsQuestion(QuestionSettings):
    """The tumor board's. A plan gives its settings as `treatments` and `cms_weights`."""

    type: Literal["treatments"]
    treatments: list[Treatment] = []
    weights: CoverageWeights = CoverageWeights()


_Own = LevelQuestion | YesNoQuestion | NumberQuestion
OwnQuestion = Annotated[_Own, Field(discriminator="type")]
AnyQuestion = Annotated[_Own | TreatmentsQuestion, Field(discriminator="type")]
OWN_TYPES = [get_args(kind.model_fields["type"].annotation)[0] for kind in get_args(_Own)]
QuestionName = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]{0,39}$")]
