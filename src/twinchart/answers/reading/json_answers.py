"""Put the answer that a JSON object holds in the object's place, as a line of prose."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from twinchart.answers.reading.phrases import SCALE_NAME

JsonTokens = list[re.Match[str]]

_DEPTH_CHANGE = {"{": 1, "[": 1, "}": -1, "]": -1}
_OBJECT_START = re.compile(r"""\{\s*+(?:["']|\w++\s*+:|\Z)""")
_LATEX_COMMAND_END = re.compile(r"\\[a-z]+\Z")
_TOKEN = re.compile(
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
        rf"(?:final|correct(?:ed|ion)?|revised|updated)(?: answer| {SCALE_NAME})?",
        rf"{SCALE_NAME}|answer|triage",
        r"level|acuity|decision|classification|prediction|urgency|label|verdict",
        r"score|category|class|priority|rating|result|value|severity|grade|disposition|recommendation",
        r"response|output|content|text|message|assessment|conclusion|completion|reply|arguments",
    )
)
_WRAPPER_KEY = re.compile(r"|data|patient|properties|input|parameters|choices|results")
_ASIDE_KEY = re.compile(
    r"altern|different|rule|consider|reject|exclu|previous|initial|reason|rationale|think|thought|step"
    r"|example|legend|criteria|probabilit|confidence|nurse|first"
)


class _Field(NamedTuple):
    parent: str
    key: str
    value: str
    aside: bool
    """It lies within reasoning, alternatives or the like."""


def replace_json(
    text: str, starts: Iterable[int], as_lines: Callable[[JsonTokens], Iterable[str]]
) -> tuple[str, bool]:
    """The text with lines in place of the JSON at each of `starts`, and whether it ends inside JSON.

    Unlike `json`, takes sloppy, cut or deep input.
    """
    parts: list[str] = []
    position = 0
    for start in starts:
        if start < position:
            continue
        tokens, depth = [], 0
        for token in _TOKEN.finditer(text, start):
            tokens.append(token)
            depth += _DEPTH_CHANGE.get(token[0], 0)
            if not depth:
                break
        parts += [text[position:start], *as_lines(tokens)]
        if depth:
            return "\n".join(parts), True
        position = tokens[-1].end()
    return "\n".join([*parts, text[position:]]), False


def with_answers_as_lines(
    text: str, names_level: Callable[[str], bool], as_prose: Callable[[str], str]
) -> tuple[str, bool]:
    """The text, and whether it ends inside JSON. `as_prose` unwraps a field's value."""
    braces = (brace.start() for brace in _OBJECT_START.finditer(text))
    starts = (at for at in braces if not _LATEX_COMMAND_END.search(text, max(0, at - 12), at))
    return replace_json(text, starts, lambda tokens: _answer_lines(_fields(tokens), names_level, as_prose))


def _fields(tokens: JsonTokens) -> list[_Field]:
    fields: list[_Field] = []
    enclosing: list[tuple[str, str, bool]] = []
    parent, key, aside = "", "", False
    for token in tokens:
        if token[0] in ("{", "["):
            enclosing.append((parent, key, aside))
            if token[0] == "{":
                parent, key, aside = key, "", aside or bool(_ASIDE_KEY.search(key))
        elif token[0] in ("}", "]"):
            parent, key, aside = enclosing.pop()
        elif token["colon"]:
            spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", token[0][:60])
            key = " ".join(re.findall(r"[a-z0-9]+", spaced.lower()))
        elif token["closed"]:
            fields.append(_Field(parent, key, f'"{token["string"]}"', aside))
        elif token["bare"] and not token[0].startswith(("//", "#")):
            fields.append(_Field(parent, key, token["bare"], aside))
    return fields


def _answer_lines(
    fields: list[_Field], names_level: Callable[[str], bool], as_prose: Callable[[str], str]
) -> Iterator[str]:
    by_sureness: dict[int, list[str]] = {}
    for field in fields:
        sureness = _sureness(field.key)
        # A "level" or "score" within "pain" is the pain's.
        belongs = sureness in (0, 1) or _WRAPPER_KEY.fullmatch(field.parent) or _sureness(field.parent) >= 0
        if sureness >= 0 and belongs and not field.aside:
            by_sureness.setdefault(sureness, []).append(field.value)
    for _, values in sorted(by_sureness.items()):
        lines = [f"answer: {as_prose(value)}" for value in values]
        if any(map(names_level, lines)):
            yield from lines
            return
    if len(fields) == 1 and not fields[0].parent and not _ASIDE_KEY.search(fields[0].key):
        yield f"{fields[0].key}: {fields[0].value}"


def _sureness(key: str) -> int:
    return next((rank for rank, pattern in enumerate(_ANSWER_KEYS) if pattern.fullmatch(key)), -1)
