"""What the runner needs of a model: to ask it now, or in batches that are answered hours later."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Protocol

from twinchart.core import Reply, Request
from twinchart.errors import TwinchartError


class RetryableError(Exception):
    """A call failed, and may work if it is made again. The message is fit to print."""

    def __init__(
        self,
        detail: str,
        *,
        wait: float | None = None,
        rate_limited: bool = False,
        amended: bool = False,
        remedy: str = "",
    ) -> None:
        super().__init__(detail)
        self.wait = wait
        """The seconds that the server asked for."""
        self.rate_limited = rate_limited
        """The server has too much to do, so fewer calls should be in flight."""
        self.amended = amended
        """The next call will be put differently."""
        self.remedy = remedy
        """Set where the failure is no request's own. If it lasts, the run stops with this message."""


class QueueFullError(RetryableError):
    """The service turned a whole batch away. A smaller one may fit."""

    def __init__(self) -> None:
        super().__init__("the account's batch queue is full", rate_limited=True)


class DeniedError(TwinchartError):
    """A 403 before any call has worked: the key lacks a right, or a firewall objects to this one note."""


Ask = Callable[[Sequence[Request]], Awaitable[Sequence[Reply]]]
OnReply = Callable[[Request, Reply], object]
ON_EARLY_REPLY = ContextVar[OnReply]("on_early_reply")
"""Set by a caller that would keep a reply while the rest of its call is still being written."""


Outcome = Reply | RetryableError | TwinchartError
"""What became of one row. Errors are values here, so that the rows beside them are still stored."""


@dataclass(frozen=True)
class Job:
    """One batch. It is stored before it is sent, so that a restart can look for it."""

    tag: str
    """Random, and sent with the batch: it tells ours from others on the same account."""
    requests: Mapping[str, Request]
    """By key."""
    settings: str
    """The service's own record of how the requests were put."""
    made_at: float
    id: str | None = None
    """The service's name for it, once that is known."""
    collected: bool = False
    """The replies are stored, and only the service's copy is left to delete."""


class BatchService(Protocol):
    """Each call may raise RetryableError or TwinchartError."""

    def pack(self, requests: Mapping[str, Request]) -> list[Job]:
        """Split requests at the service's limits."""

    async def submit(self, job: Job) -> str: ...

    async def find(self, job: Job) -> Sequence[str]:
        """The batches that may be this job, whose id was never stored."""

    async def collect(self, job: Job, id: str) -> Mapping[str, Outcome] | None:
        """Outcomes by key: None while the batch runs, and empty if it proves to be someone else's."""

    async def discard(self, id: str) -> None:
        """Delete the service's copies of the requests and replies."""


@dataclass(frozen=True)
class Model:
    """A model that has been checked but not loaded."""

    fingerprint: str
    """Changes with anything that could change an answer: weights, code or settings."""
    sampled: bool
    connect: Callable[[], AbstractAsyncContextManager[Ask]]
    """Loads the model, and frees it on leaving. Entered only when there is something to ask."""
    batch_size: int = 1
    """Above 1, a call gets about this many requests: whole cases."""
    concurrency: int = 1
    """Calls in flight at once."""
    answers_in_bursts: bool = False
    """Of several requests, a call answers only the first few: as many as take a moment."""
    max_tokens: int = 0
    """The most that one reply can be charged for, where that is known."""
    fingerprint_at: Callable[[int], str] | None = None
    """What its fingerprint would be with another `max_tokens`."""
    connect_batches: Callable[[], AbstractAsyncContextManager[BatchService]] | None = None
