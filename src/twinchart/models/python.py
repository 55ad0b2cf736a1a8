"""A user's Python function as a model: messages in, reply text out."""

import asyncio
import inspect
import re
import traceback
from collections.abc import AsyncIterator, Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from numbers import Integral
from pathlib import Path
from typing import Any

from twinchart.errors import InputError
from twinchart.hashing import digest
from twinchart.models.model import Ask, Failure, Model, Reply, Request
from twinchart.models.user_code import import_afresh
from twinchart.plan import ModelSpec

_MOST_THREADS = 1024
"""A ceiling only: threads start as the runner's concurrency needs them."""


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
        threads = ThreadPoolExecutor(_MOST_THREADS)

        async def ask(requests: Sequence[Request]) -> list[Reply]:
            return [await _call(function, request, threads) for request in requests]

        try:
            yield ask
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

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
