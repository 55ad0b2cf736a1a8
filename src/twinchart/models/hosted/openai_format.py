"""OpenAI's chat completions, as OpenAI, Azure, Gemini, vLLM, Ollama and llama.cpp speak them."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from twinchart.core import Call, Failure, Reply, Request
from twinchart.errors import TwinchartError
from twinchart.models.hosted.format import Format, text_of, version_of
from twinchart.models.hosted.outcomes import REFUSED, unfinished
from twinchart.models.hosted.parameters import Parameters, effort_of
from twinchart.models.hosted.response import Response, count, dig
from twinchart.models.model import RetryableError
from twinchart.plan import ModelSpec

_CUT_PROMPT = Reply(failure=Failure.TOO_LONG, detail="the server cut the prompt; raise its context length")
_WORDS_THAT_ALWAYS_FIT = 400
_SERVER_FAILED = ("error", "abort", "network_error", "insufficient_system_resource")

_SENT_BACK = ("content", "reasoning", "reasoning_content", "reasoning_details", "extra_content")
"""Compatible servers want their thinking back, and some refuse the other fields of their own messages."""

_UNLISTED = -9999
"""What OpenAI gives as the log-probability of a token outside its top 20."""
_DECORATION = re.compile(r"""[\s*_`#"'-]+""")
_OPENING_TOKENS = 16


def of(spec: ModelSpec) -> Format:
    scores = spec.answer == "labels"
    effort, switch = {}, {}
    if spec.thinking is not None:  # a maker's model takes an effort, and an open one its template's switch
        effort = {"reasoning_effort": effort_of(spec)}
        switch = {"chat_template_kwargs": {"enable_thinking": effort_of(spec) != "none"}}
    parameters = Parameters.of(
        spec,
        needed={**effort, **({"logprobs": True} if scores else {})},
        # Without `store: false`, the account's settings decide whether OpenAI keeps the text.
        optional={"store": False, **switch, **({"top_logprobs": 20} if scores else {})},
    )
    return Format(
        identity=(spec.target, spec.temperature, parameters.wanted["max_tokens"], scores, spec.body),
        path="/chat/completions",
        write=lambda request, values: {
            "model": spec.target,
            **_conversation(request),
            **_structured(request),
            **values,
        },
        read=partial(_read, spec),
        parameters=parameters,
        renames_max_tokens=True,
    )


def _structured(request: Request) -> dict[str, Any]:
    if not request.schema:
        return {}
    schema = {"name": "answer", "strict": True, "schema": json.loads(request.schema)}
    return {"response_format": {"type": "json_schema", "json_schema": schema}}


def _read(spec: ModelSpec, request: Request, response: Response) -> Reply:
    choice = dig(response.json, "choices", 0)
    if not isinstance(choice, dict) or choice.get("finish_reason") in _SERVER_FAILED:
        raise RetryableError("HTTP 200 with no chat completion in it")
    read, written = (
        count(dig(response.json, "usage", f"{part}_tokens")) for part in ("prompt", "completion")
    )
    # Gemini bills thinking, and counts it in the total alone.
    written = max(written, count(dig(response.json, "usage", "total_tokens")) - read)
    reply = _CUT_PROMPT if _was_cut(request, read) else _answer(spec, request, choice)
    return replace(reply, served_by=version_of(response.json), input_tokens=read, output_tokens=written)


def _answer(spec: ModelSpec, request: Request, choice: dict[str, Any]) -> Reply:
    text, failure = text_of(dig(choice, "message", "content")), unfinished(choice.get("finish_reason"))
    refusal = text_of(dig(choice, "message", "refusal"))
    if refusal or failure is REFUSED:
        return replace(REFUSED, text=refusal or text)
    if spec.answer == "labels" and request.labels and text:
        tokens = dig(choice, "logprobs", "content")
        if not tokens or not isinstance(tokens, list):
            raise TwinchartError(
                f"{spec.title}: the server returns no log-probabilities, so labels cannot be scored. "
                "Remove `answer: labels` from the model, to read what it writes."
            )
        if scores := _score_labels(tokens, request):
            # At a temperature, the label that was drawn is the answer, and not the likeliest.
            drawn = scores.written if spec.temperature else ""
            return Reply(drawn, scores.logprobs, method="labels scored from next-token log-probabilities")
    if failure:
        return replace(failure, text=text)
    return _with_calls(Reply(text), request, choice.get("message"))


def _was_cut(request: Request, tokens_read: int) -> bool:
    """A word takes at least a token, so a server that counts clearly fewer has dropped text."""
    prompt = request.prompt
    if not tokens_read or len(prompt) < 2 * max(tokens_read, _WORDS_THAT_ALWAYS_FIT):
        return False
    words = len(re.findall(r"[^\W_]+", prompt))
    return words > _WORDS_THAT_ALWAYS_FIT and tokens_read < 0.9 * words


def _conversation(request: Request) -> dict[str, Any]:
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


def _with_calls(reply: Reply, request: Request, message: Any) -> Reply:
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


class _LabelScores(NamedTuple):
    written: str
    logprobs: dict[str, float]
    """A label that the server did not list is left out: its probability is unknown, and not zero."""


def _score_labels(tokens: Sequence[Any], request: Request) -> _LabelScores | None:
    """Label probabilities, from the alternatives that the server lists for each token of a reply.

    Chat APIs cannot be made to continue "ESI-", so the model writes it, and the token after it is scored.
    None unless the reply opens with a label that is one token. A later one may be mere reasoning.
    """
    pieces = [str(dig(token, "token") or "") for token in tokens]
    # A bare label counts only as the whole reply: "3 resources, so ESI-2" does not mean 3.
    is_bare = _undecorated("".join(pieces)).rstrip(".") in map(_undecorated, request.labels)
    prefix = "" if is_bare else _undecorated(request.answer_prefix)
    answers = {prefix + _undecorated(label): label for label in request.labels}
    for at, piece in enumerate(pieces[:_OPENING_TOKENS]):
        before = _undecorated("".join(pieces[:at]))
        if not prefix.startswith(before):
            return None
        if written := answers.get(before + _undecorated(piece)):
            runs_on = re.match(r"[^\W_]|[.,]\d", "".join(pieces[at + 1 : at + 3]))
            logprobs = _alternatives(tokens[at], before, answers)
            return _LabelScores(written, logprobs) if logprobs and not runs_on else None
    return None


def _alternatives(token: Any, before: str, answers: dict[str, str]) -> dict[str, float]:
    """Spellings of one label, such as "3" and " 3", add up."""
    listed = dig(token, "top_logprobs")
    options = [token, *listed] if isinstance(listed, list) else [token]
    by_spelling = {str(dig(option, "token")): dig(option, "logprob") for option in options}
    found: dict[str, list[float]] = {}
    for spelling, logprob in by_spelling.items():
        label = answers.get(before + _undecorated(spelling))
        if label and isinstance(logprob, int | float) and _UNLISTED < logprob < 1:
            found.setdefault(label, []).append(logprob)
    return {label: _log_sum(logprobs) for label, logprobs in found.items()}


def _log_sum(logprobs: list[float]) -> float:
    best = max(logprobs)
    return best + math.log(sum(math.exp(logprob - best) for logprob in logprobs))


def _undecorated(text: str) -> str:
    return _DECORATION.sub("", text).casefold()
