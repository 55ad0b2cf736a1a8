"""Match words, and fit new ones in among the old."""

import re
from collections.abc import Sequence
from functools import lru_cache


@lru_cache(maxsize=1024)
def words(pattern: str) -> re.Pattern[str]:
    """To match as whole words, in any case."""
    return re.compile(rf"(?<!\w)(?:{pattern})(?!\w)", re.IGNORECASE)


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def cased_like(old: str, new: str) -> str:
    if old.isupper():
        return new.upper()
    return capitalized(new) if old[0].isupper() else new.lower()


def article_for(old: str, following: str) -> str:
    """The article `old` as "a" or "an", by the first letter of what now follows it."""
    return old[0] + "n" * following.lower().startswith(tuple("aeiou"))


def shared_ends(old: Sequence[str], new: Sequence[str]) -> tuple[int, int]:
    """How many items the two begin with alike, and how many of the rest they end with alike."""
    head = _shared_start(old, new)
    return head, _shared_start(old[head:][::-1], new[head:][::-1])


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def extend_right(pattern: re.Pattern[str], text: str, end: int) -> int:
    """`end`, moved past whatever `pattern` matches there."""
    found = pattern.match(text, end)
    return found.end() if found else end


def pattern(source: str) -> re.Pattern[str]:
    """A space is a space; a line break and the indent after it are layout."""
    return re.compile(re.sub(r"\n *", "", source))
