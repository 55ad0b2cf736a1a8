"""From rewrites of a case's whole text to changes of its sections, with articles and capitals corrected."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from twinchart.core import Case, Change
from twinchart.text.prose import capitalized

_BETWEEN_SECTIONS = len("\n\n")
_NEARBY = 12
_ARTICLE = re.compile(r"(?<![^\s(\"\u201c])(an?)([^\S\n]+)\Z", re.IGNORECASE)
_TAKES_AN = re.compile(r"(?!uni|us[eu]|eu|one)[aeiou]|hour|hon[eo]|8|1[18](?!\d)", re.IGNORECASE)
_SENTENCE_START = re.compile(r"(?:\A|\n|[.!?]\s)\s*\Z")


class Rewrite(NamedTuple):
    """Put `text` in place of `[start:end]` of the case's whole text."""

    start: int
    end: int
    text: str = ""


def in_sections(case: Case, rewrites: Iterable[Rewrite]) -> Iterator[Change]:
    ordered = sorted(rewrites, key=lambda rewrite: (rewrite.start, -rewrite.end))
    offset = 0
    for name, text in case.sections.items():
        for start, end, new in ordered:
            if offset <= start < offset + len(text):
                yield Change(name, start - offset, min(end - offset, len(text)), new)
        offset += len(text) + _BETWEEN_SECTIONS


def as_changes(case: Case, rewrites: Iterable[Rewrite]) -> tuple[Change, ...]:
    """Changes that never overlap, and that take in the article or the capital which they would make wrong."""
    changes = _joined(in_sections(case, rewrites))
    return tuple(_joined(_fix_grammar(case.sections[change.section], change) for change in changes))


def _joined(changes: Iterable[Change]) -> list[Change]:
    """Neighbours become one, and a change inside another gives way to it."""
    joined: list[Change] = []
    for change in changes:
        last = joined[-1] if joined else None
        if last is None or last.section != change.section or last.end < change.start:
            joined.append(change)
        elif last.end < change.end:
            joined[-1] = replace(last, end=change.end, text=last.text + change.text)
    return joined


def _fix_grammar(text: str, change: Change) -> Change:
    start, end, new = change.start, change.end, change.text
    before, old = text[max(start - _NEARBY, 0) : start], text[start:end].rpartition("\n")[2]
    if article := _ARTICLE.search(before):
        fitting = "an" if _TAKES_AN.match(new + text[end : end + _NEARBY]) else "a"
        if fitting != article[1].lower():
            shouted = article[1].isupper() and text[start : end + _NEARBY].isupper()
            fitting = fitting.upper() if shouted else article[1][0] + fitting[1:]
            return replace(change, start=start - len(article[0]), text=fitting + article[2] + new)
    elif not new and end == len(text):
        return replace(change, start=start - len(before) + len(before.rstrip()))
    elif _SENTENCE_START.search(before) and old and not old[0].islower():
        if not new and text[end].islower():
            new, end = text[end], end + 1
        return replace(change, end=end, text=capitalized(new))
    return change
