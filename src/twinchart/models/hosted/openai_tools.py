"""Native tool calls in OpenAI's chat completions."""

import json
from dataclasses import replace
from typing import Any

from twinchart.core.request import Call, Reply, Request
from twinchart.models.hosted.response import dig

_SENT_BACK = ("content", "reasoning", "reasoning_content", "reasoning_details", "extra_content")
"""Compatible servers want their thinking back, and some refuse the other fields of their own messages."""


def conversation(request: Request) -> dict[str, Any]:
    """The body's messages, and its tool where it has one."""
    tool = request.function
    if not tool:
        return {"messages": request.messages}
    messages = replace(request, turns=()).messages
    for turn in request.turns:
        messages.append(json.loads(turn.verbatim))
        results = zip(turn.calls, turn.observations, strict=True)
        messages += [{"role": "tool", "tool_call_id": call.id, "content": text} for call, text in results]
    function = {"name": tool.name, "description": tool.description, "parameters": tool.schema}
    return {"messages": messages, "tools": [{"type": "function", "function": function}]}


def with_calls(reply: Reply, request: Request, message: Any) -> Reply:
    written = dig(message, "tool_calls")
    if not (request.function and written and isinstance(written, list)):
        return reply
    calls, sent_back = [], []
    for at, each in enumerate(written):
        arguments = dig(each, "function", "arguments")
        # Some servers give no id, or the arguments as an object.
        call = Call(
            id=str(dig(each, "id") or f"call_{len(request.turns)}_{at}"),
            tool=str(dig(each, "function", "name") or ""),
            arguments=arguments if isinstance(arguments, str) else json.dumps(arguments),
        )
        calls.append(call)
        signature = {"extra_content": extra} if (extra := dig(each, "extra_content")) else {}  # Gemini's
        function = {"name": call.tool, "arguments": call.arguments}
        sent_back.append({"id": call.id, "type": "function", "function": function, **signature})
    kept = {name: message[name] for name in _SENT_BACK if message.get(name) is not None}
    verbatim = json.dumps({"role": "assistant", "content": None, **kept, "tool_calls": sent_back})
    return replace(reply, calls=tuple(calls), verbatim=verbatim)
