"""What differs between APIs: how a request is written and how a reply is read."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from twinchart.core import Reply, Request
from twinchart.models.hosted.parameters import Parameters, ParameterValues
from twinchart.models.hosted.response import Response, dig


@dataclass(frozen=True, kw_only=True)
class Format:
    identity: tuple[object, ...]
    """Every setting that could change an answer, with no secret."""
    path: str = ""
    """After the base URL."""
    write: Callable[[Request, ParameterValues], Any]
    read: Callable[[Request, Response], Reply]
    """Of a 200. Raises RetryableError if that is no reply at all."""
    parameters: Parameters = field(default=Parameters({}), repr=False)
    renames_max_tokens: bool = False

    @property
    def max_tokens(self) -> int:
        return int(self.parameters.wanted.get("max_tokens", 0))


def text_of(content: Any) -> str:
    """A message's text, which may come in parts. Thinking is not part of it."""
    if isinstance(content, list):
        return "".join(text_of(dig(part, "text")) for part in content if dig(part, "type") == "text")
    return content if isinstance(content, str) else ""


def version_of(body: Any) -> str:
    """The model that answered. It is printed, so anything but a plain name is left out."""
    name = dig(body, "model")
    return name if isinstance(name, str) and re.fullmatch(r"[\w.:/\\@+-]{1,200}", name) else ""
