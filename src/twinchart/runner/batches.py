"""Ask through a maker's batch API, so that no restart loses a batch or pays for one twice."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice, takewhile
from typing import TypeVar

from twinchart.console import notify
from twinchart.core import Failure, Reply, Request
from twinchart.errors import TwinchartError
from twinchart.models.model import BatchService, Job, Outcome, QueueFullError, RetryableError
from twinchart.runner.budget import Budget
from twinchart.runner.retries import Retries, WaitNotices
from twinchart.store import Spending, Store

FIRST_POLL = 1.0
_LONGEST_POLL = 60
_ATTEMPTS = 3
"""For each request. Few, since each can take a day."""

T = TypeVar("T")


class Batcher:
    def __init__(
        self, title: str, fingerprint: str, service: BatchService, store: Store, budget: Budget
    ) -> None:
        self._title = title
        self._fingerprint = fingerprint
        self._service = service
        self._store = store
        self._budget = budget
        self._notices = WaitNotices(title)
        self._reached = False

    async def collect_open(self) -> dict[str, Outcome]:
        """Wait for every batch that this model has under way, and store what each brings."""
        outcomes: dict[str, Outcome] = {}
        for job in self._store.jobs(self._fingerprint):
            outcomes |= await self._finish(job)
        for outcome in outcomes.values():
            if isinstance(outcome, TwinchartError):
                raise outcome
        return outcomes

    async def answer_all(self, requests: Mapping[str, Request]) -> None:
        """In rounds, each of as many requests as the caps and the service's queue allow."""
        left = dict(requests)
        failures: Counter[str] = Counter()
        most = len(left)
        while left:
            taken = dict(takewhile(lambda item: self._budget.try_hold(item[1]), islice(left.items(), most)))
            turned_away: dict[str, Outcome] = {}
            for job in self._service.pack(taken):
                if not await self._submit(job):
                    turned_away |= dict.fromkeys(job.requests, QueueFullError())
            outcomes = turned_away | await self.collect_open()
            # A full queue turns a whole batch away, and a smaller one may fit.
            rate_limited = [o for o in outcomes.values() if isinstance(o, RetryableError) and o.rate_limited]
            shrinks = len(rate_limited) == len(taken) > 1
            most = len(taken) // 2 if shrinks else most
            for key, request in taken.items():
                self._budget.release(request)
                outcome = outcomes.get(key)
                is_amended = isinstance(outcome, RetryableError) and outcome.amended
                failures[key] += not (shrinks or is_amended or key in turned_away)
                if isinstance(outcome, Reply) or failures[key] >= _ATTEMPTS:
                    del left[key]

    async def _submit(self, job: Job) -> bool:
        """Whether the queue had room. A submission that fails may still have arrived, so it is looked for."""
        self._store.keep_job(self._fingerprint, job)
        retries = Retries()
        while True:
            try:
                id = await self._service.submit(job)
            except RetryableError as error:
                can_shrink = isinstance(error, QueueFullError) and len(job.requests) > 1
                if not can_shrink:
                    await self._wait(retries, error)
                if await self._with_retries(partial(self._service.find, job)):
                    return True
                if can_shrink:
                    self._store.drop_job(job)
                    return False
            except TwinchartError:
                with suppress(TwinchartError, RetryableError):
                    if not await self._service.find(job):
                        self._store.drop_job(job)
                raise
            else:
                self._reached = True
                self._store.keep_job(self._fingerprint, replace(job, id=id))
                return True

    async def _finish(self, job: Job) -> Mapping[str, Outcome]:
        outcomes: Mapping[str, Outcome] = {}
        if not job.collected:
            for id in [job.id] if job.id else await self._with_retries(partial(self._service.find, job)):
                if outcomes := await self._results(job, id):
                    job = replace(job, id=id, collected=True)
                    self._keep(job, outcomes)
                    break
        if job.id:
            try:
                await self._with_retries(partial(self._service.discard, job.id))
            except TwinchartError:
                notify(
                    f"{self._title}: could not delete the batch {job.id} or its files, which hold case text. "
                    "Delete them in the service's console."
                )
        self._store.drop_job(job)
        return outcomes

    async def _results(self, job: Job, id: str) -> Mapping[str, Outcome]:
        notify(
            f"{self._title}: waiting for the batch {id} of {len(job.requests):,} requests, which can take a "
            "day. Ctrl-C is safe: the same command collects it."
        )
        pause = FIRST_POLL
        while (outcomes := await self._with_retries(partial(self._service.collect, job, id))) is None:
            await asyncio.sleep(pause)
            pause = min(_LONGEST_POLL, pause * 1.5)
        return outcomes

    def _keep(self, job: Job, outcomes: Mapping[str, Outcome]) -> None:
        replies, spent = [], Spending()
        for key, outcome in outcomes.items():
            spent += self._budget.charge(job.requests[key], outcome if isinstance(outcome, Reply) else None)
            if isinstance(outcome, Reply):
                replies.append((key, outcome))
            elif isinstance(outcome, RetryableError):
                replies.append((key, Reply(failure=Failure.ERROR, detail=str(outcome))))
        self._store.keep_job(self._fingerprint, job, replies, spent)

    async def _with_retries(self, call: Callable[[], Awaitable[T]]) -> T:
        retries = Retries()
        while True:
            try:
                result = await call()
            except RetryableError as error:
                await self._wait(retries, error)
            else:
                self._reached = True
                return result

    async def _wait(self, retries: Retries, error: RetryableError) -> None:
        wait = retries.wait(error, reached=self._reached)
        if wait is None:
            problem = error.remedy or f"{self._title}: the batch API keeps failing ({error})."
            raise TwinchartError(f"{problem} The same command collects any batch that was sent.")
        self._notices.tell(error, wait)
        await asyncio.sleep(wait)
