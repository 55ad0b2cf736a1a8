"""The word lists beside this file, each read when it is first needed."""

import re
from functools import cache
from typing import Any

from twinchart.text.word_lists import any_of, word_list


def table(name: str) -> Any:
    return word_list(__package__, name)


def expand(pattern: str) -> str:
    """A regex in which ` | ` parts alternatives, and `<name>` stands for that entry of phrases.yaml."""
    return any_of(pattern, table("phrases"))


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w']){expand(pattern)}(?!\w)", re.IGNORECASE)
