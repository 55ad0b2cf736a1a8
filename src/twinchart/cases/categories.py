"""A source's column, read as categories: which column a name means, and when two cells are one value."""

from collections import Counter

from twinchart.cases.cohort import Cohort
from twinchart.cases.columns import Column
from twinchart.cases.headers import header_key
from twinchart.cases.values import fold, one_line, plain_number, says_nothing
from twinchart.errors import InputError, unknown

UNKNOWN = "unknown"


def find_column(cohort: Cohort, name: str, setting: str) -> Column:
    """The column of this role or header. `setting` is the key of the plan that names it."""
    by_header = {column.header: column for column in (*cohort.columns.values(), *cohort.others.values())}
    known = {**by_header, **cohort.columns}
    if name in known:
        return known[name]
    fits = {column.header: column for key, column in known.items() if header_key(key) == header_key(name)}
    if len(fits) != 1:
        raise InputError(f"In the plan, at `{setting}`: {unknown('column', name, by_header)}")
    return fits.popitem()[1]


def role_of(cohort: Cohort, column: Column) -> str | None:
    return next((role for role, held in cohort.columns.items() if held.header == column.header), None)


def category_key(cell: str) -> str:
    """The same for "White" and "WHITE", and for "3" and "3.0". Empty for a blank."""
    key = fold(plain_number(one_line(cell)))
    return "" if says_nothing(key) else key


def categories(column: Column) -> list[str]:
    """Each cell's value, in its commonest spelling."""
    counts = Counter(column.cells)
    keys = {cell: category_key(cell) for cell in counts}
    spellings = {"": UNKNOWN, UNKNOWN: UNKNOWN}
    for cell in sorted(counts, key=lambda cell: (-counts[cell], cell)):
        spellings.setdefault(keys[cell], plain_number(one_line(cell)))
    return [spellings[keys[cell]] for cell in column.cells]
