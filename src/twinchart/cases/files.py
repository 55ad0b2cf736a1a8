"""From a file on disk to its bytes or its text, whatever it holds."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import chardet

from twinchart.cases.limits import FILE_BYTES, check_size
from twinchart.cases.values import unix_newlines
from twinchart.errors import InputError

GZIP = b"\x1f\x8b"
PARQUET = b"PAR1\x15"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
STATISTICAL = re.compile(
    rb"""(?P<sas7bdat> \0{12} \xc2\xea\x81\x60 ) | (?P<xport> HEADER\ RECORD\*{7}LIB )
      | (?P<cport> \*\*COMPRESSED\*\* )
      | (?P<dta> <stata_dta> | [\x66-\x73] [\x01\x02] \x01 )
      | (?P<sav> \$FL[23]@ ) | (?P<por> .{40} ASCII\ SPSS\ PORT\ FILE )""",
    re.VERBOSE | re.DOTALL,
)
"""The files of SAS, Stata and SPSS."""
PAPERWORK = ("readme", "license", "licence", "sha256sums")
"""The files that come with a download, and are no part of its data."""

_NO_TEXT = (*WORKBOOKS, PARQUET, b"%PDF-")
# What spreadsheets, editors and databases save. Rarer encodings would win over cp1252 on one accent.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "mac-roman"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp874"),
    *("koi8-r", "cp866", "cp932", "euc-jp", "gb18030", "big5", "cp949"),
)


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
    remedy = "Save it as CSV UTF-8, or set `encoding` beside its `path` in the plan to the file's encoding"
    name = encoding or _detected(content)
    try:
        text = content.decode(name)
    except LookupError:
        raise InputError(f"Unknown encoding '{name}'. Use a name such as utf-8 or cp1252.") from None
    except UnicodeError:
        raise InputError(f"{path} is not {name} text. {remedy}.") from None
    if "\0" in text:
        raise InputError(f"{path} has NUL bytes: it is not text, or not {name}. {remedy}.")
    notice = (
        f"{path.name} is not UTF-8, and was read as {name}. "
        "If its letters look wrong, set `encoding` beside its `path` in the plan."
    )
    guessed = not (encoding or name.startswith("utf") or text.isascii())
    return unix_newlines(text.lstrip("\ufeff").rstrip("\x1a")), (notice,) * guessed  # \x1a ends DOS exports


def _detected(content: bytes) -> str:
    found = chardet.detect(content, max_bytes=FILE_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    return found["encoding"] or "utf-8"  # it names none for ASCII that has control characters


def _unpacked(path: Path, content: bytes) -> bytes:
    """It is measured first, so that refusing it takes no memory."""
    with gzip.open(io.BytesIO(content)) as file:
        while file.read(1 << 20):
            check_size(path, file.tell(), unpacked=True)
    return gzip.decompress(content)
