"""A vendor's own API: the plan gives the JSON body, and the path to the reply."""

import json
import re
from dataclasses import replace
from functools import partial
from typing import Any

from twinchart.core import Failure, Reply, Request
from twinchart.errors import InputError
from twinchart.models.hosted.env_variables import expand_json, map_strings
from twinchart.models.hosted.format import Format, version_of
from twinchart.models.hosted.outcomes import unfinished
from twinchart.models.hosted.response import Response, count, dig
from twinchart.models.model import RetryableError
from twinchart.plan import ModelSpec

_DEFAULT_BODY = {"text": "{prompt}"}
_PLACE = re.compile(r"\{(text|instructions|prompt)\}")
_MESSAGES = "{messages}"


def of(spec: ModelSpec) -> Format:
    if spec.answer == "labels":
        raise InputError(f"An `http:` model gives text alone. Remove `answer: labels` from {spec.title}.")
    if spec.temperature is not None or spec.max_tokens:
        raise InputError(
            f"Put the generation settings of {spec.title} in its `body`, under the vendor's names for them."
        )
    template = _DEFAULT_BODY if spec.body is None else spec.body
    if not re.search(r'\{text\}|\{prompt\}|"\{messages\}"', json.dumps(template)):
        raise InputError(
            f'The `body` of {spec.title} has no place for the case. Write "{{text}}", with its quotes, '
            "where the note goes."
        )
    # Variables are filled before any note is, so that a note cannot call one up.
    body = expand_json(template)
    return Format(
        identity=(spec.target, template, spec.reply),
        write=lambda request, values: map_strings(body, lambda _, text: _fill(text, request)),
        read=partial(_read, re.findall(r"[^.\[\]]+", (spec.reply or "").removeprefix("$"))),
    )


def _fill(text: str, request: Request) -> Any:
    """One string of the parsed body, so that no note can break out of it."""
    parts = {"text": request.user, "instructions": request.system, "prompt": request.prompt}
    return request.messages if text == _MESSAGES else _PLACE.sub(lambda found: parts[found[1]], text)


def _read(path: list[str], request: Request, response: Response) -> Reply:
    if response.json is None and (path or "html" in response.headers.get("content-type", "")):
        raise RetryableError("HTTP 200 with no JSON in it")
    found = response.text if response.json is None else dig(response.json, *path)
    if found is None:
        return Reply(failure=Failure.ERROR, detail=f"the response has nothing at `reply: {'.'.join(path)}`")
    text = found if isinstance(found, str) else json.dumps(found, ensure_ascii=False)
    # Where the vendor's JSON is that of a chat completion, it says how much was read and how the reply ended.
    failure = unfinished(
        dig(response.json, "choices", 0, "finish_reason") or dig(response.json, "stop_reason")
    )
    read = count(dig(response.json, "usage", "prompt_tokens"))
    return replace(failure or Reply(), text=text, served_by=version_of(response.json), input_tokens=read)
