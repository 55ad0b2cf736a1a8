"""What both makers' batch APIs share: rows with ids, limits on their number and size, and errors."""

import json
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, TypeVar

from twinchart.core import Request
from twinchart.errors import TwinchartError
from twinchart.models.hosted.outcomes import ResponseHandler, endpoint_error
from twinchart.models.hosted.response import Response, StatusError, dig, parse
from twinchart.models.hosted.transport import unwrapped
from twinchart.models.model import Job, Outcome, RetryableError

CLOCK_SLACK_SECONDS = 24 * 3600
"""How far this machine's clock may be from the service's, when a batch is looked for by its date."""
UNANSWERED = RetryableError("the batch ended before this request")
_KEPT_SECONDS = 29 * 24 * 3600
_TAG_BYTES = 8
_SDK = TypeVar("_SDK")


class BatchRows(ABC, Generic[_SDK]):
    most_rows: ClassVar[int]
    most_bytes: ClassVar[int]

    def __init__(self, handler: ResponseHandler, sdk: _SDK) -> None:
        self._handler = handler
        self._sdk = sdk

    @abstractmethod
    def _row(self, custom_id: str, body: Any) -> dict[str, Any]: ...

    @abstractmethod
    def _response(self, row: Any) -> Response | RetryableError | TwinchartError: ...

    @abstractmethod
    async def _results(self, job: Job, id: str) -> Mapping[str, Outcome] | None: ...

    def pack(self, requests: Mapping[str, Request]) -> list[Job]:
        whole = self._job(requests)
        parts: list[dict[str, Request]] = [{}]
        size = 0
        for (key, request), line in zip(requests.items(), self._lines(whole), strict=True):
            if parts[-1] and (len(parts[-1]) == self.most_rows or size + len(line) + 1 > self.most_bytes):
                parts.append({})
                size = 0
            parts[-1][key] = request
            size += len(line) + 1
        return [self._job(part) for part in parts]

    async def collect(self, job: Job, id: str) -> Mapping[str, Outcome] | None:
        with self._calling(), unless_gone():
            return await self._results(job, id)
        if time.time() - job.made_at > _KEPT_SECONDS:
            return dict.fromkeys(job.requests, RetryableError("the batch was no longer kept"))
        raise TwinchartError(
            f"{self._handler.endpoint.title}: {self._handler.endpoint.host} does not know the batch {id}. "
            "Use a key of the project that sent it. If it was deleted, set the model's `version` "
            "to ask afresh."
        )

    def _job(self, requests: Mapping[str, Request]) -> Job:
        """A job is stored, and parameters can hold secrets, so it records only what was changed."""
        wanted, values = self._handler.format.parameters.wanted, self._handler.values
        changes = {
            name: values.get(name) for name in {*wanted, *values} if values.get(name) != wanted.get(name)
        }
        return Job(secrets.token_hex(_TAG_BYTES), requests, json.dumps(changes), time.time())

    def _sent(self, job: Job) -> dict[str, Any]:
        values = {**self._handler.format.parameters.wanted, **json.loads(job.settings)}
        return {name: value for name, value in values.items() if value is not None}

    def _lines(self, job: Job) -> Iterator[bytes]:
        sent = self._sent(job)
        for key, request in job.requests.items():
            yield json.dumps(
                self._row(f"{job.tag}-{key}", self._handler.format.write(request, sent))
            ).encode()

    def _outcomes(self, job: Job, lines: Iterable[bytes]) -> dict[str, Outcome]:
        """Of the job's own rows, which come in any order."""
        sent = self._sent(job)
        outcomes: dict[str, Outcome] = {}
        for row in map(parse, lines):
            tag, _, key = str(dig(row, "custom_id")).partition("-")
            if tag == job.tag and key in job.requests:
                response = self._response(row)
                if isinstance(response, Response):
                    outcomes[key] = self._handler.outcome(job.requests[key], sent, response)
                else:
                    outcomes[key] = response
        return outcomes

    def _cancelled(self) -> TwinchartError:
        """Someone chose to stop the batch, so it is not sent again unasked."""
        title = self._handler.endpoint.title
        return TwinchartError(f"{title}: the batch was cancelled. The same command asks for what it left.")

    @contextmanager
    def _calling(self) -> Iterator[None]:
        """Around calls that manage a batch, where no error is one request's own."""
        endpoint = self._handler.endpoint
        try:
            with unwrapped():
                yield
        except StatusError as error:
            fault = endpoint_error(error.response, endpoint, proven=error.response.status in (404, 405))
            raise fault or TwinchartError(
                f"{endpoint.title}: the batch API of {endpoint.host} answered "
                f"{endpoint.redact(error.response.summary)}. Check that it takes batches for this model, "
                "or remove `batch: true`."
            ) from None


@contextmanager
def unless_gone() -> Iterator[None]:
    """Pass over a 404: a killed run may have deleted the batch already."""
    try:
        with unwrapped():
            yield
    except StatusError as error:
        if error.response.status != 404:
            raise
