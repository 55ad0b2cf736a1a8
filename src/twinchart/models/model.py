"""What the runner needs of a model, and what passes between them."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from twinchart.core.request import Reply, Request
from twinchart.errors import TwinchartError

if TYPE_CHECKING:
    from twinchart.models.batches import BatchService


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


class DeniedError(TwinchartError):
    """A 403 before any call has worked: the key lacks a right, or a firewall objects to this one note."""


Ask = Callable[[Sequence[Request]], Awaitable[Sequence[Reply]]]


@dataclass(frozen=True)
class Model:
    """A model that has been checked but not loaded."""

    fingerprint: str
    """Changes with anything that could change an answer: weights, code or settings."""
    sampled: bool
    connect: Callable[[], AbstractAsyncContextManager[Ask]]
    """Loads the model, and frees it on leaving. Entered only when there is something to ask."""
    batch_size: int = 1
    """Above 1, a call gets about this many requests: whole cases, all of one repeat."""
    concurrency: int = 1
    """Calls in flight at once."""
    max_tokens: int = 0
    """The most that one reply can be charged for, where that is known."""
    connect_batches: "Callable[[], AbstractAsyncContextManager[BatchService]] | None" = None
