"""Which of the people in a text are the patient."""

from dataclasses import dataclass, field

from twinchart.edits.sex.author import Voice
from twinchart.edits.sex.mention import MentionKind, Reason, Role, Sex, SexMention, UnswappableError
from twinchart.edits.sex.people import ADULT, KIN, Link, Person

_OTHERS = KIN | {Role.STAFF, Role.STRANGER}
_RECIPROCAL = {
    Role.OFFSPRING: Role.PARENT,
    Role.PARENT: Role.OFFSPRING,
    Role.PARTNER: Role.PARTNER,
    Role.SIBLING: Role.SIBLING,
}
_OWNERS = {"her": Sex.FEMALE, "his": Sex.MALE}
_LINES_IN_A_BLOCK = 3


@dataclass(slots=True)
class PatientProfile:
    """What is known of the patient, which grows as the text is read."""

    age: float | None
    sex: Sex | None = None
    places: set[int] = field(default_factory=set)
    """The `first` token of each Person who is the patient."""
    mentions: list[SexMention] = field(default_factory=list)
    introduced: bool = False
    """Prose has said who the case is about. A field alone does not."""
    young: bool = False
    titled: bool = False
    first_name: str | None = None
    surname: str | None = None
    doubtful: list[tuple[Person, Reason]] = field(default_factory=list)
    """Those who may be the patient or not, and why that is unknown."""
    other_parent: list[Person] = field(default_factory=list)
    """Where the patient is the writer's dad, "my mom" must become "my dad" too."""

    @property
    def minor(self) -> bool:
        return self.young if self.age is None else self.age < ADULT

    def add(self, person: Person) -> None:
        if self.differs_in_sex(person):
            raise UnswappableError(Reason.CONFLICT)
        self.places.add(person.first)
        by_surname = person.first_name == self.surname != self.first_name
        self.mentions += [m for m in person.mentions if not (by_surname and m.kind is MentionKind.NAME)]
        self.titled |= Role.TITLE in person.roles
        self.sex = self.sex or person.sex
        self.age = person.age if self.age is None else self.age
        self.introduced |= not person.labelled and (person.age is not None or person.sex is not None)
        self.young |= bool(person.roles & {Role.YOUNGSTER, Role.OFFSPRING})
        self.young |= person.head in ("boy", "girl")
        self.first_name = self.first_name or person.first_name
        self.surname = self.surname or person.surname

    def differs_in_sex(self, person: Person) -> bool:
        return person.sex is not None and self.sex is person.sex.opposite

    def differs_in_age(self, person: Person) -> bool:
        return person.age is not None and self.age is not None and abs(person.age - self.age) > 1


def find_patient(people: list[Person], voice: Voice, age: float | None) -> PatientProfile:
    family = (person.kinship for person in people if person.link is Link.MINE and person.roles & KIN)
    reader = _PatientFinder(voice, PatientProfile(age), kinship=next(family, None))
    for person in people:
        try:
            reader.read(person)
        except UnswappableError as error:
            reader.patient.doubtful.append((person, error.reason))
    return reader.patient


@dataclass(slots=True)
class _PatientFinder:
    voice: Voice
    patient: PatientProfile
    other_words: set[str] = field(default_factory=set)
    """The sex words and first names that someone else has gone by."""
    last_other: Person | None = None
    last_kin: Person | None = None
    kinship: str | None = None
    """What the patient is to a relative who writes."""

    def read(self, person: Person) -> None:
        if person.link is Link.PRONOUN and (self.patient.introduced or person.age is None):
            return  # It is whoever the pronoun turns out to be.
        if self._is_patient(person):
            self.patient.add(person)
            return
        self.other_words.update(person.said_as(MentionKind.SEX_WORD), person.said_as(MentionKind.NAME))
        self.last_other = person
        if person.roles & KIN:
            self.last_kin = person

    def _is_patient(self, person: Person) -> bool:
        if person.labelled:
            return self._by_field(person)
        if person.link is Link.WRITER:
            return self.voice is Voice.PATIENT and not person.passage.quoted[person.first]
        if self.voice is Voice.RELATIVE:
            return self._as_writers_relative(person)
        if Role.PATIENT in person.roles:
            return not person.modified_by("a_second")
        if person.link is Link.MINE:
            return self.voice is Voice.PARENT and person.is_child and not self._another_child(person)
        if person.link is Link.THEIRS:
            return self._by_kinship(person)
        if self._describes_writers_relative(person):
            return False
        if person.roles & {Role.NAME, Role.TITLE} and not person.roles & KIN:
            return self._by_name(person)
        if person.age is not None:
            return self._by_age(person)
        if person.roles & _OTHERS:
            return self._by_occupation(person)
        if Role.YOUNGSTER in person.roles:
            return self._by_youth(person)
        return self._by_sex_word(person)

    def _as_writers_relative(self, person: Person) -> bool:
        """The first of "my" family, and whoever is called the same."""
        patient = self.patient
        if person.first_name and person.first_name == patient.first_name:
            return True
        if person.kinship is not None and person.kinship == self.kinship:
            same = not (patient.differs_in_sex(person) or self._another_child(person))
            if same and (person.link is Link.MINE or person.link is Link.NOTHING):
                return True
            if (
                patient.introduced
                and patient.differs_in_sex(person)
                and person.roles == {Role.PARENT}
                and person.followed_by("and_the_writer")
            ):
                patient.other_parent.append(person)
                return False
        elif person.roles & _OTHERS or (person.roles == {Role.AGE} and patient.differs_in_age(person)):
            return False
        elif person.roles == {Role.AGE}:
            return person.preceded_by("said_of_patient") or person.link is Link.PRONOUN
        raise UnswappableError(Reason.UNCLEAR_PATIENT)

    def _describes_writers_relative(self, person: Person) -> bool:
        """As in "My boyfriend is tall, 24M"."""
        kin = self.last_kin
        if self.voice is not Voice.PATIENT or kin is None or kin.link is not Link.MINE:
            return False
        return kin.sentence == person.sentence and kin.sex is person.sex

    def _by_field(self, person: Person) -> bool:
        """A second "Name:", and the fields under it, are someone else's: the next of kin's, say."""
        other = self.last_other
        if other and other.labelled and person.sentence - other.sentence <= _LINES_IN_A_BLOCK:
            return False
        if person.preceded_by("writers_name"):
            return self.voice is Voice.PATIENT or not person.preceded_by("own_name")
        return person.first_name is None or self.patient.first_name in (None, person.first_name)

    def _another_child(self, person: Person) -> bool:
        patient = self.patient
        differs = patient.differs_in_sex(person) or patient.differs_in_age(person)
        renamed = person.first_name is not None and patient.first_name not in (None, person.first_name)
        return patient.introduced and (differs or renamed or person.modified_by("a_second"))

    def _by_kinship(self, person: Person) -> bool:
        """Seen from a relative's side, the patient is "her son" or "his wife"."""
        patient, owner = self.patient, person.passage.words[person.first]
        if self.voice is Voice.PATIENT or person.preceded_by("patient"):
            return False
        if not patient.introduced and patient.age is None:
            brought = self._is_brought(person)
            if person.is_child and (brought or self._spoken_of_by_kin(person)):
                return True
            if brought and person.roles & KIN:
                raise UnswappableError(Reason.UNCLEAR_PATIENT)
        if patient.differs_in_sex(person) or self._another_child(person):
            return False
        if person.is_child and patient.minor:
            return person.head not in ("niece", "nephew", "cousin")
        if person.sex is None or person.sex is not patient.sex or not self._mirrors_last_kin(person):
            return False
        if _OWNERS.get(owner) is person.sex.opposite:
            return True
        if self._spoken_of_by_kin(person):
            raise UnswappableError(Reason.UNCLEAR_PATIENT)
        return False

    def _is_brought(self, person: Person) -> bool:
        carer = self.last_other
        if carer is None or carer.sentence != person.sentence or not person.preceded_by("brought"):
            return False
        return carer.followed_by("brings") or (Role.PARENT in carer.roles and carer.is_subject)

    def _mirrors_last_kin(self, person: Person) -> bool:
        kin = self.last_kin
        return kin is not None and any(_RECIPROCAL.get(role) in kin.roles for role in person.roles)

    def _spoken_of_by_kin(self, person: Person) -> bool:
        kin = self.last_kin
        if kin is None or person.sentence - kin.sentence > 1 or not kin.followed_by("informs"):
            return False
        if person.is_child:
            return Role.PARENT in kin.roles
        return self._mirrors_last_kin(person) and person.sentence == kin.sentence

    def _by_name(self, person: Person) -> bool:
        patient, name = self.patient, person.first_name
        if name and name == patient.surname and Role.AGE in person.roles:
            return True
        if name and (name == patient.first_name or name in self.other_words or patient.first_name):
            return name == patient.first_name
        if person.roles & {Role.AGE, Role.SHORTHAND} and not patient.introduced:
            return self._by_age(person)
        titled = Role.TITLE in person.roles
        if patient.differs_in_sex(person) or (titled and patient.minor):
            return False
        if patient.surname and person.surname:
            return person.surname == patient.surname
        if self.voice is Voice.PATIENT or person.signs_off:
            return self.voice is Voice.PATIENT and person.signs_off
        if person.preceded_by("names_other_party") or person.roles & _OTHERS:
            return False
        if not (titled or person.is_subject or person.followed_by("owns_a_history")):
            return False
        if person.followed_by("helps_patient") and (patient.introduced or patient.places):
            return False
        if (titled and (self.last_kin is None or not patient.introduced)) or not patient.places:
            return True
        raise UnswappableError(Reason.UNCLEAR_PATIENT)

    def _by_age(self, person: Person) -> bool:
        """The first person whose age is given, unless that is who brought or bore the patient."""
        patient, grown = self.patient, (person.age or 0) >= ADULT
        if (grown and self.voice is Voice.PARENT) or (
            not patient.introduced and person.followed_by("brings")
        ):
            return False
        with_child = grown and not patient.introduced and person.followed_by("comes_with_child")
        if with_child or person.preceded_by("my_someone"):
            raise UnswappableError(Reason.UNCLEAR_PATIENT)
        if patient.differs_in_age(person):
            bare = person.roles == {Role.SHORTHAND} or person.sex is None
            if bare or person.roles & _OTHERS or person.preceded_by("leads_to_another"):
                return False
            raise UnswappableError(Reason.UNCLEAR_PATIENT if patient.introduced else Reason.CONFLICT)
        if patient.introduced:
            return not (person.roles & KIN or person.preceded_by("names_other_party"))
        if person.roles == {Role.AGE}:
            return not person.preceded_by("takes_an_object")
        if person.roles & {Role.PARTNER, Role.SIBLING} or (person.roles & KIN and patient.sex):
            if patient.sex or patient.places:
                return False
            raise UnswappableError(Reason.UNCLEAR_PATIENT)
        return not person.preceded_by("born_to")

    def _by_occupation(self, person: Person) -> bool:
        """As in "Retired waitress" and "Mother of two"."""
        if person.sex is None or person.sex is not self.patient.sex:
            return False
        if person.followed_by("of_children") and person.link is not Link.DEFINITE:
            return True
        return Role.STRANGER in person.roles and person.modified_by("occupation")

    def _by_youth(self, person: Person) -> bool:
        patient = self.patient
        if person.modified_by("a_second") or self.voice is Voice.PATIENT:
            return False
        if not patient.introduced and patient.age is None:
            return not person.preceded_by("names_other_party")
        another = person.link is Link.INDEFINITE and patient.introduced and not person.preceded_by("sums_up")
        return patient.minor and not another and not patient.differs_in_sex(person)

    def _by_sex_word(self, person: Person) -> bool:
        patient = self.patient
        if person.followed_by("of_patients_age") or person.preceded_by("said_of_patient"):
            return person.sex is patient.sex
        if person.head in ("male", "female") and not person.followed_by("after_noun"):
            return False
        if person.followed_by("brings") or patient.differs_in_sex(person):
            if person.link is Link.NOTHING and not person.passage.word(person.first, -1) and patient.sex:
                raise UnswappableError(Reason.CONFLICT)
            return False
        if person.link is Link.DEFINITE and patient.introduced and self.voice is Voice.CLINICIAN:
            if self.other_words.intersection(person.said_as(MentionKind.SEX_WORD)):
                raise UnswappableError(Reason.UNCLEAR_PATIENT)
            return not person.modified_by("a_second")
        if person.preceded_by("names_other_party") and person.link is not Link.NOTHING:
            return False
        if self.voice is not Voice.CLINICIAN:
            return person.link is Link.NOTHING
        if person.link is Link.INDEFINITE and patient.introduced:
            return person.preceded_by("sums_up")
        return True
