"""Which pronouns are the patient's.

A pronoun of the patient's sex is the patient's, unless someone else who could be meant was spoken of in its
sentence or the one before. Then the words around it must settle the matter, or the case is given up.
"""

from dataclasses import dataclass, field, replace

from twinchart.edits.sex.antecedents import AmbiguousPronoun, Candidate, Involvement, Referent, as_candidate
from twinchart.edits.sex.author import FIRST_PERSON, Voice, is_first_person
from twinchart.edits.sex.mention import Reason, Role, Sex
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.patient import PatientProfile
from twinchart.edits.sex.people import KIN, Link, Person
from twinchart.edits.sex.pronoun_forms import Form, Pronoun, could_be_either_case
from twinchart.edits.sex.vocabulary import whole

_STARTS_TO_TALK = 2
_GIVES_A_HISTORY = 6
_FARTHEST_OBJECT = 6
_RECENT_SENTENCES = 2


@dataclass(slots=True)
class PatientPronouns:
    own: list[Pronoun] = field(default_factory=list)
    described: list[Person] = field(default_factory=list)
    """What is said of the patient through a pronoun: "she is a widow"."""
    doubtful: list[tuple[Pronoun, Reason]] = field(default_factory=list)


def resolve_pronouns(
    passage: Passage,
    people: list[Person],
    pronouns: list[Pronoun],
    patient: PatientProfile,
    voice: Voice,
    sex: Sex,
) -> PatientPronouns:
    """The pronouns that are the patient's, if the patient is of this sex."""
    if not pronouns and not any(person.link is Link.PRONOUN for person in people):
        return PatientPronouns()
    reader = _PronounResolver(passage, patient, voice, sex, {person.first: person for person in people})
    pronoun_at = {pronoun.first: pronoun for pronoun in pronouns}
    for at in range(len(passage.words)):
        reader.step(at)
        if at in pronoun_at:
            reader.read_pronoun(pronoun_at[at])
        if at in reader.people:
            reader.read_person(reader.people[at])
    return reader.resolved


@dataclass(slots=True)
class _PronounResolver:
    passage: Passage
    patient: PatientProfile
    voice: Voice
    sex: Sex
    people: dict[int, Person]
    resolved: PatientPronouns = field(default_factory=PatientPronouns)
    candidate: Candidate | None = None
    clause_subject: Referent | None = None
    last_subject: Referent = Referent.PATIENT
    others: set[Sex | None] = field(default_factory=set)
    """The sexes of all the other people so far."""
    unsexed_in: int | None = None
    """The last sentence with someone else of unknown sex."""
    parent_seen: bool = False
    """A parent of the patient's sex, that is."""
    narrating: bool = False
    """The patient is writing, and so is "I" and never "he" or "she"."""
    story_has_candidate: bool = False

    def step(self, at: int) -> None:
        word = self.passage.words[at]
        if not self.passage.word(at, -1):
            self.clause_subject = None
            self.candidate = self._remaining_candidate(self.passage.sentence[at])
        elif word not in ("who", "whom") and whole("opens_clause").fullmatch(word):
            self.clause_subject = None
        self.narrating |= self.voice is Voice.PATIENT and is_first_person(self.passage, at)

    def _remaining_candidate(self, sentence: int) -> Candidate | None:
        candidate = self.candidate
        if candidate is None or sentence > candidate.sentence + 1:
            return None
        in_passing = not candidate.person.roles & KIN and candidate.person.followed_by("relative_clause")
        return (
            replace(candidate, part=Involvement.PRESENT)
            if in_passing and candidate.part is Involvement.DESCRIBED
            else candidate
        )

    def read_person(self, person: Person) -> None:
        if person.first in self.patient.places:
            self.narrating &= Role.PATIENT not in person.roles
            if person.is_subject:
                self._patient_acts(person.first)
        elif person.link is Link.PRONOUN:
            if person.sex is not self.sex.opposite and self.last_subject is Referent.PATIENT:
                self.resolved.described.append(person)
        elif person.link is not Link.WRITER and person.roles != {Role.AGE}:
            self._read_other(person)

    def _read_other(self, person: Person) -> None:
        self.others.add(person.sex)
        if person.sex is None:
            self.unsexed_in = person.sentence
        met = as_candidate(person)
        competes = person.sex is not self.sex.opposite and not whole("plural").fullmatch(person.head)
        if met.part is not Involvement.PRESENT:
            self.clause_subject, self.last_subject = Referent.OTHER if competes else None, Referent.OTHER
        if not competes:
            return
        self.story_has_candidate |= self.narrating
        self.parent_seen |= Role.PARENT in person.roles
        stronger = met.part is not Involvement.PRESENT
        if self.candidate is None or stronger or (self.candidate.part is Involvement.PRESENT and person.sex):
            self.candidate = met

    def _patient_acts(self, at: int) -> None:
        self.clause_subject = self.last_subject = Referent.PATIENT
        if self.candidate and self.candidate.sentence < self.passage.sentence[at]:
            self.candidate = None

    def read_pronoun(self, pronoun: Pronoun) -> None:
        at, acts = pronoun.first, pronoun.form is Form.SUBJECT
        if pronoun.sex is not self.sex:
            self._check_has_owner(pronoun)
            if acts:
                self.clause_subject, self.last_subject = None, Referent.OTHER
            return
        who = self._resolve(pronoun)
        if who is Referent.UNCLEAR or (
            who is Referent.PATIENT and could_be_either_case(self.passage, pronoun)
        ):
            self.resolved.doubtful.append((pronoun, Reason.UNCLEAR_PRONOUN))
            return
        if who is Referent.PATIENT:
            self.resolved.own.append(pronoun)
            if acts:
                self._patient_acts(at)
            return
        if acts:
            self.clause_subject = self.last_subject = Referent.OTHER
        if candidate := self.candidate:
            speaker = Involvement.STAFF if Role.STAFF in candidate.person.roles else Involvement.INFORMANT
            part = speaker if acts and candidate.part is Involvement.PRESENT else candidate.part
            self.candidate = Candidate(
                candidate.person, part, self.passage.sentence[at], candidate.was_pronoun or acts
            )

    def _check_has_owner(self, pronoun: Pronoun) -> None:
        """A pronoun of the other sex that no one else can claim contradicts the rest."""
        sentence = self.passage.sentence[pronoun.first]
        if self.unsexed_in is not None and sentence - self.unsexed_in <= _RECENT_SENTENCES:
            self.others.add(pronoun.sex)
        unseen_owner = self.passage.quoted[pronoun.first] or self.narrating
        if not (unseen_owner or pronoun.sex in self.others):
            self.resolved.doubtful.append((pronoun, Reason.CONFLICT))

    def _resolve(self, pronoun: Pronoun) -> Referent:
        at = pronoun.first
        if pronoun.form is Form.STANDALONE and not self.passage.word(at, -1):
            return Referent.UNCLEAR  # "His is unresponsive" is a slip for "He is" more often than not.
        if self.narrating:
            in_the_story = self.story_has_candidate or (
                self.candidate and self.passage.followed_by(at, "speaks")
            )
            return Referent.OTHER if in_the_story else Referent.UNCLEAR
        if self.voice is Voice.PATIENT and self.candidate and not self.resolved.own:
            # Before the first "I", this may be the chart or the start of the message.
            return Referent.OTHER if self.passage.followed_by(at, "speaks") else Referent.UNCLEAR
        if self._quotes_patient(at) or (at in self.people and at in self.patient.places):
            return Referent.OTHER
        if pronoun.form is Form.SUBJECT:
            if self._acts_on_patient(at):
                return Referent.OTHER if self.others & {self.sex, None} else Referent.UNCLEAR
            if who := self._beyond_a_small_child(at):
                return who
        if pronoun.form is Form.OBJECT and self._is_own_object(at):
            return Referent.UNCLEAR
        if self.candidate is None:
            return Referent.PATIENT
        if pronoun.form is Form.REFLEXIVE:
            return self.clause_subject or self.last_subject
        return AmbiguousPronoun(pronoun, self.candidate, self.clause_subject, self.patient.minor).resolve()

    def _quotes_patient(self, at: int) -> bool:
        """The patient's own words, as in "she pushed me"."""
        if not self.passage.quoted[at] or self.last_subject is not Referent.PATIENT:
            return False
        return not FIRST_PERSON.isdisjoint(f"{self.passage.before(at)} {self.passage.after(at)}".split())

    def _acts_on_patient(self, at: int) -> bool:
        """As in "she says the patient fell" and "she is worried about her daughter"."""
        for start in range(at + 2, at + _FARTHEST_OBJECT + 1):
            person = self.people.get(start)
            if person and start in self.patient.places and person.link in (Link.DEFINITE, Link.THEIRS):
                return self.passage.spells(at + 1, start, "verb_phrase")
        return False

    def _is_own_object(self, at: int) -> bool:
        """In "she found her" and "she dances with her", the two cannot both be the patient."""
        if self.clause_subject is not Referent.PATIENT:
            return False
        if self.passage.word(at, -1) == "with":
            return self.sex in self.others and not self.passage.preceded_by(at, "carries")
        return self.passage.preceded_by(at, "pronoun_then_verb")

    def _beyond_a_small_child(self, at: int) -> Referent | None:
        """A small child does not worry, smoke or give a history, however long ago the parent was named."""
        age, passage = self.patient.age, self.passage
        if not self.parent_seen or age is None or age >= _GIVES_A_HISTORY:
            return None
        if passage.followed_by(at, "cares") or passage.followed_by(at, "grown_up"):
            return Referent.OTHER
        if not passage.followed_by(at, "speaks") or passage.followed_by(at, "learns_to_talk"):
            return None
        informant = self.candidate is not None and self.candidate.part is Involvement.INFORMANT
        return Referent.OTHER if informant or age < _STARTS_TO_TALK else Referent.UNCLEAR
