"""A user's Python function as a model: messages in, reply text out."""

import asyncio
import inspect
import re
import threading
import traceback
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Executor, Future
from contextlib import asynccontextmanager
from numbers import Integral
from pathlib import Path
from queue import SimpleQueue
from typing import Any

from twinchart.core import Failure, Reply, Request, digest
from twinchart.errors import InputError
from twinchart.models.model import Ask, Model
from twinchart.models.user_code import import_afresh
from twinchart.plan import ModelSpec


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
    module_name, _, function_name = spec.target.rpartition(":")
    module_name = module_name.removesuffix(".py")
    if not re.fullmatch(r"[\w-]+(\.[\w-]+)*", module_name) or not function_name:
        raise InputError(
            f"Write the model '{spec.spec}' as python:MODULE:FUNCTION. For the function `triage` in the "
            "file models/mine.py under the working directory, that is python:models.mine:triage."
        )
    module, source_hash = import_afresh(module_name)
    function = getattr(module, function_name, None)
    if not callable(function):
        names = [name for name, value in vars(module).items() if inspect.isfunction(value)]
        raise InputError(
            f"The module '{module_name}' has no function '{function_name}'. "
            f"Name one that it has: {', '.join(names) or 'it has none'}."
        )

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

    fingerprint = digest("python", module_name, function_name, source_hash, spec.version)
    return Model(fingerprint, sampled=True, connect=connect)


async def _call(function: Callable[..., Any], request: Request, threads: Executor) -> Reply:
    try:
        if inspect.iscoroutinefunction(function):
            answer = function(request.messages)
        else:
            answer = await asyncio.get_running_loop().run_in_executor(threads, _run, function, request)
        if inspect.isawaitable(answer):
            answer = await answer
    except (Exception, SystemExit) as error:
        return _raised(error)
    if isinstance(answer, Reply):
        return answer
    if isinstance(answer, str | Integral):
        return Reply(str(answer), method="a Python function")
    return Reply(failure=Failure.ERROR, detail=f"returned {type(answer).__name__}, where text was expected")


def _run(function: Callable[..., Any], request: Request) -> Any:
    try:
        return function(request.messages)
    except StopIteration as error:  # a future cannot carry this one, and would never finish
        return _raised(error)


def _raised(error: BaseException) -> Reply:
    """Name the exception and its line. Its message is left out, since it often quotes the note."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    detail = f"{type(error).__name__} in {Path(place.filename).name}, line {place.lineno}"
    return Reply(failure=Failure.ERROR, detail=detail)
