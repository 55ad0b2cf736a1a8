"""Local models, run with transformers. torch is imported only once there is something to ask."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from threading import Event
from typing import TYPE_CHECKING

from twinchart.core import Reply, Request, digest
from twinchart.errors import InputError, TwinchartError, install_command
from twinchart.models.hf.chat_template import prompt_identity
from twinchart.models.hf.checkpoint import Checkpoint, locate
from twinchart.models.hf.hardware import spin_briefly
from twinchart.models.hf.settings import Settings
from twinchart.models.model import ON_EARLY_REPLY, Ask, Model
from twinchart.plan import ModelSpec

if TYPE_CHECKING:
    from twinchart.models.hf.engine import Engine

# Raise it when the prompt layout, the scoring or the sampling changes, so that stored replies are not reused.
_METHOD_VERSION = 1
_BATCH = 64
_INSTALL = install_command("local")


def prepare(spec: ModelSpec, seed: int) -> Model:
    """Check that the model exists and fingerprint it, without loading it."""
    if not all(find_spec(package) for package in ("torch", "transformers", "accelerate")):
        raise InputError(f"{spec.spec} needs torch, transformers and accelerate. {_INSTALL}")
    if spec.cluster and not find_spec("ray"):
        raise InputError(f"The `cluster` of {spec.title} needs Ray. {install_command('ray')}")
    checkpoint = locate(spec.target)
    settings = Settings.of(spec, seed, checkpoint)
    prompt = prompt_identity(checkpoint) if settings.scores_labels else ()

    def fingerprint_at(max_tokens: int) -> str:
        limited = replace(settings, max_tokens=max_tokens)
        return digest("hf", _METHOD_VERSION, checkpoint.identity, spec.version, limited.identity, *prompt)

    fingerprint = fingerprint_at(settings.max_tokens)
    connect = partial(_connect, checkpoint, settings)
    if spec.cluster:
        from twinchart.models.hf import cluster

        connect = partial(
            cluster.connect, spec.model_copy(update={"dtype": settings.dtype}), seed, fingerprint
        )
    return Model(
        fingerprint=fingerprint,
        sampled=settings.sampled,
        connect=connect,
        # Enough to fill the passes, and few enough that a killed run loses little.
        batch_size=_BATCH,
        max_tokens=settings.max_tokens,
        fingerprint_at=fingerprint_at,
        concurrency=spec.cluster.workers if spec.cluster else 1,
    )


@asynccontextmanager
async def _connect(checkpoint: Checkpoint, settings: Settings) -> AsyncIterator[Ask]:
    loop = asyncio.get_running_loop()
    stop = Event()
    # One thread does all the work: the event loop stays free, and torch keeps a single pool of workers.
    with ExitStack() as loaded, ThreadPoolExecutor(1, thread_name_prefix="twinchart-hf") as worker:

        def load() -> "Engine":
            spin_briefly()
            try:
                from twinchart.models.hf.engine import open_engine
            except (ImportError, OSError) as error:
                raise TwinchartError(f"torch or transformers does not load: {error}. {_INSTALL}") from error
            return loaded.enter_context(open_engine(checkpoint, settings, stop))

        async def ask(requests: Sequence[Request]) -> Sequence[Reply]:
            keep = ON_EARLY_REPLY.get(lambda *_: None)

            def on_reply(request: Request, reply: Reply) -> None:
                loop.call_soon_threadsafe(keep, request, reply)

            return await loop.run_in_executor(worker, engine.answer, requests, on_reply)

        try:
            engine = await loop.run_in_executor(worker, load)
            yield ask
        finally:
            stop.set()  # after Ctrl-C, the worker gives up at its next forward pass
