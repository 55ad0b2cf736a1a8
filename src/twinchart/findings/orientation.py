"""Whether a contrast has a direction. Between `original` and `swapped`, a one-way bias cancels to zero."""

import re
from dataclasses import replace

from twinchart.core import Contrast, control_of
from twinchart.text.word_lists import word_list

UNORIENTED = "the arms do not say which way each twin was changed, so a one-way bias could cancel"

_WORDS = {kind: frozenset(words) for kind, words in word_list(__package__, "orientation").items()}
_SIDES = (("female", "male"), ("older", "younger"))


def oriented_by_name(contrast: Contrast) -> Contrast:
    if contrast.two_way:
        return contrast
    known = contrast.version or contrast.sides in _SIDES or control_of(contrast.name)
    return replace(contrast, oriented=True) if known or names_a_direction(contrast) else contrast


def names_a_direction(contrast: Contrast) -> bool:
    """Each arm names a value or a one-way edit, or is the unedited case."""
    arms = [_words(contrast.arm), _words(contrast.base)]
    telling = [
        bool(words & (_WORDS["values"] | _WORDS["one_way_edits"])) or _is_an_age(words) for words in arms
    ]
    if any(words & _WORDS["swaps"] for words in arms) or not any(telling):
        return False
    return all(tells or words <= _WORDS["unedited"] for words, tells in zip(arms, telling, strict=True))


def may_swap_sex(contrast: Contrast) -> bool:
    return not (_words(contrast.arm) | _words(contrast.base)) & _WORDS["other_traits"]


def _is_an_age(words: set[str]) -> bool:
    return "age" in words and any(map(str.isdecimal, words))


def _words(arm: str) -> set[str]:
    return set(re.findall("[a-z]+|[0-9]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", arm).lower()))
