"""When a coded column of SAS, Stata or SPSS means its labels, and when its numbers."""

import re
from collections.abc import Mapping
from typing import Any

import polars as pl

from twinchart.cases.headers import header_key
from twinchart.cases.vocabulary import HEADERS, TRIAGE_HEADERS, WORDS

_MISSING = set(map(header_key, WORDS["missing_labels"]))
_LEVELS = set(map(header_key, WORDS["level_labels"]))
_MEASURES = {
    header_key(name)
    for role, names in (TRIAGE_HEADERS | {role: HEADERS[role] for role in ("age", "age_days")}).items()
    for name in names
    if role != "complaint"
}
_NUMBERED = re.compile(r"[^\W\d]{0,8}[ -]?([0-9]+)(?:$|\s*[-=:.(]?\s*([^\W\d].*))")


def labelled(column: pl.Series, labels: Mapping[Any, str]) -> pl.Series:
    """A code that is labelled as missing, or is labelled and negative, is empty either way."""
    if not labels:
        return column
    codes = sorted(column.drop_nulls().unique().to_list())
    used = {code: labels[code].strip() for code in codes if code in labels}
    absent = [code for code, label in used.items() if _is_missing(code, label)]
    column = column.replace(absent, None) if absent else column
    used = {code: label for code, label in used.items() if code not in absent}
    if 2 * len(used) <= len(codes) - len(absent) or _means_its_numbers(column.name, used):
        return column
    words = {code: _words(code, used.get(code, str(code).removesuffix(".0"))) for code in codes}
    return pl.Series(column.name, [words.get(code) for code in column.to_list()], dtype=pl.String)


def _is_missing(code: Any, label: str) -> bool:
    return header_key(_words(code, label)) in _MISSING or (not isinstance(code, str) and code < 0)


def _restating(code: Any, label: str) -> re.Match[str] | None:
    numbered = _NUMBERED.fullmatch(label)
    return numbered if numbered and int(numbered[1]) == code else None


def _words(code: Any, label: str) -> str:
    """Without the code that Stata's `numlabel` puts first, as in "1. Male"."""
    numbered = _restating(code, label)
    return numbered[2] if numbered and numbered[2] and label[0].isdigit() else label


def _means_its_numbers(header: str, used: Mapping[Any, str]) -> bool:
    labels = [_words(code, label) for code, label in used.items()]
    # Stata's `encode` and SPSS's AUTORECODE number the texts from 1 in alphabetical order.
    if all(label[:1].isdigit() for label in labels) or (len(labels) > 2 and labels == sorted(labels)):
        return all(_restating(code, label) for code, label in used.items())
    is_level = sum(header_key(label) in _LEVELS for label in labels) * 2 > len(labels)
    restated = all(_restating(code, _words(code, label)) for code, label in used.items())
    return is_level or restated or header_key(header) in _MEASURES
