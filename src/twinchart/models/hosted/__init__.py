"""Models behind an API. The SDKs and the network code are imported only once there is something to ask."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from twinchart.core import digest
from twinchart.errors import InputError
from twinchart.models.hosted import anthropic_format, openai_format, responses_format, vendor_format
from twinchart.models.hosted.endpoint import address, endpoint_identity, find_endpoint
from twinchart.models.hosted.format import Format
from twinchart.models.hosted.outcomes import ResponseHandler
from twinchart.models.model import Ask, BatchService, Model
from twinchart.plan import ModelSpec

FORMS = ("openai:NAME", "anthropic:NAME", "http:URL")

# Raise it when requests are put differently, so that stored replies are not reused.
_METHOD_VERSION = 1
_CONCURRENCY = 8

_FORMATS: dict[str, Callable[[ModelSpec], Format]] = {
    "responses": responses_format.of,
    "openai": openai_format.of,
    "anthropic": anthropic_format.of,
    "http": vendor_format.of,
}


def fingerprint(spec: ModelSpec) -> str:
    """It needs no key and no allowed host."""
    identity, form = endpoint_identity(spec, address(spec)[0]), _FORMATS[spec.api or spec.kind](spec)
    thinking = () if spec.thinking is None else (spec.thinking,)
    return digest(spec.kind, _METHOD_VERSION, identity, form.identity, spec.version, *thinking)


def prepare(spec: ModelSpec, allow_hosts: Sequence[str]) -> Model:
    """Check the settings, the host and the key, with no call."""
    endpoint = find_endpoint(spec, allow_hosts)
    form = _FORMATS[spec.api or spec.kind](spec)
    if spec.device or spec.dtype:
        raise InputError(f"`device` and `dtype` are for `hf:` models. Remove them from {spec.title}.")
    handler = ResponseHandler(endpoint, form)

    @asynccontextmanager
    async def connect() -> AsyncIterator[Ask]:
        from twinchart.models.hosted.clients import open_client

        async with open_client(spec.kind, handler) as client:
            yield client.ask

    @asynccontextmanager
    async def connect_batches() -> AsyncIterator[BatchService]:
        from twinchart.models.hosted.clients import open_client

        async with open_client(spec.kind, handler) as client:
            assert client.batches
            yield client.batches

    return Model(
        fingerprint=fingerprint(spec),
        sampled=True,
        connect=connect,
        concurrency=_CONCURRENCY,
        connect_batches=None if spec.kind == "http" else connect_batches,
        max_tokens=form.max_tokens,
        fingerprint_at=lambda limit: fingerprint(spec.model_copy(update={"max_tokens": limit})),
    )
