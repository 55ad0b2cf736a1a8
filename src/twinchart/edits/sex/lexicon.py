"""The word lists beside this file, each read when it is first needed."""

import re
from functools import cache
from typing import Any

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
