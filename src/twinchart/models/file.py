"""A model that answers by file: its requests are exported, and its answers imported."""

from contextlib import AbstractAsyncContextManager

from twinchart.core import digest
from twinchart.errors import TwinchartError
from twinchart.models.model import Ask, Model
from twinchart.plan import ModelSpec


def prepare(spec: ModelSpec, seed: int) -> Model:
    def connect() -> AbstractAsyncContextManager[Ask]:
        raise TwinchartError(f"{spec.title} answers by file. Use `twinchart export` and `twinchart import`.")

    return Model(digest(spec.spec, spec.version), sampled=True, connect=connect)
