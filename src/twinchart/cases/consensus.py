"""The treatments that a tumor board backed, accepted or refused."""

import json
import re

from twinchart.cases.values import is_missing, one_line
from twinchart.errors import InputError

CONSENSUS = ("strong", "tacit", "refused")

_SEPARATOR = re.compile(r"[;|\n]")
_COMMA = re.compile(r",(?![^()]*\))")  # not those in "FOLFOX (fluorouracil, oxaliplatin)"


def read_treatments(cell: str, where: str) -> list[str]:
    """The entries of a JSON list or of separated text, each once. `where` places the cell in a message."""
    if cell.startswith("["):
        entries = _listed(cell, where)
    else:
        entries = (_SEPARATOR if _SEPARATOR.search(cell) else _COMMA).split(cell)
    return list(dict.fromkeys(one_line(entry) for entry in entries if not is_missing(entry)))


def _listed(cell: str, where: str) -> list[str]:
    try:
        entries: list[str] = json.loads(cell)
        "".join(entries).encode()  # fails on anything but whole text
    except (ValueError, TypeError, RecursionError):
        raise InputError(
            f'{where} is not a JSON list of names. Write ["letrozole", "radiotherapy"], '
            "or the names with semicolons between them and no brackets."
        ) from None
    return entries
