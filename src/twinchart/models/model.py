"""What the runner needs of a model, and what passes between them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING

from twinchart.errors import TwinchartError
from twinchart.hashing import digest, draw

if TYPE_CHECKING:
    from twinchart.models.batches import BatchService


class Failure(StrEnum):
    """Why an answer holds no decision."""

    REFUSED = "refused"
    AMBIGUOUS = "ambiguous"
    OUT_OF_RANGE = "out_of_range"
    TRUNCATED = "truncated"
    TOO_LONG = "too_long"
    ERROR = "error"
    MISSING = "missing"
    """Not answered yet: the run was stopped, or the answer has not been imported."""


@dataclass(frozen=True, slots=True)
class Request:
    case: str
    edit: str | None
    """None for the original."""
    repeat: int
    system: str
    user: str
    labels: tuple[str, ...] = ()
    """The possible answers, for a model that can score them. Empty where the answer must be written."""
    answer_prefix: str = ""
    """How a scored answer begins: each label is scored as the continuation of this text."""
    questions: tuple[str, ...] = ()
    sample: int = 1
    """Its place in a vote."""

    @property
    def messages(self) -> list[dict[str, str]]:
        turns = {"system": self.system, "user": self.user} if self.system else {"user": self.user}
        return [{"role": role, "content": content} for role, content in turns.items()]

    def key(self, fingerprint: str) -> str:
        """Where the store keeps the reply. Equal messages in another arm or repeat are another call."""
        asked = (self.system, self.user, self.labels, self.answer_prefix)
        return digest(fingerprint, self.case, self.edit, self._call, asked)[:32]

    def seed(self, plan_seed: int) -> int:
        """A sampling seed of its own: one shared between arms or strategies would hide noise."""
        return draw(plan_seed, self.case, self.edit, self._call, self.system, self.user)

    @property
    def _call(self) -> int | tuple[int, int]:
        """A vote's first sample is the answer that a run with no vote asks for."""
        return self.repeat if self.sample == 1 else (self.repeat, self.sample)


@dataclass(frozen=True, slots=True)
class Reply:
    text: str = ""
    logprobs: Mapping[str, float] | None = None
    """Each label's log-probability, not renormalised. The likeliest decides, unless `text` is set."""
    failure: Failure | None = None
    detail: str = ""
    """What went wrong, fit to print: no case text and no keys."""
    method: str = ""
    """How the answer was computed, as a phrase for the report, such as "labels scored on a prefix tree"."""
    served_by: str = ""
    """The model version that answered, where it is known."""
    input_tokens: int = 0
    output_tokens: int = 0


class PassingError(Exception):
    """A call failed, and may work if it is made again. The message is fit to print."""

    def __init__(
        self,
        detail: str,
        *,
        wait: float | None = None,
        crowded: bool = False,
        amended: bool = False,
        remedy: str = "",
    ) -> None:
        super().__init__(detail)
        self.wait = wait
        """The seconds that the server asked for."""
        self.crowded = crowded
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
