"""CSV and its kin: find the separator and the header row, and refuse rows whose cells may have shifted."""

import csv
import re
import sys
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from twinchart.cases.headers import header_key
from twinchart.cases.values import counted
from twinchart.errors import InputError

Row = tuple[str, ...]

_ONE_COLUMN = "\x1f"  # in no real text, so a file of one column keeps its commas
_SEPARATORS = (",", ";", "\t", "|", _ONE_COLUMN)
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_LINE = re.compile(r".*\n|.+")
_ROWS_SEARCHED = 50
_QUOTING = (
    'A cell with a separator, a line break or a quote must be in "quotes", with its own quotes doubled.'
)

csv.field_size_limit(
    2**31 - 1
)  # the default is shorter than some charts; this is the most that Windows takes


@dataclass(frozen=True, slots=True)
class _Header:
    separator: str
    line: int
    cells: Row
    titles: int
    """The rows above it that are not empty."""
    merit: tuple[int, ...]


def parse_delimited(
    path: Path, text: str, expected: Collection[str]
) -> tuple[Row, list[Row], list[int], tuple[str, ...]]:
    """The headers, the rows, each row's line, and notices."""
    header = _find_header(text, {header_key(name) for name in expected})
    if header is None:
        raise InputError(f"{path} is empty. It needs a row of headers, and rows below it.")
    rows, lines = [], []
    empty = repeated = 0
    for line, row in _rows_below(path, text, header):
        if not any(row):
            empty += bool(row)  # a bare line break is no row
        elif row == header.cells and len(row) > 1:
            repeated += 1
        else:
            rows.append(row)
            lines.append(line)
    _check_widths(path, header.cells, rows, lines)
    width = min(len(header.cells), len(rows[0])) if rows else len(header.cells)
    skipped = {
        "above the headers": header.titles,
        "with every cell empty": empty,
        "repeating the headers": repeated,
    }
    notices = (f"{path.name}: skipped {counted(n, 'row')} {why}." for why, n in skipped.items() if n)
    return header.cells[:width], [row[:width] for row in rows], lines, tuple(notices)


def _lines(text: str) -> Iterator[str]:
    # StringIO would copy the text at four bytes a character, and splitlines also breaks at form feeds.
    return (match[0] for match in _LINE.finditer(text))


def _find_header(text: str, expected: set[str]) -> _Header | None:
    declared = _DECLARED.match(text)
    separators = (declared[1],) if declared else _SEPARATORS
    candidates = (
        header
        for separator in separators
        for header in _candidates(text, separator, expected, skip=1 if declared else 0)
    )
    return max(candidates, key=lambda header: header.merit, default=None)


def _candidates(text: str, separator: str, expected: set[str], skip: int) -> Iterator[_Header]:
    """The early rows that could be the header row, if `separator` is the file's."""
    reader = csv.reader(islice(_lines(text), skip, None), delimiter=separator, skipinitialspace=True)
    filled_rows = (
        (reader.line_num + skip, tuple(map(str.strip, row))) for row in reader if "".join(row).strip()
    )
    sample = list(islice(filled_rows, _ROWS_SEARCHED))
    widest_above = 0
    for titles, (line, cells) in enumerate(sample):
        filled = sum(map(bool, cells))
        known = len(expected.intersection(header_key(cell) for cell in cells if cell))
        below = [len(row) == len(cells) for _, row in sample[titles + 1 :]]
        # One known word does not make a row of data the header: "pain" is also a complaint.
        if known > 1 or known == len(cells) or filled > widest_above:
            splits_evenly = filled > 1 and 2 * sum(below) >= len(below)
            titles_are_narrow = filled > widest_above + 1 or 2 * widest_above <= filled
            merit = (
                known,
                splits_evenly,
                filled if splits_evenly and titles_are_narrow else 0,
                -titles,
                sum(below),
            )
            yield _Header(separator, line, cells, titles, merit)
        widest_above = max(widest_above, filled)


def _rows_below(path: Path, text: str, header: _Header) -> Iterator[tuple[int, Row]]:
    body = islice(_lines(text), header.line, None)
    reader = csv.reader(body, delimiter=header.separator, skipinitialspace=True, strict=True)
    line = header.line + 1
    try:
        for cells in reader:
            # Most cells repeat, and sharing them lets tables of millions of rows fit in memory.
            yield line, tuple(map(sys.intern, map(str.strip, cells)))
            line = header.line + reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{path}, line {line}: a quote is not closed where its cell ends. {_QUOTING}"
        ) from None


def _check_widths(path: Path, headers: Row, rows: list[Row], lines: list[int]) -> None:
    """Spare separators that end every row are harmless. In one row, they mean that its cells have moved."""
    if not rows:
        return
    width = Counter(map(len, rows)).most_common(1)[0][0]
    if any(headers[width:]) or any(any(row[len(headers) :]) for row in rows):
        width = len(headers)
    for line, row in zip(lines, rows, strict=True):
        if len(row) != width:
            raise InputError(
                f"{path}, line {line}: the row has {counted(len(row), 'cell')} instead of {width}. "
                f"Correct or delete it. {_QUOTING}"
            )
