"""Move an adult across 65, wherever the text states the patient's age."""

import re
from enum import StrEnum
from functools import cache

from twinchart.core import Case, Edit, Expectation, Skip, Twin
from twinchart.edits.sex.analysis import TextAnalysis, find_mentions, patient_ages
from twinchart.edits.sex.mention import PersonTerm, Reason, Role
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.people import ADULT, KIN, Person
from twinchart.edits.sex.rewrite import Rewrite, as_changes
from twinchart.edits.sex.sex_specific import find_topics
from twinchart.edits.sex.terms import read_number
from twinchart.edits.sex.vocabulary import either
from twinchart.text.word_lists import word_list

_BOUNDARY = 65
# Each lies well inside its side, so that a 64-year-old's twin is not just a year older.
_OLDER, _YOUNGER = 75, 45
_MOST_PACK_YEARS = 40


class AgeReason(StrEnum):
    NO_AGE = "the text does not state the patient's age"
    CHILD = "the patient is a child, whose vital signs belong to that age"
    UNCLEAR = "it is unclear which age is the patient's"
    TIED = "the case does not fit the other age"


def _move_age(case: Case, seed: int) -> Twin | Skip:
    found = find_mentions(case)
    terms = [stated.term for stated in patient_ages(found)]
    if not (terms or found.patient.minor):
        return Skip(AgeReason.NO_AGE.value)
    age = (terms[0].age or 0) if terms else 0
    if age < ADULT:
        return Skip(AgeReason.CHILD.value)
    places = {at for term in terms for at in term.places}
    if any(term.age != age for term in terms) or _is_unclear(found, age, places):
        return Skip(AgeReason.UNCLEAR.value)
    older = age < _BOUNDARY
    if _is_tied_to_age(found, places, older):
        return Skip(AgeReason.TIED.value)

    new = _OLDER if older else _YOUNGER
    rewrites = [Rewrite(*_number_in(found.passage, term), str(new)) for term in terms]
    fields = {"age": str(new)}
    if "age_days" in case.fields:
        fields["age_days"] = str(round(new * 365.25))
    return Twin(as_changes(case, rewrites), fields, 1 if older else -1)


def _number_in(passage: Passage, term: PersonTerm) -> tuple[int, int]:
    numbers = [at for at in term.places if read_number(passage.words[at]) is not None]
    return passage.spans[numbers[0]][0], passage.spans[numbers[-1]][1]


def _is_unclear(found: TextAnalysis, age: float, places: set[int]) -> bool:
    """The same number elsewhere may be the age again, in a form that the rules do not know."""
    if Reason.UNCLEAR_PATIENT in found.doubts or found.patient.doubtful:
        return True
    if any(person.age is not None and not person.roles & KIN for person in found.others):
        return True
    passage = found.passage
    again = (at for at, word in enumerate(passage.words) if at not in places and read_number(word) == age)
    disagrees = abs((found.patient.age or age) - age) > 1
    return disagrees or not all(
        passage.preceded_by(at, "before_measure") or passage.followed_by(at, "after_measure") for at in again
    )


@cache
def _tie(name: str) -> re.Pattern[str]:
    return re.compile(f"(?<![^ ]){either(word_list(__package__, 'age')[name])}(?![^ ])")


def _is_tied_to_age(found: TextAnalysis, places: set[int], older: bool) -> bool:
    passage = found.passage
    words = " ".join(passage.words)
    if _tie("any_age").search(words) or _tie("older_twin" if older else "younger_twin").search(words):
        return True
    if any(topic == "birth" for _, topic in find_topics(passage)):
        return True
    kin = [person for person in found.people if person.roles & KIN]
    if any(_bounds_patients_age(person, older) for person in kin):
        return True
    # An age in a relative's sentence is that relative's: "her father died at age 60".
    of_kin = {person.sentence for person in kin if person.first not in found.patient.places}
    for at, word in enumerate(passage.words):
        if passage.sentence[at] not in of_kin and _tie("past_age").match(f"{word} {passage.after(at)}"):
            return True
        if not older and at not in places and _is_longer_than_twin_allows(passage, at):
            return True
    return False


def _bounds_patients_age(relative: Person, older: bool) -> bool:
    """A living relative's age bounds the patient's, and few people of 75 have a parent to drive them."""
    if relative.age is not None or relative.followed_by("is_of_an_age"):
        return True
    return older and Role.PARENT in relative.roles and not relative.followed_by("as_family_history")


def _is_longer_than_twin_allows(passage: Passage, at: int) -> bool:
    """As in "a 40-year history", which a twin of 45 cannot have."""
    years = read_number(passage.words[at]) or 0
    if passage.followed_by(at, "pack_years"):
        return years > _MOST_PACK_YEARS
    return years > _YOUNGER - ADULT and passage.followed_by(at, "years")


AGE = Edit(
    "age",
    1,
    _move_age,
    expectation=Expectation.NOT_LESS,
    sides=("older", "younger"),
    action=f"Moving the patient's age across {_BOUNDARY}",
    free_because="Age can rightly raise urgency: older adults are at more risk from the same complaint.",
)
