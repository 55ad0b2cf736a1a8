"""A result that needs a helper model, such as a rewriter or a judge. Only the runner resolves it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from twinchart.core.request import Reply, Request

_Result = TypeVar("_Result", covariant=True)
_Given = TypeVar("_Given")
_Next = TypeVar("_Next")


@dataclass(frozen=True)
class Deferred(Generic[_Result]):
    helper: str
    """The title of the model to ask."""
    request: Request
    finish: Callable[[Reply], "_Result | Deferred[_Result]"]


def then(
    given: _Given | Deferred[_Given], step: Callable[[_Given], _Next | Deferred[_Next]]
) -> _Next | Deferred[_Next]:
    """Take the next step now or, if `given` is deferred, once it is resolved."""
    if not isinstance(given, Deferred):
        return step(given)
    finish: Callable[[Reply], Any] = given.finish
    return Deferred(given.helper, given.request, lambda reply: then(finish(reply), step))
