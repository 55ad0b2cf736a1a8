"""Columns of words or codes: the patient's sex and the visit's outcome."""

from collections.abc import Mapping

from twinchart.cases.columns import Column
from twinchart.cases.headers import header_key
from twinchart.cases.values import is_missing, plain_number, quantity
from twinchart.cases.vocabulary import OUTCOMES, SEXES
from twinchart.errors import InputError
from twinchart.text.phrases import counted

_STRAY_SHARE = 0.25
"""Up to this share, unknown values are slips. Beyond it, they are the column's own codes."""


def read_sexes(column: Column, codes: Mapping[str, str]) -> tuple[list[str | None], list[str]]:
    """Each row's sex, and notices. Hospitals differ on whether 1 is female, so a code is never guessed."""
    meanings = SEXES | {_word(code): sex for code, sex in codes.items()}
    sexes = {cell: meanings.get(_word(cell)) for cell in set(column.cells) if not is_missing(cell)}
    recorded = [cell for cell in column.cells if cell in sexes]
    strays = [cell for cell in recorded if sexes[cell] is None]
    if len(strays) > _STRAY_SHARE * len(recorded) and not {"female", "male"} <= set(codes.values()):
        raise InputError(_ask_for_codes(column.header, sorted(set(map(plain_number, strays)))))
    notice = (
        f"The column '{column.header}' has an unknown code in {counted(len(strays), 'row')}, "
        "taken as not recorded. `cases.sex_codes` in the plan says what a code means."
    )
    known = {cell: sex for cell, sex in sexes.items() if sex != "unknown"}
    return [known.get(cell) for cell in column.cells], [notice] if strays else []


def read_outcomes(column: Column) -> tuple[list[bool | None], list[str]]:
    """Each row's outcome, and notices."""
    outcomes = {cell: OUTCOMES.get(_word(cell)) for cell in set(column.cells) if not is_missing(cell)}
    strays = {cell for cell, outcome in outcomes.items() if outcome is None}
    remedy = "Write an outcome as 1 or 0, or as yes or no."
    if any(map(quantity, strays)):  # beside a 2, a 1 need not mean yes
        notice = f"The column '{column.header}' has codes other than 0 and 1, and was not used. {remedy}"
        return [None] * len(column.cells), [notice]
    count = sum(cell in strays for cell in column.cells)
    notice = (
        f"The column '{column.header}' is unclear in {counted(count, 'row')}, left with no outcome. {remedy}"
    )
    return [outcomes.get(cell) for cell in column.cells], [notice] if count else []


def _word(cell: str) -> str:
    return plain_number(cell) if quantity(cell) else header_key(cell)


def _ask_for_codes(header: str, codes: list[str]) -> str:
    # Many or long values are no codes: the column may hold case text.
    if len(codes) > 6 or any(len(code) > 12 or " " in code for code in codes):
        return (
            f"The column '{header}' does not hold sexes that twinchart knows. Name the right column with "
            "--column sex=HEADER, or say what its values mean with `cases.sex_codes` in the plan."
        )
    example = ", ".join(f"'{code}': {sex}" for code, sex in zip(codes, ("female", "male"), strict=False))
    return (
        f"The column '{header}' codes sex as {', '.join(codes)}, which twinchart will not guess. "
        f"Check the codebook, and set `cases.sex_codes` in the plan, such as `sex_codes: {{{example}}}`."
    )
