"""A chart's named sections: from a column of JSON objects, or from the columns that the plan lists."""

from collections.abc import Mapping, Sequence

from twinchart.cases.columns import named_column
from twinchart.cases.consensus import CONSENSUS
from twinchart.cases.json_records import parse_object
from twinchart.cases.table import Table
from twinchart.cases.values import is_missing, says_nothing
from twinchart.errors import InputError

ChartSections = dict[str, str]

_ANSWERS = ("reference", "outcome", *CONSENSUS)


def section_columns(table: Table, listed: Sequence[str], roles: Mapping[str, int]) -> list[int]:
    """The index of each column of `cases.sections`."""
    answers = {roles[role] for role in _ANSWERS if role in roles}
    indices = [named_column(table, header, "cases.sections") for header in listed]
    for header, index in zip(listed, indices, strict=True):
        if index in answers:
            raise InputError(
                f"The column '{header}' would show the model the answer. Take it out of `cases.sections`."
            )
    return indices


def read_sections(table: Table, listed: Sequence[int], column: int | None) -> list[ChartSections]:
    """Each row's sections that hold anything. A table with no sections gives each row none."""
    if column is None:
        charts = [{table.headers[index]: row[index] for index in listed} for row in table.rows]
    else:
        charts = [_parse(table, column, row) for row in range(len(table.rows))]
    return [{name: text for name, text in chart.items() if not says_nothing(text)} for chart in charts]


def _parse(table: Table, column: int, row: int) -> ChartSections:
    cell = table.rows[row][column]
    try:
        return {} if is_missing(cell) else parse_object(cell)
    except (ValueError, RecursionError):
        raise InputError(
            f"{table.path}, line {table.lines[row]}: '{table.headers[column]}' is not a JSON object with "
            'each name once. Write {"History": "...", "Pathology": "..."}, or, if the column holds no '
            'sections, set `cases.columns: {sections: ""}` in the plan.'
        ) from None
