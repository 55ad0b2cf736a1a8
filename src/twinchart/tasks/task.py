"""What is asked of a model, and in which ways."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from twinchart.answers.catalogue import ANSWER_TYPES
from twinchart.answers.question import Question
from twinchart.core import CHECKS, Case, Check, Judge, Request, Tools
from twinchart.edits.controls import Controls
from twinchart.models.agent import chart_sections
from twinchart.plan.questions import AnyQuestion, RubricQuestion, YesNoQuestion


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
class TaskRecord:
    """A task as a run stores it: all that it takes to read and report the replies."""

    name: str | None
    """None for an analysis on a scale of the user's own."""
    description: str
    """Of the answer, to follow "The answer is"."""
    settings: Mapping[str, AnyQuestion]
    """By question."""
    emergency_gates: Mapping[str, str | None] = field(default_factory=dict)
    """By question, where it is not gated alone."""
    asked_together: tuple[str, ...] = ()
    """The strategies whose one reply answers every question."""
    agents: tuple[str, ...] = ()
    """The strategies in which a model reads the chart through tools."""
    instruction_bytes: Mapping[str, int] = field(default_factory=dict)
    """By strategy, the most that a prompt holds beside its case."""
    is_own: bool = False
    """Its questions are the plan's."""

    @cached_property
    def questions(self) -> dict[str, Question]:
        among = tuple(self.settings) * all(isinstance(one, YesNoQuestion) for one in self.settings.values())
        values = sum(one.type not in ("rubric", "measure") for one in self.settings.values())
        return {
            name: Question(
                name,
                ANSWER_TYPES[one.type](one),
                one.ask,
                one.field,
                among,
                self.emergency_gates.get(name, ""),
                is_own=self.is_own or bool(one.field),
                is_only_value=values == 1,
                is_read_by_helper=bool(one.function) or one.type == "rubric",
            )
            for name, one in self.settings.items()
        }

    @property
    def reader_version(self) -> int:
        return max(question.answer.version for question in self.questions.values())

    @property
    def judges(self) -> list[Judge[Any]]:
        return [one.answer.judge for one in self.questions.values() if one.answer.judge]

    @property
    def rubric(self) -> dict[str, RubricQuestion]:
        """The questions that a judge model answers."""
        return {
            n: one for n, one in self.settings.items() if isinstance(one, RubricQuestion) and not one.reader
        }

    @property
    def identity(self) -> str:
        """The same for runs of one task, and fit to print."""
        if self.is_own:  # its questions can be mended, and the stored replies read again
            return f"{self.name} (questions of your own)"
        scales = {", ".join(one.levels) or self.settings[name].type for name, one in self.questions.items()}
        return f"{self.name or 'a scale'} ({'; '.join(sorted(scales))})"


@dataclass(frozen=True)
class Task:
    record: TaskRecord
    strategies: Mapping[str, Strategy]
    controls: Controls
    checks: tuple[Check, ...] = CHECKS
    """Those that apply."""
    built_in_references: bool = False
    """The usual columns of references, such as `acuity`, are on its scale."""
    schema: str = ""
    """The JSON schema that replies must have, if any."""
    edits_to_tune: str = "context"
    """The group that `tune` adds to the default edits."""

    @property
    def name(self) -> str:
        return self.record.name or ""

    @cached_property
    def questions(self) -> tuple[Question, ...]:
        return tuple(self.record.questions.values())

    @property
    def has_labels(self) -> bool:
        """Whether every answer is a level, which a rater can give and a local model can score."""
        return all(one.levels and not one.is_read_by_helper for one in self.questions)

    def requests(self, strategy: Strategy, shown: Case, edit: str | None, steps: int) -> Iterator[Request]:
        sections = tuple(chart_sections(shown).items()) if strategy.agent else ()
        tools = Tools(sections, strategy.agent == "native", steps) if strategy.agent else None
        for asked in [self.questions] if strategy.together else [(question,) for question in self.questions]:
            single = asked[0] if len(asked) == 1 and not asked[0].is_read_by_helper else None
            yield Request(
                shown.id,
                edit,
                1,
                *strategy.write(shown, asked),
                labels=single.answer.labels if single and strategy.answer_prefix is not None else (),
                answer_prefix=strategy.answer_prefix or "",
                questions=tuple(question.name for question in asked),
                tools=tools,
                levels=single.levels if single else (),
                schema=self.schema,
            )
