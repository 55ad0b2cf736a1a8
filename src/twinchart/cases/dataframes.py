"""Typed columns, of a data frame, of Parquet or of a sheet, as the text that a CSV file would hold."""

import io
import json
import re
import sys
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from twinchart.cases.limits import check_cells, check_size
from twinchart.cases.values import Row, unix_newlines
from twinchart.errors import InputError

# A workbook keeps a day as its midnight, and a time of day as one on its day zero.
_DAY_OR_TIME = re.compile(r"([0-9-]{10}) 00:00:00|1899-12-3[01] ([0-9:]{8})")


def parse_parquet(path: Path, content: bytes) -> tuple[Row, list[Row]]:
    """The headers and the rows."""
    try:
        scan = pl.scan_parquet(io.BytesIO(content))
        check_cells(path, scan.select(pl.len()).collect().item(), len(scan.collect_schema()))
        frame = scan.collect()
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
        raise InputError(f"{path} is a damaged or incomplete Parquet file. Copy it again.") from None
    return tuple(map(str.strip, frame.columns)), text_rows(path, frame)


def text_rows(path: Path, frame: pl.DataFrame) -> list[Row]:
    columns = [_as_text(column).fill_null("") for column in frame.iter_columns()]
    check_size(path, sum(int(text.str.len_bytes().cast(pl.Int64).sum()) for text in columns), unpacked=True)
    return list(zip(*map(_cells, columns), strict=True))


def _as_text(column: pl.Series) -> pl.Series:
    kind = column.dtype
    if kind.is_float():
        return column.fill_nan(None).cast(pl.String).str.strip_suffix(".0")
    if kind == pl.Datetime:
        return column.dt.to_string("%Y-%m-%d %H:%M:%S")
    if kind.is_nested() or kind in (pl.Binary, pl.Duration, pl.Object):
        return pl.Series([_spelled(value) for value in column.to_list()], dtype=pl.String)
    return column.cast(pl.String)


def _spelled(value: object) -> str:
    if isinstance(value, bytes):  # some databases write their text so
        return value.decode(errors="replace")
    if isinstance(value, list | tuple | dict | np.ndarray):
        return json.dumps(
            value.tolist() if isinstance(value, np.ndarray) else value, ensure_ascii=False, default=_spelled
        )
    return "" if value is None else str(value)


def _cells(column: pl.Series) -> list[str]:
    """Most cells repeat, so each is tidied once, and shared."""
    tidy = {cell: sys.intern(_tidied(cell)) for cell in column.unique().to_list()}
    return [tidy[cell] for cell in column.to_list()]


def _tidied(cell: str) -> str:
    moment = _DAY_OR_TIME.fullmatch(cell)
    return moment[1] or moment[2] if moment else unix_newlines(cell).strip()


def parse_frame(path: Path, frame: Any) -> tuple[Row, list[Row]]:
    """Of polars or pandas. A named index is a column too."""
    if isinstance(frame, pl.LazyFrame | pl.DataFrame):
        frame = frame.lazy().collect()
        headers = frame.columns
    else:
        frame = frame.reset_index([name for name in frame.index.names if name and name not in frame.columns])
        headers = list(map(str, frame.columns))
        frame = pl.DataFrame(
            pl.Series(str(at), _pandas_cells(frame.iloc[:, at]), pl.String) for at in range(len(headers))
        )
    check_cells(path, *frame.shape)
    return tuple(map(str.strip, headers)), text_rows(path, frame)


def _pandas_cells(column: Any) -> list[str]:
    """Cell by cell, since a column of objects may mix types, and polars would need pyarrow for text."""
    cells = (None if is_absent else cell for cell, is_absent in zip(column.array, column.isna(), strict=True))
    return [str(cell).removesuffix(".0") if isinstance(cell, Real) else _spelled(cell) for cell in cells]
