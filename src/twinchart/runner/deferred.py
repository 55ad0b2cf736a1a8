"""Resolve results that wait for a helper model. Its replies are stored, so each is paid for once."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from twinchart.core import Deferred, Failure
from twinchart.models.model import Model
from twinchart.plan import ModelSpec, Plan
from twinchart.runner.asking import ask_model
from twinchart.store import Store

_Key = TypeVar("_Key")
_Result = TypeVar("_Result")


def resolve(
    results: Mapping[_Key, _Result | Deferred[_Result]],
    specs: Sequence[ModelSpec],
    helpers: Mapping[str, Model],
    store: Store,
    plan: Plan,
) -> dict[_Key, _Result]:
    """A round of asking for each step that the results take."""

    def key_of(one: Deferred[_Result]) -> str:
        return one.request.key(helpers[one.helper].fingerprint)

    while waiting := {name: one for name, one in results.items() if isinstance(one, Deferred)}:
        for spec in specs:
            own = {key_of(one): one.request for one in waiting.values() if one.helper == spec.title}
            ask_model(spec, helpers[spec.title], own, store, plan)
        results = {**results, **{name: one.finish(store.reply(key_of(one))) for name, one in waiting.items()}}
    return {name: one for name, one in results.items() if not isinstance(one, Deferred)}


def from_store(
    result: _Result | Deferred[_Result], fingerprints: Mapping[str, str], store: Store
) -> _Result | Deferred[_Result]:
    """As far as the stored replies go, with no model call."""
    while isinstance(result, Deferred):
        reply = store.reply(result.request.key(fingerprints[result.helper]))
        if reply.failure in (Failure.MISSING, Failure.ERROR):
            break
        result = result.finish(reply)
    return result
