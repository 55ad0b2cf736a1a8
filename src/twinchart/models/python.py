"""A user's Python function as a model: messages in, reply text out."""

import asyncio
import inspect
import threading
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import asynccontextmanager, suppress
from numbers import Real
from queue import SimpleQueue
from time import perf_counter
from typing import Any

from twinchart.core import Failure, Reply, Request, digest
from twinchart.models.model import Ask, Model
from twinchart.plan import ModelSpec
from twinchart.user_code import as_reply, load_function, where_raised

_QUICK_SECONDS = 0.002


class _DaemonThreads(Executor):
    """Python waits at exit for a pool's threads, so Ctrl-C would wait for a call that may never return."""

    def __init__(self) -> None:
        self._calls: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._idle = threading.Semaphore(0)
        self._started = 0
        self._is_quick = True

    async def result(self, function: Callable[..., Any], *args: Any) -> Any:
        """While calls are quick, each is waited for here: waking the event loop costs more than they do."""
        future, start = self.submit(function, *args), perf_counter()
        if self._is_quick:
            with suppress(TimeoutError):
                future.exception(_QUICK_SECONDS)
        try:
            return future.result() if future.done() else await asyncio.wrap_future(future)
        finally:
            self._is_quick = perf_counter() - start < _QUICK_SECONDS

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
            return [await _call(function, request, threads) for request in requests]

        try:
            yield ask
        finally:
            threads.shutdown()

    fingerprint = digest("python", *identity, spec.version)
    return Model(fingerprint, sampled=True, connect=connect)


async def _call(function: Callable[..., Any], request: Request, threads: _DaemonThreads) -> Reply:
    try:
        if inspect.iscoroutinefunction(function):
            answer = function(request.messages)
        else:
            answer = await threads.result(_run, function, request)
        if inspect.isawaitable(answer):
            answer = await answer
    except (Exception, SystemExit) as error:
        return _raised(error)
    if isinstance(answer, Reply):
        return answer
    if isinstance(answer, str | Real | Mapping | list):
        return Reply(as_reply(answer), method="a Python function")
    return Reply(failure=Failure.ERROR, detail=f"returned {type(answer).__name__}, where text was expected")


def _run(function: Callable[..., Any], request: Request) -> Any:
    try:
        return function(request.messages)
    except StopIteration as error:  # a future cannot carry this one, and would never finish
        return _raised(error)


def _raised(error: BaseException) -> Reply:
    return Reply(failure=Failure.ERROR, detail=where_raised(error))
