"""One call for each request, or each step of an agent, to a model that may charge, limit rates and fail."""

import asyncio
from collections.abc import Callable, Collection, Mapping

from twinchart.core import Failure, Reply, Request
from twinchart.errors import TwinchartError
from twinchart.models.agent.episode import Episode
from twinchart.models.model import Ask, DeniedError, RetryableError
from twinchart.runner.agent_steps import packed, unpacked
from twinchart.runner.budget import Budget
from twinchart.runner.retries import Retries, WaitNotices
from twinchart.runner.throttle import Throttle
from twinchart.store import Store

_REQUESTS_PER_PLACE = 4
"""More requests are under way than may be in flight, so that those waiting to retry idle no place."""
_FAILING_CASES = 8
_SECONDS_TO_DRAIN = 10

_Row = Callable[[Reply], tuple[str, Reply]]
"""A reply as it is to be stored, with its key."""


class Caller:
    def __init__(
        self, title: str, ask: Ask, store: Store, budget: Budget, concurrency: int, watched: Collection[str]
    ) -> None:
        """`watched` are the keys that are expected to work, so that their failure can stop the run."""
        self._title = title
        self._ask = ask
        self._store = store
        self._budget = budget
        self._concurrency = concurrency
        self._watched = watched
        self._throttle = Throttle(concurrency)
        self._notices = WaitNotices(title)
        self._answers = 0
        self._failing: set[str] = set()

    async def answer_all(self, requests: Mapping[str, Request], advance: Callable[[int], None]) -> None:
        queue = iter(requests.items())

        async def work() -> None:
            try:
                for key, request in queue:
                    await self._answer(key, request)
                    advance(1)
                    await asyncio.sleep(0)  # lets Ctrl-C in, where the model never waits
            except Exception:
                self._throttle.close()
                raise

        count = min(self._concurrency * _REQUESTS_PER_PLACE, len(requests))
        workers = [asyncio.create_task(work()) for _ in range(count)]
        try:
            await asyncio.gather(*workers)
        except Exception:
            await self._throttle.drain(_SECONDS_TO_DRAIN)  # calls in flight are paid for
            raise
        finally:
            for worker in workers:
                worker.cancel()
            await asyncio.gather(*workers, return_exceptions=True)

    async def _answer(self, key: str, request: Request) -> None:
        watched = key in self._watched
        if not request.tools:
            await self._call(request, lambda reply: (key, reply), watched)
            return
        # Stepped here and not within the model, so that each step is retried, throttled and counted alone.
        state: Episode | Reply = Episode.of(request)
        while isinstance(state, Episode):
            state = state.after(await self._step(state.request.key(key), state.request, watched))
        self._store.save([(key, state)])

    async def _step(self, key: str, request: Request, watched: bool) -> Reply:
        stored = unpacked(self._store.reply(key))
        return stored or await self._call(request, lambda reply: (key, packed(reply)), watched)

    async def _call(self, request: Request, row: _Row, watched: bool) -> Reply:
        retries, answers_before = Retries(), self._answers
        while isinstance(outcome := await self._attempt(request, row, watched), RetryableError):
            wait = retries.wait(outcome, reached=self._answers > 0)
            if wait is None:
                break
            self._notices.tell(outcome, wait)
            await asyncio.sleep(wait)
        nothing_works = self._answers == answers_before
        if isinstance(outcome, RetryableError):
            if outcome.remedy and nothing_works:
                raise TwinchartError(f"{outcome.remedy} The same command resumes the run.")
            outcome = Reply(failure=Failure.ERROR, detail=str(outcome))
            self._store.save([row(outcome)])
        if nothing_works and watched:
            self._failing.add(request.case)
            if len(self._failing) >= _FAILING_CASES:
                raise TwinchartError(
                    f"{self._title}: {_FAILING_CASES} cases in a row got only errors, the last with: "
                    f"{outcome.detail}. Check the model's settings and the server's log. "
                    "The same command resumes the run."
                )
        return outcome

    async def _attempt(self, request: Request, row: _Row, watched: bool) -> Reply | RetryableError:
        await self._budget.hold(request)
        ticket = await self._throttle.enter()
        reply = None
        try:
            [reply] = await self._ask([request])
        except RetryableError as error:
            if error.rate_limited:
                self._throttle.slow_down(ticket, error.wait)
            return error
        except DeniedError:
            if watched:
                raise
            reply = Reply(failure=Failure.ERROR, detail="HTTP 403")
        except TwinchartError:
            raise
        except Exception as error:
            reply = Reply(failure=Failure.ERROR, detail=type(error).__name__)
        finally:
            # Stored before the place is given up, so that a kill loses only the calls in flight.
            self._store.save([row(reply)] if reply else [], self._budget.charge(request, reply))
            self._budget.release(request)
            self._throttle.leave()
        if reply.failure is not Failure.ERROR:
            self._answers += 1
            self._failing.clear()
            self._throttle.speed_up()
        return reply
