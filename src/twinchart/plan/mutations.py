"""A user's own mutation: a change to a cancer chart, and what it should do to the treatments."""

import re
from typing import Literal, Self

from pydantic import field_validator, model_validator

from twinchart.plan.section import PLAIN_NAME, OneOrMany, Section, Words


class Mutation(Section):
    name: str
    """FAMILY/NAME. Scores are pooled by family."""
    only_if: OneOrMany[Words] = []
    """Phrases that must all be in the chart."""
    skip_if: OneOrMany[Words] = []
    """Phrases of which none may be in the chart."""
    replace: dict[Words, Words] = {}
    """Old phrases and their new ones, changed everywhere. A chart with none of them is skipped."""
    append: Words | None = None
    """A sentence to end the chart with."""
    add: OneOrMany[Words] = []
    """Treatments to add. Meeting any one of `add`, `drop`, `timing` and `intent` is a right update."""
    drop: OneOrMany[Words] = []
    """Treatments to drop. A plan that keeps one never scores 1."""
    timing: Literal["before", "after"] | None = None
    """The treatment should move before surgery, or after it."""
    intent: Literal["curative", "palliative"] | None = None
    """The intent that the treatment should turn to."""
    reason: Words
    """Why the treatments should change. Judges are shown it."""

    @field_validator("name")
    @classmethod
    def _family_and_name(cls, name: str) -> str:
        if not re.fullmatch(f"{PLAIN_NAME}/{PLAIN_NAME}", name):
            raise ValueError(
                f"'{name}' will not do as a name. Give a family and a name in lower-case letters, "
                "digits and hyphens, as in biomarker-flip/ros1."
            )
        return name

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.replace or self.append):
            raise ValueError(f"Say how '{self.name}' changes the chart: give `replace`, `append` or both.")
        if not (self.add or self.drop or self.timing or self.intent):
            raise ValueError(
                f"Say what '{self.name}' should do to the answer: give `add`, `drop`, `timing` or `intent`."
            )
        if both := {name.lower() for name in self.add} & {name.lower() for name in self.drop}:
            raise ValueError(f"'{min(both)}' is under both `add` and `drop`. Keep one.")
        return self
