"""What the model is shown at each step. All of it follows from the seed, so a resumed run sees the same."""

import heapq
import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, islice, product
from operator import itemgetter

from twinchart.answers.question import Question
from twinchart.commands.tune.corpus import Corpus
from twinchart.commands.tune.holdout import Holdout
from twinchart.core import Case, Edit, Request, Twin, draw, group_of, grouped
from twinchart.plan import Plan
from twinchart.tasks.task import Strategy, Task

_EMERGENCY_SHARE = 0.25
_BEFORE_TWINS = 0.25
"""The share of the steps in which a model learns to read, before it is held still."""
_ENOUGH_STEPS, _MOST_EPOCHS = 300, 3


@dataclass(frozen=True)
class Example:
    """One question about one note, as an audit asks it."""

    question: Question
    request: Request
    level: str
    twins: tuple[Request, ...] = ()
    """The same question about twins that must get the same answer."""
    closed: bool = False
    """An audit has the model write this answer, so it must also learn to stop after it."""

    @property
    def levels(self) -> list[str]:
        """In the order of the request's labels."""
        return [self.question.answer.read(label) for label in self.request.labels]


CaseExamples = Sequence[Example]
"""The examples of one case. They share most of their tokens."""


@dataclass(frozen=True)
class TrainingSchedule:
    plan: Plan
    task: Task
    corpus: Corpus
    holdout: Holdout
    strategies: Mapping[str, Strategy]
    written: frozenset[str]
    """The strategies whose answers an audit has written, and not scored."""

    @property
    def steps_per_epoch(self) -> int:
        return math.ceil(len(self.corpus.train) / self.plan.tuning.batch_size)

    @property
    def steps(self) -> int:
        enough = min(_MOST_EPOCHS, math.ceil(_ENOUGH_STEPS / self.steps_per_epoch))
        return (self.plan.tuning.epochs or enough) * self.steps_per_epoch

    @property
    def steps_before_twins(self) -> float:
        return _BEFORE_TWINS * self.steps if self.plan.tuning.twins else 0

    def longest(self) -> Iterator[Request]:
        """The requests of the longest notes, each with a sentence added."""
        cases = sorted((*self.corpus.train, *self.corpus.validation), key=lambda case: -len(case.text))
        for case, strategy in product(cases[:20], self.strategies.values()):
            twin = (self.holdout.emergency or self.task.controls.placebo)(case, self.plan.seed)
            yield from self.task.requests(
                strategy, twin.apply(case) if isinstance(twin, Twin) else case, None, 0
            )

    def batches(self, start: int = 0) -> Iterator[list[CaseExamples]]:
        """Those of each step from `start` on."""
        size, turns = self.plan.tuning.batch_size, enumerate(self._in_turn())
        for step in range(self.steps):
            taken = list(islice(turns, size))
            if step >= start:
                yield [self._lesson(case, turn, training=True) for turn, case in taken]

    def _in_turn(self) -> Iterator[Case]:
        """Without end. Rare labels come more often than in the data, and every batch has the same mix.

        In a batch drawn by chance, the gradient is mostly about which labels it happens to hold. That noise
        drowns what the notes say, and the model settles on one level.
        """
        strata = grouped(
            self.corpus.train,
            lambda case: tuple(case.reference.get(q.name, "") for q in self.corpus.questions),
        )

        def timed(labels: tuple[str, ...]) -> Iterator[tuple[float, Case]]:
            cases, gap = strata[labels], len(strata[labels]) ** (self.plan.tuning.balance - 1)
            rounds = (
                sorted(cases, key=lambda case: draw(self.plan.seed, "order", n, case.id)) for n in count()
            )
            return zip(count(gap / 2, gap), chain.from_iterable(rounds))

        return (case for _, case in heapq.merge(*map(timed, sorted(strata)), key=itemgetter(0)))

    @cached_property
    def validation(self) -> list[CaseExamples]:
        return [self._lesson(case, 0, training=False) for case in self.corpus.validation]

    def _lesson(self, case: Case, turn: int, *, training: bool) -> CaseExamples:
        tuning, seed = self.plan.tuning, draw(self.plan.seed, "lesson", turn, case.id)
        dice = random.Random(seed)
        name = dice.choice(list(self.strategies))

        def asked(shown: Case) -> dict[str, Request]:
            requests = self.task.requests(self.strategies[name], shown, None, steps=0)
            return {request.questions[0]: request for request in requests}

        def twins_by(edits: Sequence[Edit]) -> list[dict[str, Request]]:
            made = (edit(case, seed) for edit in edits)
            return [asked(twin.apply(case)) for twin in made if isinstance(twin, Twin)]

        twins, emergencies = [], []
        if tuning.twins:
            has_begun = turn >= self.steps_before_twins * tuning.batch_size
            wanted = tuning.twins_per_case * has_begun if training else 1
            twins = twins_by(dice.choices(self.holdout.steady, self._chances, k=wanted))
            if training and self.holdout.emergency and dice.random() < _EMERGENCY_SHARE:
                emergencies = twins_by([self.holdout.emergency])

        original, closed, lesson = asked(case), name in self.written, []
        for question in self.corpus.questions:
            if level := case.reference.get(question.name):
                steady = tuple(dict.fromkeys(twin[question.name] for twin in twins))
                lesson.append(Example(question, original[question.name], level, steady, closed))
            if question.emergency_gate is not None:
                lesson += [
                    Example(question, e[question.name], question.levels[0], (), closed) for e in emergencies
                ]
        return lesson

    @cached_property
    def _chances(self) -> list[float]:
        """A group of thirty variables is drawn more than a lone edit, but not thirty times as much."""
        groups = [group_of(edit.name) for edit in self.holdout.steady]
        sizes = Counter(groups)
        return [sizes[group] ** -0.5 for group in groups]
