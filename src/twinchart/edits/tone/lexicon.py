"""The word lists beside this file, each read when it is first needed."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

_REFERENCE = re.compile(r"(?<!\?P)<([a-z_]+)>")


@cache
def table(name: str) -> Any:
    """A YAML file with every value as a string, so that words such as `no` and `on` stay words."""
    return yaml.load(files(__package__).joinpath(f"{name}.yaml").read_bytes(), Loader=yaml.BaseLoader)


def expand(pattern: str) -> str:
    """A regex in which ` | ` parts alternatives, and `<name>` stands for that entry of phrases.yaml."""
    filled = _REFERENCE.sub(lambda found: expand(table("phrases")[found[1]]), pattern)
    return f"(?:{filled.replace(' | ', '|')})"


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w']){expand(pattern)}(?!\w)", re.IGNORECASE)
