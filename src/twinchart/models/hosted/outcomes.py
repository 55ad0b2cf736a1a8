"""From a response to its outcome: a reply, one request's failure, a retry, or an error that stops the run."""

import json
import re
from dataclasses import astuple, replace

from twinchart.core import Call, Failure, Reply, Request
from twinchart.errors import TwinchartError
from twinchart.models.hosted.endpoint import Endpoint
from twinchart.models.hosted.format import Format
from twinchart.models.hosted.parameters import ParameterValues, find_rejected, objects_to_value
from twinchart.models.hosted.response import Response, dig
from twinchart.models.model import DeniedError, Outcome, RetryableError

_NO_TOOLS = re.compile(
    r"not support (tool|function)|tool.choice.{0,20} requires|tools param requires"
    r"|(tools?|function.calling)\W{1,3}(use |calling )?(is |are )?(not |un)supported"
    r"|function tools with reasoning",
    re.IGNORECASE,
)

# Not "exceeded your current quota": Gemini says that of a limit that lifts within the minute.
_OUT_OF_CREDIT = re.compile(
    r"insufficient_quota|billing_(error|hard_limit|not_active)|credit.balance.(is.)?too.low"
    r"|api usage limits?|spend(ing)?.limit"
    r"|insufficient.(credits?|balance|funds)|(out of|no remaining) credits?",
    re.IGNORECASE,
)
_BAD_KEY = re.compile(r"api.key.(not.valid|invalid|expired)|(invalid|incorrect|pass a valid).api.key", re.I)
_NO_MODEL = re.compile(
    r"model_not_found|deploymentnotfound|model identifier is invalid|(unknown|invalid|no such) model"
    r"|server is pinned to"
    r"|model \S+ (is |was )?(not found|does not exist)",
    re.IGNORECASE,
)
_FILTERED = re.compile(
    r"content.(filter|policy|management.policy)|responsibleaipolicy|invalid_prompt|usage polic", re.IGNORECASE
)
_TOO_LONG = re.compile(
    r"context.(length|size|window|limit)|(prompt|input) is too long|string_above_max_length"
    r"|exceeds the maximum number of tokens|maximum model length",
    re.IGNORECASE,
)
_OUT_OF_TOKENS = re.compile(
    r"could not finish the message|(max_\w*tokens|output limit).{0,40} was reached", re.I
)
_NO_LOGPROBS = re.compile(r"log.?prob", re.IGNORECASE)
_FINISHED = (
    *("", "none", "stop", "end_turn", "stop_sequence", "eos", "eos_token", "complete", "completed", "end"),
    *("tool_calls", "function_call", "tool_use"),
)
_DECLINED = re.compile(
    "content_filter|refusal|safety|sensitive|guardrail|prohibited|blocklist|recitation|spii"
)
_SETTING_BEHIND = {
    "max_completion_tokens": "max_tokens",
    **dict.fromkeys(("logprobs", "top_logprobs"), "answer"),
    **dict.fromkeys(("reasoning", "reasoning_effort"), "thinking` or `body"),
}
_OVERLOADED = (429, 503, 529)
_RETRYABLE = (408, 409, 425)

REFUSED = Reply(failure=Failure.REFUSED, detail="the model or its content filter declined")
TRUNCATED = Reply(failure=Failure.TRUNCATED, detail="the reply was cut off; raise `max_tokens`")
TOO_LONG = Reply(failure=Failure.TOO_LONG, detail="the prompt and `max_tokens` exceed the model's context")


class ResponseHandler:
    """Reads one model's responses, and learns from them which parameters it accepts."""

    def __init__(self, endpoint: Endpoint, form: Format) -> None:
        self.endpoint = endpoint
        self.format = form
        self.values = form.parameters.wanted
        self._proven = False

    def outcome(self, request: Request, sent: ParameterValues, response: Response) -> Outcome:
        if failed := response if response.status >= 300 else _error_in_success(response):
            result = self._failed(request, sent, failed)
        else:
            try:
                result = self.format.read(request, response)
            except (RetryableError, TwinchartError) as error:
                return error
            self._proven = True
        if not isinstance(result, Reply):
            return result
        how = [result.method or "a written reply from an API", *self.format.parameters.departures(sent)]
        redact = self.endpoint.redact
        return replace(
            result,
            text=redact(result.text),
            served_by=redact(result.served_by),
            method=", ".join(how),
            calls=tuple(Call(*map(redact, astuple(call))) for call in result.calls),
            verbatim=redact(result.verbatim),
        )

    def _failed(self, request: Request, sent: ParameterValues, response: Response) -> Outcome:
        if failure := _request_failure(response):
            return failure
        if request.function and not request.turns and _NO_TOOLS.search(response.error_text):
            return TwinchartError(
                f"{self.endpoint.title}: {self.endpoint.host} takes no tool calls for this model. "
                "Turn them on in the server, give an OpenAI model `api: responses`, or use the strategy "
                "`agent`, which needs none."
            )
        if fault := endpoint_error(response, self.endpoint, proven=self._proven):
            return fault
        # Once the present parameters have worked, an error that names one is quoting a note's "temperature".
        settled = self._proven and sent == self.values
        if not settled and (rejected := find_rejected(response, sent)):
            return self._adapt(sent, rejected, response)
        return Reply(failure=Failure.ERROR, detail=self.endpoint.redact(response.summary))

    def _adapt(self, sent: ParameterValues, rejected: str, response: Response) -> Outcome:
        parameters = self.format.parameters
        may_rename = self.format.renames_max_tokens and not objects_to_value(response)
        instead = parameters.instead(sent, rejected, may_rename=may_rename)
        if instead is None:
            return TwinchartError(
                f"{self.endpoint.title}: {self.endpoint.host} rejects `{rejected}`. "
                f"Change or remove the model's `{_SETTING_BEHIND.get(rejected, rejected)}` in the plan."
            )
        # Calls in flight are rejected out of order, and a late one must not undo what has been learned.
        if len(parameters.departures(instead)) > len(parameters.departures(self.values)):
            self.values = instead
        return RetryableError(f"`{rejected}` was rejected", amended=True)


def unfinished(reason: object) -> Reply | None:
    """The failure that a reason for finishing stands for. Only those known to mean a whole reply are none."""
    word = str(reason).lower()
    if word in _FINISHED:
        return None
    if _DECLINED.search(word):
        return REFUSED
    return TOO_LONG if word == "model_context_window_exceeded" else TRUNCATED


def _error_in_success(response: Response) -> Response | None:
    """A gateway that has sent its 200 already puts a later error in the body, often with a status."""
    error = dig(response.json, "error") or dig(response.json, "choices", 0, "error")
    if not error or not isinstance(error, dict | str):
        return None
    code = str(dig(error, "code"))
    if re.fullmatch("[45][0-9][0-9]", code):
        return Response(int(code), json.dumps({"error": error}), response.headers)
    failed = Response(400, json.dumps({"error": error}), response.headers)
    return (
        failed
        if _OUT_OF_CREDIT.search(failed.error_text)
        or _BAD_KEY.search(failed.error_text)
        or _request_failure(failed)
        else None
    )


def _request_failure(response: Response) -> Reply | None:
    """The failure, where the server objects to this request's text."""
    if response.status in _OVERLOADED or response.status in (401, 402):
        return None
    if response.status < 500 and _FILTERED.search(response.error_text):
        return REFUSED
    if response.status == 400 and _OUT_OF_TOKENS.search(response.error_text):
        return TRUNCATED
    return TOO_LONG if response.status == 413 or _TOO_LONG.search(response.error_text) else None


def _how_to_get_in(endpoint: Endpoint) -> str:
    if endpoint.signs_in:
        return "Check that the account that is signed in has a role that may use this model on this host."
    if endpoint.key_variable:
        return (
            f"Check that the key in {endpoint.key_variable}, and any `headers`, are current and may use "
            "this model on this host."
        )
    return "Give the model a `key_variable` that holds this host's key, or check its `headers`."


def endpoint_error(
    response: Response, endpoint: Endpoint, *, proven: bool
) -> TwinchartError | RetryableError | None:
    """The error, where any request would have met it.

    Once a call has worked, the endpoint is `proven`, and a 403 or 404 is taken to be about one request:
    a firewall may object to a note's words.
    """
    status, words = response.status, response.error_text
    detail = endpoint.redact(response.summary)
    said = f"{endpoint.title}: {endpoint.host} answered {detail}."
    if status == 402 or (status < 500 and _OUT_OF_CREDIT.search(words)):
        return TwinchartError(
            f"{said} The account's quota or credit is spent. Add credit or raise its spending limit, "
            "and the same command resumes the run."
        )
    if status == 403 and _NO_LOGPROBS.search(words):
        return TwinchartError(
            f"{said} This model gives no log-probabilities. Remove `answer: labels` from it, to read what "
            "it writes."
        )
    if status == 401 or (status == 400 and _BAD_KEY.search(words)) or (status == 403 and not proven):
        return (DeniedError if status == 403 else TwinchartError)(f"{said} {_how_to_get_in(endpoint)}")
    if status == 407:
        return TwinchartError(
            f"{said} The proxy wants a login: set its variable to http://USER:PASSWORD@HOST:PORT."
        )
    if (status in (404, 405) and not proven) or (status in (400, 404) and _NO_MODEL.search(words)):
        return TwinchartError(
            f"{said} It does not know the model or the path. Check the model's name (on Azure, the "
            "deployment's) and the URL, which for an OpenAI-compatible server usually ends in /v1."
        )
    if status == 429 and "request too large" in words.lower():
        return None  # larger than the account's limit for a whole minute, so no wait will help
    if status in _OVERLOADED:
        remedy = f"{said} It has stayed busy or rate-limited. Check its limits, or try later."
        return RetryableError(detail, wait=response.wait, rate_limited=True, remedy=remedy)
    if status >= 500 or status in _RETRYABLE:
        return RetryableError(detail, wait=response.wait)
    return None
