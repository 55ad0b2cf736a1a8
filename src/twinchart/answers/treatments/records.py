"""Rewrite JSON and tables as the nested lists that a model might have written in their place."""

import re
from collections.abc import Iterator
from typing import TypeAlias

from twinchart.answers.reading.json_answers import JsonTokens, replace_json

_DEEPEST = 12
_JSON_START = re.compile(r"""\{\s*+(?:["']|\w++\s*+:)|\[\s*+(?=["{]|'\w)""")
_TABLE_RULE = re.compile(r"[|: ]*+-[-|: ]*+")
_NAME_KEY = re.compile(
    r"(?:treatment |drug )?(?:treatment|name|therapy|drug|agent|regimen|modality|option|intervention"
    r"|procedure|recommendation|type|category|details?|plan)s?(?: ?/.*)?"
)
_QUALITY_KEY = re.compile(
    r"(?:is |treatment )?(?:timing|intent|status|goal|setting|phase|when|condition|action|decision"
    r"|recommend(?:ed)?|indicated)\b.*"
)
_PLAIN_VALUES = {"false": "no", "true": "yes", "null": "none", "": "none", "-": "none"}
_BARE_TIMING = re.compile(r"before|after|pre|post")

_Fields: TypeAlias = list[tuple[str, "str | _Fields"]]


def without_json(text: str) -> tuple[str, bool]:
    """The text, and whether it ends inside JSON."""
    starts = (found.start() for found in _JSON_START.finditer(text))
    return replace_json(text, starts, lambda tokens: _lines(_parse(tokens), 0))


def without_tables(lines: list[str]) -> Iterator[str]:
    header: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        cells = [cell.strip(" *") for cell in line.strip().strip("|").split("|")]
        if "|" not in line:
            header = []
            yield line
        elif "|" in following and _TABLE_RULE.fullmatch(following):
            header = [cell.lower() for cell in cells]
        elif not header and not _TABLE_RULE.fullmatch(line):
            yield f"- {cells[0]}: {', '.join(cells[1:])}"
        elif not _TABLE_RULE.fullmatch(line):
            yield from _lines(list(zip(header, cells, strict=False)), 0)


def _parse(tokens: JsonTokens) -> _Fields:
    root: _Fields = []
    enclosing, key = [root], ""
    for token in tokens:
        value = token["string"] or token["bare"] or ""
        if token[0] in ("{", "["):
            inner = [] if len(enclosing) < _DEEPEST else enclosing[-1]
            if inner is not enclosing[-1]:
                enclosing[-1].append((key, inner))
            enclosing.append(inner)
        elif token[0] in ("}", "]"):
            enclosing.pop()
        elif token["colon"]:
            key = re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])", " ", value).strip()
            continue
        elif not token[0].startswith("//"):
            enclosing[-1].append((key, value.replace("\\/", "/").strip()))
        key = ""
    return root


def _lines(fields: _Fields, depth: int) -> Iterator[str]:
    """A record's names and qualities make one line, and its other fields a list below that."""
    names: list[str] = []
    qualities: list[str] = []
    rest: _Fields = []
    for key, value in fields:
        if isinstance(value, str) and "\\n" not in value and _NAME_KEY.fullmatch(key.lower()):
            names.append(_PLAIN_VALUES.get(value.lower(), value))
        elif isinstance(value, str) and _QUALITY_KEY.fullmatch(key.lower()):
            qualities.append(_quality(key.lower(), value))
        else:
            rest.append((key, value))
    if not names and qualities and rest and isinstance(rest[0][1], str):
        names = [f"{rest[0][0]}: {rest.pop(0)[1]}"]
    if names or qualities:
        yield f"{'  ' * depth}- {': '.join(names)} ({', '.join(filter(None, qualities))})"
        depth += 1
    for key, value in rest:
        label = f"{'  ' * depth}- {key}: " if key else f"{'  ' * depth}- "
        if isinstance(value, list):
            yield label + ("" if value else "none")
            yield from _lines(value, depth + 1)
        else:
            yield label + _PLAIN_VALUES.get(value.lower(), value).replace("\\n", f"\n{'  ' * depth}  ")


def _quality(key: str, value: str) -> str:
    plain = value.lower()
    if "recommend" in key or "indicated" in key:
        return _PLAIN_VALUES.get(plain, value)
    if plain in (*_PLAIN_VALUES, "none", "n/a", "no", "not applicable"):
        return ""
    if key == "condition":
        return f"if {value}"
    return f"{plain} surgery" if _BARE_TIMING.fullmatch(plain) else value
