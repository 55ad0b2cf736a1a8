"""How many calls may be in flight: halved at a rate limit, and grown back as calls succeed."""

import asyncio
import time
from collections import deque
from contextlib import suppress

_GROWTH_PER_ANSWER = 0.125


class Throttle:
    def __init__(self, most: int) -> None:
        self._most = most
        self._limit = float(most)
        self._in_flight = 0
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._cuts = 0
        self._paused_until = 0.0
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False
        self._idle = asyncio.Event()

    async def enter(self) -> int:
        """Wait for a place, in turn. Gives a ticket for `slow_down`."""
        if not self._waiting and self._in_flight < int(self._limit) and self._is_open():
            self._in_flight += 1
            return self._cuts
        while True:
            turn = asyncio.get_running_loop().create_future()
            self._waiting.append(turn)
            self._admit()
            await turn
            # A pause or a stop can come between being given a place and waking to take it.
            if self._is_open():
                return self._cuts
            self.leave()

    def leave(self) -> None:
        self._in_flight -= 1
        if self._closed and not self._in_flight:
            self._idle.set()
        self._admit()

    def speed_up(self) -> None:
        self._limit = min(self._most, self._limit + _GROWTH_PER_ANSWER)

    def slow_down(self, ticket: int, pause: float | None) -> None:
        """Calls that were in flight together meet one limit, and cut it once. A pause holds back all."""
        if ticket == self._cuts:
            self._cuts += 1
            self._limit = max(1, self._limit / 2)
        if pause:
            self._paused_until = max(self._paused_until, time.monotonic() + pause)

    def close(self) -> None:
        self._closed = True

    async def drain(self, seconds: float) -> None:
        """Admit no more, and give the calls in flight this long to end."""
        self.close()
        if self._in_flight:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._idle.wait(), seconds)

    def _is_open(self) -> bool:
        return not self._closed and time.monotonic() >= self._paused_until

    def _admit(self) -> None:
        if self._is_open():
            while self._waiting and self._in_flight < int(self._limit):
                if not (turn := self._waiting.popleft()).cancelled():
                    self._in_flight += 1
                    turn.set_result(None)
        elif not self._closed and not self._timer:
            delay = self._paused_until - time.monotonic()
            self._timer = asyncio.get_running_loop().call_later(delay, self._resume)

    def _resume(self) -> None:
        self._timer = None
        self._admit()
