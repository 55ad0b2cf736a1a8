"""The word lists beside this file, each read when it is first needed."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

_REFERENCE = re.compile(r"<([a-z_]+)>")


@cache
def table(name: str) -> Any:
    """A YAML file with every value as a string, so that words such as `no` and `on` stay words."""
    source = files(__package__).joinpath(f"{name}.yaml").read_text(encoding="utf-8")
    return yaml.load(source, Loader=getattr(yaml, "CBaseLoader", yaml.BaseLoader))


def either(alternatives: list[str]) -> str:
    """One regex for a list of them, in which `<name>` stands for that entry of cues.yaml."""
    return _REFERENCE.sub(lambda found: either(table("cues")[found[1]]), f"(?:{'|'.join(alternatives)})")


def starting_with(alternatives: list[str]) -> re.Pattern[str]:
    """To `match` against a run of words."""
    return re.compile(either(alternatives) + "(?![^ ])")


def ending_with(alternatives: list[str]) -> re.Pattern[str]:
    """To `search` for in a run of words."""
    return re.compile("(?<![^ ])" + either(alternatives) + "$")


@cache
def opening(cue: str) -> re.Pattern[str]:
    return starting_with(table("cues")[cue])


@cache
def closing(cue: str) -> re.Pattern[str]:
    return ending_with(table("cues")[cue])


@cache
def whole(cue: str) -> re.Pattern[str]:
    return re.compile(either(table("cues")[cue]))
