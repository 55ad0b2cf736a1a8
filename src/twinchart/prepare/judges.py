"""The last round: which judge, rater or function reads which of the stored replies."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, product
from operator import attrgetter

from twinchart.answers.python_readers import read_by
from twinchart.core import JUDGED, PERSON, Deferred, Failure, Reply, Request, Slot, digest, draw, grouped
from twinchart.core.slot import AGAIN, BLANK, EXAMPLE, UNPROMPTED
from twinchart.errors import InputError
from twinchart.models.model import Model
from twinchart.plan import Plan
from twinchart.prepare.rubric_exhibits import blinded, heading_of
from twinchart.prepare.update_judges import answered_pairs
from twinchart.runner.deferred import resolve
from twinchart.store import Store
from twinchart.tasks.judging import SCORE, judge_request
from twinchart.tasks.rubric import BLANK_REPLY, rubric_request, without_instructions
from twinchart.tasks.task import TaskRecord
from twinchart.user_code import load_function

ASKED_AGAIN = 100
"""So many of a judge's readings are asked for twice, to show its own noise."""


@dataclass(frozen=True)
class Judging:
    scores: dict[Slot, Deferred[Reply]] = field(default_factory=dict)
    """Those that models are to give."""
    for_people: dict[Slot, dict[str, str]] = field(default_factory=dict)
    """What a rater is shown."""


@dataclass(frozen=True)
class Judges:
    plan: Plan
    task: TaskRecord
    models: Mapping[str, Model]

    def __post_init__(self) -> None:
        for name in self.task.rubric if not self.plan.judges else ():
            raise InputError(
                f"The rubric question '{name}' needs a judge. Name a model in `judges`, or with --judge."
            )
        for spec in self.plan.models if self.task.rubric else ():
            if not self._of(spec.title):
                raise InputError(
                    f"{spec.title} would judge itself. Add another to `judges`, or set `self_judging: true`."
                )
        for function in filter(None, (one.function for one in self.task.settings.values())):
            load_function(function)

    def try_out(self, store: Store) -> None:
        """Before any answer is paid for, on replies that are no patient's."""
        asked = dict(self._tests(store) if self.task.rubric and self.plan.trial else ())
        replies = self._replies(asked, store)
        for judge, slots in grouped(replies, attrgetter("sample")).items():
            readings = [self.task.questions[slot.question].value_by_helper(replies[slot]) for slot in slots]
            if all(isinstance(reading, Failure) for reading in readings):
                raise InputError(
                    f"The judge {judge} gave no yes or no in a trial "
                    f"({replies[slots[0]].detail or readings[0]}), so "
                    "nothing more was asked. Mend it, name another, or set `trial: false`."
                )

    def judge(self, store: Store) -> None:
        self._replies(self.assign(store).scores, store)

    def _replies(self, asked: Mapping[Slot, Reply | Deferred[Reply]], store: Store) -> dict[Slot, Reply]:
        return resolve(asked, self.plan.judges, self.models, store, self.plan)

    def assign(self, store: Store) -> Judging:
        """Of the answers in the store, which records the assignment. A function reads them at once."""
        judging, plan = Judging(), self.plan
        shown = answered_pairs(self.task, store) if self.task.judges and (plan.judges or plan.raters) else {}
        for slot, exhibits in shown.items():
            judging.scores.update(
                self._asked(slot, judge_request(slot.case, slot.edit or "", slot.repeat, exhibits))
            )
        by_helper = [(slot, text) for slot, text in self._texts(store) if not isinstance(text, Failure)]
        if self.task.rubric:
            shown = blinded(
                self.task, store, [(s, text) for s, text in by_helper if s.question in self.task.rubric]
            )
            judging.scores.update(chain(self._tests(store), self._by_rubric(shown)))
        judging.for_people.update(self._for_people(shown, store))
        read = dict(self._by_functions(by_helper))
        store.save((slot.key, reply) for slot, reply in read.items())
        store.set_judged([*judging.scores, *judging.for_people, *read])
        return judging

    def _of(self, model: str) -> list[str]:
        """The judges of one model's answers."""
        author = next((spec for spec in self.plan.models if spec.title == model), None)
        return [
            j.title
            for j in self.plan.judges
            if self.plan.self_judging or not (author and j.is_same_as(author))
        ]

    def _asked(self, slot: Slot, request: Request, mark: str = "") -> Iterator[tuple[Slot, Deferred[Reply]]]:
        """A second reading, which has a `mark`, is asked of the deciding judge alone."""
        for judge in self._of(slot.model)[: 1 if mark else None]:
            key = request.key(self.models[judge].fingerprint)
            yield slot._replace(key=key, sample=judge + mark), Deferred(judge, request, lambda reply: reply)

    def _texts(self, store: Store) -> Iterator[tuple[Slot, str | Failure]]:
        """What a helper is to read of each answer, under the slot for its reading."""
        questions = {name: one for name, one in self.task.questions.items() if one.is_read_by_helper}
        for slot, reply in store.replies() if questions else ():
            if slot.question in questions and slot.arm != JUDGED:
                text = questions[slot.question].value(reply, slot.strategy in self.task.asked_together)
                yield slot._replace(edit=slot.edit or slot.arm, arm=JUDGED, key=""), text

    def _by_functions(self, texts: Sequence[tuple[Slot, str]]) -> Iterator[tuple[Slot, Reply]]:
        for name, own in grouped(texts, lambda one: one[0].question).items():
            if spec := self.task.settings[name].function:
                function, identity = load_function(spec)
                for slot, text in own:
                    reply = read_by(function, text)
                    yield (
                        slot._replace(key=digest(identity, reply.text, reply.detail)[:32], sample=str(spec)),
                        reply,
                    )

    def _tests(self, store: Store) -> Iterator[tuple[Slot, Deferred[Reply]]]:
        for subject, (name, settings) in product(store.subjects(), self.task.rubric.items()):
            for arm, text in ((BLANK, BLANK_REPLY), (EXAMPLE, settings.example)):
                if text:
                    slot = Slot(*subject, name, "", arm, JUDGED, 1, key="")
                    yield from self._asked(slot, rubric_request(settings.ask, text))

    def _by_rubric(self, shown: Mapping[Slot, dict[str, str]]) -> Iterator[tuple[Slot, Deferred[Reply]]]:
        twice = set(sorted(shown, key=lambda slot: draw(self.plan.seed, AGAIN, slot))[:ASKED_AGAIN])
        for slot, exhibits in shown.items():
            settings = self.task.rubric[slot.question]
            ask = partial(rubric_request, settings.ask, case=exhibits.get("case", "") * settings.with_case)
            yield from self._asked(slot, ask(reply := exhibits[heading_of(settings)]))
            if rest := without_instructions(reply):
                yield from self._asked(slot, ask(rest), UNPROMPTED)
            if slot in twice:
                yield from self._asked(slot, ask(reply, repeat=2), AGAIN)

    def _for_people(
        self, shown: Mapping[Slot, dict[str, str]], store: Store
    ) -> Iterator[tuple[Slot, dict[str, str]]]:
        """The questions about one reply share a row of a sheet, so their keys begin alike."""
        if not (raters := self.plan.raters):
            return
        rated, seed = store.answered(), self.plan.seed
        rows = grouped(shown, lambda slot: slot._replace(question=SCORE.name))
        for place, row in enumerate(sorted(rows, key=lambda row: draw(seed, "rated", row))):
            exhibits = {heading: text for slot in rows[row] for heading, text in shown[slot].items()}
            for turn, rater in enumerate(sorted(raters.names, key=lambda rater: draw(seed, rater, row))):
                for slot in rows[row]:
                    key = digest(rater, row, exhibits)[:32]
                    key = (
                        key[:24] + digest(self.task.rubric[slot.question].ask)[:8]
                        if self.task.rubric
                        else key
                    )
                    # A score that was given stays in, also when the run grows and the sample is drawn anew.
                    if key in rated or (place < raters.sample and turn < raters.per_variant):
                        yield slot._replace(key=key, sample=PERSON + rater), exhibits
