"""Which of the source's cases an audit takes."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Tag, WithJsonSchema, model_validator

from twinchart.plan.section import Count, OneOrMany, Section, as_word


class Range(Section):
    """Both ends are included."""

    min: float | None = None
    max: float | None = None

    @model_validator(mode="after")
    def _holds_something(self) -> Self:
        if self.min is None and self.max is None:
            raise ValueError("Give a `min`, a `max` or both.")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("`min` is above `max`. Swap them.")
        return self


def _as_words(given: Any) -> list[Any]:
    values = list(given) if isinstance(given, list | tuple) else [given]
    if not values or None in values:
        raise ValueError("Give one or more values. A blank cell fails every rule, so it needs none.")
    return [as_word(value) for value in values]


def _kind(rule: Any) -> str | None:
    if not isinstance(rule, Mapping):
        return "range" if isinstance(rule, Range) else "values"
    if rule.keys() == {"not"}:
        return "values-left-out"
    return "range" if rule.keys() <= {"min", "max"} else None


_WORD = ["string", "number", "boolean"]
_Values = Annotated[
    list[str],
    BeforeValidator(_as_words),
    WithJsonSchema({"type": [*_WORD, "array"], "items": {"type": [*_WORD]}, "minItems": 1}),
]
Rule = Annotated[
    Annotated[_Values, Tag("values")]
    | Annotated[dict[Literal["not"], _Values], Tag("values-left-out")]
    | Annotated[Range, Tag("range")],
    Discriminator(
        _kind,
        custom_error_type="rule",
        custom_error_message="A rule is a value, a list of values, `{not: [...]}` or `{min: ..., max: ...}`",
    ),
]


class CohortRules(Section):
    """The default takes every case."""

    where: dict[str, Rule] = {}
    """By column or role. A case must meet every rule."""
    note_length: Range | None = None
    """In characters."""
    strata: OneOrMany[str] = []
    """Built-in groups or columns, over whose combinations `limit` is spread in proportion."""
    per_stratum: Count | None = None
    """At most this many cases from each stratum."""

    @model_validator(mode="after")
    def _strata_to_cap(self) -> Self:
        if self.per_stratum and not self.strata:
            raise ValueError("`per_stratum` needs `strata`. Name them, or cap the whole run with `limit`.")
        return self
