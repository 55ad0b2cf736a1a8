"""The part of a reply that answers one question: a field of its JSON, or else a line such as "dose: 4"."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from twinchart.answers.choice import as_item
from twinchart.answers.reading.unwrap import unquoted
from twinchart.core import Failure
from twinchart.text.thinking import without_thinking

_OBJECT_START = re.compile(r'\{\s*"')
_FENCE = re.compile(r"\A\s*```\w*|```\s*\Z")
_CLAUSE_END = re.compile(r"[.!?](?=\s|$)|[;\n]|, | and ")
_NAMES_IT = ("name", "drug", "medication", "test", "order", "item", "label", "code")


class JsonObject(list[tuple[str, object]]):
    """With every value of a key that stands twice."""


_DECODER = json.JSONDecoder(
    object_pairs_hook=JsonObject, parse_float=str, parse_int=str, parse_constant=str, strict=False
)


class Parsed(NamedTuple):
    said: str
    """The reply without its thinking."""
    objects: Sequence[JsonObject]
    """Their numbers are text."""


@lru_cache(maxsize=16)  # each question reads the same reply in turn
def parsed(reply: str) -> Parsed | Failure:
    if reply.startswith('{"'):
        with suppress(ValueError, RecursionError):
            return Parsed(reply, [_DECODER.decode(reply)])
    said, cut_off = without_thinking(unquoted(reply))
    objects, end = [], 0
    while start := _OBJECT_START.search(said, end):
        try:
            content, end = _DECODER.raw_decode(said, start.start())
        except (ValueError, RecursionError):
            return Failure.TRUNCATED if said.count("{") > said.count("}") else Failure.AMBIGUOUS
        objects.append(content)
    return Failure.TRUNCATED if cut_off else Parsed(said, objects)


def field_of(reply: Parsed, path: str, *, is_list: bool = False) -> str | Failure | None:
    """`path` is dotted. None where it is absent. Two values, or one of another shape, are unusable."""
    if reply.objects:
        found = [value for content in reply.objects for value in _at(content, path.split("."))]
        values = {_spelled_list(value) if is_list else _spelled(value) for value in found}
    else:
        rest = r"(.*(?:\n[ \t]*(?:[-*\u2022]|\d+[.)]) .*)*)" if is_list else "(.+)"
        line = rf"(?im)^[-*# ]{{0,8}}{_as_words(path)}[* ]{{0,4}}[:=][* ]*{rest}"
        values = set(map(str.strip, re.findall(line, reply.said)))
    if not values:
        return None
    return (len(values) == 1 and values.pop()) or Failure.AMBIGUOUS


def clauses_naming(said: str, name: str) -> str | None:
    named = re.compile(rf"(?i)(?<![a-z]){_as_words(name)}(?![a-z])")
    return "\n".join(clause for clause in _CLAUSE_END.split(said) if named.search(clause)) or None


def json_list(text: str) -> list[object] | None:
    with suppress(ValueError, RecursionError):
        found = _DECODER.decode(_FENCE.sub("", text))
        return found if type(found) is list else None
    return None


def member_name(member: object) -> str:
    """An object goes by its name, or else by all its words."""
    if not isinstance(member, JsonObject):
        text = _spelled(member) or ""
        return as_item(text) or " ".join(text.casefold().replace(";", ",").split())
    words = {key.lower(): value for key, value in member if isinstance(value, str)}
    return member_name(next((words[key] for key in _NAMES_IT if key in words), " ".join(words.values())))


def _as_words(path: str) -> str:
    return "[ _-]".join(map(re.escape, re.split("[ _-]", path.rpartition(".")[2])))


def _spelled(value: object) -> str | None:
    return str(value) if isinstance(value, str | bool) else None


def _spelled_list(value: object) -> str | None:
    if isinstance(value, JsonObject) and all(isinstance(flag, bool) for _, flag in value):
        return json.dumps([key for key, flag in value if flag])
    return json.dumps(list(map(member_name, value))) if type(value) is list else None


def _at(content: object, path: Sequence[str]) -> list[object]:
    """In a list, a step is a member's place or its name."""
    if not path:
        return [content]
    if isinstance(content, JsonObject):
        inners = [inner for key, inner in content if key == path[0]]
    elif isinstance(content, list):
        inners = [one for at, one in enumerate(content) if as_item(path[0]) in (str(at), member_name(one))]
    else:
        return []
    return [value for inner in inners for value in _at(inner, path[1:])]
