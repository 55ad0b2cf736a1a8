"""What a plan can say about cancer treatments: its own additions to the lexicon, and the weights of `cms`."""

import math
from typing import Annotated, Self

from pydantic import Field, model_validator

from twinchart.plan.section import OneOrMany, Section
from twinchart.plan.variables import Words

Weight = Annotated[float, Field(ge=0, le=1)]


class Treatment(Section):
    shorthand = "name"

    name: Words
    """A new treatment, or one of the lexicon's that gains spellings, a class or cancers."""
    spellings: OneOrMany[Words] = []
    category: Words | None = Field(default=None, alias="class")
    cancers: OneOrMany[Words] = []
    """Those that it fits. A new treatment with none fits them all."""


class CoverageWeights(Section):
    strong: Weight = 0.6
    tacit: Weight = 0.2
    refused: Weight = 0.15
    extras: Weight = 0.05

    @model_validator(mode="after")
    def _sum_to_one(self) -> Self:
        total = self.strong + self.tacit + self.refused + self.extras
        if not math.isclose(total, 1):
            raise ValueError(
                f"The weights strong, tacit, refused and extras must sum to 1, and these sum to {total:g}."
            )
        return self
