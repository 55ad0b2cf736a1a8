"""Who the patient of a case is, and every mention of the patient's sex or age."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from twinchart.core import Case
from twinchart.edits.sex.author import Voice, find_voice, may_address_patient
from twinchart.edits.sex.mention import (
    MentionKind,
    PersonTerm,
    Reason,
    Role,
    Sex,
    SexMention,
    UnswappableError,
)
from twinchart.edits.sex.names import reads_as_name
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.patient import PatientProfile, find_patient
from twinchart.edits.sex.people import KIN, Link, Person, find_people
from twinchart.edits.sex.pronoun_forms import Form, Pronoun, find_pronouns
from twinchart.edits.sex.pronoun_resolution import PatientPronouns, resolve_pronouns
from twinchart.edits.sex.sex_specific import find_topics, is_patients
from twinchart.edits.sex.terms import labelled_age, read_number, years_at


@dataclass(frozen=True, slots=True)
class TextAnalysis:
    passage: Passage
    people: list[Person]
    pronouns: list[Pronoun]
    voice: Voice
    patient: PatientProfile
    sex: Sex
    resolved: PatientPronouns
    doubts: list[Reason]
    """Why a twin of the other sex could be wrong, gravest first. With any, the rest is a best guess."""

    @property
    def phrases(self) -> list[Person]:
        """The people who are the patient."""
        return [p for p in self.people if p.first in self.patient.places] + self.resolved.described

    @property
    def others(self) -> list[Person]:
        places = {person.first for person in self.phrases}
        return [person for person in self.people if person.first not in places]

    @property
    def mentions(self) -> list[SexMention]:
        """In reading order, and never overlapping."""
        spans = self.passage.spans
        mentions = [
            *self.patient.mentions,
            *(mention for person in self.patient.other_parent for mention in person.mentions),
            *_name_elsewhere(self.passage, self.people, self.patient),
            *(mention for person in self.resolved.described for mention in person.mentions),
            *(
                SexMention(MentionKind.PRONOUN, *spans[own.first], own.counterpart)
                for own in self.resolved.own
            ),
        ]
        by_start = {mention.start: mention for mention in mentions}
        return [by_start[start] for start in sorted(by_start)]


def find_mentions(case: Case) -> TextAnalysis:
    return _analysis(case.text, case.fields.get("sex"), case.fields.get("age"))


@lru_cache(maxsize=4)
def _analysis(text: str, known_sex: str | None, known_age: str | None) -> TextAnalysis:
    passage = Passage(text)
    doubts = []
    topics = list(find_topics(passage))
    if known_sex == "other" or any(topic == "not_binary" for _, topic in topics):
        doubts.append(Reason.NOT_BINARY)

    people = find_people(passage)
    age = _known_age(known_age, passage)
    named = {term.last for person in people for term in person.terms if term.surname}
    pronouns = [pronoun for pronoun in find_pronouns(passage) if pronoun.first not in named]
    try:
        voice = find_voice(passage, people, pronouns, age)
    except UnswappableError as error:
        voice = Voice.PATIENT
        doubts.append(error.reason)
    patient = find_patient(people, voice, age)
    doubts += [reason for _, reason in patient.doubtful]
    if any(is_patients(passage, at, topic, people, patient) for at, topic in topics):
        doubts.append(Reason.SEX_SPECIFIC)

    try:
        sex = patient.sex or _sex_by_pronouns(people, pronouns, patient, voice)
    except UnswappableError as error:
        sex = pronouns[0].sex if pronouns else Sex.FEMALE
        doubts.append(error.reason)
    resolved = resolve_pronouns(passage, people, pronouns, patient, voice, sex)
    if not (patient.sex or resolved.own or resolved.doubtful):
        doubts.append(Reason.NO_SEX)
    if known_sex not in (None, sex):
        doubts.append(Reason.CONFLICT)
    if patient.other_parent and any(pronoun.sex is not sex for pronoun in pronouns):
        doubts.append(Reason.UNCLEAR_PATIENT)
    if any(_resembles_patient(person, patient) for person in people):
        doubts.append(Reason.UNCLEAR_PATIENT)
    doubts += [reason for _, reason in resolved.doubtful]
    if may_address_patient(passage, voice, sex):
        doubts.append(Reason.UNCLEAR_ADDRESS)
    return TextAnalysis(passage, people, pronouns, voice, patient, sex, resolved, doubts)


def _known_age(field: str | None, passage: Passage) -> float | None:
    try:
        return float(field or "")
    except ValueError:
        return labelled_age(passage)


def _sex_by_pronouns(
    people: list[Person], pronouns: list[Pronoun], patient: PatientProfile, voice: Voice
) -> Sex:
    """The one sex whose pronouns no one else accounts for."""
    sexes = {pronoun.sex for pronoun in pronouns}
    if not sexes or (voice is Voice.PATIENT and not patient.places):
        raise UnswappableError(Reason.NO_SEX)
    if people and _is_main_subject(people[0], pronouns[0], patient):
        raise UnswappableError(Reason.UNCLEAR_PATIENT)
    if len(sexes) > 1:
        sexes -= {person.sex for person in people if person.first not in patient.places}
    if len(sexes) != 1:
        raise UnswappableError(Reason.UNCLEAR_PRONOUN)
    return sexes.pop()


def _is_main_subject(person: Person, pronoun: Pronoun, patient: PatientProfile) -> bool:
    """Whether the text is about someone else: "A researcher studies mice. He..."."""
    if person.first >= pronoun.first or pronoun.form is Form.OBJECT:
        return False
    if patient.places:
        return min(patient.places) > pronoun.first and person.link is Link.INDEFINITE and person.sex is None
    if person.roles & KIN:
        in_family_history = (
            pronoun.form is Form.DETERMINER
            and person.link is Link.NOTHING
            and person.passage.followed_by(pronoun.first, "a_relative")
        )
        return person.sex is not pronoun.sex.opposite and not in_family_history
    if not (person.is_subject or person.first == 0):  # "Works as a factory worker. He smokes."
        return False
    return person.link is Link.INDEFINITE or person.sentence != person.passage.sentence[pronoun.first]


def _resembles_patient(person: Person, patient: PatientProfile) -> bool:
    """Someone so like the patient that the rules have probably missed one of the patient's mentions."""
    if person.first in patient.places or person.link is Link.PRONOUN:
        return False
    if Role.TITLE in person.roles and patient.titled and person.surname == patient.surname:
        # Mrs. Lee cannot become Mr. Lee in a note that has a Mr. Lee already.
        return person.sex is Sex.MALE
    same = person.age is not None and person.age == patient.age and person.sex is patient.sex
    return same and person.sex is not None and not person.roles & KIN


def _name_elsewhere(passage: Passage, people: list[Person], patient: PatientProfile) -> list[SexMention]:
    """The patient's first name wherever else it stands, unless it is part of someone else's."""
    names = {
        passage.text[m.start : m.end].lower(): m.counterpart
        for m in patient.mentions
        if m.kind is MentionKind.NAME
    }
    if not names:
        return []
    others = (person for person in people if person.first not in patient.places)
    taken = {at for person in others for term in person.terms for at in term.places}
    return [
        SexMention(MentionKind.NAME, *passage.spans[at], names[word])
        for at, word in enumerate(passage.words)
        if word in names
        and at not in taken
        and passage.written(at)[0].isupper()
        and reads_as_name(passage, at)
    ]


@dataclass(frozen=True, slots=True)
class StatedAge:
    term: PersonTerm
    person: Person | None = None
    """The phrase that it is a term of. None for a bare number: "Age: 62", "my son is 4"."""


def patient_ages(found: TextAnalysis) -> list[StatedAge]:
    # "When he was 5 months old" is no statement of his age now.
    unsure = [person for person, _ in found.patient.doubtful if not person.roles & KIN]
    now = [person for person in found.phrases + unsure if not person.preceded_by("past_copula")]
    stated = [StatedAge(term, person) for person in now for term in person.terms if term.age is not None]
    taken = {at for person in found.people for term in person.terms for at in term.places}
    return stated + [StatedAge(term) for term in _bare_ages(found) if term.first not in taken]


def _bare_ages(found: TextAnalysis) -> Iterator[PersonTerm]:
    passage = found.passage
    ends = {person.last for person in found.phrases} | {pronoun.first for pronoun in found.resolved.own}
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
                yield PersonTerm(at, last, Role.AGE, age=age, labelled=True)
            labelled_before = True
        elif agrees and at + 1 in starts and passage.followed_by(at, "sex_after_age"):
            yield PersonTerm(at, at, Role.AGE, age=age)
        elif agrees and passage.followed_by(last, "after_bare_age") and not passage.quoted[at]:
            tied = any(
                end in ends and passage.spells(end + 1, at, "before_bare_age") for end in range(at - 4, at)
            )
            again = age == found.patient.age and passage.preceded_by(at, "age_in_a_list")
            if tied or again or (found.voice is Voice.PATIENT and passage.preceded_by(at, "writer_is")):
                yield PersonTerm(at, last, Role.AGE, age=age)
