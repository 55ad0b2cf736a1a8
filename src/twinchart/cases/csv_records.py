"""Lines into cells, where a quote may enclose a cell or be part of its text."""

import csv
import re
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from twinchart.cases.values import Row

csv.field_size_limit(2**31 - 1)  # the default is shorter than some charts, and Windows takes no more


class CsvRecord(NamedTuple):
    line: int
    """The number of its first line."""
    source: Sequence[str]
    """Its lines."""
    cells: Row
    stray: bool
    """Its quotes are not CSV's, so it is one line, with those quotes as text."""


def split_records(lines: Iterable[str], separator: str, line: int) -> Iterator[CsvRecord]:
    """`line` is the number of the first of `lines`."""
    rest, again = iter(lines), deque[str]()
    taken: list[str] = []

    def take() -> str | None:
        if (text := again.popleft() if again else next(rest, None)) is not None:
            taken.append(text)
        return text

    while True:
        try:
            for cells in csv.reader(
                iter(take, None), delimiter=separator, skipinitialspace=True, strict=True
            ):
                yield CsvRecord(line, taken, _tidy(cells), stray=False)
                line, taken = line + len(taken), []
            return
        except csv.Error:
            again.extendleft(reversed(taken[1:]))
            yield CsvRecord(line, taken[:1], readings(taken[0], separator)[0], stray=True)
            line, taken = line + 1, []


def readings(line: str, separator: str) -> list[Row]:
    """The ways to read one line that has stray quotes, the likeliest first."""
    line = line.removesuffix("\n")
    with_quoted_cells = [
        _tidy(
            cell["plain"] or (cell["quoted"] or "").replace('""', '"')
            for cell in cells.finditer(line + separator)
        )
        for cells in _cell_patterns(separator)
    ]
    return [*with_quoted_cells, _tidy(line.split(separator))]


@cache
def _cell_patterns(separator: str) -> list[re.Pattern[str]]:
    """A quoted cell as CSV has it, and as exports that do not double its inner quotes have it."""
    mark = re.escape(separator)
    quoted = (r'(?P<quoted>(?:[^"]|"")*+)" *', rf'(?P<quoted>.*?)"(?!{mark} )')
    return [re.compile(rf'(?: *"{cell}|(?P<plain>[^{mark}]*)){mark}') for cell in quoted]


def _tidy(cells: Iterable[str]) -> Row:
    # Most cells repeat, and sharing them lets tables of millions of rows fit in memory.
    return tuple(map(sys.intern, map(str.strip, cells)))
