"""The rows of CSV and its kin. A row whose cells may have shifted, or swallowed others, is refused."""

import csv
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from pathlib import Path

from twinchart.cases.layout import Layout, Row, find_layout, lines_after, rows_below
from twinchart.cases.values import counted
from twinchart.errors import InputError

_QUOTING = 'Put a cell that has a separator, a line break or a quote in "quotes", and double its own quotes.'


def parse_delimited(
    path: Path, text: str, expected: Collection[str]
) -> tuple[Row, list[Row], list[int], tuple[str, ...]]:
    """The headers, the rows, each row's line, and notices."""
    layout = find_layout(text, expected)
    if layout is None:
        raise InputError(f"{path} is empty. It needs a row of headers, and rows below it.")
    rows, lines, notices = rows_below(path, layout, _rows(path, text, layout))
    headers = layout.headers[: _common_width(path, layout.headers, rows, lines)]
    return headers, [row[: len(headers)] for row in rows], lines, notices


def _rows(path: Path, text: str, layout: Layout) -> Iterator[tuple[int, Row]]:
    body = lines_after(text, layout.line)
    reader = csv.reader(body, delimiter=layout.separator, skipinitialspace=True, strict=True)
    line = layout.line + 1
    try:
        for cells in reader:
            # Most cells repeat, and sharing them lets tables of millions of rows fit in memory.
            yield line, tuple(map(sys.intern, map(str.strip, cells)))
            line = layout.line + reader.line_num + 1
    except csv.Error:
        raise InputError(f"{path}, line {line}: a quote is not closed properly. {_QUOTING}") from None


def _common_width(path: Path, headers: Row, rows: list[Row], lines: list[int]) -> int:
    """Spare separators that end every row are harmless. In one row, they mean that its cells have moved."""
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else len(headers)
    if any(headers[width:]) or any(any(row[len(headers) :]) for row in rows):
        width = len(headers)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise InputError(
                f"{path}, line {line}: the row has {counted(len(row), 'cell')} instead of {width}. "
                f"Correct or delete it. {_QUOTING}"
            )
    return width
