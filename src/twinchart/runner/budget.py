"""Caps on what a run folder may spend, kept by setting aside each call's worst case before it is made."""

import asyncio
from dataclasses import dataclass

from twinchart.core import Failure, Reply, Request
from twinchart.errors import TwinchartError
from twinchart.plan import Caps, Price
from twinchart.store import Spending

_BYTES_PER_TOKEN = 2
"""Half of what English takes, so that estimates err high."""
_BYTES_PER_ENGLISH_TOKEN = 4
_TOKENS_FOR_A_TOOL = 800
"""Its description, and the instructions for calls that an API adds unseen."""


@dataclass(frozen=True)
class Pricing:
    """What one model's calls count for."""

    price: Price | None
    max_tokens: int

    def worst(self, request: Request) -> Spending:
        return self._call(_prompt_tokens(request), self.max_tokens)

    def likely(self, request: Request, written: int) -> Spending:
        """A forecast, where `worst` is a ceiling."""
        return self._call(_prompt_tokens(request, _BYTES_PER_ENGLISH_TOKEN), min(written, self.max_tokens))

    def actual(self, request: Request, reply: Reply | None) -> Spending:
        """Where a server reports no usage, it is estimated: a cap must not lapse for want of a count."""
        if reply is None or (reply.failure is Failure.ERROR and not reply.input_tokens):
            return Spending(calls=1)
        read = reply.input_tokens or _prompt_tokens(request)
        return self._call(
            read, reply.output_tokens or _estimate(reply.verbatim if reply.calls else reply.text)
        )

    def _call(self, read: int, written: int) -> Spending:
        cost = (read * self.price.input + written * self.price.output) / 1e6 if self.price else 0
        return Spending(1, read + written, cost)


class Budget:
    def __init__(self, caps: Caps, spent: Spending, pricing: Pricing) -> None:
        self.pricing = pricing
        self._caps: dict[str, float] = caps.model_dump(exclude_none=True)
        self._spent = spent
        self._held = Spending()
        self._queue = asyncio.Lock()
        self._settled = asyncio.Event()

    @property
    def is_capped(self) -> bool:
        return bool(self._caps)

    def try_hold(self, request: Request) -> bool:
        """Set aside the request's worst case. False if it must wait for calls in flight to be settled."""
        if not self._caps:
            return True
        held = self._held + self.pricing.worst(request)
        total = self._spent + held
        for name, cap in self._caps.items():
            if getattr(total, name) > cap:
                if self._held.calls:
                    return False
                raise TwinchartError(self._stopped_by(name))
        self._held = held
        return True

    async def hold(self, request: Request) -> None:
        async with self._queue:
            while not self.try_hold(request):
                self._settled.clear()
                await self._settled.wait()

    def release(self, request: Request) -> None:
        if self._caps:
            self._held -= self.pricing.worst(request)
            self._settled.set()

    def charge(self, request: Request, reply: Reply | None) -> Spending:
        """Count one call, which brought `reply` or nothing."""
        spent = self.pricing.actual(request, reply)
        self._spent += spent
        return spent

    def _stopped_by(self, name: str) -> str:
        spent = self._spent
        cost = f", at a cost of {spent.cost:,.4f}" if spent.cost else ""
        return (
            f"Stopped at the cap on {name}: one more call could pass {self._caps[name]:,.12g}. This folder "
            f"has used {spent.calls:,} calls and {spent.tokens:,} tokens{cost}. Every answer is stored. "
            f"To go on, raise `caps.{name}` in the plan and run the same command. "
            "`twinchart report` on the folder shows the findings so far."
        )


def _prompt_tokens(request: Request, bytes_per_token: int = _BYTES_PER_TOKEN) -> int:
    later = (text for turn in request.turns for text in (turn.verbatim or turn.said, *turn.observations))
    tool = _TOKENS_FOR_A_TOOL if request.function else 0
    return _estimate("".join([request.system, request.user, *later]), bytes_per_token) + tool


def _estimate(text: str, bytes_per_token: int = _BYTES_PER_TOKEN) -> int:
    return -(-len(text.encode(errors="replace")) // bytes_per_token)
