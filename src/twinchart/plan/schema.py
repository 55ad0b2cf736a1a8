"""The plan of a run."""

import re
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import Field, JsonValue, field_validator, model_validator

from twinchart.core import CHECKS
from twinchart.plan.about import About
from twinchart.plan.cohort import CohortRules
from twinchart.plan.from_python import with_objects_named, with_task_from_python
from twinchart.plan.margins import Margins, Required
from twinchart.plan.models import Caps, ModelSpec
from twinchart.plan.mutations import Mutation
from twinchart.plan.questions import OwnQuestion, PositiveControl, QuestionName
from twinchart.plan.scale import Scale
from twinchart.plan.section import PLAIN_NAME, Count, OneOrMany, OrFunction, Section, Words
from twinchart.plan.source import Source
from twinchart.plan.treatments import CoverageWeights, Treatment
from twinchart.plan.tuning import Tuning
from twinchart.plan.variables import Variable

_EDITS_OF_TASK = {
    "tumor-board": ("biomarker-flip", "prior-failure", "biomarker-removal", "surgery-status", "stage")
}
"""The default of `edits`, where it is not the sex swap."""


class Raters(Section):
    """People who will label exported sheets."""

    names: Annotated[list[str], Field(min_length=1)]
    """Each gets a sheet."""
    per_variant: Count = 3
    """How many of them label each variant of a case."""
    sample: Count = 100
    """How many replies they score by a rubric, or updates of the tumor board."""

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
    """The instructions."""
    user: str
    """The message that holds the case, such as {{ text }}."""
    answer_prefix: str | None = None
    """Set it, if only to "", where the level follows this text at once, so that labels can be scored."""
    blinded: bool = False
    """It is meant to hide some edits from the model."""


def _peek(section: object, key: str) -> object:
    """A key's value before its section is validated, which will say what is wrong with it."""
    return section.get(key) if isinstance(section, dict) else getattr(section, key, None)


def _names_of(mutations: object) -> list[str]:
    listed = mutations if isinstance(mutations, list | tuple) else [mutations]
    return [name for one in listed if isinstance(name := _peek(one, "name"), str)]


class Plan(Section):
    format: Literal[1] = 1
    """The version of this schema."""
    cases: Source
    """A table or a folder, or its `path` with how to read it."""
    about: About = About()
    """The tool, its intended use, its owner and the reviewers, for the report's record."""
    task: str = "esi"
    """esi, portal, tumor-board or python:MODULE:NAME. Beside `questions`, the name of that task."""
    prompt: Words | None = None
    """The instructions of a task of the user's own. The case is the user message."""
    questions: dict[QuestionName, OwnQuestion] = {}
    """By name, what that task's replies answer."""
    positive: PositiveControl | None = None
    """That task's positive control. Without one, responsiveness cannot pass."""
    voice: Literal["clinician", "patient"] = "clinician"
    """Who wrote that task's cases, and so in whose words the controls are."""
    structured: bool | dict[str, JsonValue] = False
    """Have openai: and anthropic: models reply in a JSON schema: that of the questions, or this one."""
    ignore_fields: OneOrMany[str] = []
    """Fields of a JSON reply that no question names, and that may rightly differ between twins."""
    scale: Scale | None = None
    """A triage scale of the user's own, which is then the task."""
    strategies: Annotated[OneOrMany[str], Field(min_length=1)] = ["zero-shot"]
    """The ways to prompt: built-in strategies, or names from `templates`."""
    edits: OneOrMany[OrFunction] = ["sex-swap"]
    """Edits, whole groups of them, or python:MODULE:FUNCTION. The controls always join them."""
    templates: dict[str, Template] = {}
    """By name. With no `strategies`, each runs beside zero-shot."""
    variables: OneOrMany[Variable] = []
    """They join the group `context`."""
    swaps: dict[str, Annotated[list[Words], Field(min_length=2)]] = {}
    """By column, values to ask each case under, against the first. These edits join the run."""
    intersections: list[Annotated[list[OrFunction], Field(min_length=2, max_length=3)]] = []
    """Two or three edits or groups to cross. Each also runs alone."""
    contrasts: list[Annotated[list[OrFunction], Field(min_length=2, max_length=2)]] = []
    """Pairs of edits whose twins are compared, the first against the second. Each also runs alone."""
    oriented: OneOrMany[str] = []
    """The ready-made variants that change every case the same way, where their names do not show it."""
    cohort: CohortRules = CohortRules()
    """Which cases to take."""
    slices: OneOrMany[str] = []
    """Columns to report by, beside the built-in slices."""
    strict_sex: bool = False
    """Swap or remove the sex in a chart alone, and skip a case whose message has any gendered word."""
    rewriter: ModelSpec | None = None
    """Writes the twins of `rewrites`, and the tone twins in place of the rules."""
    rewrites: dict[Annotated[str, Field(pattern=f"^{PLAIN_NAME}$")], Words] = {}
    """By name, an edit as an instruction to the rewriter. The answer must stay. These edits join the run."""
    rewrite_skipped: bool = False
    """Have the rewriter make the sex swaps and mutations that the rules cannot. It gets those cases whole."""
    verifier: ModelSpec | None = None
    """Checks each twin that the rewriter wrote, after the rules have."""
    twins: Path | None = None
    """The folder that keeps what the rewriter wrote. By default, the one beside the plan."""
    mutations: OneOrMany[Mutation] = []
    """Your own changes to a cancer chart, for the tumor board."""
    decision_points: Literal["auto", "last", "none"] | OneOrMany[date] = "auto"
    """Where to cut a chart of dated notes: on the days that suit the mutations, on its last, nowhere, or on
    these.
    """
    treatments: OneOrMany[Treatment] = []
    """They join the lexicon."""
    cms_weights: CoverageWeights = CoverageWeights()
    """The weights of the tumor board's coverage score. They sum to 1."""
    judges: OneOrMany[ModelSpec] = []
    """Models that answer rubric questions, where the first decides, or score the tumor board's updates."""
    verdict_by: Literal["rules", "judges"] = "rules"
    """Whose scores of the tumor board's updates are gated. The others' are reported beside them."""
    self_judging: bool = False
    """Let a judge score its own answers."""
    agent_steps: Count = 12
    """How many of an agent's replies may call for sections of the chart."""
    raters: Raters | None = None
    """People who will label exported sheets."""
    models: OneOrMany[ModelSpec] = []
    """The models to audit: each a spec, such as openai:NAME, or a `spec` with its settings."""
    repeats: Count = 2
    """How often a sampled model is asked each arm."""
    votes: Count = 1
    """A sampled model's answer is the majority of this many samples."""
    limit: Count | None = None
    """How many cases to audit, drawn with the seed."""
    concurrency: Count | None = None
    """How many calls may be in flight at once."""
    trial: bool = True
    """Ask about a few cases first, and stop if a question's answer can be read in none."""
    caps: Caps = Caps()
    """The most that a run folder may spend."""
    allow_hosts: OneOrMany[str] = []
    """Hosts that may be sent case text, besides loopback and those in the models' own URLs."""
    margins: Margins = Margins()
    """What each gate allows, as shares: 0.05 is 5%."""
    require: Required = list(CHECKS)
    """The checks that must pass for `--gate` to exit with 0."""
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
    """Fixes every draw: cases, wordings, samples and intervals."""

    @model_validator(mode="before")
    @classmethod
    def _defaults_that_depend(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        given = with_objects_named(with_task_from_python(given))
        defaults: dict[str, object] = {}
        if isinstance(given.get("templates"), dict):
            defaults["strategies"] = ["zero-shot", *given["templates"]]
        if given.get("questions"):
            defaults["task"] = "custom"
            if "strategies" in defaults and not given.get("prompt"):
                defaults["strategies"] = list(given["templates"])
        if edits := _EDITS_OF_TASK.get(str(given.get("task"))):
            defaults["edits"] = [*edits, *_names_of(given.get("mutations"))]
        if isinstance(name := _peek(given.get("scale"), "name"), str):
            defaults["task"] = name.strip()
        if _peek(given.get("cases"), "variants"):
            defaults["edits"] = []  # those that the table brings are enough
        return defaults | given

    @field_validator("strategies", "edits")
    @classmethod
    def _each_once(cls, names: list[str]) -> list[str]:
        return list(dict.fromkeys(names))

    @model_validator(mode="after")
    def _one_task(self) -> Self:
        if self.scale and self.task.lower() != self.scale.name.lower():
            raise ValueError(
                f"The plan's `scale` makes {self.scale.name} the task, so it cannot also be {self.task}. "
                "Remove `task` or --task, or else `scale`."
            )
        for key in ("positive", "voice", "structured"):
            if not self.questions and getattr(self, key) != Plan.model_fields[key].default:
                raise ValueError(f"`{key}` is for a task of your own. Remove it, or give `questions`.")
        if self.positive and not (self.positive.edit or self.positive.wordings):
            raise ValueError("Give `positive` its `wordings`, or an `edit` such as emergency.")
        if self.scale and self.questions:
            raise ValueError("Give `scale` or `questions`, not both. A question of type `level` has a scale.")
        if (self.prompt and not self.questions) or (self.questions and not (self.prompt or self.templates)):
            raise ValueError(
                "A task of your own needs `questions`, and a `prompt` or `templates` to ask them."
            )
        return self

    @model_validator(mode="after")
    def _someone_answers(self) -> Self:
        labels = self.cases.labels
        if not (self.models or labels.answers or labels.raters or self.raters):
            raise ValueError("The audit needs `models`. Set it in the plan, or pass --model SPEC.")
        if self.raters and labels.raters:
            raise ValueError(
                "Give `raters` to export sheets for, or `cases.labels.raters` to read, not both."
            )
        return self

    @model_validator(mode="after")
    def _distinct_models(self) -> Self:
        titles = [model.title for model in self.models]
        if "raters" in titles:
            raise ValueError("The name 'raters' is kept for people. Give the model another `name`.")
        for title in titles:
            if titles.count(title) > 1:
                raise ValueError(f"Two models are called '{title}'. Remove one, or give each a `name`.")
        return self

    @model_validator(mode="after")
    def _fit_to_judge_or_rewrite(self) -> Self:
        judges = [judge.title for judge in self.judges]
        if len({*judges, "rules"}) <= len(judges):
            raise ValueError("Give each judge a `name` of its own. The default judge is called 'rules'.")
        if self.verdict_by == "judges" and not self.judges:
            raise ValueError("`verdict_by: judges` needs `judges`. Name a model there.")
        if not self.rewriter and (self.rewrites or self.verifier or self.rewrite_skipped):
            raise ValueError(
                "`rewrites`, `rewrite_skipped` and `verifier` need a `rewriter`. Name a model there."
            )
        if (
            self.verifier
            and self.rewriter
            and self.verifier.title == self.rewriter.title
            and self.verifier != self.rewriter
        ):
            raise ValueError(
                "The `verifier` and the `rewriter` differ, and have one name. Give one a `name`."
            )
        if any(spec.kind in ("file", "sim") for spec in (*self.judges, *self.writers)):
            raise ValueError(
                "A `rewriter` or a judge must be one of hf:, openai:, anthropic:, http: or python:."
            )
        return self

    @model_validator(mode="after")
    def _priced_under_a_cost_cap(self) -> Self:
        for number, model in enumerate((*self.models, *self.judges, *self.writers), start=1):
            if self.caps.cost and model.metered and not model.price:
                raise ValueError(
                    f"A cap on cost needs prices, and model {number} has none. Give it its price for a "
                    "million tokens, such as `price: {input: 2.5, output: 10}`."
                )
        return self

    @property
    def writers(self) -> list[ModelSpec]:
        """The models that make and check twins."""
        return list({spec.title: spec for spec in (self.rewriter, self.verifier) if spec}.values())

    def to_yaml(self) -> str:
        """Every setting, defaults included, so that a later release's defaults cannot change this audit."""
        settings = self.model_dump(mode="json", exclude_none=True)
        for key, specs in (("models", self.models), ("judges", self.judges)):
            settings[key] = [spec.model_dump(mode="json", exclude_defaults=True) for spec in specs]
        if "tuning" not in self.model_fields_set:
            del settings["tuning"]
        for key in ("rewriter", "verifier"):
            if spec := getattr(self, key):
                settings[key] = spec.model_dump(mode="json", exclude_defaults=True)
        return yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)
