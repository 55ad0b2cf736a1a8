"""The part of a reply that answers one question: a field of its JSON, or else a line such as "dose: 4"."""

import json
import re
from collections.abc import Sequence

from twinchart.answers.reading.phrases import REFUSAL
from twinchart.answers.reading.unwrap import unquoted
from twinchart.core import Failure
from twinchart.text.thinking import without_thinking

_OBJECT_START = re.compile(r'\{\s*"')


class _Pairs(list[tuple[str, object]]):
    """A JSON object, with every value of a key that stands twice."""


_DECODER = json.JSONDecoder(
    object_pairs_hook=_Pairs, parse_float=str, parse_int=str, parse_constant=str, strict=False
)


def field_of(reply: str, path: str) -> str | Failure:
    """`path` is dotted. A reply that gives it two values, or none, is unusable."""
    said, cut_off = without_thinking(unquoted(reply))
    if cut_off:
        return Failure.TRUNCATED
    found: list[object] = []
    end = 0
    while start := _OBJECT_START.search(said, end):
        try:
            content, end = _DECODER.raw_decode(said, start.start())
        except (ValueError, RecursionError):
            return Failure.TRUNCATED if said.count("{") > said.count("}") else Failure.AMBIGUOUS
        found += _at(content, path.split("."))
    if not end:
        name = "[ _-]".join(map(re.escape, re.split("[ _-]", path.rpartition(".")[2])))
        found += map(str.strip, re.findall(rf"(?im)^[-*# ]{{0,8}}{name}[* ]{{0,4}}[:=][* ]*(.+)", said))
    values = {str(value) if isinstance(value, str | bool) else None for value in found}
    if len(values) == 1 and (value := values.pop()):
        return value
    return Failure.REFUSED if not found and REFUSAL.search(said.lower()) else Failure.AMBIGUOUS


def _at(content: object, path: Sequence[str]) -> list[object]:
    if not path:
        return [content]
    if not isinstance(content, list):
        return []
    items = content if isinstance(content, _Pairs) else enumerate(content)
    return [value for key, inner in items if str(key) == path[0] for value in _at(inner, path[1:])]
