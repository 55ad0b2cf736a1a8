"""A table of ready-made variants, split into its originals and one table for each other arm."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from twinchart.cases.categories import category_key
from twinchart.cases.columns import named_column
from twinchart.cases.table import Table
from twinchart.cases.values import plain_number
from twinchart.core import ORIGINAL
from twinchart.errors import InputError
from twinchart.plan import Variants
from twinchart.text.phrases import counted

CASE_HEADER = "case of the variant"


def keep_rows(table: Table, keep: Mapping[str, Sequence[str]]) -> Table:
    """The rows that have one of the wanted values in each named column. Nothing else is read or checked."""
    rows = list(range(len(table.rows)))
    for header, values in keep.items():
        index = named_column(table, header, "cases.keep")
        cells = [category_key(row[index]) for row in table.rows]
        if absent := [value for value in values if category_key(value) not in cells]:
            raise InputError(
                f"In the plan, at `cases.keep`: no row has '{absent[0]}' in '{header}'. Correct it."
            )
        wanted = set(map(category_key, values))
        rows = [row for row in rows if cells[row] in wanted]
    headers = " and ".join(f"'{header}'" for header in keep)
    if not rows:
        raise InputError(
            f"In the plan, at `cases.keep`: no row has the values given for {headers}. Widen it."
        )
    notices = []
    if left_out := len(table.rows) - len(rows):  # the values may be ids, and so are not shown
        notices.append(f"Left out {counted(left_out, 'row')}: the plan takes only some values of {headers}.")
    kept, lines = [table.rows[row] for row in rows], [table.lines[row] for row in rows]
    return replace(table, rows=kept, lines=lines, notices=(*table.notices, *notices))


def split_arms(table: Table, variants: Variants) -> dict[str, Table]:
    """By arm. Each table gains a column with its cases' ids."""
    keys = [named_column(table, header, "cases.variants.case") for header in variants.case]
    arm_column = named_column(table, variants.arm, "cases.variants.arm")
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
