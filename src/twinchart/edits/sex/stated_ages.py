"""Where a text states the patient's age."""

from collections.abc import Iterator
from dataclasses import dataclass

from twinchart.edits.sex.ages import read_number, years_at
from twinchart.edits.sex.find import Found
from twinchart.edits.sex.people import KIN, Person
from twinchart.edits.sex.term import Term
from twinchart.edits.sex.vocabulary import Role
from twinchart.edits.sex.voice import Voice


@dataclass(frozen=True, slots=True)
class StatedAge:
    term: Term
    person: Person | None = None
    """The phrase that it is a term of. None for a bare number: "Age: 62", "my son is 4"."""


def stated_ages(found: Found) -> list[StatedAge]:
    # "When he was 5 months old" is no statement of his age now.
    unsure = [person for person, _ in found.patient.doubtful if not person.roles & KIN]
    now = [person for person in found.phrases + unsure if not person.preceded_by("past_copula")]
    stated = [StatedAge(term, person) for person in now for term in person.terms if term.age is not None]
    taken = {at for person in found.people for term in person.terms for at in term.places}
    return stated + [StatedAge(term) for term in _bare_ages(found) if term.first not in taken]


def _bare_ages(found: Found) -> Iterator[Term]:
    passage = found.passage
    ends = {person.last for person in found.phrases} | {pronoun.first for pronoun in found.claims.own}
    starts = {person.terms[0].first for person in found.phrases if person.age is None}
    labelled_before = False
    for at, word in enumerate(passage.words):
        if read_number(word) is None:
            continue
        age = years_at(passage, at)
        agrees = age is not None and abs(age - (found.patient.age or age)) <= 1
        last = at + passage.followed_by(at, "time_unit")
        if passage.preceded_by(at, "age_label"):
            # A later field is the next of kin's, unless it says the same.
            if agrees or not labelled_before:
                yield Term(at, last, Role.AGE, age=age, labelled=True)
            labelled_before = True
        elif agrees and at + 1 in starts and passage.followed_by(at, "sex_after_age"):
            yield Term(at, at, Role.AGE, age=age)
        elif agrees and passage.followed_by(last, "after_bare_age") and not passage.quoted[at]:
            tied = any(
                end in ends and passage.spells(end + 1, at, "before_bare_age") for end in range(at - 4, at)
            )
            again = age == found.patient.age and passage.preceded_by(at, "age_in_a_list")
            if tied or again or (found.voice is Voice.PATIENT and passage.preceded_by(at, "writer_is")):
                yield Term(at, last, Role.AGE, age=age)
