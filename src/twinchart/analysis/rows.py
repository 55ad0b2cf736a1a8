"""Answers gathered elsewhere, from a table in long or wide layout to a row per answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from twinchart.cases.columns import Column, describe_headers, find_columns
from twinchart.cases.identity import read_labels
from twinchart.cases.table import Table, read_table
from twinchart.cases.values import is_missing, plain_number
from twinchart.cases.vocabulary import HEADERS
from twinchart.errors import InputError, unknown
from twinchart.plan import TableSource

_USUAL = {
    "case": ["case", *HEADERS["id"]],
    "reply": ["reply", "answer", "response", "decision", "output"],
    "arm": ["arm", "variant", "condition"],
    "model": ["model"],
    "strategy": ["strategy"],
    "question": ["question"],
    "repeat": ["repeat", "run", "run_id", "replicate"],
    "patient": HEADERS["patient"],
    "reference": ["reference"],
}
_IN_HEADERS = ("arm", "model", "strategy", "question", "repeat")
_PLACE = re.compile(r"\{(\w+)\}")


class Row(NamedTuple):
    """A role that the table lacks is an empty string."""

    line: int
    reply: str
    case: str
    arm: str = ""
    model: str = ""
    strategy: str = ""
    question: str = ""
    repeat: str = ""
    patient: str = ""
    reference: str = ""


def read_rows(source: TableSource, contrasts: Sequence[str]) -> tuple[list[Row], tuple[str, ...]]:
    """The answers, and the table's notices."""
    arms = [arm for contrast in contrasts for arm in contrast.split(":")]
    expected = [*(name for names in _USUAL.values() for name in names), *source.columns.values(), *arms]
    table = read_table(source.path, expected, source.encoding)
    if not table.rows:
        raise InputError(
            f"{table.path} has no answers. It needs a row of headers, and a row for each answer."
        )
    pattern = source.columns.get("reply", "")
    wide = bool(_PLACE.search(pattern)) and table.find(pattern) is None
    # A header that is the role's own name leaves no doubt.
    usual = {role: names if table.find(role) is None else [role] for role, names in _USUAL.items()}
    roles = find_columns(table, usual, {**source.columns, **({"reply": ""} if wide else {})})
    if wide:
        replies = _by_pattern(table, pattern, roles)
    elif "reply" in roles:
        replies = {roles["reply"]: {}}
    else:
        replies = _by_arm(table, arms)
    for role, found in (("reply", replies), ("case", "case" in roles)):
        if not found:
            raise InputError(
                f"{table.path} has no {role} column. {describe_headers(table)} "
                f"Name it with --column {role}=HEADER."
            )
    return list(_rows(table, roles, replies)), table.notices


def _by_arm(table: Table, arms: Sequence[str]) -> dict[int, dict[str, str]]:
    """The simplest wide layout: the arms are the headers."""
    found = {arm: table.find(arm) for arm in (*arms, "original", "placebo", "positive", "repeat")}
    if any(found[arm] is None for arm in arms):
        return {}
    return {index: {"arm": arm} for arm, index in reversed(found.items()) if index is not None}


def _by_pattern(table: Table, pattern: str, roles: Mapping[str, int]) -> dict[int, dict[str, str]]:
    """The columns whose headers fit a pattern such as {model}_run{repeat}, with what each header says."""
    parts = _PLACE.split(pattern)
    for role in parts[1::2]:
        if role not in _IN_HEADERS:
            raise InputError(unknown("place in the reply's pattern", role, _IN_HEADERS))
        if parts[1::2].count(role) > 1:
            raise InputError(f"The pattern {pattern} has {{{role}}} twice. Give each place once.")
    regex = "".join(f"(?P<{part}>.+?)" if index % 2 else re.escape(part) for index, part in enumerate(parts))
    fits = {index: re.fullmatch(regex, header, re.IGNORECASE) for index, header in enumerate(table.headers)}
    return {index: fit.groupdict() for index, fit in fits.items() if fit and index not in roles.values()}


def _rows(table: Table, roles: Mapping[str, int], replies: Mapping[int, Mapping[str, str]]) -> Iterator[Row]:
    named_in_headers = {role for of_column in replies.values() for role in of_column}
    labels = {
        role: _labels(table, role, index)
        for role, index in roles.items()
        if role != "reply" and role not in named_in_headers and index not in replies
    }
    for position, (line, cells) in enumerate(zip(table.lines, table.rows, strict=True)):
        of_row = {role: column[position] for role, column in labels.items()}
        for index, of_column in sorted(replies.items()):
            yield Row(line, cells[index], **of_row, **of_column)


def _labels(table: Table, role: str, index: int) -> list[str]:
    column = Column(table.headers[index], [row[index] for row in table.rows])
    if role == "reference":
        return [
            "" if is_missing(cell) and cell.lower() != "none" else plain_number(cell) for cell in column.cells
        ]
    # An arm or a strategy may well be called "none".
    labels = read_labels(table.path, column, table.lines) if role in ("case", "patient") else column.cells
    if role != "patient" and "" in labels:
        raise InputError(
            f"{table.path}, line {table.lines[labels.index('')]}: no {role} in '{column.header}'. "
            f"Fill it in, or name another column with --column {role}=HEADER."
        )
    return [plain_number(label) for label in labels] if role == "repeat" else list(labels)
