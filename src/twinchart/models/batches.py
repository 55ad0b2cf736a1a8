"""What the runner needs of a service that takes many requests at once and answers hours later."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from twinchart.core.request import Reply, Request
from twinchart.errors import TwinchartError
from twinchart.models.model import RetryableError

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
