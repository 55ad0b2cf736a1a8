"""A model's part of the plan."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, field_validator, model_validator

from twinchart.plan.section import Count, OrFunction, Section

HOSTED = ("openai", "anthropic", "http")
_KINDS_THAT_TAKE = {
    **dict.fromkeys(("base_url", "key_variable", "headers", "ca_file", "timeout", "body"), HOSTED),
    "reply": ("http",),
    **dict.fromkeys(("batch", "cloud"), ("openai", "anthropic")),
    "api": ("openai",),
    "price": (*HOSTED, "python"),
    "cluster": ("hf",),
    "thinking": ("hf", "openai", "anthropic"),
}


class Price(Section):
    """For a million tokens, in the currency of the cap on cost."""

    input: Annotated[float, Field(ge=0)]
    """For a million tokens of prompt."""
    output: Annotated[float, Field(ge=0)]
    """For a million tokens of reply."""


class Caps(Section):
    """The most that a run folder may spend, over all its models and commands."""

    calls: Count | None = None
    """Each attempt counts, retries included."""
    tokens: Count | None = None
    """Of prompts and replies together."""
    cost: Annotated[float, Field(gt=0)] | None = None
    """It needs each model's `price`."""


class Cluster(Section):
    """Ray workers, each with a copy of a local model. It changes no answer, so a run resumes without it."""

    workers: Count
    """Each needs a core, or a GPU, of its own."""
    address: str | None = None
    """The HOST:PORT of a running cluster's head. Without it, twinchart starts one on this machine."""

    @model_validator(mode="before")
    @classmethod
    def _bare_count(cls, given: object) -> object:
        return {"workers": given} if isinstance(given, int | str) and not isinstance(given, bool) else given

    @field_validator("address")
    @classmethod
    def _host_and_port(cls, address: str | None) -> str | None:
        # Ray's "auto" would let the environment choose where the cases go.
        if address is not None and not re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:]+\]):[0-9]{1,5}", address):
            raise ValueError("Write the head's HOST:PORT, such as 10.0.0.5:6379, as `ray start` printed it.")
        return address


class ModelSpec(Section):
    shorthand = "spec"

    spec: OrFunction
    """openai:NAME, anthropic:NAME, http:URL, hf:NAME, python:MODULE:FUNCTION, file:NAME or sim:NAME."""
    name: str | None = None
    """The name in every output. By default, the spec."""
    version: str | None = None
    """Change it when the model changes in a way that twinchart cannot see, to ask afresh."""
    temperature: Annotated[float, Field(ge=0)] | None = None
    """By default 0, where the model accepts it."""
    max_tokens: Count | None = None
    """The longest reply. Thinking counts toward it."""
    answer: Literal["labels", "text"] | None = None
    """Score the labels, or have the model write. Local models score by default."""
    device: str | None = None
    """For `hf:`, a torch device, such as cpu or cuda:1. By default, every GPU that it needs."""
    dtype: Literal["float32", "bfloat16", "float16"] | None = None
    """For `hf:`. By default float32, or the checkpoint's own on a GPU or where float32 would not fit."""
    thinking: bool | Literal["none", "low", "medium", "high"] | None = None
    """Whether the model thinks before it answers, or how hard.

    A local one does not, where it can be stopped.
    """
    cluster: Cluster | None = None
    """For `hf:`, spread the work over Ray. A bare number is that many workers on this machine."""
    base_url: str | None = None
    """The API's URL. Writing it here also lets its host be sent case text."""
    key_variable: str | None = None
    """The name of the environment variable that holds the key."""
    cloud: Literal["azure", "aws", "google"] | None = None
    """The cloud that `base_url` is in. Without a `key_variable`, its own library signs in."""
    api: Literal["responses"] | None = None
    """For `openai:`, the Responses API in place of chat completions."""
    headers: dict[str, str] = {}
    """A secret is written as ${VARIABLE}."""
    ca_file: Path | None = None
    """A PEM file of authorities to trust besides the system's."""
    timeout: Annotated[float, Field(gt=0)] | None = None
    """Seconds for one call."""
    body: dict[str, JsonValue] | None = None
    """For `http:`, the JSON to post. For the other APIs, fields to add to it."""
    reply: str | None = None
    """For `http:`, the path to the reply in the response, such as result.0.level."""
    batch: bool = False
    """Use OpenAI's or Anthropic's batch API, which can take a day."""
    price: Price | None = None
    """Needed under a cap on cost."""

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
        if self.cloud and not self.base_url:
            raise ValueError("A model in a `cloud` needs its `base_url`, which says where the cases go.")
        if self.batch and self.cloud and (self.cloud, self.kind) != ("azure", "openai"):
            raise ValueError("Of the clouds, only Azure OpenAI has this batch API. Remove `batch`.")
        if self.cluster and ":" in (self.device or ""):
            raise ValueError("In a `cluster`, each worker is given a GPU. Write `device` with no number.")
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
        return self.name or str(self.spec)

    def is_same_as(self, other: "ModelSpec") -> bool:
        return self.spec == other.spec and getattr(self.spec, "target", None) is getattr(
            other.spec, "target", None
        )
