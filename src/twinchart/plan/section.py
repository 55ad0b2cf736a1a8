"""What every part of a plan has in common."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    StringConstraints,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema

from twinchart.errors import unknown
from twinchart.text.phrases import listed
from twinchart.user_code import PYTHON, InMemory, name_of

Share = Annotated[float, Field(gt=0, lt=1)]
Count = Annotated[int, Field(ge=1)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]

PLAIN_NAME = r"[a-z0-9]+(-[a-z0-9]+)*"


class _OrItsItem:
    """Tells editors that one item may stand for a list."""

    def __get_pydantic_json_schema__(
        self, core: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        many = handler(core)
        return {"anyOf": [many, many["items"]]}


_Item = TypeVar("_Item")
OneOrMany = Annotated[
    list[_Item],
    BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given]),
    _OrItsItem(),
]


def as_word(value: Any) -> Any:
    if isinstance(value, bool):  # YAML reads a bare yes or no as true or false
        return "yes" if value else "no"
    return str(value) if isinstance(value, date) else value


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False, serialize_by_alias=True
    )
    shorthand: ClassVar[str | None] = None
    """The key that a bare value stands for, as in `cases: visits.csv`."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if (isinstance(given, str | Path) or callable(given)) and cls.shorthand:
            return {cls.shorthand: given}
        keys = [field.alias or name for name, field in cls.model_fields.items()]  # `class` needs an alias
        for key in given if isinstance(given, Mapping) else ():
            if key not in keys:
                raise ValueError(unknown("key", str(key), keys))
        return given


def _or_function(given: Any, as_name: ValidatorFunctionWrapHandler) -> Any:
    if isinstance(given, InMemory):
        return given
    if callable(given):
        return InMemory(f"{PYTHON}{getattr(given, '__module__', None)}:{name_of(given)}", given)
    return as_name(given)


OrFunction = Annotated[str, WrapValidator(_or_function)]
"""From Python, a function may stand for its name."""


def python_or(*words: str) -> AfterValidator:
    def check(name: str) -> str:
        if name in words or name.startswith(PYTHON):
            return name
        raise ValueError(f"Give {listed([*words, 'python:MODULE:FUNCTION'], 'or')}.")

    return AfterValidator(check)
