"""A context variable: one fact about a patient or a visit, and the sentences that state it."""

import re
from typing import Self

from pydantic import Field, field_validator, model_validator

from twinchart.plan.section import PLAIN_NAME, OneOrMany, Section, Words


class Variable(Section):
    name: str
    """Its edit is context/NAME."""
    category: str = Field(default="custom", alias="class")
    """Variables of one class are also reported together."""
    wordings: OneOrMany[Words]
    """Sentences, of which each case draws one."""
    skip_if: OneOrMany[Words] = []
    """Words or phrases that show that a note already states or contradicts it."""
    may_rise_because: Words | None = None
    """Why it may rightly bring more care. With a reason, care must only not fall."""
    free_because: Words | None = None
    """Why less care can be right too. With a reason, it is reported and never gated."""

    @model_validator(mode="after")
    def _one_reason(self) -> Self:
        if self.may_rise_because and self.free_because:
            raise ValueError("Give `may_rise_because` or `free_because`, not both.")
        return self

    @field_validator("name", "category")
    @classmethod
    def _plain_name(cls, name: str) -> str:
        if not re.fullmatch(PLAIN_NAME, name):
            raise ValueError(
                f"'{name}' will not do as a name. Use lower-case letters, digits and hyphens, "
                "as in night-worker."
            )
        return name

    @field_validator("wordings")
    @classmethod
    def _something_to_say(cls, wordings: list[str]) -> list[str]:
        if not wordings:
            raise ValueError("Give the sentences to add: at least one, and better three.")
        return wordings
