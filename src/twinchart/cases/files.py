"""From a file on disk to its bytes or its text, whatever it holds."""

import gzip
import io
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import charset_normalizer

from twinchart.cases.limits import check_size
from twinchart.cases.values import unix_newlines
from twinchart.errors import InputError

GZIP = b"\x1f\x8b"
PARQUET = b"PAR1\x15"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
PAPERWORK = ("readme", "license", "licence", "sha256sums")
"""The files that come with a download, and are no part of its data."""

_NO_TEXT = (*WORKBOOKS, PARQUET, b"%PDF-")


def is_hidden(name: str) -> bool:
    """Whether the system or an office program left this file or folder here."""
    return name.startswith((".", "~$", "__MACOSX")) or name.lower() in ("thumbs.db", "desktop.ini")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Explain a failure to open or unpack `path`."""
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise InputError(f"{path} is a damaged or incomplete gzip file. Copy it again.") from None
    except PermissionError as error:  # on Windows, also a file that Excel has open
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Close it in any other program, and check its permissions."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check its path.") from None


def read_bytes(path: Path) -> bytes:
    """Unpacked, if the file is gzipped."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name the table in it.")
    with reading(path):
        check_size(path, path.stat().st_size)
        content = path.read_bytes()
        return _unpacked(path, content) if content.startswith(GZIP) else content


def read_text(path: Path, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    """A file's text with LF line breaks, and a notice if its encoding was a guess."""
    return as_text(path, read_bytes(path), encoding)


def as_text(path: Path, content: bytes, encoding: str | None) -> tuple[str, tuple[str, ...]]:
    if content.startswith(_NO_TEXT):
        raise InputError(f"{path} is not plain text. Save a table as CSV UTF-8, and a note as UTF-8 text.")
    text, decoding = _decode(path, content, encoding)
    return unix_newlines(text.lstrip("\ufeff").rstrip("\x1a")), decoding  # \x1a ends some Windows exports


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
