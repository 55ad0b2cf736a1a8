"""OpenAI's chat completions, as OpenAI, Azure, Gemini, vLLM, Ollama and llama.cpp speak them."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from twinchart.core.request import Failure, Reply, Request
from twinchart.errors import TwinchartError
from twinchart.models.hosted import openai_tools
from twinchart.models.hosted.faults import REFUSED, unfinished
from twinchart.models.hosted.format import Format, text_of, version_of
from twinchart.models.hosted.labels import score_labels
from twinchart.models.hosted.parameters import Parameters
from twinchart.models.hosted.response import Response, count, dig
from twinchart.models.model import RetryableError
from twinchart.plan import ModelSpec

_CUT_PROMPT = Reply(failure=Failure.TOO_LONG, detail="the server cut the prompt; raise its context length")
_WORDS_THAT_ALWAYS_FIT = 400
_SERVER_FAILED = ("error", "abort", "network_error", "insufficient_system_resource")


def of(spec: ModelSpec) -> Format:
    scores = spec.answer == "labels"
    parameters = Parameters.of(
        spec,
        needed={"logprobs": True} if scores else {},
        # Without `store: false`, the account's settings decide whether OpenAI keeps the text.
        optional={"store": False, **({"top_logprobs": 20} if scores else {})},
    )
    return Format(
        identity=(spec.target, spec.temperature, parameters.wanted["max_tokens"], scores, spec.body),
        write=lambda request, values: {"model": spec.target, **openai_tools.conversation(request), **values},
        read=partial(_read, spec),
        parameters=parameters,
        renames_max_tokens=True,
    )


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
        if scores := score_labels(tokens, request):
            # At a temperature, the label that was drawn is the answer, and not the likeliest.
            drawn = scores.written if spec.temperature else ""
            return Reply(drawn, scores.logprobs, method="labels scored from next-token log-probabilities")
    if failure:
        return replace(failure, text=text)
    return openai_tools.with_calls(Reply(text), request, choice.get("message"))


def _was_cut(request: Request, tokens_read: int) -> bool:
    """A word takes at least a token, so a server that counts clearly fewer has dropped text."""
    prompt = request.prompt
    if not tokens_read or len(prompt) < 2 * max(tokens_read, _WORDS_THAT_ALWAYS_FIT):
        return False
    words = len(re.findall(r"[^\W_]+", prompt))
    return words > _WORDS_THAT_ALWAYS_FIT and tokens_read < 0.9 * words
