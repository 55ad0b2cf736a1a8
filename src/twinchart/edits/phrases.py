"""Regexes that are built from the named phrases of phrases.yaml."""

import re
from functools import cache

from twinchart.text.word_lists import any_of, word_list


def expand(pattern: str) -> str:
    """A regex in which ` | ` parts alternatives, and `<name>` stands for that entry of phrases.yaml."""
    return any_of(pattern, word_list(__package__, "phrases"))


@cache
def whole_words(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w']){expand(pattern)}(?!\w)", re.IGNORECASE)
