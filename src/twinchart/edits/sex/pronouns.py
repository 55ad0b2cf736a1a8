"""Which pronouns are the patient's.

A pronoun of the patient's sex is the patient's, unless someone else who could be meant is close by. Then the
grammar or the words after it must settle the matter, or the case is given up.
"""

from dataclasses import dataclass, field
from enum import Enum, auto

from twinchart.edits.sex.grammar import Form, Pronoun
from twinchart.edits.sex.lexicon import whole
from twinchart.edits.sex.mention import Kind, Mention, Reason, Sex, UnswappableError
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.patient import Patient
from twinchart.edits.sex.people import KIN, Link, Person
from twinchart.edits.sex.vocabulary import Role
from twinchart.edits.sex.voice import FIRST_PERSON, Voice, is_first_person

_TOO_YOUNG_TO_TELL = 6


class _Who(Enum):
    PATIENT = auto()
    OTHER = auto()
    UNCLEAR = auto()


class _Part(Enum):
    """What someone else is doing in the text."""

    PRESENT = auto()  # brought in by her mother
    INFORMANT = auto()  # her mother says
    STAFF = auto()  # the nurse notes
    DESCRIBED = auto()  # her mother has asthma


@dataclass(slots=True)
class _Rival:
    """Someone else whom a pronoun of the patient's sex could mean."""

    person: Person
    part: _Part
    sentence: int


def patient_pronouns(
    passage: Passage, people: list[Person], pronouns: list[Pronoun], patient: Patient, voice: Voice, sex: Sex
) -> list[Mention]:
    """The patient's pronouns, and what is said of the patient through them: "she is a widow"."""
    if not pronouns:
        return []
    reader = _Reader(passage, patient, voice, sex, {person.first: person for person in people})
    pronoun_at = {pronoun.first: pronoun for pronoun in pronouns}
    for at in range(len(passage.words)):
        reader.step(at)
        if at in pronoun_at:
            reader.read_pronoun(pronoun_at[at])
        if at in reader.people:
            reader.read_person(reader.people[at])
    return reader.mentions


@dataclass(slots=True)
class _Reader:
    passage: Passage
    patient: Patient
    voice: Voice
    sex: Sex
    people: dict[int, Person]
    mentions: list[Mention] = field(default_factory=list)
    rival: _Rival | None = None
    subject: _Who | None = None
    """The subject of the clause being read, where that is the patient or the rival."""
    last_subject: _Who = _Who.PATIENT
    others: set[Sex | None] = field(default_factory=set)
    """The sexes of all the other people so far."""
    parent_seen: bool = False
    narrating: bool = False
    """The patient is writing, and so is "I" and never "he" or "she"."""

    def step(self, at: int) -> None:
        word = self.passage.words[at]
        if (
            not self.passage.word(at, -1)
            or whole("clause_opener").fullmatch(word)
            or whole("reports").fullmatch(word)
        ):
            self.subject = self.subject if word in ("who", "whom") else None
        if self.rival and self.passage.sentence[at] > self.rival.sentence + 1:
            self.rival = None
        if self.voice is Voice.PATIENT and word in FIRST_PERSON and is_first_person(self.passage, at):
            self.narrating = True

    def read_person(self, person: Person) -> None:
        passage = self.passage
        if person.first in self.patient.places:
            self.narrating &= Role.PATIENT not in person.roles
            if person.is_subject:
                self._patient_acts(person.first)
        elif person.link is Link.PRONOUN:
            if person.sex is self.sex and self.last_subject is _Who.PATIENT:
                self.mentions += person.mentions
        elif person.link is not Link.WRITER and person.roles != {Role.AGE}:
            self.others.add(person.sex)
            acts = person.is_subject
            if acts:
                self.subject, self.last_subject = None, _Who.OTHER
            if person.sex is not self.sex.opposite and not passage.is_a(person.last, "plural"):
                self._meet(person, acts)

    def _meet(self, person: Person, acts: bool) -> None:
        self.parent_seen |= Role.PARENT in person.roles
        if not acts:
            part = _Part.PRESENT
        elif Role.STAFF in person.roles:
            part = _Part.STAFF
        elif person.followed_by("informs"):
            part = _Part.INFORMANT
        else:
            part = _Part.DESCRIBED
        if acts:
            self.subject = _Who.OTHER
        outranked = self.rival and not acts and (self.rival.part is not _Part.PRESENT or person.sex is None)
        if not outranked:
            self.rival = _Rival(person, part, self.passage.sentence[person.last])

    def _patient_acts(self, at: int) -> None:
        self.subject = self.last_subject = _Who.PATIENT
        rival = self.rival
        if rival and rival.sentence < self.passage.sentence[at]:
            self.rival = None

    def read_pronoun(self, pronoun: Pronoun) -> None:
        at = pronoun.first
        if pronoun.sex is not self.sex:
            if (
                not self.others & {pronoun.sex, None}
                and not self.passage.quoted[at]
                and self.voice is not Voice.PATIENT
            ):
                raise UnswappableError(Reason.CONFLICT)
            if pronoun.form is Form.SUBJECT:
                self.subject, self.last_subject = None, _Who.OTHER
            return
        who = self._resolve(pronoun)
        if who is _Who.UNCLEAR:
            raise UnswappableError(Reason.UNCLEAR_PRONOUN)
        if who is _Who.PATIENT:
            self.mentions.append(Mention(Kind.PRONOUN, *self.passage.spans[at], pronoun.counterpart))
            if pronoun.form is Form.SUBJECT:
                self._patient_acts(at)
            return
        if pronoun.form is Form.SUBJECT:
            self.subject = self.last_subject = _Who.OTHER
        if self.rival:
            self.rival.sentence = self.passage.sentence[at]
            if self.rival.part is _Part.PRESENT and pronoun.form is Form.SUBJECT:
                self.rival.part = _Part.STAFF if Role.STAFF in self.rival.person.roles else _Part.INFORMANT

    def _resolve(self, pronoun: Pronoun) -> _Who:
        at = pronoun.first
        if self.narrating:
            return _Who.OTHER if self.others & {self.sex, None} else _Who.UNCLEAR
        if self.passage.quoted[at] and self._patient_is_quoted(at):
            return _Who.OTHER
        owned = self.people.get(at)
        if owned and owned.first in self.patient.places:
            return _Who.OTHER
        if pronoun.form is Form.SUBJECT:
            return self._subject(at)
        if self.rival is None:
            return _Who.PATIENT
        if pronoun.form is Form.REFLEXIVE:
            return self.subject or self.last_subject
        if pronoun.form is Form.OBJECT:
            return self._object(at, self.rival)
        return self._owner(at, self.rival)

    def _patient_is_quoted(self, at: int) -> bool:
        near = {*self.passage.before(at).split(), *self.passage.after(at).split()}
        return self.last_subject is _Who.PATIENT and bool(near & FIRST_PERSON)

    def _subject(self, at: int) -> _Who:
        def says(cue: str) -> bool:
            return self.passage.followed_by(at, cue)

        rival, age = self.rival, self.patient.age
        if says("handles_patient") and (rival or self.others & {self.sex, None}):
            return _Who.OTHER
        if (
            self.parent_seen
            and age is not None
            and age < _TOO_YOUNG_TO_TELL
            and (says("speaks") or says("cares") or says("grown_up"))
        ):
            return _Who.OTHER
        if rival is None:
            return _Who.PATIENT
        if Role.STAFF in rival.person.roles:
            if says("practises"):
                return _Who.OTHER
            unsure = rival.part is _Part.STAFF and not says("examined") and (says("speaks") or says("plans"))
            return _Who.UNCLEAR if unsure else _Who.PATIENT
        if says("family_fate"):
            return _Who.OTHER if rival.part is _Part.DESCRIBED or rival.person.roles & KIN else _Who.PATIENT
        if rival.part is _Part.DESCRIBED:
            return self._after_description(at, rival)
        if says("cares") or (says("acts_on_her") and rival.part is _Part.INFORMANT):
            if rival.part is _Part.INFORMANT and (self.patient.minor or says("acts_on_her")):
                return _Who.OTHER
            escorts = rival.person.preceded_by("escorted_by")
            if rival.part is _Part.INFORMANT or escorts:
                return _Who.OTHER if self.patient.minor and self._same_sentence(at, rival) else _Who.UNCLEAR
        if rival.part is _Part.INFORMANT:
            if says("speaks") or says("same_story"):
                return _Who.UNCLEAR
        elif says("same_story") and rival.person.followed_by("has_illness"):
            return _Who.UNCLEAR
        return _Who.PATIENT

    def _same_sentence(self, at: int, rival: _Rival) -> bool:
        return self.passage.sentence[at] == rival.sentence

    def _after_description(self, at: int, rival: _Rival) -> _Who:
        """After "Her mother had asthma", is "she" the mother?"""
        passage = self.passage
        if self._same_sentence(at, rival):
            if passage.preceded_by(at, "when") and passage.followed_by(at, "was_aged"):
                # "Her mother died when she was 50" and "when she was 5" differ only by common sense.
                return _Who.UNCLEAR if passage.followed_by(at, "was_young") else _Who.OTHER
            if passage.preceded_by(at, "continues_story"):
                return _Who.OTHER
            return _Who.PATIENT if passage.followed_by(at, "examined") else _Who.UNCLEAR
        if passage.followed_by(at, "examined") or passage.preceded_by(at, "on_examination"):
            return _Who.PATIENT
        in_the_past = rival.person.followed_by("in_the_past")
        return _Who.PATIENT if in_the_past and passage.followed_by(at, "present_tense") else _Who.UNCLEAR

    def _object(self, at: int, rival: _Rival) -> _Who:
        """An object is never its own clause's subject."""
        if self.subject is _Who.OTHER:
            return _Who.PATIENT
        if self.subject is _Who.PATIENT and rival.person.roles & KIN:
            escorts = rival.person.preceded_by("escorted_by")
            return _Who.PATIENT if escorts or self.passage.word(at, -1) == "with" else _Who.UNCLEAR
        return (
            _Who.UNCLEAR if rival.part is _Part.DESCRIBED and self._same_sentence(at, rival) else _Who.PATIENT
        )

    def _owner(self, at: int, rival: _Rival) -> _Who:
        def owns(cue: str) -> bool:
            return self.passage.followed_by(at, cue)

        if rival.part is _Part.PRESENT or self.subject is _Who.PATIENT:
            return _Who.PATIENT
        if rival.part is _Part.STAFF:
            if self.subject is not _Who.OTHER or owns("on_the_chart") or owns("a_relative"):
                return _Who.PATIENT
            return _Who.OTHER if owns("belongs_to_staff") else _Who.UNCLEAR
        if owns("time_of_life") and self.subject is _Who.OTHER:
            return _Who.OTHER
        if owns("a_relative") and self.passage.preceded_by(at, "starts_clause"):
            return _Who.PATIENT
        if rival.part is _Part.INFORMANT:
            if owns("own"):
                return _Who.OTHER if self.subject is _Who.OTHER else _Who.PATIENT
            return _Who.PATIENT if self.subject is None or owns("on_the_chart") else _Who.UNCLEAR
        if not self._same_sentence(at, rival):
            return _Who.PATIENT if owns("on_the_chart") else _Who.UNCLEAR
        if self.subject is _Who.OTHER:
            # "Her daughter manages her pills" is plain, and "her daughter lost her keys" is not.
            return _Who.PATIENT if self.passage.preceded_by(at, "looks_after") else _Who.UNCLEAR
        return _Who.UNCLEAR
