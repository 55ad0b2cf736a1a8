"""Anthropic's messages."""

from dataclasses import replace

from twinchart.core.request import Reply, Request
from twinchart.errors import InputError
from twinchart.models.hosted import anthropic_tools
from twinchart.models.hosted.faults import unfinished
from twinchart.models.hosted.format import Format, text_of, version_of
from twinchart.models.hosted.parameters import Parameters
from twinchart.models.hosted.response import Response, count, dig
from twinchart.models.model import RetryableError
from twinchart.plan import ModelSpec

_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")


def of(spec: ModelSpec) -> Format:
    if spec.answer == "labels":
        raise InputError(f"Anthropic gives no log-probabilities. Remove `answer: labels` from {spec.title}.")
    parameters = Parameters.of(spec, needed={}, optional={})

    return Format(
        identity=(spec.target, spec.temperature, parameters.wanted["max_tokens"], spec.body),
        write=lambda request, values: {
            "model": spec.target,
            **anthropic_tools.conversation(request),
            **values,
        },
        read=_read,
        parameters=parameters,
    )


def _read(request: Request, response: Response) -> Reply:
    content, stop = dig(response.json, "content"), dig(response.json, "stop_reason")
    if content is None and stop is None:
        raise RetryableError("HTTP 200 with no message in it")
    return replace(
        unfinished(stop) or anthropic_tools.with_calls(Reply(), request, content),
        text=text_of(content),
        served_by=version_of(response.json),
        input_tokens=sum(count(dig(response.json, "usage", name)) for name in _INPUT_COUNTS),
        output_tokens=count(dig(response.json, "usage", "output_tokens")),
    )
