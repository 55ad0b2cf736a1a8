"""Stored answers of a model that no fingerprint can see into: are they still what it gives?"""

import re
import time
from collections.abc import AsyncIterator, Collection, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

import numpy as np

from twinchart.answers.json_fields import direction, features_of
from twinchart.console import notify
from twinchart.core import Failure, Reply, Request, digest, grouped
from twinchart.errors import TwinchartError
from twinchart.models.model import Ask, Model
from twinchart.plan import ModelSpec, Plan
from twinchart.runner.asking import ask_model
from twinchart.store import AskingRecord, Staleness, Store
from twinchart.tasks.task import TaskRecord

SAMPLE = 200
_DAY = 24 * 3600
_FALSE_ALARMS = 0.005
_MOST_FOR_NOISE = 2_000
_PAIRS_TO_SHOW_NO_NOISE = 100
_DATE = re.compile(r"20\d\d-?[01]\d-?[0-3]\d")


class ModelChangedError(TwinchartError):
    """The model that answers is not the one that gave the stored answers."""


@dataclass(frozen=True)
class AuditedModel:
    """One model's part of a run."""

    spec: ModelSpec
    model: Model
    requests: Mapping[str, Request]
    store: Store
    plan: Plan
    task: TaskRecord

    @property
    def _asking(self) -> AskingRecord:
        return self.store.askings().get(self.model.fingerprint, AskingRecord())

    def _keep(self, asking: AskingRecord) -> None:
        self.store.keep_asking(self.model.fingerprint, asking)

    @property
    def unanswered(self) -> int:
        return len(self.requests.keys() - self.store.answered())

    def checked(self, run_has_more_to_ask: bool) -> Model:
        """The model to go on with. It stops the run if another version than the stored answers' replies."""
        self._take_over_finished_replies()
        if not self.spec.metered:
            return self.model
        old, asking = sorted(self.requests.keys() & self.store.answered(), key=digest), self._asking
        if asking.doubt is Staleness.CHANGED:
            raise self._changed(asking.change)
        versions = {self.store.reply(key).served_by for key in old[:_MOST_FOR_NOISE]} - {""}
        model = self._held_to(versions) if versions else self.model
        just_interrupted = (
            run_has_more_to_ask and asking.interrupted and 0 <= time.time() - (asking.last or 0) <= _DAY
        )
        if old and not (just_interrupted and len(versions) < 2):
            self._ask_again(model, old, versions)
        return model

    @contextmanager
    def dated(self) -> Iterator[None]:
        """Around the asking for new answers."""
        asking, now, unanswered = self._asking, time.time(), self.unanswered
        first = asking.first or (now if unanswered == len(self.requests) and not asking.last else None)
        if unanswered:
            self._keep(
                replace(asking, first=first, last=now, interrupted=True, max_tokens=self.model.max_tokens)
            )
        try:
            yield
        finally:
            if unanswered:
                dates = (first, time.time()) if self.unanswered < unanswered else (asking.first, asking.last)
                self._keep(replace(self._asking, first=dates[0], last=dates[1]))

    def finish(self) -> None:
        if self._asking.interrupted:
            self._keep(replace(self._asking, interrupted=False))

    def _take_over_finished_replies(self) -> None:
        """A reply that ended within a lower `max_tokens` is not asked for again."""
        askings = self.store.askings()
        if not (fingerprint_at := self.model.fingerprint_at) or self.model.fingerprint in askings:
            return
        for fingerprint, asking in sorted(askings.items(), key=lambda item: -item[1].max_tokens):
            if (
                0 < asking.max_tokens < self.model.max_tokens
                and fingerprint_at(asking.max_tokens) == fingerprint
            ):
                stored = ((key, self.store.reply(one.key(fingerprint))) for key, one in self.requests.items())
                self.store.save(
                    (key, reply) for key, reply in stored if reply.failure in (None, Failure.REFUSED)
                )
                self._keep(replace(asking, max_tokens=self.model.max_tokens))
                return

    def _held_to(self, versions: Collection[str]) -> Model:
        @asynccontextmanager
        async def connect() -> AsyncIterator[Ask]:
            async with self.model.connect() as ask:

                async def guarded(requests: Sequence[Request]) -> Sequence[Reply]:
                    replies = await ask(requests)
                    self._check_versions(replies, versions)
                    return replies

                yield guarded

        return replace(self.model, connect=connect)

    def _check_versions(self, replies: Sequence[Reply], versions: Collection[str]) -> None:
        if versions and (other := {reply.served_by for reply in replies} - {"", *versions}):
            raise self._changed(
                f"the server now reports {min(other)}, where it was {', '.join(sorted(versions))}"
            )

    def _ask_again(self, model: Model, old: Sequence[str], versions: Collection[str]) -> None:
        asking, sample = self._asking, self._sample(old)
        # Under keys of their own, so that an interrupted check goes on, and a later one asks afresh.
        again = {digest(key, asking.checks, time.time() // _DAY)[:32]: key for key in sample}
        notify(
            f"{self.spec.title}: asking {len(again):,} stored answers again, to see that it has not changed."
        )
        ask_model(
            self.spec, model, {new: self.requests[key] for new, key in again.items()}, self.store, self.plan
        )
        fresh = {
            key: reply
            for new, key in again.items()
            if (reply := self.store.reply(new)).failure != Failure.ERROR
        }
        if 2 * len(fresh) < len(sample):
            raise TwinchartError(
                f"{self.spec.title}: most of that sample met errors, so its stored answers cannot be "
                "checked. Mend the model and give the command again. `twinchart report` shows the earlier "
                "findings."
            )
        self._check_versions(list(fresh.values()), versions)
        differing = sum(self._differ(key, reply) for key, reply in fresh.items())
        slips, pairs = self._own_noise(old)
        was_steady = pairs >= _PAIRS_TO_SHOW_NO_NOISE and not slips
        from scipy.stats import fisher_exact  # slow to import

        counts = np.array([[differing, len(fresh) - differing], [slips, pairs - slips]])
        if (was_steady and differing > 1) or fisher_exact(
            counts, alternative="greater"
        ).pvalue < _FALSE_ALARMS:
            raise self._changed(
                f"{differing:,} of {len(fresh):,} answers differed on asking again, where its own repeats "
                f"had differed in {slips:,} of {pairs:,}"
            )
        is_vouched_for = bool(self.spec.version) or (
            len(versions) == 1
            and all(
                map(self._is_a_version, (reply.served_by for reply in fresh.values() if not reply.failure))
            )
        )
        # In a model that never slipped, even one difference is more than a version can vouch for.
        holds = is_vouched_for if slips else not differing
        doubt = None if holds else Staleness.UNVOUCHED
        self._keep(replace(asking, checks=asking.checks + 1, checked_at=time.time(), doubt=doubt))

    def _sample(self, old: Sequence[str]) -> list[str]:
        """As many from each arm as it has. `old` are in an order that is as good as drawn."""
        by_arm = grouped(old, lambda key: (self.requests[key].edit, self.requests[key].system))
        return list(islice(filter(None, chain.from_iterable(zip_longest(*by_arm.values()))), SAMPLE))

    def _own_noise(self, old: Sequence[str]) -> tuple[int, int]:
        """How many of the stored repeats differ from their first answer, and of how many."""
        stored, later = set(old), (key for key in old if self.requests[key].repeat > 1)
        firsts = ((key, replace(self.requests[key], repeat=1).key(self.model.fingerprint)) for key in later)
        pairs = list(islice(((key, first) for key, first in firsts if first in stored), _MOST_FOR_NOISE))
        return sum(self._differ(key, self.store.reply(first)) for key, first in pairs), len(pairs)

    def _differ(self, key: str, other: Reply) -> bool:
        asked, stored = self.requests[key].questions, self.store.reply(key)
        questions = (self.task.questions[name] for name in asked)
        together = len(asked) > 1
        if any(one.decide(stored, together) != one.decide(other, together) for one in questions):
            return True
        before, after = (features_of(reply.text) or {} for reply in (stored, other))
        return any(
            not item and direction(before.get((path, item), 0), after.get((path, item), 0))
            for path, item in {*before, *after}
        )

    def _is_a_version(self, served_by: str) -> bool:
        """A server that only repeats the name it was given vouches for nothing, unless that is dated."""
        return bool(served_by) and (served_by != self.spec.target or bool(_DATE.search(served_by)))

    def _changed(self, change: str) -> ModelChangedError:
        self._keep(replace(self._asking, doubt=Staleness.CHANGED, change=change, interrupted=False))
        return ModelChangedError(
            f"{self.spec.title} has changed since its answers were stored: {change}. The old answers do not "
            "count, so nothing more was asked. Audit it afresh with another --out, or give the model a new "
            "`version` in the plan."
        )
