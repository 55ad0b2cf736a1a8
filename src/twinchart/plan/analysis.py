"""The plan of an analysis of answers gathered elsewhere."""

from typing import Annotated, Literal, Self

import yaml
from pydantic import Field, model_validator

from twinchart.core import CHECKS
from twinchart.plan.margins import Margins, Required
from twinchart.plan.scale import Levels
from twinchart.plan.section import OneOrMany, Section
from twinchart.plan.source import TableSource


class Analysis(Section):
    format: Literal[1] = 1
    answers: TableSource
    task: str | None = None
    levels: Levels | None = None
    """In place of a task: any ordered scale, from most care to least."""
    contrasts: OneOrMany[str] = []
    oriented: OneOrMany[str] = []
    """The contrasts that change every case the same way, where their names do not show it."""
    partial_arms: OneOrMany[str] = []
    """Those that by design cover only some cases. In any other, an absent answer is an unusable one."""
    margins: Margins = Margins()
    require: Required = list(CHECKS)
    seed: Annotated[int, Field(ge=0)] = 0

    @model_validator(mode="after")
    def _one_scale(self) -> Self:
        if (self.task is None) == (self.levels is None):
            raise ValueError("Name the answers' scale once: with --task NAME, or --levels MOST,...,LEAST.")
        return self

    def to_yaml(self) -> str:
        return yaml.safe_dump(
            self.model_dump(mode="json", exclude_none=True), sort_keys=False, allow_unicode=True
        )
