"""The one reader for every table: a file's bytes become headers and rows of text."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from twinchart.cases.delimited import parse_delimited
from twinchart.cases.files import PARQUET, STATISTICAL, WORKBOOKS, as_text, read_bytes
from twinchart.cases.headers import header_key
from twinchart.cases.json_records import parse_records
from twinchart.cases.values import is_missing
from twinchart.errors import InputError
from twinchart.plan.source import TableSource
from twinchart.text.phrases import counted

_MARKUP = re.compile(r"\s*<(\?xml|!doctype|html|table)\b", re.IGNORECASE)  # some systems call this .xls
_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_JSON = re.compile(r'\s*(\{\s*["}]|\[\s*[{\]])')


@dataclass(frozen=True, slots=True)
class Table:
    path: Path
    headers: tuple[str, ...]
    rows: Sequence[Sequence[str]]
    """Each has a cell for every header. Cells are stripped, and their line breaks are LF."""
    lines: Sequence[int]
    """The line of the file on which each row starts, or its number in a sheet or a Parquet file."""
    notices: tuple[str, ...] = ()

    def find(self, name: str) -> int | None:
        """A header's index, ignoring case, padding, and space, underscore or hyphen."""
        return next(iter(self.find_all(name)), None)

    def find_all(self, name: str) -> list[int]:
        """The headers spelled exactly so, or else all that differ from it only in spelling."""
        exact = [index for index, header in enumerate(self.headers) if header == name]
        key = header_key(name)
        return exact or [index for index, header in enumerate(self.headers) if header_key(header) == key]


def read_table(
    path: Path, expected: Collection[str], encoding: str | None = None, sheet: str | None = None
) -> Table:
    """A table of any format, told by its content. `expected` headers help to find the header row."""
    table = _parse(path, expected, encoding, sheet)
    return replace(table, notices=(*table.notices, *_under_no_header(table)))


def read_source(source: TableSource, expected: Collection[str]) -> Table:
    if source.frame is None:
        return read_table(source.path, expected, source.encoding, source.sheet)
    from twinchart.cases.dataframes import parse_frame

    headers, rows = parse_frame(source.path, source.frame)
    return Table(source.path, headers, rows, range(1, len(rows) + 1))


def _under_no_header(table: Table) -> list[str]:
    unnamed = {
        index: [line for line, row in zip(table.lines, table.rows, strict=True) if not is_missing(row[index])]
        for index, header in enumerate(table.headers)
        if not header
    }
    if 0 in unnamed and all(row[0].isdigit() for row in table.rows):  # row numbers from pandas or R
        del unnamed[0]
    if not (cells := [(line, index + 1) for index, lines in unnamed.items() for line in lines]):
        return []
    line, column = min(cells)
    return [
        f"{table.path.name} has {counted(len(cells), 'filled cell')} under no header, left unread (the first "
        f"is on line {line}, in column {column}). Give the column a header, or move them where they belong."
    ]


def _parse(path: Path, expected: Collection[str], encoding: str | None, sheet: str | None) -> Table:
    content = read_bytes(path)
    # These libraries are slow to import, and most tables need none.
    if content.startswith(WORKBOOKS):
        from twinchart.cases.workbook import parse_workbook

        return Table(path, *parse_workbook(path, content, expected, sheet))
    if sheet:
        raise InputError(f"{path} is no workbook, and so has no sheets. Remove `sheet` from the plan.")
    if content.startswith(PARQUET):
        from twinchart.cases.dataframes import parse_parquet

        headers, rows = parse_parquet(path, content)
        return Table(path, headers, rows, range(1, len(rows) + 1))
    if package := STATISTICAL.match(content):
        from twinchart.cases.statistical import parse_statistical

        headers, rows, notices = parse_statistical(path, content, str(package.lastgroup), encoding)
        return Table(path, headers, rows, range(1, len(rows) + 1), notices)
    text, decoding = as_text(path, content, encoding)
    del content  # it is as large as the text
    if _MARKUP.match(text):
        raise InputError(f"{path} is a web page or XML. Open it in Excel, and save it as a workbook or CSV.")
    if _JSON.match(text) or Path(path.name.lower().removesuffix(".gz")).suffix in _JSON_SUFFIXES:
        headers, rows, lines = parse_records(path, text)
        return Table(path, headers, rows, lines, decoding)
    headers, rows, lines, parsing = parse_delimited(path, text, expected)
    return Table(path, headers, rows, lines, decoding + parsing)
