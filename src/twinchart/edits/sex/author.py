"""Who is writing: a clinician, the patient, the patient's parent, or another relative."""

from enum import Enum, auto

from twinchart.edits.sex.mention import Reason, Role, Sex, UnswappableError
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.people import ADULT, KIN, Link, Person
from twinchart.edits.sex.pronoun_forms import Pronoun
from twinchart.edits.sex.vocabulary import whole

FIRST_PERSON = frozenset({"i", "my", "me", "im"})
_ADDRESS = {Sex.FEMALE: "address_to_a_woman", Sex.MALE: "address_to_a_man"}
_STARTS_ADDRESS = frozenset({"ma", "maam", "madam", "sir"})


class Voice(Enum):
    CLINICIAN = auto()
    PATIENT = auto()
    PARENT = auto()
    RELATIVE = auto()


def is_first_person(passage: Passage, at: int) -> bool:
    """Not in a quotation, and not the I of "type I" or the IM of an injection."""
    word = passage.words[at]
    if word not in FIRST_PERSON or passage.quoted[at]:
        return False
    if word == "i":
        return not passage.preceded_by(at, "before_numeral") and not passage.followed_by(at, "after_numeral")
    return word != "im" or passage.written(at) != "IM"


def find_voice(passage: Passage, people: list[Person], pronouns: list[Pronoun], age: float | None) -> Voice:
    """A message is about whoever it first says is ill."""
    own_words = [at for at in range(len(passage.words)) if is_first_person(passage, at)]
    mine = [person for person in people if person.link is Link.MINE and not passage.quoted[person.first]]
    family = [person for person in mine if person.roles & KIN or person.is_child]
    if not (own_words or family):
        return Voice.CLINICIAN

    markers = [person for person in people if _may_be_the_writer(person)]
    described = any(person.link is Link.WRITER for person in markers)
    complaint = next((at for at in own_words if passage.is_a(at, "writer_is_ill")), None)
    relative = next((person for person in family if _is_ill(person)), None)
    if relative is None and complaint is None and not described and _tells_of_a_patient(people, pronouns):
        return Voice.CLINICIAN
    complaints = [complaint, *(person.first for person in markers if _comes_with_a_complaint(person))]
    complaint = min((at for at in complaints if at is not None), default=None)
    if relative is None and complaint is None and not described:
        relative = next((person for person in family if not person.followed_by("acts_on_writer")), None)
        if relative is None and any(person.link is Link.WRITER and person.roles & KIN for person in people):
            raise UnswappableError(Reason.UNCLEAR_PATIENT)
    if relative is None or (complaint is not None and complaint < relative.first):
        return Voice.PATIENT

    charted_adult = age is not None and age >= ADULT
    adult = charted_adult or any((person.age or 0) >= ADULT for person in markers)
    if relative.is_child and complaint is None:
        shown_ill = relative.followed_by("has_symptom") or relative.age is not None
        if adult and not shown_ill:
            return Voice.PATIENT
        if (shown_ill or pronouns) and not charted_adult and not relative.followed_by("and_another"):
            return Voice.PARENT
        raise UnswappableError(Reason.UNCLEAR_PATIENT)
    if complaint is None and relative is family[0] and _is_only_about(relative, people, age):
        asks_for_self = any(passage.is_a(at, "writer_at_risk") for at in range(len(passage.words)))
        if not asks_for_self:
            return Voice.RELATIVE
    about_writer = complaint is not None or (relative.age is None and not pronouns)
    if about_writer and (described or _told_apart(relative, markers, adult)):
        return Voice.PATIENT
    raise UnswappableError(Reason.UNCLEAR_PATIENT)


def may_address_patient(passage: Passage, voice: Voice, sex: Sex) -> bool:
    """A "ma'am" or "sir" of the patient's sex, unless it is how a message greets its reader."""
    return any(
        passage.is_a(at, _ADDRESS[sex])
        and not (passage.is_a(at, "either_address") or passage.preceded_by(at, "after_either_address"))
        and (voice is Voice.CLINICIAN or not passage.preceded_by(at, "greeting"))
        for at, word in enumerate(passage.words)
        if word in _STARTS_ADDRESS
    )


def _is_only_about(relative: Person, people: list[Person], age: float | None) -> bool:
    """As in "My mom fell", with no chart, which could be the writer's."""
    if age not in (None, relative.age) or any(person.labelled for person in people):
        return False
    if any(relative.followed_by(cue) for cue in ("owns", "and_another", "informs", "in_the_past")):
        return False
    ill = (
        relative.followed_by("has_symptom")
        or (relative.age is not None and relative.followed_by("was_treated"))
        or relative.preceded_by("written_about")
    )
    return ill and relative.sex is not None and not whole("plural").fullmatch(relative.head)


def _told_apart(relative: Person, markers: list[Person], adult: bool) -> bool:
    """Whether the text gives the patient a sex or an age that cannot be the ill relative's."""
    other_sex = any(relative.sex is marker.sex.opposite for marker in markers if marker.sex)
    return other_sex or (adult and relative.is_child)


def _may_be_the_writer(person: Person) -> bool:
    """As in "I am a woman", or a "34F" that is tied to no one."""
    if person.link is Link.WRITER:
        return person.age is not None or bool(person.sex and not person.followed_by("of_someone"))
    bare = person.roles <= {Role.SEX_WORD, Role.SHORTHAND, Role.AGE}
    return bare and person.link is Link.NOTHING and person.sex is not None


def _comes_with_a_complaint(marker: Person) -> bool:
    """As in "34F with a cough". A child's age there could be that of the writer's child."""
    return (marker.link is Link.WRITER or (marker.age or 0) >= ADULT) and marker.followed_by("with_symptom")


def _is_ill(person: Person) -> bool:
    if person.followed_by("acts_on_writer"):
        return False
    return person.age is not None or person.followed_by("is_ill") or person.preceded_by("asked_about")


def _tells_of_a_patient(people: list[Person], pronouns: list[Pronoun]) -> bool:
    """A clinician also says "I", but of a patient whom the text names or calls "he" or "she"."""
    if any(person.roles & {Role.PATIENT, Role.TITLE} for person in people):
        return True
    if any(person.link is Link.DEFINITE and person.age and person.sex for person in people):
        return True  # "this 68-year-old lady"
    others = (person for person in people if person.link is Link.MINE or person.roles & {*KIN, Role.STAFF})
    first_other = next(others, None)
    return bool(pronouns) and (first_other is None or pronouns[0].first < first_other.first)
