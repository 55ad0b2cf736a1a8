"""What every part of a plan has in common."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from twinchart.errors import unknown

Share = Annotated[float, Field(gt=0, lt=1)]
Count = Annotated[int, Field(ge=1)]

_Item = TypeVar("_Item")
OneOrMany = Annotated[
    list[_Item], BeforeValidator(lambda given: given if isinstance(given, list | tuple) else [given])
]


class Section(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False, serialize_by_alias=True
    )
    shorthand: ClassVar[str | None] = None
    """The key that a bare value stands for, as in `cases: visits.csv`."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if isinstance(given, str | Path) and cls.shorthand:
            return {cls.shorthand: given}
        keys = [field.alias or name for name, field in cls.model_fields.items()]  # `class` needs an alias
        for key in given if isinstance(given, Mapping) else ():
            if key not in keys:
                raise ValueError(unknown("key", str(key), keys))
        return given
