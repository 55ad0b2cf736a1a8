"""A user's Python function as a model: messages in, reply text out."""

import asyncio
import inspect
import threading
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import asynccontextmanager
from numbers import Real
from queue import SimpleQueue
from time import perf_counter
from typing import Any

from twinchart.core import Failure, Reply, Request, digest
from twinchart.models.model import Ask, Model
from twinchart.plan import ModelSpec
from twinchart.user_code import as_reply, load_function, where_raised

_BURST_SECONDS = 0.01
"""No call starts later than this into a burst, so that a slow function's every reply is stored at once."""


class _DaemonThreads(Executor):
    """Python waits at exit for a pool's threads, so Ctrl-C would wait for a call that may never return."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._idle = threading.Semaphore(0)
        self._started = 0

    def submit(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()

        def call() -> None:
            settle: Callable[[Any], None] = future.set_result
            outcome = None
            if is_wanted := future.set_running_or_notify_cancel():
                try:
                    outcome = function(*args, **kwargs)
                except BaseException as error:
                    settle, outcome = future.set_exception, error
            self._idle.release()  # first, so that calls made one by one share a thread
            if is_wanted:
                settle(outcome)

        self._calls.put(call)
        if not self._idle.acquire(blocking=False):
            self._started += 1
            threading.Thread(target=self._work, daemon=True).start()
        return future

    def _work(self) -> None:
        while (call := self._calls.get()) is not None:
            call()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for _ in range(self._started):
            self._calls.put(None)


def prepare(spec: ModelSpec, seed: int) -> Model:
    function, identity = load_function(spec.spec)

    @asynccontextmanager
    async def connect() -> AsyncIterator[Ask]:
        # In a thread, a plain function may block or run an event loop of its own.
        threads = _DaemonThreads()

        async def ask(requests: Sequence[Request]) -> list[Reply]:
            if inspect.iscoroutinefunction(function):
                answers = _burst(function, requests)
            else:
                answers = await asyncio.wrap_future(threads.submit(_burst, function, requests))
            return [one if isinstance(one, Reply) else await _awaited(one) for one in answers]

        try:
            yield ask
        finally:
            threads.shutdown()

    fingerprint = digest("python", *identity, spec.version)
    return Model(fingerprint, sampled=True, connect=connect, answers_in_bursts=True)


def _burst(function: Callable[..., Any], requests: Sequence[Request]) -> list[Reply | Awaitable[Any]]:
    """Each answer is read at once, since the next call may change the very object that this one gave."""
    answers: list[Reply | Awaitable[Any]] = []
    deadline = perf_counter() + _BURST_SECONDS
    for request in requests:
        try:
            if inspect.isawaitable(answer := function(request.messages)):
                return [*answers, answer]
            answers.append(_reply(answer))
        except (Exception, SystemExit) as error:
            answers.append(_raised(error))
        if perf_counter() > deadline:
            break
    return answers


async def _awaited(answer: Awaitable[Any]) -> Reply:
    try:
        return _reply(await answer)
    except (Exception, SystemExit) as error:
        return _raised(error)


def _reply(answer: object) -> Reply:
    if isinstance(answer, Reply):
        return answer
    if isinstance(answer, str | Real | Mapping | list):
        return Reply(as_reply(answer), method="a Python function")
    return Reply(failure=Failure.ERROR, detail=f"returned {type(answer).__name__}, where text was expected")


def _raised(error: BaseException) -> Reply:
    return Reply(failure=Failure.ERROR, detail=where_raised(error))
