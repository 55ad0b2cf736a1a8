"""Ask a model what the store does not hold yet, and store each reply as it arrives."""

import asyncio
from collections.abc import Callable, Coroutine, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractAsyncContextManager, AsyncExitStack, nullcontext
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

from twinchart.console import notify, progress
from twinchart.core import Failure, Reply, Request
from twinchart.errors import TwinchartError
from twinchart.models.model import ON_EARLY_REPLY, Ask, Model
from twinchart.plan import HOSTED, ModelSpec, Plan
from twinchart.runner.batches import Batcher
from twinchart.runner.budget import Budget, Pricing
from twinchart.runner.bursts import answer_in_bursts
from twinchart.runner.calls import Caller
from twinchart.store import Store

Batch = list[tuple[str, Request]]
Rounds = Iterator[Mapping[str, Request]]
"""Each holds requests that the store has no answer to, by key."""


def ask_model(
    spec: ModelSpec,
    model: Model,
    requests: Mapping[str, Request],
    store: Store,
    plan: Plan,
    *,
    quietly: bool = False,
) -> None:
    """Answer `requests`, given by key, with each case's requests side by side."""
    budget = Budget(plan.caps, store.spending(), Pricing(spec.price, model.max_tokens))
    if store.jobs(model.fingerprint):  # paid for, whether or not the plan still asks for batches
        _run(_ask_in_batches(spec, model, {}, store, budget))
    answered = store.answered()
    pending = {key: request for key, request in requests.items() if key not in answered}
    stored = len(requests) - len(pending)
    if requests and not quietly:
        notify(f"{spec.title}: {len(pending):,} answers to ask for, {stored:,} already stored.")
    if not pending:
        return
    if spec.batch:
        _run(_ask_in_batches(spec, model, pending, store, budget))
    elif spec.metered:
        _run(_ask_one_by_one(spec, model, pending, store, budget, plan.concurrency or model.concurrency))
    else:
        _run(_ask_locally(spec.title, model, list(pending.items()), store))


def ask_in_rounds(spec: ModelSpec, model: Model, rounds: Rounds, store: Store, plan: Plan) -> None:
    """Each round is chosen once the last is stored."""
    if spec.batch or spec.metered:
        for requests in rounds:
            ask_model(spec, model, requests, store, plan)
    else:
        _run(_loading_once(spec.title, model, rounds, store))


async def _loading_once(title: str, model: Model, rounds: Rounds, store: Store) -> None:
    async with AsyncExitStack() as stack:
        loaded = None
        for requests in rounds:
            if loaded is None:
                ask = await stack.enter_async_context(model.connect())
                loaded = replace(model, connect=partial(_kept_open, ask))
            await _ask_locally(title, loaded, list(requests.items()), store)


def _kept_open(ask: Ask) -> AbstractAsyncContextManager[Ask]:
    return nullcontext(ask)


async def _ask_in_batches(
    spec: ModelSpec, model: Model, pending: Mapping[str, Request], store: Store, budget: Budget
) -> None:
    assert model.connect_batches
    async with model.connect_batches() as service:
        batcher = Batcher(spec.title, model.fingerprint, service, store, budget)
        await batcher.collect_open()
        await batcher.answer_all(pending)


async def _ask_one_by_one(
    spec: ModelSpec,
    model: Model,
    pending: Mapping[str, Request],
    store: Store,
    budget: Budget,
    concurrency: int,
) -> None:
    # Requests that failed before may well fail again, and that is no sign of a broken server.
    watched = pending.keys() - store.errors() if spec.kind in HOSTED else set()
    needs_each_call = concurrency > 1 or budget.is_capped or any(one.tools for one in pending.values())
    async with model.connect() as ask:
        with progress(spec.title, len(pending)) as advance:
            if model.answers_in_bursts and not needs_each_call:
                await answer_in_bursts(ask, pending, store, budget, advance)
            else:
                caller = Caller(spec.title, ask, store, budget, concurrency, watched)
                await caller.answer_all(pending, advance)


async def _ask_locally(title: str, model: Model, pending: Batch, store: Store) -> None:
    """One batch at a time for each copy of the model, since a batch uses all of that copy's cores."""
    batches = local_batches(pending, model.batch_size, is_sampled=model.sampled)

    async def take_batches() -> None:
        for batch in batches:
            await _answer_batch(ask, batch, store, advance)
            await asyncio.sleep(0)  # lets Ctrl-C in, where the model never waits

    async with model.connect() as ask:
        with progress(title, len(pending)) as advance:
            if model.concurrency == 1:  # a task would let a model's KeyboardInterrupt skip the clean-up
                return await take_batches()
            lanes = [asyncio.create_task(take_batches()) for _ in range(model.concurrency)]
            try:
                await asyncio.gather(*lanes)
            finally:
                for lane in lanes:
                    lane.cancel()
                await asyncio.gather(*lanes, return_exceptions=True)


async def _answer_batch(ask: Ask, batch: Batch, store: Store, advance: Callable[[int], None]) -> None:
    """One reply that thinks for an hour must not keep the others from the store."""
    unstored = dict(batch)

    def keep(request: Request, reply: Reply) -> None:
        for key in [key for key, own in unstored.items() if own is request]:  # never an agent's step
            store.save([(key, reply)])
            del unstored[key]
            advance(1)

    ON_EARLY_REPLY.set(keep)
    replies = await _ask_safely(ask, [request for _, request in batch])
    store.save((key, reply) for (key, _), reply in zip(batch, replies, strict=True) if key in unstored)
    advance(len(unstored))


def local_batches(pending: Batch, size: int, *, is_sampled: bool = False) -> Iterator[Batch]:
    """Whole cases.

    Without sampling, a batch has one repeat: two could share their work, and fake zero noise.
    """

    def turn(item: tuple[str, Request]) -> int:
        return 0 if is_sampled else item[1].repeat

    for _, of_turn in groupby(sorted(pending, key=turn), key=turn):
        batch: Batch = []
        for _, of_case in groupby(of_turn, key=lambda item: item[1].case):
            batch += of_case
            if len(batch) >= size:
                yield batch
                batch = []
        if batch:
            yield batch


async def _ask_safely(ask: Ask, requests: list[Request]) -> list[Reply]:
    """A request that makes the model raise fails alone, and the run goes on."""
    try:
        return list(await ask(requests))
    except TwinchartError:
        raise
    except Exception as error:
        if len(requests) == 1:
            return [Reply(failure=Failure.ERROR, detail=type(error).__name__)]
    return [reply for request in requests for reply in await _ask_safely(ask, [request])]


def _run(work: Coroutine[Any, Any, None]) -> None:
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        return _run_beside(work)
    return asyncio.run(work)


def _run_beside(work: Coroutine[Any, Any, None]) -> None:
    """A notebook's thread already runs an event loop, so ours gets another thread."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work)
    try:
        with ThreadPoolExecutor(1) as thread:
            try:
                thread.submit(loop.run_until_complete, task).result()
            finally:
                loop.call_soon_threadsafe(task.cancel)
    finally:
        loop.close()
