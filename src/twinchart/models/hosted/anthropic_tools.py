"""Native tool calls in Anthropic's messages."""

import json
from dataclasses import replace
from typing import Any

from twinchart.core.request import Call, Reply, Request
from twinchart.models.hosted.response import dig


def conversation(request: Request) -> dict[str, Any]:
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


def with_calls(reply: Reply, request: Request, content: Any) -> Reply:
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
