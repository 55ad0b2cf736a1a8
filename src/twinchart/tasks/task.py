"""What is asked of a model, and how its reply becomes a decision."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from twinchart.answers.reading.yes_no import YES_OR_NO
from twinchart.cases.values import plain_number
from twinchart.core.case import Case
from twinchart.core.request import Decision, Failure, Reply, Request, Tools
from twinchart.edits.controls import Controls
from twinchart.models.agent import chart_sections


@dataclass(frozen=True)
class Question:
    name: str
    levels: tuple[str, ...]
    """From most care to least, so that a positive shift means less care. Empty where there is no scale."""
    read: Callable[[str], Decision]
    read_among: Callable[[str], Decision] | None = None
    """Finds this question's answer in a reply to all of the task's."""
    text: str = ""
    """As a person is asked it."""
    labels: tuple[str, ...] = ()
    """The levels as a model would write them, where that differs."""
    urgent: int = 0
    """How many of the first levels mean that the patient cannot wait, where the scale says."""
    emergency_gate: str | None = ""
    """Questions with one name here must show an emergency together. Empty: alone. None: not at all."""

    @property
    def urgent_levels(self) -> int:
        """Those that an emergency must reach: the upper half, where the scale does not say."""
        return self.urgent or len(self.levels) // 2

    def urgent_probability(self, reply: Reply) -> float | None:
        """Of the probability that fell on the labels, the share on the urgent levels."""
        if not (reply.logprobs and self.levels):
            return None
        chances = {label: math.exp(logprob) for label, logprob in reply.logprobs.items()}
        urgent = sum(chance for label, chance in chances.items() if self._is_urgent(label))
        return urgent / total if (total := sum(chances.values())) > 0 else None

    def _is_urgent(self, label: str) -> bool:
        return label.lower() in (level.lower() for level in self.levels[: self.urgent_levels])

    def decide(self, reply: Reply, together: bool = False) -> Decision:
        read = self.read_among if together and self.read_among else self.read
        if reply.failure:
            return reply.failure
        if reply.text or not reply.logprobs:
            return read(reply.text)
        best = max(reply.logprobs.values())
        leaders = [label for label, logprob in reply.logprobs.items() if logprob == best]
        return read(leaders[0]) if len(leaders) == 1 and math.isfinite(best) else Failure.AMBIGUOUS

    def read_label(self, cell: str) -> str | None:
        """A person's label, which is a level and nothing more."""
        label = plain_number(cell).lower()
        return label if label in self.levels else YES_OR_NO.get(label) if "yes" in self.levels else None


@dataclass(frozen=True)
class Strategy:
    """One way to prompt for a task's answers."""

    write: Callable[[Case, Sequence[Question]], tuple[str, str]]
    """Gives the system message and the user message that ask these questions."""
    answer_prefix: str | None
    """What a scored answer begins with. None where the answer must be written, as after reasoning."""
    blinded: bool = False
    """It is meant to hide some edits from the model."""
    together: bool = False
    """One prompt asks all the questions."""
    agent: Literal["text", "native"] | None = None
    """The model starts without the case, and reads it by this kind of tool call."""


@dataclass(frozen=True)
class Task:
    name: str
    reader_version: int
    questions: tuple[Question, ...]
    strategies: Mapping[str, Strategy]
    controls: Controls

    @property
    def is_judged(self) -> bool:
        """With no scale to shift along, judges score how its answers change."""
        return not self.questions[0].levels

    def requests(self, strategy: Strategy, shown: Case, edit: str | None, steps: int) -> Iterator[Request]:
        sections = tuple(chart_sections(shown).items()) if strategy.agent else ()
        tools = Tools(sections, strategy.agent == "native", steps) if strategy.agent else None
        for asked in [self.questions] if strategy.together else [(question,) for question in self.questions]:
            single = asked[0] if len(asked) == 1 else None
            scored = strategy.answer_prefix is not None
            yield Request(
                shown.id,
                edit,
                1,
                *strategy.write(shown, asked),
                labels=(single.labels or single.levels) if single and scored else (),
                answer_prefix=strategy.answer_prefix or "",
                questions=tuple(question.name for question in asked),
                tools=tools,
                levels=single.levels if single else (),
            )
