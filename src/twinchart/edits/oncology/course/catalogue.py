"""The catalogue of course.yaml, which explains each key."""

from collections.abc import Sequence
from typing import Literal

from pydantic import Field

from twinchart.core import Update
from twinchart.edits.prose import words
from twinchart.plan.section import Section
from twinchart.text.word_lists import word_list

Setting = Literal["metastatic", "neoadjuvant", "adjuvant"]


class FailedRegimen(Section):
    setting: Setting
    drugs: tuple[str, ...]
    needs: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    beside: str = ""
    """What was given with the drugs, and goes on after they fail."""
    next: tuple[str, ...] = ()
    """Drugs of the next line."""


class Cancer(Section):
    operations: str
    spreads_to: str = ""
    not_operable: tuple[str, ...] = ()
    stages: dict[str, str] = Field(default_factory=dict)
    failures: tuple[FailedRegimen, ...] = ()


class _CourseCatalogue(Section):
    version: int
    updates: dict[str, Update]
    facts: dict[str, str]
    cancers: dict[str, Cancer]
    drugs: tuple[str, ...]
    stands_for: dict[str, tuple[str, ...]]


CATALOGUE = _CourseCatalogue.model_validate(word_list(__package__, "course", typed=True))
DRUG = words("|".join(sorted([*CATALOGUE.drugs, *CATALOGUE.stands_for], key=len, reverse=True)))

_FACTS = {name: words(pattern) for name, pattern in CATALOGUE.facts.items()}


def holds(fact: str, text: str) -> bool:
    return bool(_FACTS[fact].search(text))


def generics(names: Sequence[str]) -> tuple[str, ...]:
    lower = [name.lower() for name in names]
    return tuple(dict.fromkeys(drug for name in lower for drug in CATALOGUE.stands_for.get(name, [name])))
