"""A Model around a Model, which steps the agents among its requests together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial

from twinchart.core import Reply, Request
from twinchart.models.agent.episode import Episode
from twinchart.models.model import Ask, Model


def with_agency(model: Model) -> Model:
    @asynccontextmanager
    async def connect() -> AsyncIterator[Ask]:
        async with model.connect() as ask:
            yield partial(_step_together, ask)

    return replace(model, connect=connect)


async def _step_together(ask: Ask, requests: Sequence[Request]) -> Sequence[Reply]:
    if not any(request.tools for request in requests):
        return await ask(requests)
    waiting = {at: Episode.of(each) if each.tools else each for at, each in enumerate(requests)}
    done: dict[int, Reply] = {}
    while waiting:
        replies = await ask(
            [each.request if isinstance(each, Episode) else each for each in waiting.values()]
        )
        for (at, state), reply in zip(list(waiting.items()), replies, strict=True):
            after = state.after(reply) if isinstance(state, Episode) else reply
            if isinstance(after, Episode):
                waiting[at] = after
            else:
                done[at] = after
                del waiting[at]
    return [done[at] for at in range(len(requests))]
