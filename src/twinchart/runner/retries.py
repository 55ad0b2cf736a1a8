"""How long to wait after a retryable failure, and when to give up."""

import random
import time
from dataclasses import dataclass
from datetime import timedelta

from twinchart.console import notify
from twinchart.models.model import RetryableError

FIRST_WAIT = 0.25
_LONG_WAIT = 10


@dataclass(frozen=True)
class _Policy:
    attempts: int
    doublings: int


_RATE_LIMITED = _Policy(attempts=10, doublings=7)  # outlasts a limit that is counted by the minute
_FAILING = _Policy(attempts=8, doublings=5)
_NEVER_REACHED = _Policy(attempts=3, doublings=2)
_AMENDED = _Policy(attempts=8, doublings=0)


class Retries:
    """One request's attempts. Each kind of failure has an allowance of its own."""

    def __init__(self) -> None:
        self._failures: dict[_Policy, int] = {}

    def wait(self, error: RetryableError, *, reached: bool = True) -> float | None:
        """The seconds before the next attempt, or None to give up. A server's hint is never cut short."""
        if error.amended:
            policy = _AMENDED
        elif error.rate_limited:
            policy = _RATE_LIMITED
        else:
            policy = _NEVER_REACHED if error.remedy and not reached else _FAILING
        failures = self._failures[policy] = self._failures.get(policy, 0) + 1
        if failures >= policy.attempts:
            return None
        backoff: float = FIRST_WAIT * 2 ** min(failures - 1, policy.doublings) * random.uniform(0.7, 1)
        return max(backoff, error.wait or 0)


class WaitNotices:
    """Says why a run stands still, once for all the calls that wait together."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._told_until = 0.0

    def tell(self, error: RetryableError, seconds: float) -> None:
        until = time.monotonic() + seconds
        if seconds >= _LONG_WAIT and until >= self._told_until + _LONG_WAIT:
            self._told_until = until
            span = timedelta(seconds=round(min(seconds, 1e9)))
            why = ", as the server asks" if seconds == error.wait else ""
            notify(
                f"{self._title}: {error}. Waiting {span}{why}. "
                "Ctrl-C is safe: the same command resumes the run."
            )
