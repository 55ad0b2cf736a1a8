"""Ask a model what the store does not hold yet, and store each reply as it arrives."""

import asyncio
from collections.abc import Coroutine, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import Any

from twinchart.console import notify, progress
from twinchart.errors import TwinchartError
from twinchart.models.model import Ask, Failure, Model, Reply, Request
from twinchart.runner.store import Store

Batch = list[tuple[str, Request]]


def ask_model(
    title: str, model: Model, requests: Mapping[str, Request], store: Store, concurrency: int | None
) -> None:
    """Answer `requests`, given by key, with each case's requests side by side."""
    answered = store.answered()
    pending = [(key, request) for key, request in requests.items() if key not in answered]
    notify(f"{title}: {len(pending):,} answers to ask for, {len(requests) - len(pending):,} already stored.")
    if pending:
        # A model that takes batches already uses the whole machine for each.
        calls = concurrency if concurrency and model.batch_size == 1 else model.concurrency
        _run(_ask_all(title, model, pending, store, calls))


async def _ask_all(title: str, model: Model, pending: Batch, store: Store, calls: int) -> None:
    batches = _batches(pending, model.batch_size)
    async with model.connect() as ask:
        with progress(title, len(pending)) as advance:

            async def work() -> None:
                for batch in batches:
                    replies = await _ask_safely(ask, [request for _, request in batch])
                    store.save(zip((key for key, _ in batch), replies, strict=True))
                    advance(len(batch))
                    await asyncio.sleep(0)  # lets Ctrl-C in, where the model never waits

            try:
                async with asyncio.TaskGroup() as workers:
                    for _ in range(min(calls, len(pending))):
                        workers.create_task(work())
            except ExceptionGroup as errors:
                raise errors.exceptions[0] from None


def _batches(pending: Batch, size: int) -> Iterator[Batch]:
    """Whole cases of one repeat. Two repeats in one batch could share their work, and fake zero noise."""
    if size == 1:
        yield from ([item] for item in pending)
        return
    by_repeat = sorted(pending, key=lambda item: item[1].repeat)
    for _, of_repeat in groupby(by_repeat, key=lambda item: item[1].repeat):
        batch: Batch = []
        for _, of_case in groupby(of_repeat, key=lambda item: item[1].case):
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
