"""Which column plays which role: by the user's word, or else by its usual names."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from twinchart.cases.headers import header_key
from twinchart.cases.table import Table
from twinchart.cases.values import fold, one_line, quantity
from twinchart.cases.vocabulary import WORDS
from twinchart.errors import InputError, unknown

_LONGEST_HEADER = 40
_MOST_WORDS = 4


@dataclass(frozen=True, slots=True)
class Column:
    header: str
    cells: Sequence[str]


def find_columns(
    table: Table, usual: Mapping[str, Sequence[str]], mapped: Mapping[str, str]
) -> dict[str, int]:
    """The index of each role's column. A role that is mapped to "" has none, whatever the headers."""
    for role in mapped:
        if role not in usual:
            raise InputError(unknown("column role", role, usual))
    chosen = {
        role: _only(table, role, _fitting(table, header, f"--column {role}=HEADER, or `columns` in the plan"))
        for role, header in mapped.items()
        if header
    }
    free = {
        index: header_key(header)
        for index, header in enumerate(table.headers)
        if index not in chosen.values()
    }
    for role, names in usual.items():
        if role in mapped:
            continue
        keys = set(map(header_key, names))
        if fits := [index for index, key in free.items() if key in keys]:
            chosen[role] = _only(table, role, fits)
    return chosen


def qualified_columns(
    table: Table, usual: Mapping[str, Sequence[str]], taken: Collection[int]
) -> dict[str, int]:
    """The index of each role's column, where its usual name has harmless words around it."""
    cores = {index: _cores(header) for index, header in enumerate(table.headers) if index not in taken}
    fitting = {
        role: [index for index in cores if cores[index].intersection(map(header_key, names))]
        for role, names in usual.items()
    }
    return {role: _only(table, role, fits) for role, fits in fitting.items() if fits}


def _cores(header: str) -> set[str]:
    """What is left as qualifiers are taken from either end."""
    words = re.findall(r"[^\s_\-.()\[\]]+", fold(header))
    kept = [at for at, word in enumerate(words) if word not in WORDS["qualifiers"]] or [0]
    starts, ends = range(kept[0] + 1), range(kept[-1] + 1, len(words) + 1)
    return {header_key("".join(words[start:end])) for start in starts for end in ends}


def own_names_first(table: Table, usual: Mapping[str, Sequence[str]]) -> dict[str, Sequence[str]]:
    """A header that is the role's own name leaves no doubt: `id` beside `encounter_id`."""
    return {role: names if table.find(role) is None else [role] for role, names in usual.items()}


def named_column(table: Table, header: str, setting: str) -> int:
    """The index of the column that this key of the plan names."""
    fits = _fitting(table, header, f"`{setting}`")
    if len(fits) > 1:
        raise InputError(f"{table.path} has two columns called '{header}'. Rename or delete one.")
    return fits[0]


def describe_headers(table: Table) -> str:
    """A sentence that lists the headers, unless they may be a patient's row in a file that has none."""
    headers = [one_line(header) for header in table.headers if header]
    names = [
        header for header in headers if len(header) <= _LONGEST_HEADER and header.count(" ") < _MOST_WORDS
    ]
    recurs = any(
        cell and cell == header
        for row in table.rows[:100]
        for cell, header in zip(row, table.headers, strict=True)
    )
    prose = len(headers) == 1 and " " in headers[0]
    if recurs or prose or any(map(quantity, headers)) or not names:
        return "Its first row does not look like headers: if it has none, add them."
    if len(names) < len(headers):
        return "Its first row has cells too long to show as headers: if it has no headers, add them."
    return f"Its headers are: {', '.join(names)}."


def _fitting(table: Table, header: str, to_correct: str) -> list[int]:
    if fits := table.find_all(header):
        return fits
    raise InputError(
        f"{table.path} has no column '{header}'. {describe_headers(table)} Correct {to_correct}."
    )


def _only(table: Table, role: str, fits: list[int]) -> int:
    if len(fits) == 1:
        return fits[0]
    first, second = (table.headers[index] for index in fits[:2])
    if first == second:
        raise InputError(f"{table.path} has two columns called '{first}'. Rename or delete one.")
    raise InputError(
        f"In {table.path}, both '{first}' and '{second}' could be the {role} column. "
        f'Choose one with --column {role}=HEADER, or in the plan: `columns: {{{role}: "{first}"}}`.'
    )
