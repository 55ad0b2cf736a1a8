"""The groups by which a report slices its findings. Their values are shown, so none may be patient text."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from twinchart.cases.categories import UNKNOWN, categories, find_column, role_of
from twinchart.cases.cohort import Cohort
from twinchart.cases.columns import Column
from twinchart.cases.headers import header_key
from twinchart.cases.values import fold, is_missing
from twinchart.cases.vocabulary import HEADERS, TRIAGE_HEADERS
from twinchart.errors import InputError
from twinchart.text.word_lists import word_list

BUILT_IN = ("reference", "sex", "complaint", "age", "length")

_AGE_EDGES = (1, 5, 12, 18, 45, 65, 80)
_LENGTH_EDGES = (200, 500, 1000, 2000, 5000)
_MOST_VALUES = 50
_LONGEST_VALUE = 60
_MOST_WORDS = 8
_FEW_VALUES = 7
_IDENTIFYING = (
    "name",
    "patient_name",
    "first_name",
    "last_name",
    "surname",
    "dob",
    "date_of_birth",
    "hadm_id",
)
_PRIVATE = {
    **dict.fromkeys(
        map(header_key, (*HEADERS["id"], *HEADERS["patient"], *_IDENTIFYING)), "is an identifier"
    ),
    **dict.fromkeys(map(header_key, (*HEADERS["text"], *HEADERS["chart"], "medications")), "is patient text"),
    **dict.fromkeys(
        map(header_key, TRIAGE_HEADERS["complaint"]), "is the complaint, which is already sliced by category"
    ),
}

OTHER = "other"

_COMPLAINT_TERMS: dict[str, list[str]] = word_list(__package__, "complaints", typed=True)
_COMPLAINT_NAMES = list(_COMPLAINT_TERMS)
_RANKS = {term: rank for rank, terms in enumerate(_COMPLAINT_TERMS.values()) for term in terms}
_LONGEST_TERM = max(map(len, _RANKS))
_NO_RANK = len(_COMPLAINT_NAMES)


def with_groups(cohort: Cohort, question: str, named: Sequence[str]) -> Cohort:
    """Give each case its built-in groups, and its value in each of the `named` columns."""
    cases = cohort.cases
    values = {
        "reference": _references(cohort, question),
        "sex": [case.fields.get("sex", "") for case in cases],
        "complaint": _complaints(cohort),
        "age": _bands([case.fields.get("age") for case in cases], _AGE_EDGES),
        "length": _bands([len(case.text) for case in cases], _LENGTH_EDGES),
    }
    for name in named:
        if name not in BUILT_IN or (name == "complaint" and name in {*cohort.columns, *cohort.others}):
            values[name] = _slice(cohort, name)
        elif name in cohort.others:
            raise InputError(
                f"In the plan, at `slices`: '{name}' is both a built-in group and a column. "
                f"Remove it, or write '{name.title()}' for the column."
            )
    rows = list(zip(*values.values(), strict=True))
    shared = {
        row: {name: value for name, value in zip(values, row, strict=True) if value} for row in set(rows)
    }
    grouped = (replace(case, groups=shared[row]) for case, row in zip(cases, rows, strict=True))
    return replace(cohort, cases=tuple(grouped))


def in_order(values: Iterable[str]) -> list[str]:
    """Each value once: numbers and bands by size, words by the alphabet, and "other" and "unknown" last."""

    def place(value: str) -> tuple[object, ...]:
        folded = value.casefold()
        pieces = re.split(r"((?:^-)?[0-9]+(?:\.[0-9]+)?)", folded)
        natural = [float(piece) if index % 2 else piece for index, piece in enumerate(pieces)]
        return folded == UNKNOWN, folded == OTHER, not re.match(r"(under|<) ?[0-9]", folded), natural, value

    return sorted(set(values), key=place)


def _references(cohort: Cohort, question: str) -> list[str]:
    levels = [case.reference.get(question, "") for case in cohort.cases]
    return [""] * len(levels) if _unfit(levels, cohort) else levels


def _complaints(cohort: Cohort) -> list[str]:
    """Beside a text the complaint has no role, and is among the other columns."""
    usual = set(map(header_key, TRIAGE_HEADERS["complaint"]))
    beside = (column for header, column in cohort.others.items() if header_key(header) in usual)
    column = cohort.columns.get("complaint") or next(beside, Column("", [""] * len(cohort.cases)))
    found = {cell: "" if is_missing(cell) else complaint_category(cell) for cell in set(column.cells)}
    return [found[cell] for cell in column.cells]


def _bands(numbers: Sequence[str | int | None], edges: Sequence[int]) -> list[str]:
    names = [f"under {edges[0]}", *(f"{low}-{high - 1}" for low, high in pairwise(edges)), f"{edges[-1]}+"]
    return ["" if number is None else names[bisect_right(edges, float(number))] for number in numbers]


def _slice(cohort: Cohort, name: str) -> list[str]:
    column = find_column(cohort, name, "slices")
    values = categories(column)
    if fault := _PRIVATE.get(header_key(role_of(cohort, column) or column.header)) or _unfit(values, cohort):
        raise InputError(
            f"In the plan, at `slices`: the column '{name}' {fault}, and a report shows a slice's values. "
            "Remove it from `slices`, or name a column of a few short categories."
        )
    return values


def _unfit(values: Sequence[str], cohort: Cohort) -> str | None:
    """Why these values are no categories."""
    distinct = set(values) - {"", UNKNOWN}
    if any(len(value) > _LONGEST_VALUE or value.count(" ") >= _MOST_WORDS for value in distinct):
        return "looks like free text"
    if len(distinct) > _MOST_VALUES:
        return f"has {len(distinct):,} values, where {_MOST_VALUES} is the most"
    # In a small file, even names and notes have few values.
    patients = {case.patient for case, value in zip(cohort.cases, values, strict=True) if value in distinct}
    if len(distinct) > max(_FEW_VALUES, 0.8 * len(patients)):
        return "differs for nearly every patient"
    return None


def complaint_category(complaint: str) -> str:
    """What a report may show in place of the complaint: the first category that fits a part of the cell."""
    for part in re.split("[;,]", fold(complaint)):
        words = re.findall("[a-z]+", part)
        rank = min(map(_rank, (*words, *map(" ".join, pairwise(words)))), default=_NO_RANK)
        if rank != _NO_RANK:
            return _COMPLAINT_NAMES[rank]
    return OTHER


@lru_cache(maxsize=1 << 16)
def _rank(term: str) -> int:
    stems = (f"{term[:end]}*" for end in range(1, min(len(term), _LONGEST_TERM) + 1))
    return min(_RANKS.get(form, _NO_RANK) for form in (term, *stems))
