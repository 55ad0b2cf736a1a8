"""Anthropic's batch API: post the requests, and fetch a line of results for each."""

import json
from collections.abc import Mapping
from typing import Any

import httpx2
from anthropic import AsyncAnthropic
from anthropic.types.messages import MessageBatch

from twinchart.errors import TwinchartError
from twinchart.models.hosted.batch_rows import CLOCK_SLACK_SECONDS, UNANSWERED, BatchRows, unless_gone
from twinchart.models.hosted.response import Response, dig
from twinchart.models.model import Job, Outcome, RetryableError

_PATH = "/v1/messages/batches"
_STATUS_OF_ERROR = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
}


class AnthropicBatches(BatchRows[AsyncAnthropic]):
    most_rows = 100_000
    most_bytes = 255_000_000  # of 256 MB, with room for what encloses the rows

    async def submit(self, job: Job) -> str:
        with self._calling():
            content = b'{"requests":[%b]}' % b",".join(self._lines(job))
            return (await self._sdk.post(_PATH, content=content, cast_to=MessageBatch)).id

    async def find(self, job: Job) -> list[str]:
        """A batch has no label here. Those of this size and date may be ours, and their rows will tell."""
        distances = {}
        with self._calling():
            async for batch in self._sdk.messages.batches.list(limit=100):  # newest first
                later = batch.created_at.timestamp() - job.made_at
                if later < -CLOCK_SLACK_SECONDS:
                    break
                counts = batch.request_counts
                size = (
                    counts.processing + counts.succeeded + counts.errored + counts.canceled + counts.expired
                )
                if size == len(job.requests) and later < CLOCK_SLACK_SECONDS:
                    distances[batch.id] = abs(later)
        return sorted(distances, key=distances.__getitem__)

    async def discard(self, id: str) -> None:
        with self._calling(), unless_gone():
            await self._sdk.messages.batches.delete(id)

    def _row(self, custom_id: str, body: Any) -> dict[str, Any]:
        return {"custom_id": custom_id, "params": body}

    def _response(self, row: Any) -> Response | RetryableError | TwinchartError:
        match dig(row, "result", "type"):
            case "succeeded":
                return Response(200, json.dumps(dig(row, "result", "message")))
            case "errored":
                error = dig(row, "result", "error")
                return Response(
                    _STATUS_OF_ERROR.get(str(dig(error, "error", "type")), 500), json.dumps(error)
                )
            case "canceled":
                return self._cancelled()
            case _:
                return UNANSWERED

    async def _results(self, job: Job, id: str) -> Mapping[str, Outcome] | None:
        if (await self._sdk.messages.batches.retrieve(id)).processing_status != "ended":
            return None
        # By its path: behind a gateway, the batch's `results_url` would lead around the gateway.
        results = await self._sdk.get(f"{_PATH}/{id}/results", cast_to=httpx2.Response)
        outcomes = self._outcomes(job, results.content.splitlines())
        if not outcomes and job.id:
            raise RetryableError("the batch's results were unreadable")
        return outcomes and {**dict.fromkeys(job.requests, UNANSWERED), **outcomes}
