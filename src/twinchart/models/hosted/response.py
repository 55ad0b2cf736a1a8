"""What a server sent back, read without trusting its shape."""

import json
import math
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cached_property
from typing import Any

_ERROR_FIELDS = {"error", "innererror", "detail", "message", "msg", "loc", "param", "code", "type", "status"}


def dig(value: Any, *path: str | int) -> Any:
    """The value at `path` in JSON, or None."""
    for step in path:
        if isinstance(value, list) and str(step).isdecimal() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, dict):
            value = value.get(step)
        else:
            return None
    return value


def count(value: Any) -> int:
    return value if isinstance(value, int) and 0 <= value < 2**32 else 0


def parse(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


@dataclass(frozen=True)
class Response:
    status: int
    text: str = field(repr=False)
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)

    @cached_property
    def json(self) -> Any:
        return parse(self.text.removeprefix("\ufeff"))

    @cached_property
    def error(self) -> Any:
        body = dig(self.json, 0) or self.json  # Gemini's is in an array
        return body["error"] if isinstance(dig(body, "error"), dict) else body

    @cached_property
    def error_text(self) -> str:
        """An error's words, to search and never to show: they may quote the key or the case."""
        return " ".join(_words(self.error)) if self.json else self.text[:2000]

    @property
    def summary(self) -> str:
        """The status, with the error's code where that is plainly an identifier. Fit to print."""
        codes = (str(dig(self.error, name)) for name in ("code", "type", "status"))
        code = next((c for c in codes if re.fullmatch(r"[a-z]{2,16}(_[a-z]{2,16}){1,4}", c.lower())), None)
        return f"HTTP {self.status} {code}" if code else f"HTTP {self.status}"

    @property
    def wait(self) -> float | None:
        """The seconds that the server asks for."""
        for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
            with suppress(KeyError, ValueError):
                if 0 <= (seconds := float(self.headers[name]) / per_second) < math.inf:
                    return seconds
        with suppress(KeyError, ValueError, OverflowError):
            date = parsedate_to_datetime(self.headers["retry-after"])
            return max(0, date.replace(tzinfo=date.tzinfo or UTC).timestamp() - time.time())
        in_body = re.search(r'"retryDelay":\s*"(\d{1,6}(\.\d+)?)s"', self.text)  # Gemini's
        return float(in_body[1]) if in_body else None


class StatusError(Exception):
    """The server answered with an error status."""

    def __init__(self, response: Response) -> None:
        super().__init__(f"HTTP {response.status}")
        self.response = response


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _words(item)
    elif isinstance(value, dict):
        yield from _words([item for name, item in value.items() if name in _ERROR_FIELDS])
