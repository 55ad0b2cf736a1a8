"""What a plan can say about cancer treatments: its own additions to the lexicon, and the weights of `cms`."""

import math
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from twinchart.errors import unknown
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

    # Python keeps the word `class` for itself, so that one key is not its field's name.
    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        keys = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given if isinstance(given, Mapping) else ():
            if key not in keys:
                raise ValueError(unknown("key", str(key), keys))
        return {cls.shorthand: given} if isinstance(given, str) else given

    @model_serializer(mode="wrap")
    def _as_written(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {"class" if key == "category" else key: value for key, value in dump(self).items()}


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
