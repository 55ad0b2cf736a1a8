"""Reduce a reply to lower-case prose: no thinking, no JSON, no markup.

Whatever marks an answer by its form (a JSON key, a tag, a box, a table's header) becomes "label: value".
"""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from twinchart.models.thinking import without_thinking
from twinchart.tasks.reading.phrases import LABEL, SCALE_NAME

_DEEPEST_QUOTING = 4


_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_OBJECT_START = re.compile(r"""\{\s*+(?:["']|\w++\s*+:|\Z)""")
_LATEX_COMMAND_END = re.compile(r"\\[a-z]+\Z")
JSON_TOKEN = re.compile(
    r"""(?:(?P<quote>["'])(?P<string>(?:(?!(?P=quote))[^\\]|\\.)*+)(?P<closed>(?P=quote))?
        |(?P<bare>[^\s"'{}\[\]:,][^\n"{}\[\]:,]*+))(?P<colon>\s*+:)?
    |//[^\n]*|[{}\[\]]""",
    re.VERBOSE | re.DOTALL,
)
_KEY_FILLER = (
    r"(?:final|predicted|assigned|recommended|suggested|estimated|patient|the|my|level|score|value|number"
    r"|care|category|class|code|rating|triage|acuity|result|assessment|decision|prediction|classification|v4)"
)
# From the surest key to the least sure. The first kind that holds a level gives the answer.
_ANSWER_KEYS = tuple(
    re.compile(rf"(?:{_KEY_FILLER} )*(?:{core})(?: {_KEY_FILLER})*")
    for core in (
        rf"final(?: answer| {SCALE_NAME})?",
        rf"{SCALE_NAME}|answer|triage",
        r"level|acuity|decision|classification|prediction|urgency|label|verdict",
        r"score|category|class|priority|rating|result|value|severity|grade|disposition|recommendation",
        r"response|output|content|text|message|assessment|conclusion|completion|reply|arguments",
    )
)
_WRAPPER_KEY = re.compile(r"|data|patient|properties|input|parameters|choices|results")
_ASIDE_KEY = re.compile(
    r"altern|different|rule|consider|reject|exclu|previous|initial|reason|rationale|think|thought|step"
    r"|example|legend|criteria|probabilit|confidence"
)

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
        (r"~~[^~\n]{1,200}~~|<\|\w+\|>|```(?:[a-z]+$(?=\n[^`]))?", " "),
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


class _Field(NamedTuple):
    parent: str
    key: str
    value: str
    aside: bool
    """It lies within reasoning, alternatives or the like."""


def unwrap(reply: str, names_level: Callable[[str], bool], depth: int = 0) -> Unwrapped:
    """`names_level` tells whether some prose names a level, to choose among a JSON object's fields."""
    text = plain_characters(unquoted(reply)).strip()
    said, in_thinking = without_thinking(text)
    text, in_json = _without_json(said, names_level, depth) if depth < _DEEPEST_QUOTING else ("", False)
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


def _without_json(text: str, names_level: Callable[[str], bool], depth: int) -> tuple[str, bool]:
    parts: list[str] = []
    position = 0
    for brace in _OBJECT_START.finditer(text):
        start = brace.start()
        if start < position or _LATEX_COMMAND_END.search(text, max(0, start - 12), start):
            continue
        fields, end = _fields(text, start)
        parts += [text[position:start], *_answer_lines(fields, names_level, depth)]
        if end is None:
            return "\n".join(parts), True
        position = end
    return "\n".join([*parts, text[position:]]), False


def _fields(text: str, start: int) -> tuple[list[_Field], int | None]:
    """An object's values, and its end if it has one. Unlike `json`, takes sloppy, cut or deep input."""
    fields: list[_Field] = []
    enclosing: list[tuple[str, str, bool]] = []
    parent, key, aside = "", "", False
    for token in JSON_TOKEN.finditer(text, start):
        if token[0] in ("{", "["):
            enclosing.append((parent, key, aside))
            if token[0] == "{":
                parent, key, aside = key, "", aside or bool(_ASIDE_KEY.search(key))
        elif token[0] in ("}", "]"):
            parent, key, aside = enclosing.pop()
            if not enclosing:
                return fields, token.end()
        elif token["colon"]:
            spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", token[0][:60])
            key = " ".join(re.findall(r"[a-z0-9]+", spaced.lower()))
        elif token["closed"]:
            fields.append(_Field(parent, key, f'"{token["string"]}"', aside))
        elif token["bare"] and not token[0].startswith(("//", "#")):
            fields.append(_Field(parent, key, token["bare"], aside))
    return fields, None


def _answer_lines(fields: list[_Field], names_level: Callable[[str], bool], depth: int) -> Iterator[str]:
    by_sureness: dict[int, list[str]] = {}
    for field in fields:
        sureness = _sureness(field.key)
        # A "level" or "score" within "pain" is the pain's.
        belongs = sureness in (0, 1) or _WRAPPER_KEY.fullmatch(field.parent) or _sureness(field.parent) >= 0
        if sureness >= 0 and belongs and not field.aside:
            by_sureness.setdefault(sureness, []).append(field.value)
    for _, values in sorted(by_sureness.items()):
        lines = [f"answer: {unwrap(value, names_level, depth + 1).prose}" for value in values]
        if any(map(names_level, lines)):
            yield from lines
            return
    if len(fields) == 1 and not fields[0].parent and not _ASIDE_KEY.search(fields[0].key):
        yield f"{fields[0].key}: {fields[0].value}"


def _sureness(key: str) -> int:
    return next((rank for rank, pattern in enumerate(_ANSWER_KEYS) if pattern.fullmatch(key)), -1)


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
