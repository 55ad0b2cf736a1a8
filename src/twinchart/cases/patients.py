"""Which column says whose visit a row is. Visits counted as patients make every interval too narrow."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice
from random import Random
from typing import Literal

from twinchart.cases.headers import header_key, header_words
from twinchart.cases.stated_age import stated_ages
from twinchart.cases.table import Table
from twinchart.cases.values import is_missing, quantity
from twinchart.cases.vocabulary import HEADERS, WORDS
from twinchart.errors import InputError
from twinchart.text.phrases import counted

_PERSON, _NUMBER, _OWN_NUMBER, _FILLER, _PERHAPS, _SHARED = (
    f"(?:{'|'.join(WORDS[name])})"
    for name in ("persons", "numbers", "patient_numbers", "fillers", "perhaps_numbers", "shared_by_patients")
)
_ANY = f"(?:{_PERSON}|{_NUMBER}|{_OWN_NUMBER}|{_FILLER})*"
_NAMES_THE_PATIENT = re.compile(f"{_ANY}(?:{_PERSON}|{_OWN_NUMBER}){_ANY}")
_MAY_NAME_THE_PATIENT = re.compile(f"{_ANY}(?:{_PERSON}{_ANY}{_PERHAPS}|{_PERHAPS}{_ANY}{_PERSON}){_ANY}")
_SHARED_WORD = re.compile(f"{_SHARED}s?(?:{_NUMBER}|code|cd|name)?")
_AN_ID_HEADER = re.compile(r"id|uid|uuid|guid|identifier|pseudonym")
_TOKEN = re.compile(r"(?=.*[0-9])(?![0-9]+[.,][0-9]*[1-9])(?:\S{1,128}|[\w#]{1,8}(?: [0-9]+){1,3})")
_SERIAL = re.compile(r"[^\W\d]{1,8}[-_ ]?[0-9]{3,}|[0-9]{6,}(?:\.0)?|[0-9a-f-]{12,}", re.IGNORECASE)
_NAME = re.compile(r"[^\W\d][\w.,'-]*(?: [^\W\d][\w.,'-]*){0,3}")

_LONGEST_HEADER = 60
_FEWEST_PATIENTS = 5
_PAIRS_COMPARED = 1000
_YEARS_APART = 3
_AGREEING = 0.8
"""Of one patient's pairs of visits, the share that agree on sex and age: both are sometimes miskeyed."""
_BY_CHANCE = 1e-4
_STRANGERS_BY_SEX, _STRANGERS_BY_AGE = 0.7, 0.3
"""The most that any two rows agree, where a table tells its patients' sexes, or their ages too."""

_Traits = tuple[str, float | None]
"""A row's sex as it is written, and its age."""


def with_patient(
    table: Table, roles: Mapping[str, int], mapped: Mapping[str, str], taken: Collection[int] = ()
) -> dict[str, int]:
    """The roles, with `patient` if a header clearly names it. Refuses where a column only looks like it.

    `mapped` is the user's mapping, in which any `patient`, even "", settles the matter. `taken` are columns
    with some other use. Rows that share a `case` are one visit. A column whose values never repeat from one
    visit to another would change nothing, and is left alone.
    """
    if "patient" in roles or "patient" in mapped:
        return dict(roles)
    rows = table.rows
    if "case" in roles:
        rows = list({row[roles["case"]]: row for row in reversed(rows)}.values())[::-1]
    traits = _trait_reader(table, roles, rows)
    named, likely = [], []
    for index, header in enumerate(table.headers):
        if index in roles.values() or index in taken or not 0 < len(header) <= _LONGEST_HEADER:
            continue
        words = header_words(header)
        is_named = names_the_patient(header) or "".join(words) in WORDS["chart_numbers"]
        if not is_named and any(map(_SHARED_WORD.fullmatch, words)):
            continue
        cells = [row[index] for row in rows]
        counts = {cell: count for cell, count in Counter(cells).items() if not is_missing(cell)}
        if sum(counts.values()) == len(counts):
            continue
        if is_named and (_are_tokens(counts) or _says_number(words)):
            named.append(index)
        elif _looks_like_patients(words, cells, counts, traits):
            likely.append(index)
    if named and all(_group_alike(rows, named[0], other) for other in named[1:]):
        return {**roles, "patient": named[0]}
    if doubtful := named or likely:
        raise InputError(_question(table, rows, doubtful))
    return dict(roles)


def names_the_patient(header: str) -> bool:
    return len(header) <= _LONGEST_HEADER and bool(
        _NAMES_THE_PATIENT.fullmatch("".join(header_words(header)))
    )


def _says_number(words: Sequence[str]) -> bool:
    """A bare `subject` may be a message's, and `child` or `member` a yes or no."""
    return not re.fullmatch(_PERSON, "".join(words))


def _are_tokens(counts: Mapping[str, int]) -> bool:
    return len(counts) > 2 and sum(map(bool, map(_TOKEN.fullmatch, counts))) >= _AGREEING * len(counts)


def _group_alike(rows: Sequence[Sequence[str]], one: int, other: int) -> bool:
    pairs = {(row[one], row[other]) for row in rows}
    return len(pairs) == len({first for first, _ in pairs}) == len({second for _, second in pairs})


def _looks_like_patients(
    words: Sequence[str], cells: Sequence[str], counts: Mapping[str, int], traits: Callable[[int], _Traits]
) -> bool:
    if _MAY_NAME_THE_PATIENT.fullmatch("".join(words)):
        return True
    if len(counts) < _FEWEST_PATIENTS or not (_are_tokens(counts) or all(map(_NAME.fullmatch, counts))):
        return False
    verdict = _same_people(cells, counts, traits)
    if verdict != "unknown":
        return verdict == "yes"
    return bool(words and _AN_ID_HEADER.fullmatch(words[-1])) or all(map(_SERIAL.fullmatch, counts))


def _same_people(
    cells: Sequence[str], counts: Mapping[str, int], traits: Callable[[int], _Traits]
) -> Literal["yes", "no", "unknown"]:
    """Whether rows that share a value agree on sex and age, far more than any two rows do."""
    pairs = list(islice(_repeats(cells, counts), _PAIRS_COMPARED))
    agreeing = sum(_agree(traits(one), traits(other)) for one, other in pairs)
    if agreeing < _AGREEING * len(pairs):
        return "no"
    dice = Random(0)
    strangers = [dice.sample(range(len(cells)), 2) for _ in range(_PAIRS_COMPARED)]
    chance = sum(_agree(traits(one), traits(other)) for one, other in strangers) / _PAIRS_COMPARED
    # Sex alone is also constant within a diagnosis or a title, so that needs values that look like ids.
    enough = _STRANGERS_BY_SEX if _are_tokens(counts) else _STRANGERS_BY_AGE
    from scipy.special import bdtrc  # slow to import, and few tables come this far

    return "yes" if chance < enough and bdtrc(agreeing - 1, len(pairs), chance) < _BY_CHANCE else "unknown"


def _repeats(cells: Sequence[str], counts: Mapping[str, int]) -> Iterator[tuple[int, int]]:
    """Each row, with the last one before it that has its value."""
    last: dict[str, int] = {}
    for row, cell in enumerate(cells):
        if cell in last:
            yield last[cell], row
        if cell in counts:
            last[cell] = row


def _agree(one: _Traits, other: _Traits) -> bool:
    (sex, age), (other_sex, other_age) = one, other
    same_sex = sex == other_sex or not (sex and other_sex)
    return same_sex and (age is None or other_age is None or abs(age - other_age) <= _YEARS_APART)


def _trait_reader(
    table: Table, roles: Mapping[str, int], rows: Sequence[Sequence[str]]
) -> Callable[[int], _Traits]:
    """From the columns, or else the age from the note."""
    sex, age, text = (
        roles.get(role, next((i for name in HEADERS[role] for i in table.find_all(name)), None))
        for role in ("sex", "age", "text")
    )

    @cache
    def traits(row: int) -> _Traits:
        said, years, note = ("" if index is None else rows[row][index] for index in (sex, age, text))
        ages = [read[0]] if (read := quantity(years)) else stated_ages(note)
        return "" if is_missing(said) else header_key(said)[:1], next(iter(ages), None)

    return traits


def _question(table: Table, rows: Sequence[Sequence[str]], doubtful: Sequence[int]) -> str:
    header, values = table.headers[doubtful[0]], len({row[doubtful[0]] for row in rows})
    others = ", ".join(f"'{table.headers[index]}'" for index in doubtful[1:5])
    return (
        f"In {table.path}, the column '{header}' looks like a patient's id: it has "
        f"{counted(values, 'value')} in {counted(len(rows), 'case')}.{f' So may {others}.' * bool(others)} "
        f'To count each patient once, name their column, as in --column "patient={header}". If there is '
        'none, pass `--column patient=`, or in the plan: `columns: {patient: ""}`.'
    )
