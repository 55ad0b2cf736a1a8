"""Ask a model in rounds, each chosen once the last is stored."""

from collections.abc import Iterator, Mapping
from contextlib import AsyncExitStack, nullcontext
from dataclasses import replace
from functools import partial

from twinchart.models.model import Ask, Model, Request
from twinchart.plan import ModelSpec, Plan
from twinchart.runner.asking import _ask_locally, _run, ask_model
from twinchart.runner.store import Store

Rounds = Iterator[Mapping[str, Request]]
"""Each holds requests that the store has no answer to, by key."""


def ask_in_rounds(spec: ModelSpec, model: Model, rounds: Rounds, store: Store, plan: Plan) -> None:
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
                loaded = replace(model, connect=partial(nullcontext[Ask], ask))
            await _ask_locally(title, loaded, list(requests.items()), store)
