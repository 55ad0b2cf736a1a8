"""What the word lists say about a word for a person, or a first name."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache

from twinchart.edits.sex.lexicon import table
from twinchart.edits.sex.mention import Sex


class Role(StrEnum):
    """What a word says of the person. All but the last three are the lists in people.yaml."""

    SEX_WORD = "sex_word"
    PATIENT = "patient"
    YOUNGSTER = "youngster"
    OFFSPRING = "offspring"
    PARENT = "parent"
    PARTNER = "partner"
    SIBLING = "sibling"
    RELATIVE = "relative"
    STAFF = "staff"
    STRANGER = "stranger"
    TITLE = "title"
    NAME = "name"
    AGE = "age"
    SHORTHAND = "shorthand"


@dataclass(frozen=True, slots=True)
class Entry:
    role: Role
    sex: Sex | None = None
    counterpart: str | None = None


def _paired(role: Role, pairs: list[list[str]]) -> dict[str, Entry]:
    entries: dict[str, Entry] = {}
    for female, male in pairs:
        entries.setdefault(female.lower(), Entry(role, Sex.FEMALE, male))
        entries.setdefault(male.lower(), Entry(role, Sex.MALE, female))
    return entries


@cache
def nouns() -> Mapping[str, Entry]:
    entries: dict[str, Entry] = {}
    for name, lists in table("people").items():
        entries |= _paired(Role(name), lists.get("pairs", []))
        entries |= dict.fromkeys(lists.get("either", []), Entry(Role(name)))
        for word in lists.get("not_male", []):
            del entries[word]
    return entries


@cache
def neutral_nouns() -> Mapping[str, str]:
    return {word: neutral for neutral, words in table("neutral")["nouns"].items() for word in words}


@cache
def first_names() -> Mapping[str, Entry]:
    unisex = dict.fromkeys((name.lower() for name in table("names")["unisex"]), Entry(Role.NAME))
    return _paired(Role.NAME, table("names")["pairs"]) | unisex


@cache
def names_that_are_words() -> frozenset[str]:
    return frozenset(name.lower() for name in table("names")["also_words"])


@cache
def plain_names(sex: Sex) -> tuple[str, ...]:
    """The names of one sex that cannot be read as anything else."""
    names = (female if sex is Sex.FEMALE else male for female, male in table("names")["pairs"])
    return tuple(name for name in names if name.lower() not in names_that_are_words())


@cache
def plain_pairs() -> tuple[tuple[str, str], ...]:
    pairs = ((female, male) for female, male in table("names")["pairs"])
    return tuple(pair for pair in pairs if names_that_are_words().isdisjoint(map(str.lower, pair)))
