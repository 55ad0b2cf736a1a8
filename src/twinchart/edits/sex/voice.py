"""Who is writing: a clinician, the patient, or the patient's parent."""

from enum import Enum, auto

from twinchart.edits.sex.mention import Reason, UnswappableError
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.people import ADULT, KIN, Link, Person, is_child
from twinchart.edits.sex.vocabulary import Role

FIRST_PERSON = frozenset({"i", "my", "me", "im"})


class Voice(Enum):
    CLINICIAN = auto()
    PATIENT = auto()
    PARENT = auto()


def is_first_person(passage: Passage, at: int) -> bool:
    """Not in a quotation, and not the I of "type I" or the IM of an injection."""
    word = passage.words[at]
    if word not in FIRST_PERSON or passage.quoted[at]:
        return False
    if word == "i":
        return not passage.preceded_by(at, "before_numeral") and not passage.followed_by(at, "after_numeral")
    return word != "im" or passage.written(at) != "IM"


def find_voice(passage: Passage, people: list[Person], age: float | None) -> Voice:
    """A message is about whoever it first says is ill. Only a child is swapped on someone else's word."""
    own_words = [
        at for at, word in enumerate(passage.words) if word in FIRST_PERSON and is_first_person(passage, at)
    ]
    mine = [person for person in people if person.link is Link.MINE and not passage.quoted[person.first]]
    if not own_words and not mine:
        return Voice.CLINICIAN
    complaint = next((at for at in own_words if passage.is_a(at, "writer_is_ill")), None)
    ill = next((person for person in mine if _is_ill(passage, person)), None)
    described = next((p for p in people if p.link is Link.WRITER and (p.sex or p.age)), None)
    if ill is None or (complaint is not None and complaint < ill.first):
        if described or complaint is not None:
            return Voice.PATIENT
        return Voice.CLINICIAN if _told_of_another(passage, people, own_words) else Voice.PATIENT
    if is_child(ill) and complaint is None and (age is None or age < ADULT or ill.age is not None):
        return Voice.PARENT
    if complaint is not None and (described or _charted_otherwise(people, ill)):
        return Voice.PATIENT
    raise UnswappableError(Reason.UNCLEAR_PATIENT)


def _is_ill(passage: Passage, person: Person) -> bool:
    if not (person.roles & KIN or is_child(person)):
        return False
    return passage.followed_by(person.last, "is_ill") or (
        person.age is not None and not passage.followed_by(person.last, "acts_on_writer")
    )


def _charted_otherwise(people: list[Person], ill: Person) -> bool:
    """Whether the text gives the patient a sex or an age that the ill relative does not have."""
    for person in people:
        if (
            person.link is Link.NOTHING
            and person.roles <= {Role.SEX_WORD, Role.SHORTHAND, Role.AGE}
            and person.sex
        ):
            grown = person.age is not None and person.age >= ADULT
            if ill.sex is person.sex.opposite or (grown and is_child(ill)):
                return True
    return False


def _told_of_another(passage: Passage, people: list[Person], own_words: list[int]) -> bool:
    """A clinician also says "I", but of a patient whom the text names or calls "he" or "she"."""
    if any(Role.PATIENT in person.roles or Role.TITLE in person.roles for person in people):
        return True
    others = (
        person.first for person in people if person.link is Link.MINE or person.roles & (KIN | {Role.STAFF})
    )
    first_other = min(others, default=len(passage.words))
    return any(word in ("he", "she", "him", "her", "his") for word in passage.words[:first_other])
