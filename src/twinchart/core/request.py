"""What a model is asked, and what it replies."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass, field
from enum import StrEnum

from twinchart.core.hashing import digest, draw

AGENT_VERSION = 1
"""Raise it when agents are instructed or read differently, so that stored replies are not reused."""


class Failure(StrEnum):
    """Why an answer holds no decision."""

    REFUSED = "refused"
    AMBIGUOUS = "ambiguous"
    OUT_OF_RANGE = "out_of_range"
    TRUNCATED = "truncated"
    TOO_LONG = "too_long"
    MALFORMED_CALL = "malformed_call"
    UNKNOWN_TOOL = "unknown_tool"
    STEP_LIMIT = "step_limit"
    ERROR = "error"
    MISSING = "missing"
    """Not answered yet: the run was stopped, or the answer has not been imported."""


@dataclass(frozen=True, slots=True)
class Tools:
    """The chart that an agent starts without, and how it may read it."""

    sections: tuple[tuple[str, str], ...]
    """Each name with its text."""
    native: bool
    """Through the API's own tool calls, and not a protocol in text."""
    steps: int
    """How many of its replies may call for sections. The next must be the answer."""


@dataclass(frozen=True, slots=True)
class Step:
    """One section that an agent called for. A reply that calls for three makes three."""

    said: str
    """What the model wrote, on the first Step of each reply."""
    tool: str
    section: str
    """The chart's name for what was read. Empty where the call read nothing."""


@dataclass(frozen=True, slots=True)
class Function:
    """A tool, as an API is told of it."""

    name: str
    description: str
    schema: Mapping[str, object] = field(hash=False)


@dataclass(frozen=True, slots=True)
class Call:
    """A tool call, as the model wrote it."""

    id: str
    """Empty in the text protocol."""
    tool: str
    arguments: str


@dataclass(frozen=True, slots=True)
class Turn:
    """An agent's earlier reply, and what came back."""

    said: str
    observations: tuple[str, ...]
    """One for each native call, or one in all."""
    calls: tuple[Call, ...] = ()
    verbatim: str = ""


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
    tools: Tools | None = None
    turns: tuple[Turn, ...] = ()
    """The conversation after `user`, in one step of an agent."""
    function: Function | None = None
    """The native tool that such a step may call."""
    levels: tuple[str, ...] = ()
    """The scale of its one question, for a simulated model, which reads no instructions. Not in its key."""
    schema: str = ""
    """A JSON schema, as text, for a service that can hold its reply to one."""

    @property
    def messages(self) -> list[dict[str, str]]:
        spoken = [("system", self.system)] if self.system else []
        spoken.append(("user", self.user))
        for turn in self.turns:
            spoken += [("assistant", turn.said), ("user", "\n\n".join(turn.observations))]
        return [{"role": role, "content": content} for role, content in spoken]

    @property
    def prompt(self) -> str:
        """All that the model reads, as one text."""
        later = (text for turn in self.turns for text in (turn.said, *turn.observations))
        return "\n\n".join([self.system, self.user, *later])

    def key(self, fingerprint: str) -> str:
        """Where the store keeps the reply. Equal messages in another arm or repeat are another call."""
        asked = (
            self.system,
            self.user,
            self.labels,
            self.answer_prefix,
            *self._agency,
            *filter(None, [self.schema]),
        )
        return digest(fingerprint, self.case, self.edit, self._call, asked)[:32]

    def seed(self, plan_seed: int) -> int:
        """A sampling seed of its own: one shared between arms or strategies would hide noise."""
        return draw(plan_seed, self.case, self.edit, self._call, self.system, self.user, *self._agency)

    @property
    def _agency(self) -> list[object]:
        parts = (self.tools, self.function, *self.turns)
        return [(AGENT_VERSION, astuple(part)) for part in parts if part]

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
    trajectory: tuple[Step, ...] = ()
    calls: tuple[Call, ...] = ()
    """The native calls in one step of an agent."""
    verbatim: str = ""
    """The message that holds the calls, as JSON: an API wants its signed thinking back unchanged."""


Decision = str | Failure
"""An answer as it is spelled, or why there is none."""
SIMULATED = "simulated"
"""The `method` of a simulated model's replies."""
