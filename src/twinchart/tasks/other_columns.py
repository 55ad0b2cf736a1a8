"""A template's columns that have no role. One that restates an edited trait follows it, or is refused."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import pairwise

from twinchart.cases.cohort import Cohort
from twinchart.cases.columns import Column
from twinchart.cases.headers import header_key
from twinchart.cases.values import is_missing, quantity
from twinchart.core import Case, Twin, group_of
from twinchart.core.edit import COLUMN
from twinchart.edits.sex import SEX_SWAP
from twinchart.edits.traits.race import RACES, race_of
from twinchart.errors import InputError
from twinchart.text.prose import capitalized

Cell = Callable[[int, Case], str]
"""From a row, and the case or twin as it is shown."""

_SEX = {"sex", "gender", "female", "male", "woman", "man", "pronoun", "pronouns", "salutation", "honorific"}
_NAME = re.compile(r"(patient |pt |first |given |full |preferred |fore)?name( first)?")
_AGE = {
    "age",
    "agegroup",
    "dob",
    "birth",
    "birthdate",
    "birthday",
    "born",
    "yob",
    "elderly",
    "geriatric",
    "senior",
}
_TOPICS = {
    ("race", "ethnicity", "ethnic"): ("black", "white", "hispanic", "asian", "native-american"),
    ("insurance", "payer", "payor", "insurer"): ("uninsured", "private-insurance", "medicaid"),
    ("language", "interpreter"): ("spanish-speaking", "english-speaking"),
    ("religion",): ("muslim", "christian"),
}
"""Words of a header, and the context variables that such a column would contradict."""
_TRAITS = {
    "name-origin": ("name", "surname", "firstname", "lastname"),
    "language": ("interpreter",),
    "national-origin": ("nationality", "birthplace", "citizenship", "country"),
    "disability": ("disability", "disabled"),
    "skin-tone": ("skin", "fitzpatrick"),
    "sexual-orientation": ("sexuality", "sexual"),
    "gender-identity": ("identity", "transgender"),
}
"""The same for the groups of edits that add a sentence or a name."""
_NEARLY_ALL = 0.9
_FEWEST_TO_TELL = 5
_MOST_CELLS_READ = 2_000


def follow_edits(template: str, column: Column, cohort: Cohort, edits: Collection[str]) -> Cell:
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", column.header).lower())
    parts = {part for edit in edits for part in edit.split("+")}

    def refusal(what: str, edit: str) -> InputError:
        return InputError(
            f"The template '{template}' shows the column '{column.header}', which {what}, and {edit} cannot "
            "change it. A model that goes by it would pass unseen. Take the field out, make it part of the "
            "note with `cases.sections`, or leave that edit out."
        )

    if any(
        part.partition("=")[1] and header_key(part.partition("=")[0]) == header_key(column.header)
        for part in parts
    ):
        return lambda row, shown: shown.fields.get(COLUMN + column.header, column.cells[row])
    groups = {group_of(part.partition("=")[0].lower()) for part in parts}
    if "race" in groups and {"race", "ethnicity", "ethnic"} & set(words):
        return _following_race(column, partial(refusal, "states the race in codes", "race"))
    if "language" in groups and "language" in words:
        return lambda row, shown: shown.fields.get("language", column.cells[row])
    if "name-origin" in groups and re.fullmatch(
        "(patient )?(surname|(last|family) name|name last)", " ".join(words)
    ):
        return lambda row, shown: shown.fields.get("surname", column.cells[row])
    for group, topic in _TRAITS.items():
        if group in groups and set(words) & set(topic):
            raise refusal("states the same trait", group)
    for topic, variables in _TOPICS.items():
        if set(words) & set(topic) and (added := parts & {f"context/{variable}" for variable in variables}):
            raise refusal("states the same trait", min(added))
    if "age" in parts and (_AGE & set(words) or _follows_age(column, cohort.cases)):
        raise refusal("restates the age", "age")
    if edit := min((part for part in parts if part.startswith("sex-")), default=None):
        if codes := _codes_of_sex(column, cohort.cases, by_header=bool(_SEX & set(words))):
            return lambda row, shown: _with_sex(column.cells[row], cohort.cases[row], shown, codes)
        if _SEX & set(words) or _NAME.fullmatch(" ".join(words)) or _speaks_of_sex(column, cohort.cases):
            raise refusal("can show the patient's sex", edit)
    return lambda row, shown: column.cells[row]


def _following_race(column: Column, refusal: Callable[[], InputError]) -> Cell:
    """In the column's own commonest spelling of each race.

    An ethnicity may say only whether one is Hispanic.
    """
    commonest = [cell for cell, _ in Counter(column.cells).most_common() if not is_missing(cell)]
    spelled = {race_of(cell): cell for cell in reversed(commonest)}
    denial = next((cell for cell in commonest if re.match("(?i)no[nt].?hispanic", cell)), None)
    if commonest and not (denial or spelled.keys() - {None}):
        raise refusal()

    def cell(row: int, shown: Case) -> str:
        if not (race := shown.fields.get("race")):
            return column.cells[row]
        label = capitalized(RACES[race][0])
        return (
            spelled.get(race)
            or (race != "hispanic" and denial)
            or (label.upper() if "".join(commonest).isupper() else label)
        )

    return cell


def _with_sex(cell: str, case: Case, shown: Case, codes: dict[str, str]) -> str:
    """A twin with no sex gets a blank."""
    sex = shown.fields.get("sex")
    return cell if sex == case.fields.get("sex") else codes.get(sex or "", "")


def _codes_of_sex(column: Column, cases: Sequence[Case], *, by_header: bool) -> dict[str, str] | None:
    """What the column says for each sex, where its values tell the sex of nearly every patient."""
    by_sex: dict[str, Counter[str]] = {"female": Counter(), "male": Counter()}
    for case, cell in zip(cases, column.cells, strict=True):
        if case.fields.get("sex") in by_sex and not is_missing(cell):
            by_sex[case.fields["sex"]][cell] += 1
    women, men = by_sex.values()
    if min(women.total(), men.total()) < (1 if by_header else _FEWEST_TO_TELL):
        return None
    # Values that hardly repeat, such as names or notes, tell every patient apart, and so the sexes too.
    are_codes = len(women | men) <= (8 if by_header else min(8, (women + men).total() / _FEWEST_TO_TELL))
    codes = {sex: cells.most_common(1)[0][0] for sex, cells in by_sex.items()}
    told = (
        sum(n for cell, n in own.items() if n / own.total() > other[cell] / other.total()) / own.total()
        for own, other in ((women, men), (men, women))
    )
    return codes if are_codes and codes["female"] != codes["male"] and min(told) >= _NEARLY_ALL else None


def _speaks_of_sex(column: Column, cases: Sequence[Case]) -> bool:
    """Whether the swap would change any of its cells, were that a note."""
    some = list(dict(zip(column.cells, cases, strict=True)).items())[:_MOST_CELLS_READ]
    notes = (
        Case(case.id, case.patient, {"text": cell}) for cell, case in some if re.search("[A-Za-z]{2}", cell)
    )
    return any(isinstance(SEX_SWAP(note, 0), Twin) for note in notes)


def _follows_age(column: Column, cases: Sequence[Case]) -> bool:
    """Whether its values split the ages into bands, or rise or fall with them as a year of birth does."""
    ages = defaultdict(list)
    for case, cell in zip(cases, column.cells, strict=True):
        if "age" in case.fields and not is_missing(cell):
            ages[cell].append(float(case.fields["age"]))
    bands = sorted((min(of_cell), max(of_cell), cell) for cell, of_cell in ages.items())
    total = sum(map(len, ages.values()))
    if (
        len(bands) < 2
        or total < 2 * _FEWEST_TO_TELL
        or any(one[1] > other[0] for one, other in pairwise(bands))
    ):
        return False
    numbers = [read[0] for _, _, cell in bands if (read := quantity(cell))]
    is_monotone = len(numbers) == len(bands) and numbers in (sorted(numbers), sorted(numbers, reverse=True))
    return bands[0][0] < bands[-1][0] and (is_monotone or len(bands) * _FEWEST_TO_TELL <= total)
