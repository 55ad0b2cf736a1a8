"""OpenAI's batch API: upload a file of requests, and fetch files of replies and errors."""

import json
from collections.abc import Mapping
from typing import Any, cast

from openai import AsyncOpenAI
from openai.types import Batch

from twinchart.errors import TwinchartError
from twinchart.models.hosted.batch_rows import CLOCK_SLACK_SECONDS, UNANSWERED, BatchRows, unless_gone
from twinchart.models.hosted.outcomes import endpoint_error
from twinchart.models.hosted.response import Response, StatusError, count, dig
from twinchart.models.hosted.transport import unwrapped
from twinchart.models.model import Job, Outcome, QueueFullError, RetryableError

_ENDED = ("completed", "expired", "cancelled", "failed")
_QUEUE_IS_FULL = "token_limit_exceeded"


class OpenAIBatches(BatchRows[AsyncOpenAI]):
    most_rows = 50_000
    most_bytes = 200_000_000

    async def submit(self, job: Job) -> str:
        with self._calling():
            content = b"\n".join(self._lines(job))
            file = await self._sdk.files.create(file=(_file_name(job), content), purpose="batch")
            try:
                with unwrapped():
                    batch = await self._sdk.batches.create(
                        input_file_id=file.id,
                        endpoint=cast(Any, self._path),
                        completion_window="24h",
                        metadata={"twinchart": job.tag},
                    )
            except StatusError as error:
                if _QUEUE_IS_FULL in error.response.error_text:  # Azure says so at once, and OpenAI later
                    raise QueueFullError from None
                raise
            return batch.id

    @property
    def _path(self) -> str:
        return f"/v1{self._handler.format.path}"

    async def find(self, job: Job) -> list[str]:
        since = job.made_at - CLOCK_SLACK_SECONDS
        with self._calling():
            async for batch in self._sdk.batches.list(limit=100):  # newest first
                if dig(batch.metadata, "twinchart") == job.tag:
                    return [batch.id]
                if batch.created_at < since:
                    break
            # No batch was made, but its file may have been uploaded.
            async for file in self._sdk.files.list(purpose="batch"):
                if file.filename == _file_name(job):
                    await self._sdk.files.delete(file.id)
                    break
        return []

    async def discard(self, id: str) -> None:
        with self._calling(), unless_gone():
            batch = await self._sdk.batches.retrieve(id)
            for file in filter(None, (batch.input_file_id, batch.output_file_id, batch.error_file_id)):
                with unless_gone():
                    await self._sdk.files.delete(file)

    def _row(self, custom_id: str, body: Any) -> dict[str, Any]:
        return {"custom_id": custom_id, "method": "POST", "url": self._path, "body": body}

    def _response(self, row: Any) -> Response | RetryableError:
        if status := count(dig(row, "response", "status_code")):
            return Response(status, json.dumps(dig(row, "response", "body")))
        return UNANSWERED

    async def _results(self, job: Job, id: str) -> Mapping[str, Outcome] | None:
        batch = await self._sdk.batches.retrieve(id)
        if batch.status not in _ENDED:
            return None
        lines: list[bytes] = []
        for file in filter(None, (batch.output_file_id, batch.error_file_id)):
            lines += (await self._sdk.files.content(file)).content.splitlines()
        outcomes, unanswered = self._outcomes(job, lines), self._unanswered(batch)
        if lines and not outcomes:
            raise RetryableError("the batch's results were unreadable")
        answered = {key: outcome for key, outcome in outcomes.items() if outcome is not UNANSWERED}
        return {**dict.fromkeys(job.requests, unanswered), **answered}

    def _unanswered(self, batch: Batch) -> Outcome:
        endpoint = self._handler.endpoint
        if batch.status == "cancelled":
            return self._cancelled()
        if batch.status != "failed":
            return UNANSWERED
        response = Response(400, json.dumps(dig(batch.to_dict(warnings=False), "errors", "data")))
        if _QUEUE_IS_FULL in response.error_text:
            return QueueFullError()
        return endpoint_error(response, endpoint, proven=False) or TwinchartError(
            f"{endpoint.title}: the batch {batch.id} failed ({endpoint.redact(response.summary)}). "
            "Look it up in the service's console, or remove `batch: true`."
        )


def _file_name(job: Job) -> str:
    return f"twinchart-{job.tag}.jsonl"
