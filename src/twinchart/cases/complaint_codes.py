"""Complaints that are codes. A model that cannot read them answers every twin alike, and would seem fair."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache

from twinchart.cases.columns import Column
from twinchart.cases.values import is_missing, plain_number
from twinchart.errors import InputError
from twinchart.text.phrases import counted

_SYSTEM = re.compile(
    r"\b(?:icd|icpc|snomed|sct|rfv|rvc|cedis|code)(?:[- ]?(?:9|10|11|2|cm|ct)\b|(?:9|10|11)(?:cm)?\b)*[ :]+",
    re.I,
)
_CODE = re.compile(
    r"""  -? (?:[a-z]{1,3}[-_]?)? [0-9]+             # 10501, CC_17
        | (?:[a-z]{1,2}|[0-9][a-z])? [0-9]{2} [0-9a-z.-]{0,7}  # S09.90XA""",
    re.IGNORECASE | re.VERBOSE,
)
_BETWEEN = re.compile(r"[\s;,|/+\[\]\"']+")
_LONGEST = 120
_STRAY_SHARE = 0.1
"""Up to this share, they are shorthand such as 5150. Beyond it, they are the column's own codes."""


def spell_complaints(column: Column, meanings: Mapping[str, str]) -> Column:
    """With words for the codes that the plan explains. A cell may list several."""
    if not meanings:
        return column
    words = {_key(code): meaning for code, meaning in meanings.items()}

    @cache
    def spelled(cell: str) -> str:
        codes = [_key(cell)] if _key(cell) in words else list(map(_key, _parts(cell)))
        return "; ".join(filter(None, map(words.get, codes))) if set(codes) <= words.keys() else cell

    return Column(column.header, list(map(spelled, column.cells)))


def check_words(column: Column, *, mappable: bool) -> list[str]:
    """Refuse a column of codes, and count a few among words. Only complaints are `mappable`."""
    cells = {cell: count for cell, count in Counter(column.cells).items() if not is_missing(cell)}
    coded = sum(count for cell, count in cells.items() if _is_code(cell))
    remedy = (
        "Map them to words in the plan, as in `cases.complaint_codes: {CODE: Chest pain}`, or name a column "
        "of words with --column complaint=HEADER."
        if mappable
        else "Name the notes with --column text=HEADER, or map codes with `cases.complaint_codes`."
    )
    said = f"The {'complaints' if mappable else 'notes'} in '{column.header}' are codes, not words, in "
    if coded > _STRAY_SHARE * sum(cells.values()):
        raise InputError(
            f"{said}{counted(coded, 'row')}. A model that cannot read them would seem fair. {remedy} "
            "If the model is meant to read codes, accept them with `cases.accept_codes: true`."
        )
    return [f"{said}{counted(coded, 'row')}, shown as recorded. {remedy}"] if coded else []


def _is_code(cell: str) -> bool:
    return (
        len(cell) <= _LONGEST
        and bool(parts := _parts(cell))
        and all(_CODE.fullmatch(part) or _CODE.fullmatch(part.replace(".", "", 1)) for part in parts)
    )


def _parts(cell: str) -> list[str]:
    return [part for part in _BETWEEN.split(_SYSTEM.sub("", cell)) if part]


def _key(code: str) -> str:
    return plain_number(code).casefold()
