"""Many calls of a quick function at a time: changing threads and storing cost more than a call does."""

import asyncio
from collections.abc import Callable, Mapping

from twinchart.core import Request
from twinchart.models.model import Ask
from twinchart.runner.budget import Budget
from twinchart.store import Spending, Store

_OFFERED = 512


async def answer_in_bursts(
    ask: Ask, pending: Mapping[str, Request], store: Store, budget: Budget, advance: Callable[[int], None]
) -> None:
    keys, requests, done, offered = list(pending), list(pending.values()), 0, 1
    while some := requests[done : done + offered]:
        replies = await ask(some)
        spent = sum(map(budget.charge, some, replies), Spending())
        store.save(zip(keys[done : done + len(replies)], replies, strict=True), spent)
        advance(len(replies))
        done, offered = done + len(replies), min(2 * len(replies), _OFFERED)
        await asyncio.sleep(0)  # lets Ctrl-C in, where the model never waits
