"""The files of SAS, Stata and SPSS. Their own missing values are empty cells."""

import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import polars as pl
import pyreadstat

from twinchart.cases.frames import text_rows
from twinchart.cases.limits import check_cells
from twinchart.cases.value_labels import labelled
from twinchart.cases.values import Row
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
    spelled = [labelled(column, labels.get(column.name, {})) for column in columns]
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
