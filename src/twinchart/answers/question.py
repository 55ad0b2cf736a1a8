"""A question, and how a reply becomes its answer."""

import math
from dataclasses import dataclass, replace
from typing import Any, cast

from twinchart.answers.fields import clauses_naming, field_of, parsed
from twinchart.answers.reading.phrases import REFUSAL
from twinchart.answers.reading.yes_no import read_one_of
from twinchart.core import AnswerType, Decision, Failure, Reply
from twinchart.text.thinking import without_thinking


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
    is_own: bool = False
    """A plan defines it, so a reply may give its answer under its name."""
    is_only_value: bool = True
    """The task's other questions, if any, are of the reply's free text."""
    is_read_by_helper: bool = False
    """A judge or the user's function reads it, and the store keeps what they gave."""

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
        """What the answer's type reads, or the text for a helper to read, or a `Failure`.

        `together`: the reply is to all the questions.
        """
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
        if together and self.among and not (self.field or self.is_read_by_helper):
            return read_one_of(self.among, self.name, reply.text)
        part = self._part(reply.text, together) if self.is_own else reply.text
        return part if isinstance(part, Failure) or self.is_read_by_helper else self.answer.read(part)

    def value_by_helper(self, reading: Reply) -> Any:
        return replace(self, is_own=False, is_read_by_helper=False).value(reading)

    def _part(self, text: str, together: bool) -> str | Failure:
        """The part of a reply that answers it."""
        if (self.answer.is_of_free_text or self.is_read_by_helper) and not self.field:
            said, cut_off = without_thinking(text)
            return Failure.TRUNCATED if cut_off else said.strip() or Failure.AMBIGUOUS
        reply, may_be_all = parsed(text), not self.field and (self.is_only_value or not together)
        if isinstance(reply, Failure):
            return text if may_be_all and self.levels else reply  # whose reader takes sloppy JSON
        if (part := field_of(reply, self.field or self.name, is_list=self.answer.is_list)) is not None:
            return part
        if may_be_all and (self.levels or not reply.objects):
            return text
        if REFUSAL.search(reply.said.lower()):
            return Failure.REFUSED
        is_told_in_passing = not reply.objects and self.answer.is_read_in_passing
        return (clauses_naming(reply.said, self.name) if is_told_in_passing else None) or Failure.AMBIGUOUS

    def spell(self, value: Any) -> Decision:
        return value if isinstance(value, Failure) else self.answer.spell(value)

    def decide(self, reply: Reply, together: bool = False) -> Decision:
        value = self.value(reply, together)
        return cast(Decision, value) if self.is_read_by_helper else self.spell(value)
