"""The rows of CSV and its kin. A row whose cells may have shifted is refused."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path

from twinchart.cases.layout import find_layout, lines_after, rows_below
from twinchart.cases.quotes import split_records
from twinchart.cases.stray_quotes import QUOTING, Unjoiner
from twinchart.cases.values import Row
from twinchart.errors import InputError
from twinchart.text.phrases import counted


def parse_delimited(
    path: Path, text: str, expected: Collection[str]
) -> tuple[Row, list[Row], list[int], tuple[str, ...]]:
    """The headers, the rows, each row's line, and notices."""
    layout = find_layout(text, expected)
    if layout is None:
        raise InputError(f"{path} is empty. It needs a row of headers, and rows below it.")
    records = split_records(lines_after(text, layout.line), layout.separator, layout.line + 1)
    body = Unjoiner(path, layout.headers, layout.separator, records)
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
                f"Correct or delete it. {QUOTING}"
            )
    return width
