"""The catalogue's entries, and the updates that they call for."""

from typing import Literal

from twinchart.core import Update
from twinchart.plan.section import Section
from twinchart.text.word_lists import word_list

Extent = Literal["any", "beyond-ia", "advanced"]


class Flip(Section):
    """catalogue.yaml explains each key."""

    label: str
    words: tuple[str, str] = ("positive", "negative")
    names: set[str]
    partners: frozenset[str] = frozenset()
    cancers: dict[str, Extent]
    rests_on: tuple[str, ...]
    excludes: frozenset[str] = frozenset()
    moot_beside: frozenset[str] = frozenset()
    facts: str
    gains: tuple[str, ...]
    loses: tuple[str, ...] = ()
    reason: str
    said: tuple[str, str, str]
    positive_cues: tuple[str, ...] = ()
    negative_cues: tuple[str, ...] = ()

    def update(self, *, positive: bool) -> Update:
        change = f"{self.label} is now {self.words[not positive]}"
        add, drop = (self.gains, self.loses) if positive else (self.loses, self.gains)
        return Update(change, self.reason, add, drop, cues=self._cues(positive=positive))

    def _cues(self, *, positive: bool) -> tuple[str, ...]:
        name, yes, no = self.said
        named = rf"(?<!\bno )(?<!not )(?<!without )(?<!negative for )\b{name}"
        link = r"(?:[\s:(-]|status|is|now|TPS|IHC|of|expression)*"
        if positive:
            denied = r"(?![\w\s:-]{0,12}\b(?:not|negative|absent|wild|testing|status)\b)"
            stated = rf"{named}(?:\+|{link}(?:positiv\w+|(?:{yes}){denied})(?!\w))"
            return (stated, rf"\bpositive for {name}", *self.positive_cues)
        stated = (
            rf"{named}(?:-(?![\w-])|(?: (?:mutation|rearrangement|V600E))?{link}(?:negativ\w+|{no})(?!\w))"
        )
        lacking = (
            rf"\b(?:negative for|no|without|lacks?) (?:an? )?{name}(?![- ](?:directed|targeted|inhib|ther))"
        )
        return (stated, lacking, *self.negative_cues)


class Removal(Section):
    facts: str
    change: str
    reason: str
    add: tuple[str, ...]
    cues: tuple[str, ...]


class _BiomarkerCatalogue(Section):
    version: int
    therapies: dict[str, str]
    flips: dict[str, Flip]
    removal: Removal


CATALOGUE = _BiomarkerCatalogue.model_validate(word_list(__package__, "catalogue", typed=True))
