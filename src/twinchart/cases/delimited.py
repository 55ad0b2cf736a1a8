"""The rows of CSV and its kin. A row whose cells may have shifted is refused."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from twinchart.cases.csv_records import CsvRecord, readings, split_records
from twinchart.cases.layout import FOOTER, find_layout, lines_after, rows_below
from twinchart.cases.values import Row, is_missing
from twinchart.errors import InputError
from twinchart.text.phrases import counted

_QUOTING = 'Put a cell that has a separator, a line break or a quote in "quotes", and double its own quotes.'

_LONGEST_VALUE = 40
_ROWS_SAMPLED = 2000
_CELLS_BESIDE_LONG_NOTES = 4
"""Where notes do run over lines, one of thousands will have a line with a cell or two that look right."""


def parse_delimited(
    path: Path, text: str, expected: Collection[str]
) -> tuple[Row, list[Row], list[int], tuple[str, ...]]:
    """The headers, the rows, each row's line, and notices."""
    layout = find_layout(text, expected)
    if layout is None:
        raise InputError(f"{path} is empty. It needs a row of headers, and rows below it.")
    records = split_records(lines_after(text, layout.line), layout.separator, layout.line + 1)
    body = _StrayQuoteRepair(path, layout.headers, layout.separator, records)
    rows, lines, notices = rows_below(path, layout, body.rows())
    if body.strays:
        notices += (
            f"{path.name}: kept stray quotes as text, in {counted(len(body.strays), 'place')} "
            f"(the first is on line {body.strays[0]}).",
        )
    headers = layout.headers[: _common_width(path, layout.headers, rows, lines)]
    return headers, [row[: len(headers)] for row in rows], lines, notices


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


class _StrayQuoteRepair:
    """Tells a quoted cell of several lines from rows that two stray quotes have joined.

    Both are valid CSV. But joined rows are each as wide as the table, and their cells suit their columns.
    """

    def __init__(self, path: Path, headers: Row, separator: str, records: Iterable[CsvRecord]) -> None:
        self._path, self._headers, self._separator = path, headers, separator
        self._named = max((place for place, header in enumerate(headers, 1) if header), default=0)
        self._records = [r if r.stray or len(r.source) > 1 else r._replace(source=()) for r in records]
        self.strays: list[int] = []
        """The lines whose quotes were kept as text, once `rows` has run."""

    def rows(self) -> Iterator[tuple[int, Row]]:
        several = [record for record in self._records if len(record.source) > 1]
        evidence = {record.line: self._evidence_of_rows(record) for record in several}
        if None in evidence.values():
            enough = _CELLS_BESIDE_LONG_NOTES
        else:  # no program that quotes its cells leaves a stray quote
            enough = 0 if any(record.stray for record in self._records) else 1
        joined = {line for line, cells in evidence.items() if cells is not None and cells >= enough}
        for place, record in enumerate(self._records):
            if record.stray or record.line in joined:
                self.strays.append(record.line)
                self._check_it_ends(record, self._records[place + 1 : place + 9])
                yield from enumerate(map(self._alone, record.source), record.line)
            else:
                yield record.line, record.cells

    def _fits(self, cells: Row) -> bool:
        return len(cells) >= self._named and not any(cells[len(self._headers) :])

    def _alone(self, line: str) -> Row:
        ways = readings(line, self._separator) if line.strip() else [()]
        return next(filter(self._fits, ways), ways[0])

    def _evidence_of_rows(self, record: CsvRecord) -> int | None:
        """How many cells between its quotes look like cells of rows. None if its lines are no rows."""
        lines = [line for line in record.source if line.strip()]
        ends = self._alone(lines[0]), self._alone(lines[-1])
        if not all(map(self._fits, ends)):
            return None
        rows = [row for row in map(self._alone, lines) if self._fits(row)]
        if 2 * len(rows) <= len(lines):
            return None
        if not self._fits(record.cells):  # the quotes are in different columns
            return _CELLS_BESIDE_LONG_NOTES
        quoted = _open_cell(ends[0])
        first, *middle, last = (self._likeness(row, quoted) for row in rows)
        # The start of the first line and the end of the last are cells on either reading.
        inside = [
            cell for row in (first[quoted:], *middle, last[:quoted]) for cell in row if cell is not None
        ]
        return sum(inside) if 2 * sum(inside) > len(inside) else 0

    def _check_it_ends(self, record: CsvRecord, following: Sequence[CsvRecord]) -> None:
        """A note of several lines with undoubled quotes must not become several cases."""
        below = next((each for each in following if any(each.cells)), None)
        if not (record.stray and below and record.source[0].count('"') % 2 and _open_cell(record.cells)):
            return
        if (
            _has_digit(record.cells[0])
            and not _has_digit(below.cells[0] or "0")
            and not self._is_other(below)
        ):
            raise InputError(f"{self._path}, line {record.line}: a quote is not closed properly. {_QUOTING}")

    def _is_other(self, record: CsvRecord) -> bool:
        """A repeated header row or a row of totals, which has no id either."""
        return record.cells == self._headers or (
            record is self._records[-1] and bool(FOOTER.fullmatch(record.cells[0]))
        )

    def _likeness(self, row: Row, quoted: int) -> list[bool | None]:
        """Whether each cell has a shape that its column has. None for a blank, and for the quoted one."""
        return [
            None if place == quoted or is_missing(cell) or not shapes else _shape(cell) in shapes
            for place, (cell, shapes) in enumerate(zip(row, self._shapes, strict=False))
        ]

    @cached_property
    def _shapes(self) -> list[set[str]]:
        rows = [record.cells for record in self._records[:_ROWS_SAMPLED] if self._fits(record.cells)]
        return [
            {_shape(row[place]) for row in rows if not is_missing(row[place])} for place in range(self._named)
        ]


def _open_cell(cells: Row) -> int:
    return max((place for place, cell in enumerate(cells) if cell.startswith('"')), default=0)


def _has_digit(cell: str) -> bool:
    return "9" in _shape(cell)


def _shape(cell: str) -> str:
    """The same for ED-17 and ED-204, for F and M, and for female and male."""
    if len(cell) > _LONGEST_VALUE:
        return "long"
    if re.fullmatch(r"[0-9a-f-]{3,}|[0-9A-F-]{3,}", cell) or re.fullmatch(r"-?[0-9]+([.,][0-9]+)?", cell):
        return "9"
    return re.sub(r"[0-9]+", "9", re.sub(r"[^\W\d]+", lambda word: "a" * min(len(word[0]), 2), cell))
