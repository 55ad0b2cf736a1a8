"""OpenAI's Responses API, which its newest models need for tool calls while they reason."""

import json
from dataclasses import replace
from typing import Any

from twinchart.core import Call, Reply, Request
from twinchart.errors import InputError
from twinchart.models.hosted.format import Format, version_of
from twinchart.models.hosted.outcomes import REFUSED, unfinished
from twinchart.models.hosted.parameters import Parameters, ParameterValues, effort_of
from twinchart.models.hosted.response import Response, count, dig
from twinchart.models.model import RetryableError
from twinchart.plan import ModelSpec


def of(spec: ModelSpec) -> Format:
    if spec.answer == "labels":
        raise InputError(f"Labels are scored through chat completions. Remove `api` from {spec.title}.")
    thinking = {} if spec.thinking is None else {"reasoning": {"effort": effort_of(spec)}}
    parameters = Parameters.of(spec, needed=thinking, optional={"store": False})

    def write(request: Request, values: ParameterValues) -> dict[str, Any]:
        renamed = {"max_output_tokens" if name == "max_tokens" else name: values[name] for name in values}
        text = _structured(request, values.get("text", {}))
        return {"model": spec.target, **_conversation(request), **renamed, **text}

    return Format(
        identity=("responses", spec.target, spec.temperature, parameters.wanted["max_tokens"], spec.body),
        path="/responses",
        write=write,
        read=_read,
        parameters=parameters,
    )


def _structured(request: Request, config: dict[str, Any]) -> dict[str, Any]:
    if not request.schema:
        return {}
    form = {"type": "json_schema", "name": "answer", "strict": True, "schema": json.loads(request.schema)}
    return {"text": {"format": form, **config}}


def _conversation(request: Request) -> dict[str, Any]:
    """Nothing is stored at the service, so each turn goes back whole, with its encrypted reasoning."""
    tool = request.function
    if not tool:
        return {"input": request.messages}
    items = replace(request, turns=()).messages
    for turn in request.turns:
        results = zip(turn.calls, turn.observations, strict=True)
        items += json.loads(turn.verbatim)
        items += [
            {"type": "function_call_output", "call_id": call.id, "output": text} for call, text in results
        ]
    function = {"name": tool.name, "description": tool.description, "parameters": tool.schema}
    return {
        "input": items,
        "tools": [{"type": "function", **function, "strict": False}],
        "include": ["reasoning.encrypted_content"],
    }


def _read(request: Request, response: Response) -> Reply:
    output, status = dig(response.json, "output"), dig(response.json, "status")
    if not isinstance(output, list) or status not in ("completed", "incomplete"):
        raise RetryableError("HTTP 200 with no finished response in it")
    parts = [part for item in _of_type(output, "message") for part in dig(item, "content") or ()]
    text = "".join(str(dig(part, "text") or "") for part in _of_type(parts, "output_text"))
    refusal = "".join(str(dig(part, "refusal") or "") for part in _of_type(parts, "refusal"))
    reason = dig(response.json, "incomplete_details", "reason") or status
    return replace(
        (REFUSED if refusal else unfinished(reason)) or _with_calls(request, output),
        text=refusal or text,
        served_by=version_of(response.json),
        input_tokens=count(dig(response.json, "usage", "input_tokens")),
        output_tokens=count(dig(response.json, "usage", "output_tokens")),
    )


def _with_calls(request: Request, output: list[Any]) -> Reply:
    calls = tuple(
        Call(*(str(item.get(name) or "") for name in ("call_id", "name", "arguments")))
        for item in _of_type(output, "function_call")
    )
    return Reply(calls=calls, verbatim=json.dumps(output)) if request.function and calls else Reply()


def _of_type(items: list[Any], kind: str) -> list[Any]:
    return [item for item in items if dig(item, "type") == kind]
