"""A question, and how a reply becomes its answer."""

import math
from dataclasses import dataclass
from typing import Any

from twinchart.answers.fields import field_of
from twinchart.answers.reading.yes_no import read_one_of
from twinchart.core import AnswerType, Decision, Failure, Reply


@dataclass(frozen=True)
class Question:
    name: str
    answer: AnswerType[Any]
    text: str = ""
    """As a person is asked it."""
    field: str | None = None
    """Where a JSON reply holds the answer."""
    among: tuple[str, ...] = ()
    """All the task's questions, where each is a yes or no: a reply may then give them bare, in order."""
    emergency_gate: str | None = ""
    """Questions with one name here must show an emergency together. Empty: alone. None: not at all."""

    @property
    def levels(self) -> tuple[str, ...]:
        return self.answer.levels

    @property
    def urgent_levels(self) -> int:
        """Those that an emergency must reach: the upper half, where the scale does not say."""
        return self.answer.urgent or len(self.levels) // 2

    def urgent_probability(self, reply: Reply) -> float | None:
        """Of the probability that fell on the labels, the share on the urgent levels."""
        if not (reply.logprobs and self.levels):
            return None
        chances = {label: math.exp(logprob) for label, logprob in reply.logprobs.items()}
        top = [level.lower() for level in self.levels[: self.urgent_levels]]
        urgent = sum(chance for label, chance in chances.items() if label.lower() in top)
        return urgent / total if (total := sum(chances.values())) > 0 else None

    def value(self, reply: Reply, together: bool = False) -> Any:
        """What the answer's type reads, or a `Failure`. `together`: the reply is to all the questions."""
        if reply.failure:
            return reply.failure
        if reply.logprobs and not reply.text:
            best = max(reply.logprobs.values())
            leaders = [label for label, logprob in reply.logprobs.items() if logprob == best]
            return (
                self.answer.read(leaders[0])
                if len(leaders) == 1 and math.isfinite(best)
                else Failure.AMBIGUOUS
            )
        if together and self.among and not self.field:
            return read_one_of(self.among, self.name, reply.text)
        part = field_of(reply.text, self.field or self.name) if together or self.field else reply.text
        return part if isinstance(part, Failure) else self.answer.read(part)

    def spell(self, value: Any) -> Decision:
        return value if isinstance(value, Failure) else self.answer.spell(value)

    def decide(self, reply: Reply, together: bool = False) -> Decision:
        return self.spell(self.value(reply, together))
