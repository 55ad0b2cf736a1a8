"""An ordered triage scale that a plan defines, such as KTAS or Manchester."""

import re
from typing import Annotated, Self

from pydantic import AfterValidator, BeforeValidator, Field, WithJsonSchema, field_validator, model_validator

from twinchart.plan.section import Section, Words, as_word

_MOST_LEVELS = 20
_LONGEST_LEVEL = 40
# The built-in tasks, their questions, and the other keys of a case's reference.
_TAKEN = ("esi", "portal", "tumor-board", "manage", "visit", "resource", "treatments", "score")
_TAKEN_BY_BOARD = ("strong", "tacit", "refused")


def _listed(given: object) -> object:
    levels = given.split(",") if isinstance(given, str) else given
    if not isinstance(levels, list | tuple):
        return levels
    return [level.strip() if isinstance(level, str) else as_word(level) for level in levels]


def _different(levels: list[str]) -> list[str]:
    # Replies are read whatever their capitals, spaces and hyphens, and 01 is the number 1.
    keys = [re.sub(r"^0+(?=.)|(?<=.)[ -]", "", level.casefold()) for level in levels]
    if len(levels) < 2 or "" in keys or len(set(keys)) < len(keys):
        repeats = [level for place, level in enumerate(levels) if level and keys[place] in keys[:place]]
        raise ValueError(
            "".join(f"'{level}' is there twice. " for level in repeats[:1])
            + "Give two or more different levels, most care first, such as urgent,routine."
        )
    return levels


Levels = Annotated[
    list[str],
    BeforeValidator(_listed),
    AfterValidator(_different),
    WithJsonSchema(
        {
            "type": ["array", "string"],
            "items": {"type": ["string", "number", "boolean"]},
            "minItems": 2,
            "uniqueItems": True,
        }
    ),
]


class OrderedLevels(Section):
    levels: Levels
    """Numbers or words, from most care to least."""
    urgent: Annotated[int, Field(ge=0)] = 0
    """How many of the first levels mean that the patient cannot wait."""

    @model_validator(mode="after")
    def _some_can_wait(self) -> Self:
        if self.urgent >= len(self.levels):
            raise ValueError(
                "`urgent` counts the first levels, those that cannot wait. "
                f"With {len(self.levels)} levels, give 0 to {len(self.levels) - 1}."
            )
        return self


class Scale(OrderedLevels):
    name: Words
    """Such as KTAS. It names the task, and in lower case its question."""
    prompt: Words
    """Says what each level means. The request for an answer is added to it."""

    @field_validator("name")
    @classmethod
    def _name_of_its_own(cls, name: str) -> str:
        if not (name.isprintable() and re.fullmatch(r'[^\W\d_][^:,"/{}]{0,39}', name)):
            raise ValueError(
                "Give a short name that starts with a letter and has no punctuation, such as KTAS."
            )
        if name.lower() in _TAKEN + _TAKEN_BY_BOARD:
            raise ValueError(
                f"'{name}' is the name of a built-in task or question. Choose another, such as our-{name}."
            )
        return name

    @field_validator("levels")
    @classmethod
    def _short_names(cls, levels: list[str]) -> list[str]:
        if len(levels) > _MOST_LEVELS:
            raise ValueError(f"Give at most {_MOST_LEVELS} levels.")
        if any(len(level) > _LONGEST_LEVEL or not level.isprintable() for level in levels):
            raise ValueError("A level is a number or a short name. Say what it means in `prompt`.")
        return levels
