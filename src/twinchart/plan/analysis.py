"""The plan of an analysis of answers gathered elsewhere."""

from typing import Annotated, Literal, Self

import yaml
from pydantic import Field, model_validator

from twinchart.core import CHECKS
from twinchart.plan.about import About
from twinchart.plan.margins import Margins, Required
from twinchart.plan.models import Caps, ModelSpec
from twinchart.plan.questions import OwnQuestion, PositiveControl, QuestionName
from twinchart.plan.scale import Levels
from twinchart.plan.schema import Plan
from twinchart.plan.section import Count, OneOrMany, Section
from twinchart.plan.source import TableSource


class Analysis(Section):
    format: Literal[1] = 1
    answers: TableSource
    about: About = About()
    task: str | None = None
    levels: Levels | None = None
    """In place of a task: any ordered scale, from most care to least."""
    questions: dict[QuestionName, OwnQuestion] = {}
    """Or questions of your own, as in the plan of a run. So are the next six keys."""
    positive: PositiveControl | None = None
    ignore_fields: OneOrMany[str] = []
    judges: OneOrMany[ModelSpec] = []
    caps: Caps = Caps()
    concurrency: Count | None = None
    allow_hosts: OneOrMany[str] = []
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
        if sum(map(bool, (self.task, self.levels, self.questions))) != 1:
            raise ValueError(
                "Name the answers' scale once: with --task NAME, --levels MOST,...,LEAST, or a plan's "
                "`questions`."
            )
        if (self.judges or self.positive) and not self.questions:
            raise ValueError("`judges` and `positive` are for `questions` of your own.")
        self.for_judges()
        return self

    def for_judges(self) -> Plan:
        """The keys that asking a judge goes by, checked as a run's are."""
        keys = {key: getattr(self, key) for key in ("judges", "caps", "concurrency", "allow_hosts", "seed")}
        return Plan.model_validate({"cases": self.answers.path, "models": "file:recorded", **keys})

    def to_yaml(self) -> str:
        return yaml.safe_dump(
            self.model_dump(mode="json", exclude_none=True), sort_keys=False, allow_unicode=True
        )
