"""Adding one sentence to a note."""

from collections.abc import Sequence
from typing import TypeVar

from twinchart.core import Case, Change, Twin, draw

_Option = TypeVar("_Option")


def ending_with(sentence: str, case: Case) -> Twin:
    """The twin whose note ends with `sentence`."""
    section, text = list(case.sections.items())[-1]
    # In a note of several lines, the sentence must not read as part of the last one's field.
    gap = " " if text.endswith((".", "!", "?")) and "\n" not in text else "\n"
    return Twin((Change(section, len(text), len(text), gap + sentence),))


def drawn(options: Sequence[_Option], name: str, case: Case, seed: int) -> _Option:
    """One of `options`, fixed by the case, the seed and the `name` of the draw."""
    return options[draw(seed, name, case.id) % len(options)]
