"""A model service on loopback that speaks OpenAI's and Anthropic's APIs, and misbehaves on request.

Run as a program, it prints its URL and serves until its standard input closes.
"""

import asyncio
import inspect
import json
import socket
import sys
import threading
import time
import zlib
from contextlib import contextmanager
from dataclasses import dataclass, field

from aiohttp import web

DROP = object()
"""A fault: close the connection with no answer."""


@dataclass(frozen=True)
class Call:
    number: int
    path: str
    body: dict
    headers: dict = field(default_factory=dict)
    query: dict = field(default_factory=dict)
    in_flight: int = 1
    """Calls under way when this one arrived, itself included."""
    at: float = 0
    raw: tuple = ()
    """The path and the body as they arrived."""

    @property
    def note(self):
        messages = self.body.get("messages") or self.body.get("input")
        return messages[-1].get("content", "") if messages else json.dumps(self.body)


def level_for(note):
    """Any change to a note can change it, so a reply stored under the wrong request shows in the findings."""
    return f"ESI-{1 + zlib.crc32(note.encode()) % 5}"


def completion(text, finish="stop", model="mock-1", prompt_tokens=300, **choice):
    message = {"role": "assistant", "content": text}
    return {
        "id": "chatcmpl-1",
        "object": "chat.completion",
        "created": 1,
        "model": model,
        "choices": [{"index": 0, "message": message, "finish_reason": finish, **choice}],
        "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 4, "total_tokens": prompt_tokens + 4},
    }


def message(text, stop="end_turn", before=()):
    return {
        "type": "message",
        "role": "assistant",
        "model": "mock-1",
        "content": [*before, {"type": "text", "text": text}],
        "stop_reason": stop,
        "usage": {"input_tokens": 300, "output_tokens": 4},
    }


def response(text, status="completed", before=(), part=None, **fields):
    """Of the Responses API."""
    said = {
        "type": "message",
        "role": "assistant",
        "content": [part or {"type": "output_text", "text": text}],
    }
    usage = {"input_tokens": 300, "output_tokens": 4}
    return {"model": "mock-1", "status": status, "output": [*before, said], "usage": usage, **fields}


def tool_calls(call, *called, before=()):
    """The answer to `call` that calls each (name, arguments), in the form of the API that it came by."""
    numbered = [(f"id_{call.number}_{at}", *each) for at, each in enumerate(called)]
    if call.path.endswith("/messages"):
        blocks = [
            {"type": "tool_use", "id": id, "name": name, "input": given} for id, name, given in numbered
        ]
        answer = message("", "tool_use", before)
        answer["content"] += blocks
        return answer
    answer = completion(None, "tool_calls")
    answer["choices"][0]["message"]["tool_calls"] = [
        {
            "id": id,
            "type": "function",
            "function": {"name": name, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for id, name, given in numbered
    ]
    return answer


def error(status, text="Something went wrong.", headers=None, **fields):
    return web.json_response({"error": {"message": text, **fields}}, status=status, headers=headers)


def usual_answer(call):
    level = level_for(call.note)
    if call.path.endswith("/chat/completions"):
        return completion(level)
    if call.path.endswith("/responses"):
        return response(level)
    is_anthropics = call.path.endswith(("/messages", "/invoke", ":rawPredict"))
    return message(level) if is_anthropics else {"result": [{"level": level}]}


class Server:
    def __init__(self, delay=0.0):
        self.delay = delay
        self.fault = lambda call: None
        """Gives a response, JSON for a 200, DROP, or None for the usual answer. It may be async."""
        self.calls = []
        self.url = ""
        self._in_flight = 0

    def routes(self):
        return [web.get("/calls", self._hand_over), web.post("/{path:.*}", self._answer)]

    async def _hand_over(self, request):
        """For a benchmark in another process: the calls since it last asked."""
        span = self.calls[-1].at - self.calls[0].at + self.delay if self.calls else 0
        counted, self.calls = self.calls, []
        messages = [call.body["messages"] for call in counted]
        peak = max((call.in_flight for call in counted), default=0)
        return web.json_response({"messages": messages, "seconds": span, "peak": peak})

    async def _answer(self, request):
        body = await request.json()
        self._in_flight += 1
        try:
            seen = (request.headers, dict(request.query), self._in_flight, time.monotonic())
            seen += ((request.raw_path, await request.read()),)
            call = Call(len(self.calls) + 1, request.path, body, *seen)
            self.calls.append(call)
            answer = self.fault(call)
            if inspect.isawaitable(answer):
                answer = await answer
            if answer is None:
                await asyncio.sleep(self.delay)
                answer = usual_answer(call)
            return respond(request, answer)
        finally:
            self._in_flight -= 1


def respond(request, answer):
    if answer is DROP:
        request.transport.abort()
        return web.Response()
    return answer if isinstance(answer, web.Response) else web.json_response(answer)


@contextmanager
def running(server, tls=None):
    """Serve from a thread of its own."""
    app = web.Application(client_max_size=2**28)
    app.add_routes(server.routes())
    runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
    listener = socket.create_server(("127.0.0.1", 0))
    server.port = listener.getsockname()[1]
    server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.port}"
    loop = asyncio.new_event_loop()
    loop.run_until_complete(runner.setup())
    loop.run_until_complete(web.SockSite(runner, listener, ssl_context=tls, backlog=1024).start())
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()
    try:
        yield server
    finally:
        asyncio.run_coroutine_threadsafe(runner.cleanup(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


if __name__ == "__main__":
    with running(Server(delay=float(sys.argv[1]))) as serving:
        print(serving.url, flush=True)
        sys.stdin.read()
