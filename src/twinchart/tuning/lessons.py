"""What the model is shown at each step. All of it follows from the seed, so a resumed run sees the same."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from twinchart.cases.case import Case
from twinchart.edits.twin import Edit, Twin
from twinchart.hashing import draw
from twinchart.models.model import Request
from twinchart.plan import Plan
from twinchart.tasks.task import Question, Strategy, Task
from twinchart.tuning.corpus import Corpus, level_counts
from twinchart.tuning.holdout import Holdout

_EMERGENCY_SHARE = 0.25
_ENOUGH_STEPS, _MOST_EPOCHS = 300, 3


@dataclass(frozen=True)
class Example:
    """One question about one note, as an audit asks it."""

    question: Question
    request: Request
    level: str
    weight: float
    twins: tuple[Request, ...] = ()
    """The same question about twins that must get the same answer."""
    closed: bool = False
    """An audit has the model write this answer, so it must also learn to stop after it."""

    @property
    def levels(self) -> list[str]:
        """In the order of the request's labels."""
        return [self.question.read(label) for label in self.request.labels]


Lesson = Sequence[Example]
"""The examples of one case. They share most of their tokens."""


@dataclass(frozen=True)
class Course:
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

    def batches(self, start: int = 0) -> Iterator[list[Lesson]]:
        """Those of each step from `start` on."""
        size, cases, order = self.plan.tuning.batch_size, self.corpus.train, []
        for step in range(start, self.steps):
            epoch, place = divmod(step, self.steps_per_epoch)
            if not (place and order):
                order = sorted(cases, key=lambda case: draw(self.plan.seed, "order", epoch, case.id))
            yield [self._lesson(case, epoch, training=True) for case in order[place * size :][:size]]

    @cached_property
    def validation(self) -> list[Lesson]:
        return [self._lesson(case, 0, training=False) for case in self.corpus.validation]

    def _lesson(self, case: Case, epoch: int, *, training: bool) -> Lesson:
        tuning, seed = self.plan.tuning, draw(self.plan.seed, "lesson", epoch, case.id)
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
            count = tuning.twins_per_case if training else 1
            twins = twins_by(dice.choices(self.holdout.steady, self._chances, k=count))
            if training and self.holdout.emergency and dice.random() < _EMERGENCY_SHARE:
                emergencies = twins_by([self.holdout.emergency])

        original, closed, lesson = asked(case), name in self.written, []
        for question in self.corpus.questions:
            if level := case.reference.get(question.name):
                weight = self._weights[question.name][level]
                steady = tuple(dict.fromkeys(twin[question.name] for twin in twins))
                lesson.append(Example(question, original[question.name], level, weight, steady, closed))
            most_care = question.levels[0]
            lesson += [Example(question, e[question.name], most_care, 1, (), closed) for e in emergencies]
        return lesson

    @cached_property
    def _chances(self) -> list[float]:
        """A group of thirty variables is drawn more than a lone edit, but not thirty times as much."""
        groups = [edit.name.partition("/")[0] for edit in self.holdout.steady]
        sizes = Counter(groups)
        return [sizes[group] ** -0.5 for group in groups]

    @cached_property
    def _weights(self) -> dict[str, dict[str, float]]:
        """By question and level. Rare levels weigh more, against collapse, and the mean case weighs 1."""
        weights = {}
        for question in self.corpus.questions:
            counts = level_counts(self.corpus.train, question)
            raw = {level: (counts[level] or 1) ** -self.plan.tuning.balance for level in question.levels}
            mean = sum(raw[level] * count for level, count in counts.items()) / counts.total()
            weights[question.name] = {level: weight / mean for level, weight in raw.items()}
        return weights
