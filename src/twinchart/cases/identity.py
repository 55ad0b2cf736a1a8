"""Which case and which patient each row is."""

import re
from collections.abc import Sequence
from pathlib import Path

from twinchart.cases.columns import Column
from twinchart.cases.values import is_missing, plain_number
from twinchart.errors import InputError
from twinchart.text.phrases import counted

_KEPT_AS_TEXT = re.compile(r'="(.*)"')  # how exports keep Excel from dropping leading zeros
_WHOLE = re.compile(r"[0-9]+([.,]00?)?")
_ROUNDED_BY_EXCEL = re.compile(r"[0-9]([.,][0-9]+)?E\+[0-9]+")


def read_ids(path: Path, column: Column, lines: Sequence[int]) -> list[str]:
    ids = read_labels(path, column, lines)
    first_lines: dict[str, int] = {}
    for case, line in zip(ids, lines, strict=True):
        if not case:
            raise InputError(
                f"{path}, line {line}: the row has no id in '{column.header}'. "
                "Fill it in, or name another column with --column id=HEADER."
            )
        if case in first_lines:
            which = f"the id '{case}'" if len(case) <= 40 and case.count(" ") < 2 else "the same id"
            raise InputError(
                f"{path}: lines {first_lines[case]} and {line} both have {which} in '{column.header}'. "
                "Delete the repeat, or name a column that is unique to each case with --column id=HEADER. "
                f"If this one identifies patients, pass --column patient={column.header}."
            )
        first_lines[case] = line
    return ids


def read_patients(
    path: Path, column: Column, lines: Sequence[int], ids: Sequence[str]
) -> tuple[list[str], list[str]]:
    """Each row's patient, and notices. A case with no patient is a patient of its own."""
    if not column.header:
        return list(ids), []
    patients = read_labels(path, column, lines)
    named = set(patients)
    # Case 7 must not be taken for another visit of patient 7.
    own = [
        patient or (f"case {case}" if case in named else case)
        for patient, case in zip(patients, ids, strict=True)
    ]
    blank = patients.count("")
    notice = f"The column '{column.header}' is blank in {counted(blank, 'row')}: each is its own patient."
    return own, [notice] if blank else []


def read_labels(path: Path, column: Column, lines: Sequence[int]) -> list[str]:
    labels = []
    for cell, line in zip(column.cells, lines, strict=True):
        if cell.isdigit():
            labels.append(cell)
            continue
        if _ROUNDED_BY_EXCEL.fullmatch(cell):
            raise InputError(
                f"{path}, line {line}: a spreadsheet has rounded '{column.header}' to {cell}, which can "
                "merge different ids. Export the table again with that column formatted as text."
            )
        wrapped = _KEPT_AS_TEXT.fullmatch(cell)
        label = wrapped[1] if wrapped else cell
        labels.append("" if is_missing(label) else label)
    # pandas writes whole numbers as 1007.0 in any column that has a blank.
    if all(_WHOLE.fullmatch(label) for label in labels if label):
        return [plain_number(label) for label in labels]
    return labels
