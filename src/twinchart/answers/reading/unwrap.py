"""Reduce a reply to lower-case prose: no thinking, no JSON, no markup.

Whatever marks an answer by its form (a JSON key, a tag, a box, a table's header) becomes "label: value".
"""

import json
import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple

from twinchart.answers.reading.json_answers import with_answers_as_lines
from twinchart.answers.reading.phrases import LABEL
from twinchart.text.thinking import CONTROL_TOKEN, without_thinking

_DEEPEST_QUOTING = 4
_UNSPACED = r"[\u3040-\u30ff\u4e00-\u9fff\uac00-\ud7af]"

_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_CHARACTERS = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-")
    | dict.fromkeys("\u2014\u2015", " - ")
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u201c\u201d", '"')
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff\ufe0f\u20e3", "")
    | dict.fromkeys("→⇒➡⟶", " -> ")
    | dict.fromkeys("✓✔✅☑", " ✓ ")
    | dict.fromkeys("✗✘❌", " ✗ ")
    | {"\u2044": "/", "。": ". ", "\r": "\n", "≠": " not "}
)
_MARKUP = tuple(
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"<\|begin_of_box\|>|\\(?:boxed|fbox)\b|<(?:final_?)?answer>|\[answer\]", "\nfinal answer: "),
        (r"~~[^~\n]{1,200}~~|```(?:[a-z]+$(?=\n[^`]))?", " "),
        (CONTROL_TOKEN, "\n"),
        # Scripts without spaces, and a level as other languages write it
        (rf"(?<=[a-z0-9])(?={_UNSPACED})|(?<={_UNSPACED})(?=[a-z0-9])", " "),
        (r"(?:esi[ :-]{0,3}|第 ?)?(\d) (?:级|級|단계|등급)", r" esi \1 "),
        (r"\b(?:esi[ -])?(?:stufe|nivel|nível|niveau|livello|уровень|レベル)(?: esi)?(?=:? \d)", "esi"),
        (r"</?(?:b|i|u|s|em|strong|span|code|sub|mark)(?: [^<>\n]{0,80})?>|&nbsp;", " "),
        (r"</[\w-]+>|\[/\w+\]|</?(?:p|br|div|li|ul|ol|h\d) ?/?>|\\n\b|\\n(?=esi)", "\n"),
        (r"<([a-z_-]+)(?: \w+=[^<>\n]{0,80})?>", r"\n\1: "),
        (r"\\(?:rightarrow|to|implies)\b|=>", " -> "),
        (r"\\(?:text|math)[a-z]*|\\(?:quad|large|displaystyle)|\\[()\[\],;! ]", " "),
        (r"\[x\]", " ✓ "),
        (r"\[ \]|☐", " ✗ "),
        (r"(?<![a-z])'|'(?![a-z])|[^\w\s.,;:!?()/+=<>≥≤%°|'✓✗-]|_", " "),
        (r"[^\S\n]+", " "),
        (r" (?=[.,;:!?)](?!\d))|(?<=\() |^ ?(?:[-+>] )*| $", ""),
        (r"\n+", "\n"),
    )
)
_TABLE = re.compile(r"^(?=.*\|)(.*+)\n[|: ]*+-[-|: ]*+((?:\n(?=.*\|).*+)++)", re.MULTILINE)
_LONE_ROW = re.compile(r"^\|.*", re.MULTILINE)
_CELL_EDGE = re.compile(r" ?\| ?")
_LEVEL_HEADER = re.compile(rf"\b{LABEL}\b")
_LIST_MARKER = re.compile(r"^\(?(\d{1,2})[.:)] (?=.)", re.MULTILINE)
_TOP_LEVEL_NAME = re.compile(r"1[.:)] (?:resuscitation|immediate)\b.*")


class Unwrapped(NamedTuple):
    prose: str
    said: str
    """All but the thinking, as it was written."""
    cut_off: bool
    """The reply ends inside its thinking or inside JSON."""


def unwrap(reply: str, names_level: Callable[[str], bool], depth: int = 0) -> Unwrapped:
    """`names_level` tells whether some prose names a level, to choose among a JSON object's fields."""
    text = plain_characters(unquoted(reply)).strip()
    said, in_thinking = without_thinking(text)
    text, in_json = "", False
    if depth < _DEEPEST_QUOTING:
        text, in_json = with_answers_as_lines(
            said, names_level, lambda value: unwrap(value, names_level, depth + 1).prose
        )
    text = _TABLE.sub(_table_as_lines, _without_markup(text))
    text = _LONE_ROW.sub(lambda row: ": ".join(_cells(row[0])), text)
    text = _CELL_EDGE.sub(", ", text)
    return Unwrapped(_without_list_markers(text), said, in_thinking or in_json)


def _without_markup(text: str) -> str:
    text = text.casefold()
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return text.strip()


def plain_characters(text: str) -> str:
    text = _TERMINAL_COLOUR.sub("", text)
    # In pieces, since a long run of combining marks takes quadratic time to normalise.
    pieces = (unicodedata.normalize("NFKC", text[at : at + 256]) for at in range(0, len(text), 256))
    return "".join(pieces).translate(_CHARACTERS)


def unquoted(text: str) -> str:
    """The content of a reply that a log has stored as a JSON string."""
    for _ in range(_DEEPEST_QUOTING):
        if not text.lstrip().startswith('"'):
            break
        try:
            text = json.loads(text, strict=False)
        except ValueError:
            return text.replace('\\"', '"').replace("\\n", "\n")
    return text


def _cells(row: str) -> list[str]:
    return _CELL_EDGE.split(row.strip("| "))


def _table_as_lines(table: re.Match[str]) -> str:
    header, *rows = map(_cells, (table[1] + table[2]).split("\n"))
    if len(rows) == 1 and any(map(_LEVEL_HEADER.search, header)) and not header[-1][:1].isdigit():
        return "\n".join(f"{name}: {cell}" for name, cell in zip(header, rows[0], strict=False))
    cue = "level " if _LEVEL_HEADER.search(header[0]) else "row "
    return "\n".join((cue if row[0].isdigit() else "") + ": ".join(row) for row in (header, *rows))


def _without_list_markers(text: str) -> str:
    """A list counts from 1, so a lone "3. Needs two resources" keeps its number."""
    markers = _LIST_MARKER.findall(text)
    if _TOP_LEVEL_NAME.fullmatch(text) or (len(markers) == 1 and markers != ["1"]):
        return text
    return _LIST_MARKER.sub("", text)
