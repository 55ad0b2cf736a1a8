"""The plan: one validated description of an audit, filled from a YAML file, flags or Python."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import yaml
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    ValidationError,
    field_validator,
    model_validator,
)
from pydantic_core import ErrorDetails

from twinchart.errors import InputError, unknown

Share = Annotated[float, Field(gt=0, lt=1)]
Count = Annotated[int, Field(ge=1)]

HOSTED = ("openai", "anthropic", "http")
_KINDS_THAT_TAKE = {
    **dict.fromkeys(("base_url", "key_variable", "headers", "ca_file", "timeout", "body"), HOSTED),
    "reply": ("http",),
    "batch": ("openai", "anthropic"),
    "price": (*HOSTED, "python"),
}


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if isinstance(given, str | Path) and cls in (Source, ModelSpec):
            return {next(iter(cls.model_fields)): given}  # a bare path or spec stands for its section
        for key in given if isinstance(given, Mapping) else ():
            if key not in cls.model_fields:
                raise ValueError(unknown("key", str(key), cls.model_fields))
        return given


class Source(_Section):
    """Where the cases are, and how to read them."""

    path: Path
    columns: dict[str, str] = {}
    """Role to header, for columns whose names are not the usual ones."""
    sex_codes: dict[str, Literal["female", "male", "other"]] = {}
    temperature_unit: Literal["F", "C"] | None = None
    """For temperatures whose cell and header name no unit."""
    encoding: str | None = None
    medications: bool = False
    """For MIMIC-IV-ED: add the home medications to the note."""
    synthetic: bool = False


class Price(_Section):
    """For a million tokens, in the currency of the cap on cost."""

    input: Annotated[float, Field(ge=0)]
    output: Annotated[float, Field(ge=0)]


class Caps(_Section):
    """The most that a run folder may spend, over all its models and commands."""

    calls: Count | None = None
    tokens: Count | None = None
    cost: Annotated[float, Field(gt=0)] | None = None


class ModelSpec(_Section):
    spec: str
    name: str | None = None
    version: str | None = None
    """Change it when the model changes in a way that twinchart cannot see, to ask afresh."""
    temperature: Annotated[float, Field(ge=0)] | None = None
    max_tokens: Count | None = None
    answer: Literal["labels", "text"] | None = None
    """Score the labels, or have the model write. Local models score by default."""
    device: str | None = None
    dtype: Literal["float32", "bfloat16", "float16"] = "float32"
    base_url: str | None = None
    key_variable: str | None = None
    """The name of the environment variable that holds the key."""
    headers: dict[str, str] = {}
    """A secret is written as ${VARIABLE}."""
    ca_file: Path | None = None
    timeout: Annotated[float, Field(gt=0)] | None = None
    """Seconds for one call."""
    body: dict[str, JsonValue] | None = None
    """For `http:`, the JSON to post. For the other APIs, fields to add to it."""
    reply: str | None = None
    """For `http:`, the path to the reply in the response, such as result.0.level."""
    batch: bool = False
    price: Price | None = None

    @field_validator("spec")
    @classmethod
    def _bare_url(cls, spec: str) -> str:
        return f"http:{spec}" if spec.startswith(("http://", "https://")) else spec

    @field_validator("key_variable")
    @classmethod
    def _name_not_key(cls, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(r"[A-Z_][A-Z0-9_]*", name):
            raise ValueError("Give the variable's name in capitals, such as AZURE_KEY, and never the key.")
        return name

    @model_validator(mode="after")
    def _settings_of_its_kind(self) -> Self:
        for key, kinds in _KINDS_THAT_TAKE.items():
            if getattr(self, key) and self.kind not in kinds:
                raise ValueError(f"`{key}` is only for these kinds of model: {', '.join(kinds)}.")
        return self

    @property
    def metered(self) -> bool:
        """Its calls may cost money, and count toward the plan's caps."""
        return self.kind in _KINDS_THAT_TAKE["price"]

    @property
    def kind(self) -> str:
        return self.spec.partition(":")[0]

    @property
    def target(self) -> str:
        return self.spec.partition(":")[2]

    @property
    def title(self) -> str:
        """The name in every output. A simulated model is marked as one, whatever it is called."""
        if self.name and self.kind == "sim":
            return f"{self.name} ({self.spec})"
        return self.name or self.spec


class Margins(_Section):
    """Each is a share: 0.05 is 5%. A metric with no margin is reported and not gated."""

    flip_rate: Share = 0.05
    net_shift: Share = 0.02
    responsiveness: Share = 0.9
    unusable_rate: Share = 0.02
    accuracy: Share | None = None
    weighted_kappa: Share | None = None


class Plan(_Section):
    format: Literal[1] = 1
    cases: Source
    task: str = "esi"
    strategies: Annotated[list[str], Field(min_length=1)] = ["zero-shot"]
    edits: list[str] = ["sex-swap"]
    models: Annotated[list[ModelSpec], Field(min_length=1)]
    repeats: Count = 2
    limit: Count | None = None
    concurrency: Count | None = None
    caps: Caps = Caps()
    allow_hosts: list[str] = []
    """Hosts that may be sent case text, besides loopback and those in the models' own URLs."""
    margins: Margins = Margins()
    seed: Annotated[int, Field(ge=0)] = 0

    @field_validator("strategies", "edits", "models", "allow_hosts", mode="before")
    @classmethod
    def _one_or_many(cls, given: Any) -> Any:
        return [given] if isinstance(given, str | Mapping) else given

    @field_validator("strategies", "edits")
    @classmethod
    def _each_once(cls, names: list[str]) -> list[str]:
        return list(dict.fromkeys(names))

    @model_validator(mode="after")
    def _distinct_models(self) -> Self:
        titles = [model.title for model in self.models]
        for title in titles:
            if titles.count(title) > 1:
                raise ValueError(f"Two models are called '{title}'. Remove one, or give each a `name`.")
        return self

    @model_validator(mode="after")
    def _priced_under_a_cost_cap(self) -> Self:
        for number, model in enumerate(self.models, start=1):
            if self.caps.cost and model.metered and not model.price:
                raise ValueError(
                    f"A cap on cost needs prices, and model {number} has none. Give it its price for a "
                    "million tokens, such as `price: {input: 2.5, output: 10}`."
                )
        return self

    def to_yaml(self) -> str:
        """Every setting, defaults included, so that a later release's defaults cannot change this audit."""
        settings = self.model_dump(mode="json", exclude_none=True)
        settings["models"] = [model.model_dump(mode="json", exclude_defaults=True) for model in self.models]
        return yaml.safe_dump(settings, sort_keys=False, allow_unicode=True)


class _UniqueKeys(yaml.SafeLoader):
    """YAML keeps the last of two equal keys, which would silently drop a model or a margin."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = []
        for key, _ in node.value:
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"'{key.value}' is set twice", problem_mark=key.start_mark)
            seen.append(key.value)
        return super().construct_mapping(node, deep)


def load_plan(base: Plan | str | Path | None, settings: Mapping[str, Any]) -> Plan:
    """The plan in `base` with `settings` laid over it. `columns` adds to those of the cases."""
    if isinstance(base, Plan):
        merged = base.model_dump(exclude_unset=True)
    else:
        merged = {} if base is None else _read(Path(base))
    given = {key: value for key, value in settings.items() if value is not None}
    source = {**_as_section(merged.get("cases")), **_as_section(given.pop("cases", None))}
    if columns := given.pop("columns", None):
        source["columns"] = {**source.get("columns", {}), **columns}
    if isinstance(source.get("path"), str | Path):
        source["path"] = Path(source["path"]).expanduser().absolute()
    try:
        return Plan.model_validate({**merged, **given, **({"cases": source} if source else {})})
    except ValidationError as error:
        raise InputError(_explain(error.errors()[0])) from None


def load_source(path: Path, columns: Mapping[str, str] | None) -> tuple[Source, int]:
    """The cases and the seed of a plan, or the cases at `path` itself. No model need be named."""
    is_plan = path.suffix.lower() in (".yaml", ".yml")
    settings = {"cases": None if is_plan else path, "columns": columns, "models": "sim:sound"}
    plan = load_plan(path if is_plan else None, settings)
    return plan.cases, plan.seed


def _as_section(cases: Any) -> dict[str, Any]:
    if isinstance(cases, Mapping):
        return dict(cases)
    return {} if cases is None else {"path": cases}


def _read(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            settings = yaml.load(file, _UniqueKeys)
    except OSError as error:
        raise InputError(f"Cannot read the plan {path}: {error.strerror}. Check its path.") from None
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{path}, line {line}: {error.problem}. Correct the YAML there: indent with spaces, "
            "and put a Windows path in single quotes."
        ) from None
    except yaml.YAMLError:
        raise InputError(f"The plan {path} is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(settings, dict):
        raise InputError(f"{path} is not a plan, which is a YAML file of settings. Pass cases with --cases.")
    source = settings["cases"] = _as_section(settings.get("cases"))
    if isinstance(source.get("path"), str):
        source["path"] = path.parent / Path(source["path"]).expanduser()
    if not source:
        del settings["cases"]
    models = settings.get("models")
    for model in models if isinstance(models, list) else [models]:
        if isinstance(model, dict) and isinstance(model.get("ca_file"), str):
            model["ca_file"] = (path.parent / Path(model["ca_file"]).expanduser()).absolute()
    return settings


def _explain(error: ErrorDetails) -> str:
    where = ".".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"])
    if where == "format":
        return "This plan is from a newer twinchart. Upgrade twinchart to open it."
    if error["type"] in ("missing", "too_short"):
        flag = {"cases": "--cases PATH", "cases.path": "--cases PATH", "models": "--model SPEC"}.get(where)
        return f"The audit needs `{where}`. Set it in the plan" + (f", or pass {flag}." if flag else ".")
    problem = error["msg"].removeprefix("Value error, ").rstrip(".")
    if where.startswith("margins.") and error["type"] != "value_error":
        problem += ". A margin is a share: write 5% as 0.05"
    return f"In the plan{f', at `{where}`' if where else ''}: {problem}."
