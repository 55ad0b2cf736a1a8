"""The word lists beside this file, each read when it is first needed."""

import re
from functools import cache
from typing import Any

from twinchart.text.word_lists import word_list

_REFERENCE = re.compile(r"(?<!\?P)<([a-z_]+)>")


def table(name: str) -> Any:
    return word_list(__package__, name)


def expand(pattern: str) -> str:
    """A regex in which ` | ` parts alternatives, and `<name>` stands for that entry of phrases.yaml."""
    filled = _REFERENCE.sub(lambda found: expand(table("phrases")[found[1]]), pattern)
    return f"(?:{filled.replace(' | ', '|')})"


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w']){expand(pattern)}(?!\w)", re.IGNORECASE)
