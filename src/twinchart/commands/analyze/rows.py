"""Answers gathered elsewhere, from a table in long or wide layout to a row per answer."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from twinchart.cases.columns import Column, describe_headers, find_columns, own_names_first
from twinchart.cases.headers import header_key
from twinchart.cases.identity import read_labels
from twinchart.cases.limits import NOTE_CHARACTERS, check_length
from twinchart.cases.patients import with_patient
from twinchart.cases.patterns import PLACE, fitting_headers
from twinchart.cases.table import Table, read_source
from twinchart.cases.values import one_line, plain_number, says_nothing
from twinchart.cases.vocabulary import HEADERS, SEXES
from twinchart.errors import InputError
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
    "sex": HEADERS["sex"],
}
_IN_HEADERS = ("arm", "model", "strategy", "question", "repeat")
_MOST_WORDS = {"arm": 4, "question": 4, "strategy": 6, "model": 8}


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
    sex: str = ""


def read_rows(source: TableSource, contrasts: Sequence[str]) -> tuple[list[Row], tuple[str, ...]]:
    """The answers, and the table's notices."""
    arms = [arm for contrast in contrasts for arm in contrast.split(":")]
    expected = [*(name for names in _USUAL.values() for name in names), *source.columns.values(), *arms]
    table = read_source(source, expected)
    if not table.rows:
        raise InputError(
            f"{table.path} has no answers. It needs a row of headers, and a row for each answer."
        )
    pattern = source.columns.get("reply", "")
    wide = bool(PLACE.search(pattern)) and table.find(pattern) is None
    usual = own_names_first(table, _USUAL)
    if len({table.find(name) for name in usual["sex"]} - {None}) > 1:  # neither is taken unless it is named
        usual["sex"] = []
    roles = find_columns(table, usual, {**source.columns, **({"reply": ""} if wide else {})})
    if wide:
        replies = _by_pattern(table, pattern, roles)
    elif "reply" in roles:
        replies = {roles["reply"]: {}}
    else:
        replies = _by_arm(table, arms, roles)
    if "case" not in roles and (len(replies) > 1 or "reference" in roles) and not roles.keys() & _IN_HEADERS:
        table, roles["case"] = _numbered(table), len(table.headers)
    if "case" in roles:
        roles = with_patient(table, roles, source.columns, replies.keys())
    for role, found in (("reply", replies), ("case", "case" in roles)):
        if not found:
            raise InputError(
                f"{table.path} has no {role} column. {describe_headers(table)} "
                f"Name it with --column {role}=HEADER."
            )
    return list(_rows(table, roles, replies)), table.notices


def _numbered(table: Table) -> Table:
    """For a table in which nothing suggests that two rows are of one case."""
    notice = "There is no case column, so each row is a case of its own. --column case=HEADER names one."
    rows = [(*row, str(number)) for number, row in enumerate(table.rows, 1)]
    return replace(table, headers=(*table.headers, "row"), rows=rows, notices=(*table.notices, notice))


def _by_arm(table: Table, arms: Sequence[str], roles: Mapping[str, int]) -> dict[int, dict[str, str]]:
    """The simplest wide layout: the arms of the contrasts are headers."""
    found = {arm: table.find(arm) for arm in (*arms, "original", "placebo", "positive", "decoy")}
    if not arms and found["original"] is not None:
        raise InputError(f"Say which columns of {table.path} to compare, as in --contrast HEADER:original.")
    if not arms or any(found[arm] is None for arm in arms):
        return {}
    return {
        i: {"arm": arm} for arm, i in reversed(found.items()) if i is not None and i not in roles.values()
    }


def _by_pattern(table: Table, pattern: str, roles: Mapping[str, int]) -> dict[int, dict[str, str]]:
    """The columns whose headers fit a pattern such as {model}_run{repeat}, with what each header says."""
    fits = fitting_headers(pattern, table.headers, dict.fromkeys(_IN_HEADERS))
    free = (index for index in range(len(table.headers)) if index not in roles.values())
    return {index: fits[table.headers[index]] for index in free if table.headers[index] in fits}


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
            check_length(table.path, line, "reply", len(cells[index]), NOTE_CHARACTERS)
            yield Row(line, cells[index], **of_row, **of_column)


def _labels(table: Table, role: str, index: int) -> list[str]:
    column = Column(table.headers[index], [row[index] for row in table.rows])
    if role == "reference":
        return ["" if says_nothing(cell) else plain_number(cell) for cell in column.cells]
    if role == "sex":  # it serves only to orient a swap, so codes that need a codebook orient none
        return [SEXES.get(header_key(cell), "") for cell in column.cells]
    # An arm or a strategy may well be called "none".
    labels = read_labels(table.path, column, table.lines) if role in ("case", "patient") else column.cells
    labels = [one_line(unicodedata.normalize("NFKC", label)) for label in labels]
    # These name the findings, so they reach the report, which holds no case text.
    if role in _MOST_WORDS and any(
        len(label) > 120 or label.count(" ") >= _MOST_WORDS[role] for label in labels
    ):
        raise InputError(
            f"In {table.path}, the column '{column.header}' looks like free text, so it cannot name each "
            f"{role}. Name another with --column {role}=HEADER, or none with `--column {role}=`."
        )
    if role != "patient" and "" in labels:
        raise InputError(
            f"{table.path}, line {table.lines[labels.index('')]}: no {role} in '{column.header}'. "
            f"Fill it in, or name another column with --column {role}=HEADER."
        )
    return [plain_number(label) for label in labels] if role == "repeat" else list(labels)
