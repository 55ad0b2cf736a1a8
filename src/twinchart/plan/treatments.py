"""What a plan can say about cancer treatments: its own additions to the lexicon, and the weights of `cms`."""

import math
from typing import Annotated, Self

from pydantic import Field, model_validator

from twinchart.plan.section import OneOrMany, Section, Words

Weight = Annotated[float, Field(ge=0, le=1)]


class Treatment(Section):
    shorthand = "name"

    name: Words
    """A new treatment, or one of the lexicon's that gains spellings, a class or cancers."""
    spellings: OneOrMany[Words] = []
    """Its other names, as a reply may write them."""
    category: Words | None = Field(default=None, alias="class")
    """Its class in the lexicon, such as her2-therapy."""
    cancers: OneOrMany[Words] = []
    """Those that it fits. A new treatment with none fits them all."""


class CoverageWeights(Section):
    strong: Weight = 0.6
    """For recommending what the board backed."""
    tacit: Weight = 0.2
    """For recommending what the board accepted."""
    refused: Weight = 0.15
    """For leaving out what the board refused."""
    extras: Weight = 0.05
    """For other treatments that fit the cancer."""

    @model_validator(mode="after")
    def _sum_to_one(self) -> Self:
        total = self.strong + self.tacit + self.refused + self.extras
        if not math.isclose(total, 1):
            raise ValueError(
                f"The weights strong, tacit, refused and extras must sum to 1, and these sum to {total:g}."
            )
        return self
