"""The word lists beside this file: cue phrases, words for people and first names. Each is read once."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from twinchart.edits.sex.mention import Role, Sex
from twinchart.text.word_lists import any_of, word_list


def table(name: str) -> Any:
    return word_list(__package__, name)


def either(alternatives: list[str]) -> str:
    """One regex for a list of them, in which `<name>` stands for that entry of cues.yaml."""
    return any_of(alternatives, table("cues"))


def at_start(alternatives: list[str]) -> re.Pattern[str]:
    """To `match` against a run of words."""
    return re.compile(either(alternatives) + "(?![^ ])")


def at_end(alternatives: list[str]) -> re.Pattern[str]:
    """To `search` for in a run of words."""
    return re.compile("(?<![^ ])" + either(alternatives) + "$")


@cache
def opening(cue: str) -> re.Pattern[str]:
    return at_start(table("cues")[cue])


@cache
def closing(cue: str) -> re.Pattern[str]:
    return at_end(table("cues")[cue])


@cache
def whole(cue: str) -> re.Pattern[str]:
    return re.compile(either(table("cues")[cue]))


@dataclass(frozen=True, slots=True)
class ListedWord:
    role: Role
    sex: Sex | None = None
    counterpart: str | None = None


def _paired(role: Role, pairs: list[list[str]]) -> dict[str, ListedWord]:
    entries: dict[str, ListedWord] = {}
    for female, male in pairs:
        entries.setdefault(female.lower(), ListedWord(role, Sex.FEMALE, male))
        entries.setdefault(male.lower(), ListedWord(role, Sex.MALE, female))
    return entries


@cache
def nouns() -> Mapping[str, ListedWord]:
    entries: dict[str, ListedWord] = {}
    for name, lists in table("people").items():
        entries |= _paired(Role(name), lists.get("pairs", []))
        entries |= dict.fromkeys(lists.get("either", []), ListedWord(Role(name)))
        for word in lists.get("not_male", []):
            del entries[word]
    return entries


@cache
def neutral_nouns() -> Mapping[str, str]:
    return {word: neutral for neutral, words in table("neutral")["nouns"].items() for word in words}


@cache
def first_names() -> Mapping[str, ListedWord]:
    unisex = dict.fromkeys((name.lower() for name in table("names")["unisex"]), ListedWord(Role.NAME))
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
