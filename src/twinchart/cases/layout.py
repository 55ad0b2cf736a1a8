"""Where a table's header row is, which rows are no data, and which separator a delimited file uses."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from twinchart.cases.csv_records import split_records
from twinchart.cases.headers import header_key
from twinchart.cases.values import Row
from twinchart.text.phrases import counted

_ONE_COLUMN = "\x1f"  # in no real text, so a file of one column keeps its commas
_SEPARATORS = (",", ";", "\t", "|", _ONE_COLUMN)
_DECLARED = re.compile(r'"?sep=([^"\n])"?[,;\t ]*\n', re.IGNORECASE)
_LINE = re.compile(r".*\n|.+")
_ROWS_SEARCHED = 50
FOOTER = re.compile(
    r"(grand )?totals?:?( [0-9]+( rows)?)?|\(?[0-9]+ rows?( affected| selected)?[.)]?", re.IGNORECASE
)


@dataclass(frozen=True, slots=True)
class TableLayout:
    """One reading of a file, and the evidence for it."""

    separator: str
    headers: tuple[str, ...]
    line: int
    """The line on which the headers end."""
    titles: int
    """How many rows above the headers are not empty."""
    known: int
    """How many of the headers were expected."""
    rows_alike: int
    """How many rows below are as wide as the headers."""
    tabular: bool
    """Whether it has several columns, and most rows below are as wide."""
    stands_out: bool
    """Whether the rows above are narrow enough to be titles."""


def find_layout(text: str, expected: Collection[str]) -> TableLayout | None:
    """The likeliest layout, or None for an empty file."""
    keys = set(map(header_key, expected))
    declared = _DECLARED.match(text)
    best = []
    for separator in (declared[1],) if declared else _SEPARATORS:
        if layouts := list(_layouts(_split(text, separator, skip=1 if declared else 0), keys, separator)):
            best.append(max(layouts, key=_likelihood))
    # A note can hold a table of its own, as in "HR | BP | RR", but only below the file's headers.
    convincing = [layout for layout in best if layout.known and layout.tabular]
    top = min((layout.line for layout in convincing), default=0)
    return max([layout for layout in convincing if layout.line == top] or best, key=_likelihood, default=None)


def find_headers(rows: Iterable[tuple[int, Row]], expected: Collection[str]) -> TableLayout | None:
    """The likeliest layout of numbered rows that need no separator, or None if all are empty."""
    return max(_layouts(rows, set(map(header_key, expected))), key=_likelihood, default=None)


def rows_below(
    path: Path, layout: TableLayout, body: Iterable[tuple[int, Row]]
) -> tuple[list[Row], list[int], tuple[str, ...]]:
    """The rows that hold data, each one's line, and notices that count the others."""
    rows, lines = [], []
    skipped = Counter({"above the headers": layout.titles})
    for line, row in body:
        if not any(row):
            skipped["with every cell empty"] += bool(row)  # a bare line break is no row
        elif row == layout.headers and len(row) > 1:
            skipped["repeating the headers"] += 1
        else:
            rows.append(row)
            lines.append(line)
    if rows and FOOTER.fullmatch(next(filter(None, rows[-1]))):
        skipped["of totals at the end"] += 1
        del rows[-1], lines[-1]
    notices = tuple(f"{path.name}: skipped {counted(n, 'row')} {why}." for why, n in skipped.items() if n)
    return rows, lines, notices


def lines_after(text: str, skip: int) -> Iterator[str]:
    # StringIO would copy the text at four bytes a character, and splitlines also breaks at form feeds.
    return islice((match[0] for match in _LINE.finditer(text)), skip, None)


def _likelihood(layout: TableLayout) -> tuple[int, ...]:
    width = sum(map(bool, layout.headers)) if layout.tabular and layout.stands_out else 0
    return layout.known, layout.tabular, width, -layout.titles, layout.rows_alike


def _split(text: str, separator: str, skip: int) -> Iterator[tuple[int, Row]]:
    records = split_records(lines_after(text, skip), separator, skip + 1)
    return ((record.line + len(record.source) - 1, record.cells) for record in records)


def _layouts(
    rows: Iterable[tuple[int, Row]], expected: set[str], separator: str = ""
) -> Iterator[TableLayout]:
    """A layout for each early row that could be the header row, if `separator` is the file's."""
    sample = list(islice(((line, cells) for line, cells in rows if any(cells)), _ROWS_SEARCHED))
    widest_above = 0
    for titles, (line, cells) in enumerate(sample):
        filled = sum(map(bool, cells))
        known = len(expected.intersection(header_key(cell) for cell in cells if cell))
        # One known word does not make a row of data the header: "pain" is also a complaint.
        if known > 1 or known == len(cells) or filled > widest_above:
            below = sample[titles + 1 :]
            alike = sum(len(row) == len(cells) for _, row in below)
            tabular = filled > 1 and alike > 0 and 2 * alike >= len(below)
            yield TableLayout(
                separator, cells, line, titles, known, alike, tabular, 2 * widest_above <= filled
            )
        widest_above = max(widest_above, filled)
