"""The one reader for every table: a file's bytes become headers and rows of text."""

import gzip
import io
import re
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import charset_normalizer

from twinchart.cases.delimited import parse_delimited
from twinchart.cases.headers import header_key
from twinchart.cases.limits import check_size
from twinchart.cases.records import parse_records
from twinchart.cases.values import unix_newlines
from twinchart.errors import InputError

_GZIP = b"\x1f\x8b"
_PARQUET = b"PAR1\x15"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NO_TEXT = (*_WORKBOOKS, _PARQUET, b"%PDF-")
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
    content = _read_bytes(path)
    # The two libraries are slow to import, and most tables need neither.
    if content.startswith(_WORKBOOKS):
        from twinchart.cases.workbook import parse_workbook

        return Table(path, *parse_workbook(path, content, expected, sheet))
    if sheet:
        raise InputError(f"{path} is no workbook, and so has no sheets. Remove `sheet` from the plan.")
    if content.startswith(_PARQUET):
        from twinchart.cases.frames import parse_parquet

        headers, rows = parse_parquet(path, content)
        return Table(path, headers, rows, range(1, len(rows) + 1))
    text, decoding = _as_text(path, content, encoding)
    del content  # it is as large as the text
    if _MARKUP.match(text):
        raise InputError(f"{path} is a web page or XML. Open it in Excel, and save it as a workbook or CSV.")
    if _JSON.match(text) or Path(path.name.lower().removesuffix(".gz")).suffix in _JSON_SUFFIXES:
        headers, rows, lines = parse_records(path, text)
        return Table(path, headers, rows, lines, decoding)
    headers, rows, lines, parsing = parse_delimited(path, text, expected)
    return Table(path, headers, rows, lines, decoding + parsing)


def read_text(path: Path, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    """A file's text with LF line breaks, and a notice if its encoding was a guess."""
    return _as_text(path, _read_bytes(path), encoding)


def _as_text(path: Path, content: bytes, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    if content.startswith(_NO_TEXT):
        raise InputError(f"{path} is not plain text. Save a table as CSV UTF-8, and a note as UTF-8 text.")
    text, decoding = _decode(path, content, encoding)
    return unix_newlines(text.lstrip("\ufeff").rstrip("\x1a")), decoding  # \x1a ends some Windows exports


def _read_bytes(path: Path) -> bytes:
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name the table in it.")
    try:
        check_size(path, path.stat().st_size)
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check its path.") from None
    try:
        return _unpacked(path, content) if content.startswith(_GZIP) else content
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{path} is a damaged or incomplete gzip file. Copy it again.") from None


def _unpacked(path: Path, content: bytes) -> bytes:
    """It is measured first, so that refusing it takes no memory."""
    with gzip.open(io.BytesIO(content)) as file:
        while file.read(1 << 20):
            check_size(path, file.tell(), unpacked=True)
    return gzip.decompress(content)


def _decode(path: Path, content: bytes, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    remedy = "Save it as CSV UTF-8, or set `encoding` beside its `path` in the plan to the file's encoding"
    if encoding:
        try:
            return content.decode(encoding), ()
        except LookupError:
            raise InputError(f"Unknown encoding '{encoding}'. Use a name such as utf-8 or cp1252.") from None
        except UnicodeError:
            raise InputError(f"{path} is not {encoding} text. {remedy}.") from None
    # A table's punctuation looks like a wrong decoding to the library, which can then pass over valid UTF-8.
    # So it samples next to nothing, and takes the first encoding in which all the bytes are valid.
    match = charset_normalizer.from_bytes(
        content,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=100,
        preemptive_behaviour=False,
    ).best()
    if match is None:
        raise InputError(f"{path} is not UTF-8, UTF-16 or Windows-1252 text. {remedy}.")
    if "\0" in str(match):
        raise InputError(f"{path} has NUL bytes: it is not text, or is UTF-16 with no mark. {remedy}.")
    if match.encoding == "utf_8":
        return str(match), ()
    return str(match), (
        f"{path.name} is not UTF-8, and was read as {match.encoding}. "
        "If its letters look wrong, set `encoding` beside its `path` in the plan.",
    )
