"""What runs in each Ray worker: the model, just as a single process would run it."""

import os
from collections.abc import Sequence
from contextlib import AsyncExitStack

from twinchart.core import Failure, Reply, Request
from twinchart.errors import TwinchartError
from twinchart.models.hf import prepare
from twinchart.plan import ModelSpec


class Worker:
    """It returns its faults and never raises, since Ray logs an error's message, which can quote a case."""

    async def pid(self) -> int:
        return os.getpid()

    async def load(self, spec: ModelSpec, seed: int, fingerprint: str, cores: int) -> str:
        """What went wrong, if anything."""
        wanted = os.environ.get("OMP_NUM_THREADS", "")
        threads = min(cores, int(wanted) or cores) if wanted.isdecimal() else cores
        os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = str(threads)  # before torch loads
        self._loaded = AsyncExitStack()
        try:
            model = prepare(spec, seed)
            if model.fingerprint != fingerprint:
                return (
                    "Its copy of the model, or of twinchart, differs from the one that this run began with. "
                    "Give every machine the same files, and run the command again."
                )
            self._ask = await self._loaded.enter_async_context(model.connect())
        except TwinchartError as error:
            return str(error)
        return ""

    async def answer(self, requests: Sequence[Request]) -> Sequence[Reply]:
        try:
            return await self._ask(requests)
        except Exception as error:
            return [Reply(failure=Failure.ERROR, detail=type(error).__name__)] * len(requests)
