"""Open the SDK for each kind of model, on the guarded transport and with its own retries and logs off."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any

import httpx2

from twinchart.core import Reply, Request
from twinchart.models.hosted.outcomes import ResponseHandler
from twinchart.models.hosted.response import Response, StatusError
from twinchart.models.hosted.sign_in import is_mantle, vertex_place
from twinchart.models.hosted.transport import GuardedTransport, unwrapped
from twinchart.models.model import BatchService

_NO_KEY = "set-by-the-transport"
_LIBRARIES = ("openai", "anthropic", "httpx2", "azure", "botocore", "google")


@dataclass(frozen=True)
class Client:
    handler: ResponseHandler
    post: Callable[[Any], Awaitable[httpx2.Response]]
    batches: BatchService | None = None

    async def ask(self, requests: Sequence[Request]) -> list[Reply]:
        return [await self._ask(request) for request in requests]

    async def _ask(self, request: Request) -> Reply:
        sent = self.handler.values
        try:
            with unwrapped():
                raw = await self.post(self.handler.format.write(request, sent))
            response = Response(raw.status_code, raw.content.decode(errors="replace"), raw.headers)
        except StatusError as error:
            response = error.response
        outcome = self.handler.outcome(request, sent, response)
        if isinstance(outcome, Exception):
            raise outcome
        return outcome


@asynccontextmanager
async def open_client(kind: str, handler: ResponseHandler) -> AsyncIterator[Client]:
    async with httpx2.AsyncClient(transport=GuardedTransport(handler.endpoint), trust_env=False) as http:
        client = {"openai": _openai, "anthropic": _anthropic, "http": _vendor}[kind](handler, http)
        with _unlogged():
            yield client


# The SDKs' typed methods spend more time on a call's types than on the call, and refuse what compatible
# servers add or leave out. Their `post` does neither.


def _openai(handler: ResponseHandler, http: httpx2.AsyncClient) -> Client:
    from openai import AsyncOpenAI

    from twinchart.models.hosted.openai_batches import OpenAIBatches

    sdk = AsyncOpenAI(api_key=_NO_KEY, base_url=str(handler.endpoint.url), max_retries=0, http_client=http)
    return Client(
        handler,
        lambda body: sdk.post(handler.format.path, body=body, cast_to=httpx2.Response),
        OpenAIBatches(handler, sdk),
    )


def _anthropic(handler: ResponseHandler, http: httpx2.AsyncClient) -> Client:
    from anthropic import AsyncAnthropic, AsyncAnthropicBedrock, AsyncAnthropicVertex

    from twinchart.models.hosted.anthropic_batches import AnthropicBatches

    url, cloud = handler.endpoint.url, handler.endpoint.cloud
    # A variable can put the messages into its traces.
    options: dict[str, Any] = {"max_retries": 0, "http_client": http, "open_telemetry": False}
    sdk: AsyncAnthropic | AsyncAnthropicBedrock | AsyncAnthropicVertex
    if cloud == "google":
        root, project, region = vertex_place(url)
        sdk = AsyncAnthropicVertex(
            access_token=_NO_KEY, base_url=str(root), project_id=project, region=region, **options
        )
    elif cloud == "aws" and not is_mantle(url):
        sdk = AsyncAnthropicBedrock(api_key=_NO_KEY, base_url=str(url), aws_region=_NO_KEY, **options)
    else:
        sdk = AsyncAnthropic(api_key=_NO_KEY, base_url=str(url), **options)
    return Client(
        handler,
        lambda body: sdk.post(handler.format.path, body=body, cast_to=httpx2.Response),
        AnthropicBatches(handler, sdk) if isinstance(sdk, AsyncAnthropic) else None,
    )


def _vendor(handler: ResponseHandler, http: httpx2.AsyncClient) -> Client:
    return Client(handler, lambda body: http.post(str(handler.endpoint.url), json=body))


@contextmanager
def _unlogged() -> Iterator[None]:
    """At DEBUG, these libraries log whole requests, and credentials."""
    names = [name for name in logging.root.manager.loggerDict if name.partition(".")[0] in _LIBRARIES]
    with ExitStack() as restore:
        for logger in map(logging.getLogger, {*_LIBRARIES, *names}):
            restore.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        yield
