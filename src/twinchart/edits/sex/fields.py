"""Take a labelled field out of a note, with its line or its separator."""

import re

from twinchart.edits.prose import extend_right
from twinchart.edits.sex.passage import WINDOW, Passage
from twinchart.edits.sex.rewrite import Rewrite

_NEARBY = 20
_OPENING = re.compile(
    r"(?:\b(?:patient|pt|legal|biological|birth|full|first)(?:['\u2019]s)? )?[*\"]*\Z", re.I
)
_CLOSING = re.compile(r"[*\"]*(?:\.(?!\S))?")
_LINE_START = re.compile(r"(?:\A|(?<=\n))[^\S\n]*(?:[-*\u2022|][^\S\n]*)?\**\Z")
_LINE_END = re.compile(r"[^\S\n]*(?:[,;|][^\S\n]*)?(?:\n|\Z)")
_SEPARATOR_AFTER = re.compile(r"[^\S\n]*[,;|/][^\S\n]*|[^\S\n]+")
_SEPARATOR_BEFORE = re.compile(r"[^\S\n]*[,;|/]?[^\S\n]*\Z")


def label_before(passage: Passage, at: int, labels: tuple[str, ...]) -> int | None:
    """The nearest of these labels, where what follows it is a field's value and not prose."""
    label = next((at - step for step in range(1, WINDOW) if passage.word(at, -step) in labels), None)
    return None if label is None or passage.words[at - 1] in ("is", "'s", "am", "'m") else label


def without_field(passage: Passage, label: int, last: int) -> Rewrite:
    text, (start, _), (_, end) = passage.text, passage.spans[label], passage.spans[last]
    start = extend_left(_OPENING, text, start)
    end = extend_right(_CLOSING, text, end + (text.count("(", start, end) > text.count(")", start, end)))
    line_start = _LINE_START.search(text, max(start - _NEARBY, 0), start)
    line_end = _LINE_END.match(text, end)
    if line_start and line_end:
        return Rewrite(line_start.start(), line_end.end())
    if not line_end and (separator := _SEPARATOR_AFTER.match(text, end)):
        return Rewrite(start, separator.end())
    return Rewrite(extend_left(_SEPARATOR_BEFORE, text, start), end)


def extend_left(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.search(text, max(start - _NEARBY, 0), start)
    return found.start() if found else start
