"""Anthropic's messages, with native tool calls."""

import json
from dataclasses import replace
from typing import Any

from twinchart.core import Call, Reply, Request
from twinchart.errors import InputError
from twinchart.models.hosted.format import Format, text_of, version_of
from twinchart.models.hosted.outcomes import unfinished
from twinchart.models.hosted.parameters import Parameters, effort_of
from twinchart.models.hosted.response import Response, count, dig
from twinchart.models.model import RetryableError
from twinchart.plan import ModelSpec

_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


def of(spec: ModelSpec) -> Format:
    if spec.answer == "labels":
        raise InputError(f"Anthropic gives no log-probabilities. Remove `answer: labels` from {spec.title}.")
    parameters = Parameters.of(spec, needed=_thinking(spec), optional={})

    return Format(
        identity=(spec.target, spec.temperature, parameters.wanted["max_tokens"], spec.body),
        path="/v1/messages",
        write=lambda request, values: {
            "model": spec.target,
            **_conversation(request),
            **values,
            **_structured(request, values.get("output_config", {})),
        },
        read=_read,
        parameters=parameters,
    )


def _thinking(spec: ModelSpec) -> dict[str, Any]:
    if spec.thinking is None:
        return {}
    if effort_of(spec) == "none":
        return {"thinking": {"type": "disabled"}}
    effort = {} if spec.thinking is True else {"output_config": {"effort": spec.thinking}}
    return {"thinking": {"type": "adaptive"}, **effort}


def _structured(request: Request, config: dict[str, Any]) -> dict[str, Any]:
    if not request.schema:
        return {}
    return {
        "output_config": {"format": {"type": "json_schema", "schema": json.loads(request.schema)}, **config}
    }


def _read(request: Request, response: Response) -> Reply:
    content, stop = dig(response.json, "content"), dig(response.json, "stop_reason")
    if content is None and stop is None:
        raise RetryableError("HTTP 200 with no message in it")
    return replace(
        unfinished(stop) or _with_calls(Reply(), request, content),
        text=text_of(content),
        served_by=version_of(response.json),
        input_tokens=sum(count(dig(response.json, "usage", name)) for name in _INPUT_COUNTS),
        output_tokens=count(dig(response.json, "usage", "output_tokens")),
    )


def _conversation(request: Request) -> dict[str, Any]:
    """The body's instructions and messages, and its tool where it has one."""
    tool = request.function
    if not tool:
        return {"system": request.system, "messages": replace(request, system="").messages}
    messages: list[dict[str, Any]] = [{"role": "user", "content": request.user}]
    for turn in request.turns:
        results = [
            {"type": "tool_result", "tool_use_id": call.id, "content": text}
            for call, text in zip(turn.calls, turn.observations, strict=True)
        ]
        messages += [json.loads(turn.verbatim), {"role": "user", "content": results}]
    tools = [{"name": tool.name, "description": tool.description, "input_schema": tool.schema}]
    return {"system": request.system, "messages": messages, "tools": tools}


def _with_calls(reply: Reply, request: Request, content: Any) -> Reply:
    if not (request.function and isinstance(content, list)):
        return reply
    calls = tuple(
        Call(str(block.get("id")), str(block.get("name") or ""), json.dumps(block.get("input")))
        for block in content
        if dig(block, "type") == "tool_use"
    )
    # The API can write a blank text block, and refuses to read one.
    kept = [block for block in content if dig(block, "type") != "text" or str(block.get("text")).strip()]
    return replace(reply, calls=calls, verbatim=json.dumps({"role": "assistant", "content": kept}))
