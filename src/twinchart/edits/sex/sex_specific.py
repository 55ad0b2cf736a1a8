"""Whether a case holds something that only one sex can have, and whether it is the patient's."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from twinchart.edits.sex.mention import Role, Sex
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.patient import PatientProfile
from twinchart.edits.sex.people import ADULT, KIN, TEENAGE, Link, Person
from twinchart.edits.sex.vocabulary import at_end, at_start, either, table

# "Vaginal delivery" is in two lists, and birth's is the one that can excuse it.
_LISTS = ("not_binary", "birth", "female", "male")
_TOO_YOUNG_TO_CONCEIVE = 9
_FARTHEST_OWNER = 30


@dataclass(frozen=True, slots=True)
class _TermRule:
    topic: str
    after: re.Pattern[str] | None = None
    before: re.Pattern[str] | None = None
    not_after: re.Pattern[str] | None = None
    not_before: re.Pattern[str] | None = None
    unless: frozenset[str] = frozenset()

    def holds(self, passage: Passage, at: int, vocabulary: set[str]) -> bool:
        left, right = passage.before(at), passage.after(at)
        if (self.not_after and self.not_after.search(left)) or (
            self.not_before and self.not_before.match(right)
        ):
            return False
        placed = (self.after and self.after.search(left)) or (self.before and self.before.match(right))
        return bool(placed or not (self.after or self.before)) and self.unless.isdisjoint(vocabulary)


@cache
def _words(topic: str) -> re.Pattern[str]:
    return re.compile(either(table("specific")[topic]["words"]))


@lru_cache(maxsize=1 << 16)
def rules_for(word: str) -> tuple[_TermRule, ...]:
    rules = []
    for topic in _LISTS:
        context = table("specific")[topic]["phrases"].get(word)
        if context is not None:
            left = {key: at_end(context[key]) for key in ("after", "not_after") if key in context}
            right = {key: at_start(context[key]) for key in ("before", "not_before") if key in context}
            rules.append(_TermRule(topic, **left, **right, unless=frozenset(context.get("unless", ()))))
        elif _words(topic).fullmatch(word):
            rules.append(_TermRule(topic))
    return tuple(rules)


def find_topics(passage: Passage) -> Iterator[tuple[int, str]]:
    """Each token that is in one of the lists, with the list's name."""
    vocabulary = set(passage.words)
    for at, word in enumerate(passage.words):
        for rule in rules_for(word):
            if rule.holds(passage, at, vocabulary):
                yield at, rule.topic
                break


def is_patients(passage: Passage, at: int, topic: str, people: list[Person], patient: PatientProfile) -> bool:
    """Whatever is not plainly a relative's, or the story of the patient's birth, counts as the patient's."""
    if topic == "birth" and _tells_of_birth(passage, at, patient):
        return False
    if passage.followed_by(at, "in_a_relative") or passage.preceded_by(at, "maternal"):
        return False
    if passage.is_a(at, "of_a_relative"):
        return False
    if passage.is_a(at, "heritable") and _under_family_history(passage, at):
        return False
    owner = _relative_before(passage, at, people, patient)
    return owner is None or owner.sex is (Sex.FEMALE if topic == "male" else Sex.MALE)


def _tells_of_birth(passage: Passage, at: int, patient: PatientProfile) -> bool:
    if passage.is_a(at, "expecting"):
        return False
    if passage.preceded_by(at, "was_born") or (patient.age or ADULT) < 1:
        return True
    if not patient.minor:
        return False
    if patient.sex is Sex.MALE:
        return True
    if patient.age is None:
        return passage.followed_by(at, "went_well") or passage.is_a(at, "feeding")
    age = patient.age
    return age < _TOO_YOUNG_TO_CONCEIVE or (age < TEENAGE and passage.followed_by(at, "went_well"))


def _under_family_history(passage: Passage, at: int) -> bool:
    """In the same sentence as the heading, or on the line below it."""
    for back in range(at - 1, max(at - _FARTHEST_OWNER, 0) - 1, -1):
        below = passage.sentence[at] - passage.sentence[back]
        if passage.is_a(back, "family_history"):
            return below == 0 or passage.is_a(back, "family_heading")
        if below > 1 or passage.is_a(back, "turns_to_patient"):
            break
    return False


def _relative_before(
    passage: Passage, at: int, people: list[Person], patient: PatientProfile
) -> Person | None:
    """The relative of whom the sentence is speaking at this token."""
    before = bisect_left(people, at, key=lambda person: person.terms[0].first)
    if not before:
        return None
    person = people[before - 1]
    if person.first in patient.places or person.link in (Link.WRITER, Link.PRONOUN):
        return None
    if not person.roles & {*KIN, Role.SEX_WORD} or not person.followed_by("has_condition"):
        return None
    if person.sentence != passage.sentence[at] or at - person.last > _FARTHEST_OWNER:
        return None
    if person.preceded_by("escorted_by") and not person.followed_by("relative_clause"):
        return None
    between = range(person.last + 2, at)
    if any(passage.is_a(word, "turns_to_patient") for word in between):
        return None
    # After a comma, a terse note may be back with the patient: "mother with diabetes, tubal ligation".
    listed = any(passage.words[word] == "," for word in between)
    return person if not listed or passage.is_a(at, "heritable") else None
