"""Secrets come from environment variables, since the plan is copied into the run folder."""

import os
import re
from collections.abc import Callable
from typing import Any

from twinchart.errors import InputError

VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")

_SECRET_NAME = re.compile(
    r"(key|token|secret|passw(or)?d|pwd|auth|authorization|authentication|cookie|credentials?|signature"
    r"|^sig)$",
    re.IGNORECASE,
)
_SECRET_VALUE = re.compile(r"^(?i:bearer|basic) +\S+$|\bsk-[\w-]{8}|(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[^\W_]{24}")


def read_variable(name: str, purpose: str) -> str:
    value = os.environ.get(name, "").strip()
    if not value:
        raise InputError(f"The environment variable {name} is not set. Set it to {purpose}.")
    if not (value.isascii() and value.isprintable()):
        raise InputError(
            f"The environment variable {name} holds a line break or a stray character. Reset it."
        )
    return value


def expand(name: str, value: str, place: str) -> str:
    """Fill each ${VARIABLE} in the setting `name`, and refuse what looks like a secret written out."""
    looks_secret = _SECRET_NAME.search(name) or _SECRET_VALUE.search(value)
    if looks_secret and not VARIABLE.search(value):
        raise InputError(
            f"`{name}` in {place} looks like a secret, and the plan is copied into the run folder. "
            "Put the value in an environment variable, and write ${ITS_NAME} in its place."
        )
    return VARIABLE.sub(lambda found: read_variable(found[1], f"the value for `{name}` in {place}"), value)


def map_strings(value: Any, change: Callable[[str, str], Any], key: str = "") -> Any:
    """Parsed JSON, with each string replaced by what `change` makes of its key and itself."""
    if isinstance(value, dict):
        return {name: map_strings(item, change, name) for name, item in value.items()}
    if isinstance(value, list):
        return [map_strings(item, change, key) for item in value]
    return change(key, value) if isinstance(value, str) else value


def expand_json(body: Any) -> Any:
    return map_strings(body, lambda key, text: expand(key, text, "the model's `body`"))
