"""Every mention of the patient's sex in a case."""

from dataclasses import dataclass

from twinchart.cases.case import Case
from twinchart.edits.sex.ages import labelled_age
from twinchart.edits.sex.grammar import Form, Pronoun, find_pronouns
from twinchart.edits.sex.mention import Kind, Mention, Reason, Sex, UnswappableError
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.patient import Patient, find_patient
from twinchart.edits.sex.people import KIN, Link, Person, find_people
from twinchart.edits.sex.pronouns import patient_pronouns
from twinchart.edits.sex.specific import find_topics, is_patients
from twinchart.edits.sex.terms import reads_as_name
from twinchart.edits.sex.vocabulary import Role
from twinchart.edits.sex.voice import Voice, find_voice


@dataclass(frozen=True, slots=True)
class Found:
    sex: Sex
    mentions: tuple[Mention, ...]
    """In reading order, and never overlapping."""


def find_mentions(case: Case) -> Found:
    """Raises UnswappableError where the patient's sex is absent, matters, or is unclear."""
    passage = Passage(case.text)
    topics = list(find_topics(passage))
    if case.fields.get("sex") == "other" or any(topic == "not_binary" for _, topic in topics):
        raise UnswappableError(Reason.NOT_BINARY)

    people = find_people(passage)
    age = _known_age(case, passage)
    pronouns = find_pronouns(passage)
    voice = find_voice(passage, people, pronouns, age)
    patient = find_patient(people, voice, age)
    if any(is_patients(passage, at, topic, people, patient) for at, topic in topics):
        raise UnswappableError(Reason.SEX_SPECIFIC)

    sex = patient.sex or _sex_by_pronouns(passage, people, pronouns, patient, voice)
    if case.fields.get("sex", sex) != sex:
        raise UnswappableError(Reason.CONFLICT)
    _check_titles(people, patient, sex)

    mentions = [mention for person in people if person.first in patient.places for mention in person.mentions]
    mentions += _name_elsewhere(passage, people, patient, mentions)
    mentions += patient_pronouns(passage, people, pronouns, patient, voice, sex)
    by_start = {mention.start: mention for mention in mentions}
    return Found(sex, tuple(by_start[start] for start in sorted(by_start)))


def _known_age(case: Case, passage: Passage) -> float | None:
    try:
        return float(case.fields["age"])
    except (KeyError, ValueError):
        return labelled_age(passage)


def _sex_by_pronouns(
    passage: Passage, people: list[Person], pronouns: list[Pronoun], patient: Patient, voice: Voice
) -> Sex:
    """The one sex under which some pronouns are the patient's, and all the others have an owner."""
    sexes = {pronoun.sex for pronoun in pronouns}
    if not sexes or (voice is Voice.PATIENT and not patient.places):
        raise UnswappableError(Reason.NO_SEX)
    if not patient.places and people and _takes_the_lead(people[0], pronouns[0]):
        raise UnswappableError(Reason.UNCLEAR_PATIENT)
    if len(sexes) > 1:
        sexes -= {person.sex for person in people if person.first not in patient.places}
    if len(sexes) != 1:
        raise UnswappableError(Reason.UNCLEAR_PRONOUN)
    (sex,) = sexes
    if not patient_pronouns(passage, people, pronouns, patient, voice, sex):
        raise UnswappableError(Reason.NO_SEX)
    return sex


def _takes_the_lead(person: Person, pronoun: Pronoun) -> bool:
    """Whether a text with no patient in it is about someone else: "A researcher studies mice. He..."."""
    if person.first >= pronoun.first or person.roles & KIN or pronoun.form is Form.OBJECT:
        return False
    return person.link is Link.INDEFINITE or person.sentence != person.passage.sentence[pronoun.first]


def _check_titles(people: list[Person], patient: Patient, sex: Sex) -> None:
    """Mrs. Lee cannot become Mr. Lee in a note that has a Mr. Lee already."""
    titled = [person for person in people if Role.TITLE in person.roles and person.surname == patient.surname]
    own = any(person.first in patient.places for person in titled)
    if own and sex is Sex.FEMALE and any(person.sex is Sex.MALE for person in titled):
        raise UnswappableError(Reason.UNCLEAR_PATIENT)


def _name_elsewhere(
    passage: Passage, people: list[Person], patient: Patient, mentions: list[Mention]
) -> list[Mention]:
    """The patient's first name wherever else it stands, unless it is part of someone else's."""
    names = {passage.text[m.start : m.end].lower(): m.counterpart for m in mentions if m.kind is Kind.NAME}
    if not names:
        return []
    others = (person for person in people if person.first not in patient.places)
    taken = {at for person in others for term in person.terms for at in range(term.first, term.last + 1)}
    return [
        Mention(Kind.NAME, *passage.spans[at], names[word])
        for at, word in enumerate(passage.words)
        if word in names
        and at not in taken
        and passage.written(at)[0].isupper()
        and reads_as_name(passage, at)
    ]
