"""Records as data frames, whose types follow the records' own and never the values at hand."""

from collections.abc import Container, Sequence
from operator import attrgetter
from pathlib import Path
from typing import get_args, get_type_hints

import polars as pl

from twinchart.core import JUDGED, Slot
from twinchart.store import read_run


def to_frame(kind: type, records: Sequence[object], columns: Container[str] | None = None) -> pl.DataFrame:
    return pl.DataFrame(
        pl.Series(name, list(map(attrgetter(name), records)), _column_type(hint))
        for name, hint in get_type_hints(kind).items()
        if columns is None or name in columns
    )


def _column_type(hint: object) -> type[pl.DataType]:
    kinds = get_args(hint) or (hint,)
    numbers = ((float, pl.Float64), (int, pl.Int64), (bool, pl.Boolean))
    return next((column for kind, column in numbers if kind in kinds), pl.String)


def replies_frame(folder: Path) -> pl.DataFrame:
    with read_run(folder) as store:
        rows = [(slot, reply.text) for slot, reply in store.replies() if slot.arm != JUDGED]
    slots = to_frame(Slot, [slot for slot, _ in rows]).drop("key")
    return slots.with_columns(reply=pl.Series([text for _, text in rows], dtype=pl.String))
