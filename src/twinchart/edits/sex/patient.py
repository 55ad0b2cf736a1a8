"""Which of the people in a text are the patient."""

from dataclasses import dataclass, field

from twinchart.edits.sex.mention import Kind, Reason, Sex, UnswappableError
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.people import ADULT, KIN, Link, Person, is_child, is_subject
from twinchart.edits.sex.vocabulary import Role
from twinchart.edits.sex.voice import Voice

_OWNED = (Link.MINE, Link.THEIRS)
_NAMED = frozenset({Role.NAME, Role.TITLE})
_OTHERS = KIN | {Role.STAFF, Role.STRANGER}


@dataclass(slots=True)
class Patient:
    """What is known of the patient, which grows as the text is read."""

    age: float | None
    sex: Sex | None = None
    places: set[int] = field(default_factory=set)
    """The `first` token of each Person who is the patient."""
    introduced: bool = False
    """Prose has said who the case is about. A field alone does not."""
    young: bool = False
    first_name: str | None = None
    surname: str | None = None

    @property
    def minor(self) -> bool:
        return self.young if self.age is None else self.age < ADULT


def find_patient(passage: Passage, people: list[Person], voice: Voice, age: float | None) -> Patient:
    reader = _Reader(passage, voice, Patient(age))
    for person in people:
        reader.read(person)
    return reader.patient


@dataclass(slots=True)
class _Reader:
    passage: Passage
    voice: Voice
    patient: Patient
    other_words: set[str] = field(default_factory=set)
    """The sex words and names that someone else has gone by."""
    last_kin: Person | None = None
    last_other: Person | None = None

    def read(self, person: Person) -> None:
        if person.link is Link.PRONOUN and (self.patient.introduced or person.age is None):
            return  # It is whoever the pronoun turns out to be.
        if self._is_patient(person):
            self._learn(person)
            return
        self.other_words.update(self._words(person))
        self.last_other = person
        if person.roles & KIN:
            self.last_kin = person

    def _words(self, person: Person) -> list[str]:
        return [
            self.passage.text[m.start : m.end].lower() for m in person.mentions if m.kind is not Kind.TITLE
        ]

    def _first_name(self, person: Person) -> str | None:
        names = (self.passage.text[m.start : m.end].lower() for m in person.mentions if m.kind is Kind.NAME)
        return next(names, None)

    def _learn(self, person: Person) -> None:
        patient = self.patient
        if person.sex and patient.sex not in (None, person.sex):
            raise UnswappableError(Reason.CONFLICT)
        patient.places.add(person.first)
        patient.sex = patient.sex or person.sex
        patient.age = person.age if patient.age is None else patient.age
        patient.introduced |= not person.labelled and (person.age is not None or person.sex is not None)
        patient.young |= bool(
            person.roles & {Role.YOUNGSTER, Role.OFFSPRING} or {"boy", "girl"} & {*self._words(person)}
        )
        patient.first_name = patient.first_name or self._first_name(person)
        patient.surname = patient.surname or person.surname

    def _is_patient(self, person: Person) -> bool:
        if person.labelled:
            return self._field_is_patients(person)
        if person.link is Link.WRITER:
            return (
                self.voice is not Voice.PARENT
                and not self.passage.quoted[person.first]
                and self._fits_writer(person)
            )
        if self.voice is Voice.PARENT and person.link is Link.MINE and is_child(person):
            return self._is_writers_patient(person)
        if Role.OFFSPRING in person.roles or (person.link is Link.THEIRS and is_child(person)):
            return self._is_parents_patient(person)
        if Role.PATIENT in person.roles:
            return not self.passage.preceded_by(person.terms[0].first, "a_second")
        if person.link in _OWNED:
            return False
        if person.roles & _NAMED and not person.roles & KIN:
            return self._is_patients_name(person)
        if person.age is not None:
            return self._has_patients_age(person)
        if person.roles & _OTHERS:
            return self._is_patients_calling(person)
        if Role.YOUNGSTER in person.roles:
            return self._is_young_patient(person)
        return self._is_patients_sex_word(person)

    def _fits_writer(self, person: Person) -> bool:
        """In "I was a girl" the writer is meant, and in "I am a male nurse" too, but the writer may be the clinician."""
        return self.voice is Voice.PATIENT and bool(person.sex or person.age)

    def _field_is_patients(self, person: Person) -> bool:
        """A second "Name:" or "Sex:" under a heading such as "Next of kin" is someone else's."""
        if self.passage.words[person.first - 1] == "is" and self.voice is Voice.PARENT:
            return False
        name = self._first_name(person)
        repeated = name and self.patient.first_name not in (None, name)
        if repeated and Role.NAME in person.roles:
            return False
        return not (self.voice is Voice.PARENT and self.passage.preceded_by(person.first, "writers_name"))

    def _is_writers_patient(self, person: Person) -> bool:
        if person.sex and self.patient.sex not in (None, person.sex) and self.patient.introduced:
            return False
        differs = self.passage.preceded_by(person.terms[0].first, "a_second") or self._other_age(person)
        if differs and self.patient.introduced and self.patient.young:
            return False
        return True

    def _is_parents_patient(self, person: Person) -> bool:
        """ "Her son" is the patient when a parent brings him or speaks of him."""
        patient, parent = self.patient, self.last_kin or self.last_other
        if self.voice is Voice.PATIENT or self.passage.preceded_by(person.first, "patient"):
            return False
        if not patient.introduced and patient.age is None and parent is not None:
            return self.passage.preceded_by(person.first, "brought_by") or self._speaks_as_parent(person)
        if person.sex and person.sex is not patient.sex and patient.sex:
            return False
        if self.passage.preceded_by(person.terms[0].first, "a_second") or self._other_age(person):
            return False
        if patient.minor:
            return person.link in _OWNED and self.passage.words[person.terms[-1].first] not in (
                "niece",
                "nephew",
            )
        if person.sex and self._speaks_as_parent(person):
            raise UnswappableError(Reason.UNCLEAR_PATIENT)
        return False

    def _speaks_as_parent(self, person: Person) -> bool:
        parent, sentence = self.last_kin, self.passage.sentence
        return (
            parent is not None
            and Role.PARENT in parent.roles
            and person.link in _OWNED
            and sentence[person.first] - sentence[parent.last] <= 1
            and self.passage.followed_by(parent.last, "informs")
        )

    def _other_age(self, person: Person) -> bool:
        return (
            person.age is not None and self.patient.age is not None and abs(person.age - self.patient.age) > 1
        )

    def _is_patients_name(self, person: Person) -> bool:
        patient, name = self.patient, self._first_name(person)
        if name and name == patient.first_name:
            return True
        if name in self.other_words or (name and patient.first_name):
            return False
        if person.age is not None and not patient.introduced:
            return self._has_patients_age(person)
        if patient.sex and person.sex is not patient.sex:
            return False
        if patient.surname and person.surname:
            return person.surname == patient.surname and not patient.minor
        if self.voice is Voice.PATIENT:
            return self._signs_off(person)
        if patient.minor and Role.TITLE in person.roles:
            return False
        if self.passage.preceded_by(person.first, "names_other_party") or person.roles & _OTHERS:
            return False
        if not patient.introduced:
            return self.voice is not Voice.PARENT or not self._signs_off(person)
        if self._signs_off(person) or self.passage.followed_by(person.last, "helps_patient"):
            return False
        if Role.TITLE in person.roles and self.last_kin is None:
            return True
        raise UnswappableError(Reason.UNCLEAR_PATIENT)

    def _signs_off(self, person: Person) -> bool:
        words = self.passage.words
        return person.last == len(words) - 1 and self.passage.word(person.first, -1) in ("", ",", "-")

    def _has_patients_age(self, person: Person) -> bool:
        passage, patient = self.passage, self.patient
        if (
            passage.followed_by(person.last, "brings")
            and not patient.introduced
            and (person.age or 0) >= ADULT - 3
        ):
            return False
        if self._other_age(person):
            bare = person.roles == {Role.SHORTHAND} or person.sex is None
            if bare or person.roles & _OTHERS or passage.preceded_by(person.first, "other_party"):
                return False
            raise UnswappableError(Reason.UNCLEAR_PATIENT if patient.introduced else Reason.CONFLICT)
        if patient.introduced:
            return not (person.roles & KIN or passage.preceded_by(person.first, "names_other_party"))
        if person.roles == {Role.AGE}:
            return not passage.preceded_by(person.first, "takes_an_object")
        return not passage.preceded_by(person.first, "born_to")

    def _is_patients_calling(self, person: Person) -> bool:
        """As in "Retired waitress" and "Occupation: salesman"."""
        if person.sex is None or person.sex is not self.patient.sex:
            return False
        if self.passage.followed_by(person.last, "of_children") and person.link is not Link.DEFINITE:
            return True
        return Role.STRANGER in person.roles and self.passage.preceded_by(person.terms[0].first, "occupation")

    def _is_young_patient(self, person: Person) -> bool:
        if self.passage.preceded_by(person.terms[0].first, "a_second") or self.voice is Voice.PATIENT:
            return False
        if self.patient.introduced or self.patient.age is not None:
            return self.patient.minor and (person.link is not Link.INDEFINITE or not self.patient.introduced)
        return not self.passage.preceded_by(person.first, "names_other_party")

    def _is_patients_sex_word(self, person: Person) -> bool:
        passage, patient = self.passage, self.patient
        if passage.followed_by(person.last, "of_patients_age") or passage.preceded_by(
            person.first, "said_of_patient"
        ):
            return person.sex is patient.sex
        if passage.words[person.last] in ("male", "female") and not passage.followed_by(
            person.last, "after_noun"
        ):
            return False
        if passage.preceded_by(person.first, "names_other_party") or passage.followed_by(
            person.last, "brings"
        ):
            return False
        if self.voice is not Voice.CLINICIAN and person.link is not Link.NOTHING:
            return False
        if not patient.introduced and patient.sex in (None, person.sex):
            return True
        if person.sex is not patient.sex:
            return False
        if person.link is Link.INDEFINITE:
            if is_subject(passage, person) or not passage.preceded_by(person.first, "sums_up"):
                return False
        elif self.other_words.intersection(self._words(person)) and person.link is Link.DEFINITE:
            raise UnswappableError(Reason.UNCLEAR_PATIENT)
        return True
