"""A table of ready-made variants, split into its originals and one table for each other arm."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from twinchart.cases.categories import category_key
from twinchart.cases.columns import describe_headers
from twinchart.cases.table import Table
from twinchart.cases.values import counted, plain_number
from twinchart.errors import InputError
from twinchart.plan import Variants

ORIGINAL = "original"
CASE_HEADER = "case of the variant"


def keep_rows(table: Table, keep: Mapping[str, Sequence[str]]) -> Table:
    """The rows that have one of the wanted values in each named column. Nothing else is read or checked."""
    rows = list(range(len(table.rows)))
    for header, values in keep.items():
        index = _column(table, header, "keep")
        cells = [category_key(row[index]) for row in table.rows]
        for value in (value for value in values if category_key(value) not in cells):
            raise InputError(f"In the plan, at `cases.keep`: no row has '{value}' in '{header}'. Correct it.")
        wanted = set(map(category_key, values))
        rows = [row for row in rows if cells[row] in wanted]
    left_out = len(table.rows) - len(rows)
    notices = [f"Left out {counted(left_out, 'row')} that `cases.keep` does not name."] * (left_out > 0)
    kept, lines = [table.rows[row] for row in rows], [table.lines[row] for row in rows]
    return replace(table, rows=kept, lines=lines, notices=(*table.notices, *notices))


def split_arms(table: Table, variants: Variants) -> dict[str, Table]:
    """By arm. Each table gains a column with its cases' ids."""
    keys = [_column(table, header, "variants.case") for header in variants.case]
    arm_column = _column(table, variants.arm, "variants.arm")
    names = {"baseline": ORIGINAL} | {category_key(value): name for value, name in variants.names.items()}
    arms: dict[str, list[tuple[int, Sequence[str]]]] = {}
    for line, row in zip(table.lines, table.rows, strict=True):
        value = category_key(row[arm_column])
        if not (value and all(row[key] for key in keys)) or len(value) > 40:
            raise InputError(f"{table.path}, line {line}: the row names no case or no arm. Fill it in.")
        if value not in names and value.count(" ") > 2:  # an arm's name reaches the report
            raise InputError(
                f"{table.path}, line {line}: '{variants.arm}' holds free text, and no arm. Correct it."
            )
        case = "/".join(plain_number(row[key]) for key in keys)
        arms.setdefault(names.get(value, value), []).append((line, (*row, case)))
    if ORIGINAL not in arms:
        raise InputError(
            f"No row of {table.path} is an original. Say which value of '{variants.arm}' marks one, "
            "in the plan's `cases.variants.names`: {VALUE: original}."
        )
    originals = {row[-1] for _, row in arms[ORIGINAL]}
    if orphans := sorted(line for rows in arms.values() for line, row in rows if row[-1] not in originals):
        raise InputError(
            f"{table.path}, line {orphans[0]}: this variant has no original ({counted(len(orphans), 'row')} "
            "in all). Add the original, or leave such rows out with `cases.keep`."
        )
    headers = (*table.headers, CASE_HEADER)
    return {
        arm: Table(table.path, headers, [row for _, row in rows], [line for line, _ in rows])
        for arm, rows in arms.items()
    }


def _column(table: Table, header: str, setting: str) -> int:
    index = table.find(header)
    if index is None:
        raise InputError(
            f"{table.path} has no column '{header}'. {describe_headers(table)} Correct `cases.{setting}`."
        )
    return index
