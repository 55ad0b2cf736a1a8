"""From a response to an outcome, for single calls and batch rows alike."""

import re
from dataclasses import astuple, replace

from twinchart.core.request import Call, Failure, Reply, Request
from twinchart.errors import TwinchartError
from twinchart.models.hosted.endpoint import Endpoint
from twinchart.models.hosted.faults import error_in_success, own_failure, shared_fault
from twinchart.models.hosted.format import Format
from twinchart.models.hosted.parameters import Values, find_rejected, objects_to_value
from twinchart.models.hosted.response import Response
from twinchart.models.model import Outcome, RetryableError

_NO_TOOLS = re.compile(
    r"not support (tool|function)|tool.choice.{0,20} requires|tools param requires"
    r"|(tools?|function.calling)\W{1,3}(use |calling )?(is |are )?(not |un)supported"
    r"|function tools with reasoning",
    re.IGNORECASE,
)


class Exchange:
    """Keeps what has been learned of one model: the parameters that it accepts."""

    def __init__(self, endpoint: Endpoint, form: Format) -> None:
        self.endpoint = endpoint
        self.format = form
        self.values = form.parameters.wanted
        self._proven = False

    def outcome(self, request: Request, sent: Values, response: Response) -> Outcome:
        if failed := response if response.status >= 300 else error_in_success(response):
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

    def _failed(self, request: Request, sent: Values, response: Response) -> Outcome:
        if failure := own_failure(response):
            return failure
        if request.function and not request.turns and _NO_TOOLS.search(response.complaint):
            return TwinchartError(
                f"{self.endpoint.title}: {self.endpoint.host} takes no tool calls for this model. "
                "Turn them on in the server, turn its reasoning off, or use the strategy `agent`, which "
                "needs none."
            )
        if fault := shared_fault(response, self.endpoint, proven=self._proven):
            return fault
        # Once the present parameters have worked, an error that names one is quoting a note's "temperature".
        settled = self._proven and sent == self.values
        if not settled and (rejected := find_rejected(response, sent)):
            return self._adapt(sent, rejected, response)
        return Reply(failure=Failure.ERROR, detail=self.endpoint.redact(response.summary))

    def _adapt(self, sent: Values, rejected: str, response: Response) -> Outcome:
        parameters = self.format.parameters
        may_rename = self.format.renames_max_tokens and not objects_to_value(response)
        instead = parameters.instead(sent, rejected, may_rename=may_rename)
        if instead is None:
            setting = {"max_completion_tokens": "max_tokens", "logprobs": "answer", "top_logprobs": "answer"}
            return TwinchartError(
                f"{self.endpoint.title}: {self.endpoint.host} rejects `{rejected}`. "
                f"Change or remove the model's `{setting.get(rejected, rejected)}` in the plan."
            )
        # Calls in flight are rejected out of order, and a late one must not undo what has been learned.
        if len(parameters.departures(instead)) > len(parameters.departures(self.values)):
            self.values = instead
        return RetryableError(f"`{rejected}` was rejected", amended=True)
