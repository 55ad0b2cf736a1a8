"""Both makers' batch APIs, on the loopback server. Each row goes through the server's `fault`."""

import json
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import count

from aiohttp import web
from loopback.server import DROP, Call, Server, error, respond, usual_answer

EXPIRE = object()
"""A fault: the batch ends before this row is run."""


@dataclass
class Batch:
    id: str
    rows: list
    """Pairs of a custom id and a body."""
    fields: dict = field(default_factory=dict)
    results: list | None = None
    made_at: float = field(default_factory=time.time)
    deleted: bool = False


class BatchServer(Server):
    def __init__(self):
        super().__init__()
        self.files = {}
        self.batches = {}
        self.held = False
        """Batches stay in progress."""
        self.polls = 0
        self.queue_limit = None
        self.refuses_at_once = False
        """A batch too large for the queue is not made, as on Azure."""
        self.before_create = self.after_create = lambda: None
        """Each gives a response or DROP in place of the usual one, or None."""
        self._ids = count(1)

    def routes(self):
        return [
            web.post("/v1/files", self._upload),
            web.get("/v1/files", self._list_files),
            web.get("/v1/files/{id}/content", self._download),
            web.delete("/v1/files/{id}", self._delete_file),
            *(
                route
                for path in ("/v1/batches", "/v1/messages/batches")
                for route in (
                    web.post(path, self._create),
                    web.get(path, self._list),
                    web.get(path + "/{id}", self._poll),
                )
            ),
            web.get("/v1/messages/batches/{id}/results", self._results),
            web.delete("/v1/messages/batches/{id}", self._delete),
            *super().routes(),
        ]

    def add_batch(self, rows, **fields):
        batch = Batch(f"batch_{next(self._ids)}", rows, fields)
        self.batches[batch.id] = batch
        return batch

    def _add_file(self, name, content):
        id = f"file-{next(self._ids)}"
        self.files[id] = (name, content)
        return id

    async def _upload(self, request):
        upload = (await request.post())["file"]
        return web.json_response({"id": self._add_file(upload.filename, upload.file.read())})

    async def _list_files(self, request):
        listed = [{"id": id, "filename": name} for id, (name, _) in self.files.items()]
        return web.json_response({"data": listed, "has_more": False})

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["id"]][1])

    async def _delete_file(self, request):
        return (
            web.json_response({"deleted": True})
            if self.files.pop(request.match_info["id"], None)
            else error(404)
        )

    async def _create(self, request):
        body = await request.json()
        if (refusal := self.before_create()) is not None:
            return respond(request, refusal)
        if "requests" in body:
            batch = self.add_batch([(row["custom_id"], row["params"]) for row in body["requests"]])
        else:
            rows = [json.loads(row) for row in self.files[body["input_file_id"]][1].splitlines()]
            if self.refuses_at_once and len(rows) > self.queue_limit:
                return error(400, code="token_limit_exceeded")
            batch = self.add_batch([(row["custom_id"], row["body"]) for row in rows], **body)
        return respond(request, self.after_create() or _describe(batch))

    async def _list(self, request):
        listed = [_describe(batch) for batch in reversed(self.batches.values()) if not batch.deleted]
        return web.json_response({"data": listed, "has_more": False})

    async def _poll(self, request):
        self.polls += 1
        batch = self.batches.get(request.match_info["id"])
        if batch is None or batch.deleted:
            return error(404)
        if batch.results is None and not self.held:
            self._run(batch)
        return web.json_response(_describe(batch))

    async def _results(self, request):
        return web.Response(body=_lines(self.batches[request.match_info["id"]].results))

    async def _delete(self, request):
        self.batches[request.match_info["id"]].deleted = True
        return web.json_response({"type": "message_batch_deleted"})

    def _run(self, batch):
        batch.results = []
        if self.queue_limit and len(batch.rows) > self.queue_limit:
            batch.fields |= {"status": "failed", "errors": {"data": [{"code": "token_limit_exceeded"}]}}
            return
        path = batch.fields.get("endpoint", "/v1/messages")
        for custom_id, body in reversed(batch.rows):
            call = Call(len(self.calls) + 1, path, body)
            self.calls.append(call)
            answer = self.fault(call)
            answer = usual_answer(call) if answer is None else answer
            assert answer is not DROP
            row = _openai_row(answer) if batch.fields else _anthropic_row(answer)
            batch.results.append({"custom_id": custom_id, **row})
        if batch.fields:
            good = [row for row in batch.results if (row["response"] or {}).get("status_code") == 200]
            bad = [row for row in batch.results if row not in good]
            batch.fields["status"] = "expired" if any(row["error"] for row in bad) else "completed"
            for name, rows in (("output_file_id", good), ("error_file_id", bad)):
                batch.fields[name] = self._add_file(name, _lines(rows)) if rows else None


def _openai_row(answer):
    if answer is EXPIRE:
        return {"response": None, "error": {"code": "batch_expired"}}
    status, body = (200, answer) if isinstance(answer, dict) else (answer.status, json.loads(answer.text))
    return {"response": {"status_code": status, "body": body}, "error": None}


def _anthropic_row(answer):
    if answer is EXPIRE:
        return {"result": {"type": "expired"}}
    if isinstance(answer, dict):
        return {"result": {"type": "succeeded", "message": answer}}
    return {"result": {"type": "errored", "error": {"type": "error", **json.loads(answer.text)}}}


def _describe(batch):
    if batch.fields:
        return {"id": batch.id, "created_at": int(batch.made_at), "status": "in_progress", **batch.fields}
    counts = dict.fromkeys(("processing", "succeeded", "errored", "canceled", "expired"), 0)
    return {
        "id": batch.id,
        "created_at": datetime.fromtimestamp(batch.made_at, UTC).isoformat(),
        "processing_status": "in_progress" if batch.results is None else "ended",
        "request_counts": counts | {"processing" if batch.results is None else "succeeded": len(batch.rows)},
    }


def _lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()
