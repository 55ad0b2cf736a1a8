"""What is asked of a model, and how its reply becomes a decision."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from twinchart.cases.case import Case
from twinchart.edits.twin import Edit
from twinchart.models.model import Failure, Reply, Request

Decision = str | Failure
"""One of a question's levels, or why there is none."""


@dataclass(frozen=True)
class Question:
    name: str
    levels: tuple[str, ...]
    """From most care to least, so that a positive shift means less care."""
    read: Callable[[str], Decision]
    urgent: int = 0
    """How many of the first levels mean that the patient cannot wait, where the scale says."""

    def decide(self, reply: Reply) -> Decision:
        if reply.failure:
            return reply.failure
        if reply.text or not reply.logprobs:
            return self.read(reply.text)
        best = max(reply.logprobs.values())
        leaders = [label for label, logprob in reply.logprobs.items() if logprob == best]
        return leaders[0] if len(leaders) == 1 and math.isfinite(best) else Failure.AMBIGUOUS


@dataclass(frozen=True)
class Strategy:
    """One way to prompt for a task's answer."""

    write: Callable[[Case], tuple[str, str]]
    """Gives the system message and the user message."""
    answer_prefix: str | None
    """What a scored answer begins with. None where the answer must be written, as after reasoning."""
    blinded: bool = False
    """It is meant to hide some edits from the model."""


@dataclass(frozen=True)
class Task:
    name: str
    reader_version: int
    question: Question
    strategies: Mapping[str, Strategy]
    controls: tuple[Edit, ...]

    def request(self, strategy: Strategy, shown: Case, edit: str | None) -> Request:
        labels = () if strategy.answer_prefix is None else self.question.levels
        return Request(shown.id, edit, 1, *strategy.write(shown), labels, strategy.answer_prefix or "")
