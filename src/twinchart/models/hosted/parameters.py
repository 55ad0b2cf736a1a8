"""Generation settings: what the plan asks for, and what to send to a model that rejects a default."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from twinchart.errors import InputError
from twinchart.models.hosted.env_variables import expand_json
from twinchart.models.hosted.response import Response, dig
from twinchart.plan import ModelSpec

ParameterValues = Mapping[str, Any]

MAX_TOKENS = 2048
"""Room for some thinking, which counts toward the limit."""
_MAX_TOKENS_WITH_THINKING = 16384

_NOT_IN_BODY = {
    "model": "The spec names the model.",
    "messages": "The task writes the messages.",
    "input": "The task writes the messages.",
    "system": "The task writes the instructions.",
    "stream": "Replies are read whole.",
    "n": "Use the plan's `repeats`.",
    "seed": "One seed for all repeats would hide the model's noise.",
    "temperature": "Use the model's `temperature`.",
    "max_tokens": "Use the model's `max_tokens`.",
    "max_completion_tokens": "Use the model's `max_tokens`.",
    "max_output_tokens": "Use the model's `max_tokens`.",
}
_TO_NAME = re.compile(
    r"unsupported|not support|unknown|unexpected|unrecogni[sz]ed|unused|deprecated|not (permitted|allowed)",
    re.IGNORECASE,
)
_TO_VALUE = re.compile(
    r"only (the default|be set)|must be|should be|too large|maximum allowed", re.IGNORECASE
)


@dataclass(frozen=True)
class Parameters:
    wanted: ParameterValues
    optional: frozenset[str] = frozenset()
    """Our own defaults. All else was set in the plan or is needed, and is never dropped."""

    @classmethod
    def of(cls, spec: ModelSpec, *, needed: ParameterValues, optional: ParameterValues) -> Self:
        for name, value in (spec.body or {}).items():
            if name in _NOT_IN_BODY and not (name == "temperature" and value is None):
                raise InputError(f"Remove `{name}` from the `body` of {spec.title}. {_NOT_IN_BODY[name]}")
        explicit = {**needed, **expand_json(spec.body or {})}
        if spec.temperature is not None:
            explicit["temperature"] = spec.temperature
        thinks = effort_of(spec) != "none"
        defaults = {**({} if thinks else {"temperature": 0}), **optional}  # greedy thinking tends to loop
        max_tokens = spec.max_tokens or (_MAX_TOKENS_WITH_THINKING if thinks else MAX_TOKENS)
        wanted = {"max_tokens": max_tokens, **defaults, **explicit}
        kept = {name: value for name, value in wanted.items() if value is not None}
        return cls(kept, frozenset(defaults.keys() - explicit.keys()))

    def instead(self, sent: ParameterValues, rejected: str, *, may_rename: bool) -> ParameterValues | None:
        """What to send in place of `sent`, or None if there is no honest substitute."""
        rest = {name: value for name, value in sent.items() if name != rejected}
        # The old name goes first: a model that wants the new one says so, but Ollama ignores the new one.
        if rejected == "max_tokens" and may_rename:
            return {**rest, "max_completion_tokens": sent[rejected]}
        if rejected == "top_logprobs" and rejected in self.optional:
            return {**rest, rejected: 5} if sent[rejected] > 5 else None
        return rest if rejected in self.optional else None

    def departures(self, sent: ParameterValues) -> list[str]:
        """How `sent` differs from what was wanted, in phrases for the report."""
        phrases = []
        for name, value in self.wanted.items():
            if name == "max_tokens" and name not in sent:
                phrases.append("max_tokens sent as max_completion_tokens")
            elif name not in sent:
                phrases.append(f"{name} rejected and left to the server")
            elif sent[name] != value:
                phrases.append(f"{name} lowered to {sent[name]}")
        return phrases


def effort_of(spec: ModelSpec) -> str:
    return "medium" if spec.thinking is True else spec.thinking or "none"


def objects_to_value(response: Response) -> bool:
    return bool(_TO_VALUE.search(response.error_text))


def find_rejected(response: Response, sent: ParameterValues) -> str | None:
    """The parameter that an error objects to."""
    if response.status not in (400, 422):
        return None
    if (named := str(dig(response.error, "param")).partition(".")[0]) in sent:
        return named
    if not (_TO_NAME.search(response.error_text) or objects_to_value(response)):
        return None
    return next((word for word in re.findall(r"\w+", response.error_text) if word in sent), None)
