"""One sheet of a workbook: xlsx, xlsm, xlsb, xls or ods."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import fastexcel

from twinchart.cases.dataframes import text_rows
from twinchart.cases.headers import header_key, header_words
from twinchart.cases.layout import find_headers, rows_below
from twinchart.cases.limits import check_cells, check_size
from twinchart.cases.values import Row
from twinchart.cases.vocabulary import WORDS
from twinchart.errors import InputError, unknown
from twinchart.text.phrases import counted

_SHEETS_SHOWN = 10
_ROWS_SEEN = 200
_LAST_CELL = re.compile(rb'dimension ref="[A-Z]+[0-9]+:([A-Z]{1,3})([0-9]{1,9})"')


def parse_workbook(
    path: Path, content: bytes, expected: Collection[str], sheet: str | None
) -> tuple[Row, list[Row], list[int], tuple[str, ...]]:
    """The headers, the rows, each row's number on the sheet, and notices."""
    try:
        if content.startswith(b"PK"):
            _check_archive(path, content)
        book = fastexcel.read_excel(content)
        chosen, about_sheets = (_named(path, book, sheet), ()) if sheet else _data_sheet(path, book, expected)
        rows = text_rows(path, chosen.to_polars())
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise InputError(
            f"{path} is damaged, has a password, or is no workbook. Open it, and save the table as an "
            "Excel workbook with no password, or as CSV UTF-8."
        ) from None
    layout = find_headers(enumerate(rows, 1), expected)
    if layout is None:
        raise InputError(f"In {path}, the sheet '{chosen.name}' is empty. Name another with `sheet`.")
    kept, lines, notices = rows_below(path, layout, enumerate(rows[layout.line :], layout.line + 1))
    return layout.headers, kept, lines, about_sheets + notices


def _check_archive(path: Path, content: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = archive.namelist()
        if not {"[Content_Types].xml", "content.xml"} & set(names):
            raise InputError(f"{path} is a zip archive. Unpack it, and name the table that is in it.")
        check_size(path, sum(member.file_size for member in archive.infolist()), unpacked=True)
        # A sheet is loaded as a full grid, so one stray cell in its far corner would take all the memory.
        for name in (name for name in names if name.startswith("xl/worksheets/")):
            with archive.open(name) as part:
                if last := _LAST_CELL.search(part.read(4096)):
                    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last[1])))
                    check_cells(path, int(last[2]), width)


def _load(book: fastexcel.ExcelReader, name: str) -> fastexcel.ExcelSheet:
    # All as text: a guessed type would blank the cells that do not fit it.
    return book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")


def _named(path: Path, book: fastexcel.ExcelReader, sheet: str) -> fastexcel.ExcelSheet:
    names = book.sheet_names
    fits = [sheet] if sheet in names else [name for name in names if header_key(name) == header_key(sheet)]
    if len(fits) != 1:
        raise InputError(f"In {path}: {unknown('sheet', sheet, names[:_SHEETS_SHOWN])}")
    return _load(book, fits[0])


def _data_sheet(
    path: Path, book: fastexcel.ExcelReader, expected: Collection[str]
) -> tuple[fastexcel.ExcelSheet, tuple[str, ...]]:
    filled = [sheet for name in book.sheet_names if (sheet := _load(book, name)).height]
    shown = {sheet.name: sheet for sheet in filled if sheet.visible == "visible"}
    shown = shown or {sheet.name: sheet for sheet in filled}
    if not shown:
        raise InputError(f"{path} is empty. It needs a row of headers, and rows below it.")
    names = list(shown)
    if len(names) > 1:
        tops = {name: text_rows(path, sheet.to_polars().head(_ROWS_SEEN)) for name, sheet in shown.items()}
        names = _data_sheets(tops, expected)
    if len(names) > 1:
        largest = max(names, key=lambda name: shown[name].height)
        raise InputError(
            f"{path} has {len(names)} sheets with data: {', '.join(names[:_SHEETS_SHOWN])}. Choose one "
            f'beside its `path` in the plan, as in `sheet: "{largest}"`, or save it as a file of its own.'
        )
    notices = []
    if hidden := len(filled) - len(shown):
        notices.append(f"{path.name}: skipped {counted(hidden, 'hidden sheet')}.")
    if others := len(shown) - 1:
        notices.append(
            f"{path.name}: read the sheet '{names[0]}', and not {counted(others, 'sheet')} about the data."
        )
    return shown[names[0]], tuple(notices)


def _data_sheets(tops: Mapping[str, Sequence[Row]], expected: Collection[str]) -> list[str]:
    """From each sheet's first rows. In doubt a sheet is data, so that the user is asked."""
    layouts = {name: found for name, top in tops.items() if (found := find_headers(enumerate(top), expected))}

    def is_documentation(name: str) -> bool:
        if any(_explains(tops[name], other.headers) for each, other in layouts.items() if each != name):
            return True
        layout = layouts[name]
        if layout.known > 1 and len(tops[name]) > layout.line + 1:  # "Notes" may well hold the notes
            return False
        is_prose = not layout.known and all(sum(map(bool, row)) < 2 for row in tops[name])
        return is_prose or bool(set(header_words(name)) & set(WORDS["documentation"]))

    return (
        [name for name in layouts if not is_documentation(name)]
        or [name for name, layout in layouts.items() if layout.known]
        or list(tops)
    )


def _explains(rows: Sequence[Row], headers: Row) -> bool:
    """A codebook lists the data's headers down a column."""
    keys = {header_key(header) for header in headers if header}
    across = {header_key(cell) for cell in rows[0]}
    listed = (len(keys.intersection(map(header_key, column))) for column in zip(*rows, strict=True))
    return not keys <= across and any(count > 1 and 2 * count > len(keys) for count in listed)
