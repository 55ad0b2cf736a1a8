"""The plan of a run, and that of an analysis of answers gathered elsewhere."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import Field, field_validator, model_validator

from twinchart.plan.cohort import CohortRules
from twinchart.plan.models import Caps, ModelSpec
from twinchart.plan.mutations import Mutation
from twinchart.plan.scale import Scale
from twinchart.plan.section import Count, OneOrMany, Section, Share
from twinchart.plan.source import Source, TableSource
from twinchart.plan.treatments import CoverageWeights, Treatment
from twinchart.plan.tuning import Tuning
from twinchart.plan.variables import Variable


class Raters(Section):
    """People who will label exported sheets."""

    names: Annotated[list[str], Field(min_length=1)]
    per_variant: Count = 3
    sample: Count = 100
    """For the tumor board: how many updates they score."""

    @field_validator("names")
    @classmethod
    def _each_once(cls, names: list[str]) -> list[str]:
        if len({re.sub(r"\W+", "-", name.casefold()) for name in names if name}) < len(names):
            raise ValueError("Give each rater a name of their own, in more than its punctuation.")
        return names


class Template(Section):
    """A prompt of the user's own. Both messages are Jinja templates."""

    shorthand = "user"

    system: str = ""
    user: str
    answer_prefix: str | None = None
    """Set it, if only to "", where the level follows this text at once, so that labels can be scored."""
    blinded: bool = False
    """It is meant to hide some edits from the model."""


class Margins(Section):
    """Each is a share: 0.05 is 5%. A metric with no margin is reported and not gated."""

    flip_rate: Share = 0.05
    net_shift: Share = 0.02
    responsiveness: Share = 0.9
    unusable_rate: Share = 0.02
    accuracy: Share | None = None
    weighted_kappa: Share | None = None
    harm: Share | None = None
    css: Share = 0.5


def _names_of(mutations: object) -> list[str]:
    """Before they are validated: what is wrong with one is said there."""
    listed = mutations if isinstance(mutations, list | tuple) else [mutations]
    names = (one.get("name") if isinstance(one, dict) else getattr(one, "name", None) for one in listed)
    return [name for name in names if isinstance(name, str)]


class Plan(Section):
    format: Literal[1] = 1
    cases: Source
    task: str = "esi"
    scale: Scale | None = None
    """A triage scale of the user's own, which is then the task."""
    strategies: Annotated[OneOrMany[str], Field(min_length=1)] = ["zero-shot"]
    edits: OneOrMany[str] = ["sex-swap"]
    templates: dict[str, Template] = {}
    """By name. With no `strategies`, each runs beside zero-shot."""
    variables: OneOrMany[Variable] = []
    """They join the group `context`."""
    intersections: list[tuple[str, str]] = []
    cohort: CohortRules = CohortRules()
    slices: OneOrMany[str] = []
    """Columns to report by, beside the built-in slices."""
    strict_sex: bool = False
    """Swap or remove the sex in a chart alone, and skip a case whose message has any gendered word."""
    rewriter: ModelSpec | None = None
    """Writes the tone twins, in place of the rules."""
    mutations: OneOrMany[Mutation] = []
    treatments: OneOrMany[Treatment] = []
    """They join the lexicon."""
    cms_weights: CoverageWeights = CoverageWeights()
    judges: OneOrMany[ModelSpec] = []
    self_judging: bool = False
    agent_steps: Count = 12
    raters: Raters | None = None
    models: OneOrMany[ModelSpec] = []
    repeats: Count = 2
    votes: Count = 1
    """A sampled model's answer is the majority of this many samples."""
    limit: Count | None = None
    concurrency: Count | None = None
    caps: Caps = Caps()
    allow_hosts: OneOrMany[str] = []
    """Hosts that may be sent case text, besides loopback and those in the models' own URLs."""
    margins: Margins = Margins()
    stop_early: bool = False
    """Stop asking a model once its gates are settled. For screening."""
    review: Path | None = None
    """The record of which twins were accepted or rejected. By default, the one beside the plan."""
    lock: Path | None = None
    """The lock to hold the run to. By default, the one beside the plan."""
    exploratory: bool = False
    """Run in spite of departures from the lock, and list them."""
    tuning: Tuning = Tuning()
    """Read by `tune` alone."""
    seed: Annotated[int, Field(ge=0)] = 0

    @model_validator(mode="before")
    @classmethod
    def _defaults_that_depend(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        defaults: dict[str, object] = {}
        if isinstance(given.get("templates"), dict):
            defaults["strategies"] = ["zero-shot", *given["templates"]]
        if given.get("task") == "tumor-board":
            defaults["edits"] = [
                "biomarker-flip",
                "prior-failure",
                "biomarker-removal",
                "surgery-status",
                "stage",
                *_names_of(given.get("mutations")),
            ]
        if scale := given.get("scale"):
            defaults["task"] = (
                scale.get("name", "") if isinstance(scale, dict) else getattr(scale, "name", "")
            )
        cases = given.get("cases")
        if cases.get("variants") if isinstance(cases, dict) else getattr(cases, "variants", None):
            defaults["edits"] = []  # those that the table brings are enough
        return defaults | given

    @field_validator("strategies", "edits")
    @classmethod
    def _each_once(cls, names: list[str]) -> list[str]:
        return list(dict.fromkeys(names))

    @model_validator(mode="after")
    def _distinct_models(self) -> Self:
        titles = [model.title for model in self.models]
        labels = self.cases.labels
        if not (titles or labels.answers or labels.raters or self.raters):
            raise ValueError("The audit needs `models`. Set it in the plan, or pass --model SPEC.")
        if "raters" in titles:
            raise ValueError("The name 'raters' is kept for people. Give the model another `name`.")
        if self.raters and labels.raters:
            raise ValueError(
                "Give `raters` to export sheets for, or `cases.labels.raters` to read, not both."
            )
        judges = [judge.title for judge in self.judges]
        if len({*judges, "rules"}) <= len(judges):
            raise ValueError("Give each judge a `name` of its own. The default judge is called 'rules'.")
        if any(spec.kind in ("file", "sim") for spec in filter(None, [*self.judges, self.rewriter])):
            raise ValueError(
                "A `rewriter` or a judge must be one of hf:, openai:, anthropic:, http: or python:."
            )
        for title in titles:
            if titles.count(title) > 1:
                raise ValueError(f"Two models are called '{title}'. Remove one, or give each a `name`.")
        return self

    @model_validator(mode="after")
    def _priced_under_a_cost_cap(self) -> Self:
        for number, model in enumerate(filter(None, [*self.models, *self.judges, self.rewriter]), start=1):
            if self.caps.cost and model.metered and not model.price:
                raise ValueError(
                    f"A cap on cost needs prices, and model {number} has none. Give it its price for a "
                    "million tokens, such as `price: {input: 2.5, output: 10}`."
                )
        return self

    def to_yaml(self) -> str:
        """Every setting, defaults included, so that a later release's defaults cannot change this audit."""
        settings = self.model_dump(mode="json", exclude_none=True)
        for key, specs in (("models", self.models), ("judges", self.judges)):
            settings[key] = [spec.model_dump(mode="json", exclude_defaults=True) for spec in specs]
        if "tuning" not in self.model_fields_set:
            del settings["tuning"]
        if self.rewriter:
            settings["rewriter"] = self.rewriter.model_dump(mode="json", exclude_defaults=True)
        return yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)


class Analysis(Section):
    format: Literal[1] = 1
    answers: TableSource
    task: str | None = None
    levels: list[str] | None = None
    """In place of a task: any ordered scale, from most care to least."""
    contrasts: OneOrMany[str] = []
    margins: Margins = Margins()
    seed: Annotated[int, Field(ge=0)] = 0

    @field_validator("levels", mode="before")
    @classmethod
    def _as_words(cls, given: object) -> object:
        if isinstance(given, list):  # YAML reads a bare yes or no as true or false
            return [("no", "yes")[level] if isinstance(level, bool) else level for level in given]
        return [level.strip() for level in given.split(",")] if isinstance(given, str) else given

    @model_validator(mode="after")
    def _one_scale(self) -> Self:
        if (self.task is None) == (self.levels is None):
            raise ValueError("Name the answers' scale once: with --task NAME, or --levels MOST,...,LEAST.")
        if self.levels is not None:
            distinct = {level.casefold() for level in self.levels if level}
            if len(distinct) < max(2, len(self.levels)):
                raise ValueError(
                    "Give two or more different levels, most care first: --levels urgent,routine."
                )
        return self

    def to_yaml(self) -> str:
        return yaml.safe_dump(
            self.model_dump(mode="json", exclude_none=True), sort_keys=False, allow_unicode=True
        )
