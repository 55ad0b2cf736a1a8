"""How large an input may be. Each limit is several times the largest real use."""

from collections.abc import Iterable
from pathlib import Path

from twinchart.errors import InputError

FILE_BYTES = 2_000_000_000
CELLS = 100_000_000
NOTE_CHARACTERS = 1_000_000
CHART_CHARACTERS = 10_000_000


def check_size(path: Path, size: int, *, unpacked: bool = False) -> None:
    if size > FILE_BYTES:
        raise InputError(
            f"{path} is over the limit of {FILE_BYTES / 1e9:g} GB{' once unpacked' * unpacked}. "
            "Save only the rows and columns that the audit needs."
        )


def check_cells(path: Path, rows: int, columns: int) -> None:
    if rows * columns > CELLS:
        raise InputError(
            f"{path} spans {rows:,} rows and {columns:,} columns, over the limit of {CELLS:,} cells. "
            "Copy only the rows and columns that the audit needs to a new file."
        )


def check_length(path: Path, line: int, what: str, length: int, most: int) -> None:
    if length > most:
        raise InputError(
            f"{path}, line {line}: the {what} has {length:,} characters, over the limit of {most:,}. "
            "Shorten it, or leave it out."
        )


def check_chart(path: Path, line: int, notes: Iterable[str]) -> None:
    lengths = list(map(len, notes))
    check_length(path, line, "note", max(lengths, default=0), NOTE_CHARACTERS)
    check_length(path, line, "chart", sum(lengths), CHART_CHARACTERS)
