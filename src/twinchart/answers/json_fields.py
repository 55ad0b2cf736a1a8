"""Every number, flag, list and short word of a JSON reply, as numbers that can be compared."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from twinchart.answers.choice import as_item
from twinchart.answers.fields import JsonObject, member_name, parsed
from twinchart.answers.number import amount_of
from twinchart.answers.reading.yes_no import YES_OR_NO
from twinchart.core import Failure

Feature = tuple[str, str]
"""A field's dotted path, and one of its items or options. With none, it is the field's value or size."""
_LONGEST_NAME = 60
_DEEPEST = 8
_TOLERANCE = 0.1 + 1e-9


def features_of(reply: str) -> dict[Feature, float] | None:
    """What is absent counts as zero. None for a reply with no JSON."""
    if "{" not in reply or isinstance(content := parsed(reply), Failure) or not content.objects:
        return None
    found = (one for outermost in content.objects for one in _features(outermost, ()))
    return {
        (path, item): value for (path, item), value in found if max(len(path), len(item)) <= _LONGEST_NAME
    }


def _features(content: object, keys: tuple[str, ...]) -> Iterator[tuple[Feature, float]]:
    path = ".".join(keys)
    if isinstance(content, bool):
        yield (path, ""), float(content)
    elif isinstance(content, str):
        if (amount := amount_of(content)) is not None:
            yield (path, ""), amount
        elif flag := YES_OR_NO.get(content.lower()):
            yield (path, ""), float(flag == "yes")
        elif item := as_item(content):
            yield (path, item), 1
    elif len(keys) > _DEEPEST:
        return
    elif isinstance(content, JsonObject):
        yield from (one for key, inner in content for one in _features(inner, (*keys, key)))
    elif isinstance(content, list):
        yield (path, ""), len(content)
        for member in content:
            yield from [((path, name), 1)] if (name := member_name(member)) else ()
            if isinstance(member, JsonObject):  # the dose of one drug in a list
                yield from (one for one in _features(member, (*keys, name)) if one[0][1] != name)


def direction(before: Any, after: Any) -> Any:
    """Of numbers or arrays: 1 for a fall and -1 for a rise, of more than a number's usual tolerance."""
    return np.sign(before - after) * (abs(before - after) > _TOLERANCE * abs(before + after) / 2)
