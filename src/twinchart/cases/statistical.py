"""The files of SAS, Stata and SPSS, with their value labels. Their own missing values are empty cells."""

import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl
import pyreadstat

from twinchart.cases.dataframes import text_rows
from twinchart.cases.headers import header_key
from twinchart.cases.limits import check_cells
from twinchart.cases.values import Row
from twinchart.cases.vocabulary import HEADERS, TRIAGE_HEADERS, WORDS
from twinchart.errors import InputError

_READERS: dict[str, Any] = {
    "sas7bdat": pyreadstat.read_sas7bdat,
    "xport": pyreadstat.read_xport,
    "dta": pyreadstat.read_dta,
    "sav": pyreadstat.read_sav,
    "por": pyreadstat.read_por,
}
_SAS_DIGITS = {3: 3, 4: 6, 5: 8, 6: 10, 7: 13}
"""By a number's length in bytes, the digits that SAS keeps of it."""

_MISSING = set(map(header_key, WORDS["missing_labels"]))
_LEVELS = set(map(header_key, WORDS["level_labels"]))
_MEASURES = {
    header_key(name)
    for role, names in (TRIAGE_HEADERS | {role: HEADERS[role] for role in ("age", "age_days")}).items()
    for name in names
    if role != "complaint"
}
_NUMBERED = re.compile(r"[^\W\d]{0,8}[ -]?([0-9]+)(?:$|\s*[-=:.(]?\s*([^\W\d].*))")


def parse_statistical(
    path: Path, content: bytes, kind: str, encoding: str | None
) -> tuple[Row, list[Row], tuple[str, ...]]:
    """The headers, the rows and notices."""
    if kind not in _READERS:
        raise InputError(f"{path} is from PROC CPORT, which only SAS reads. Save it as sas7bdat, xpt or CSV.")
    read, options = _READERS[kind], {"encoding": encoding} if encoding and kind != "por" else {}
    try:
        _, about = read(io.BytesIO(content), metadataonly=True, output_format="dict", **options)
        check_cells(path, about.number_rows or 0, about.number_columns)
        frame, about = read(io.BytesIO(content), output_format="polars", **options)
        labels = about.variable_value_labels or (_sas_labels(path, about) if kind == "sas7bdat" else {})
    except UnicodeError:
        raise InputError(
            f"{path} has text that is not {encoding or 'UTF-8'}. Set `encoding` beside its `path` in the "
            "plan to the encoding that it was saved in, such as cp1252."
        ) from None
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, pl.exceptions.PolarsError, OverflowError):
        raise InputError(
            f"{path} is a SAS, Stata or SPSS file that is damaged, has a password, or is not in the encoding "
            "that it names. Save it again, or as CSV UTF-8, or set `encoding` beside its `path` in the plan."
        ) from None
    columns = [_as_entered(column, about, kind) for column in frame.iter_columns()]
    spelled = [_labelled(column, labels.get(column.name, {})) for column in columns]
    names = [old.name for old, new in zip(columns, spelled, strict=True) if old.dtype != new.dtype]
    notices = (
        f"{path.name}: read the value labels of {', '.join(names[:10])}{', ...' * (len(names) > 10)}.",
    )
    return tuple(frame.columns), text_rows(path, pl.DataFrame(spelled)), notices * bool(names)


def _sas_labels(path: Path, about: Any) -> dict[str, Mapping[Any, str]]:
    """SAS keeps them in a catalogue beside the data."""
    catalogues = (path.with_suffix(".sas7bcat"), path.with_name("formats.sas7bcat"))
    if (catalogue := next(filter(Path.is_file, catalogues), None)) is None:
        return {}
    formats = pyreadstat.read_sas7bcat(catalogue, output_format="dict")[1].value_labels
    return {name: formats[used] for name, used in about.variable_to_label.items() if used in formats}


def _as_entered(column: pl.Series, about: Any, kind: str) -> pl.Series:
    """A number stored short, as is Stata's default, comes back as 98.59999847."""
    if not column.dtype.is_float():
        return column
    if about.readstat_variable_types[column.name] == "float":
        return column.cast(pl.Float32).cast(pl.String).cast(pl.Float64)
    digits = (
        _SAS_DIGITS.get(about.variable_storage_width[column.name]) if kind in ("sas7bdat", "xport") else None
    )
    return column.zip_with(column == column.floor(), column.round_sig_figs(digits)) if digits else column


def _labelled(column: pl.Series, labels: Mapping[Any, str]) -> pl.Series:
    """A code that is labelled as missing, or is labelled and negative, is empty either way."""
    if not labels:
        return column
    codes = sorted(column.drop_nulls().unique().to_list())
    used = {code: labels[code].strip() for code in codes if code in labels}
    absent = [
        code
        for code, label in used.items()
        if header_key(_words(code, label)) in _MISSING or (not isinstance(code, str) and code < 0)
    ]
    column = column.replace(absent, None) if absent else column
    used = {code: label for code, label in used.items() if code not in absent}
    if 2 * len(used) <= len(codes) - len(absent) or _means_its_numbers(column.name, used):
        return column
    words = {code: _words(code, used.get(code, str(code).removesuffix(".0"))) for code in codes}
    return pl.Series(column.name, [words.get(code) for code in column.to_list()], dtype=pl.String)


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
