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

    system: str
    lead_in: str
    """What stands before the case in the user message."""
    answer_prefix: str


@dataclass(frozen=True)
class Task:
    name: str
    reader_version: int
    question: Question
    strategies: Mapping[str, Strategy]
    controls: tuple[Edit, ...]

    def request(self, strategy: str, case: Case, edit: str | None, repeat: int) -> Request:
        prompt = self.strategies[strategy]
        user = prompt.lead_in + case.text
        return Request(case.id, edit, repeat, prompt.system, user, self.question.levels, prompt.answer_prefix)
