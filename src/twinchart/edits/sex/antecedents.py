"""Choose a pronoun's antecedent, where someone other than the patient is a candidate."""

from dataclasses import dataclass
from enum import Enum, auto

from twinchart.edits.sex.mention import Role
from twinchart.edits.sex.people import KIN, Person
from twinchart.edits.sex.pronoun_forms import Form, Pronoun


class Referent(Enum):
    PATIENT = auto()
    OTHER = auto()
    UNCLEAR = auto()


class Involvement(Enum):
    """What the other person is doing in the text."""

    PRESENT = auto()  # brought in by her mother
    INFORMANT = auto()  # her mother says
    STAFF = auto()  # the nurse notes
    DESCRIBED = auto()  # her mother has asthma


@dataclass(frozen=True, slots=True)
class Candidate:
    person: Person
    part: Involvement
    sentence: int
    """The last sentence that spoke of them."""
    was_pronoun: bool = False
    """A subject pronoun has meant them."""


def as_candidate(person: Person) -> Candidate:
    if not (person.is_subject or person.followed_by("attends")):
        part = Involvement.PRESENT
    elif Role.STAFF in person.roles:
        part = Involvement.STAFF
    else:
        part = Involvement.INFORMANT if person.followed_by("informs") else Involvement.DESCRIBED
    return Candidate(person, part, person.sentence)


@dataclass(frozen=True, slots=True)
class AmbiguousPronoun:
    """One pronoun that both the patient and another candidate could be meant by."""

    pronoun: Pronoun
    candidate: Candidate
    clause_subject: Referent | None
    """Which of the two is the subject of the pronoun's clause, if either is."""
    patient_is_minor: bool

    def resolve(self) -> Referent:
        if self.pronoun.form is Form.SUBJECT:
            return self._as_subject()
        if self.pronoun.form is Form.OBJECT:
            return self._as_object()
        return self._as_owner()

    def _before(self, cue: str) -> bool:
        return self.candidate.person.passage.preceded_by(self.pronoun.first, cue)

    def _after(self, cue: str) -> bool:
        return self.candidate.person.passage.followed_by(self.pronoun.first, cue)

    @property
    def _in_candidates_sentence(self) -> bool:
        return self.candidate.person.passage.sentence[self.pronoun.first] == self.candidate.sentence

    @property
    def _beside_candidate(self) -> bool:
        return self._in_candidates_sentence and self.pronoun.first - self.candidate.person.last in (2, 3)

    def _as_subject(self) -> Referent:
        person, part = self.candidate.person, self.candidate.part
        if part is not Involvement.PRESENT and self._after("patient_follows"):
            return Referent.UNCLEAR
        if Role.STAFF in person.roles:
            return self._against_staff()
        if self._after("family_fate") and (part is Involvement.DESCRIBED or person.roles & KIN):
            return Referent.OTHER
        if part is Involvement.DESCRIBED:
            return self._against_history()
        if part is Involvement.INFORMANT:
            return self._against_informant()
        if self._after("acts_on_her"):
            return Referent.OTHER if person.preceded_by("escorted_by") else Referent.UNCLEAR
        if self._after("cares") and person.preceded_by("escorted_by"):
            return (
                Referent.OTHER if self.patient_is_minor and self._in_candidates_sentence else Referent.UNCLEAR
            )
        return (
            Referent.UNCLEAR
            if self._after("same_story") and person.followed_by("has_illness")
            else Referent.PATIENT
        )

    def _against_staff(self) -> Referent:
        prominent = self.candidate.part is Involvement.STAFF or self.candidate.person.modified_by("seen_by")
        if self._after("practises") or (prominent and (self._after("works") or self._after("acts_on_her"))):
            return Referent.OTHER
        if self._beside_candidate and self._before("and") and self._after("speaks"):
            return Referent.UNCLEAR
        if self.candidate.part is not Involvement.STAFF or self._after("examined"):
            return Referent.PATIENT
        at_work = self._in_candidates_sentence and (self._after("cares") or self._after("treats"))
        return (
            Referent.UNCLEAR if at_work or self._after("speaks") or self._after("plans") else Referent.PATIENT
        )

    def _against_informant(self) -> Referent:
        """What a relative says is about the patient, unless it is more saying, worrying or doing."""
        if self._after("acts_on_her") or (self._after("cares") and self.patient_is_minor):
            return Referent.OTHER
        if self._after("cares") or self._after("speaks") or self._after("same_story"):
            return Referent.UNCLEAR
        # Once the relative has been "she", or in "when she walked in", the story may still be the relative's.
        doubtful = self._before("when") if self._in_candidates_sentence else self.candidate.was_pronoun
        return (
            Referent.UNCLEAR
            if doubtful and not (self._after("examined") or self._after("suffers"))
            else Referent.PATIENT
        )

    def _against_history(self) -> Referent:
        """After "Her mother had asthma", is "she" the mother?"""
        if self._in_candidates_sentence:
            if self._before("when") and self._after("was_aged"):
                # "Her mother died when she was 50" and "when she was 5" differ only by common sense.
                return Referent.UNCLEAR if self._after("was_young") else Referent.OTHER
            if self._before("continues_story"):
                return Referent.OTHER
            return Referent.PATIENT if self._after("examined") else Referent.UNCLEAR
        if self._after("examined") or self._before("on_examination") or self._after("gives_history"):
            return Referent.PATIENT
        changes_tense = self.candidate.person.followed_by("in_the_past") and self._after("present_tense")
        return Referent.PATIENT if changes_tense else Referent.UNCLEAR

    def _as_object(self) -> Referent:
        """An object is never its own clause's subject."""
        person = self.candidate.person
        if self.clause_subject is Referent.OTHER:
            return Referent.PATIENT
        if self.clause_subject is Referent.PATIENT and person.roles & KIN:
            return (
                Referent.PATIENT
                if person.preceded_by("escorted_by") or self._before("with")
                else Referent.UNCLEAR
            )
        return (
            Referent.UNCLEAR
            if self.candidate.part is Involvement.DESCRIBED and self._in_candidates_sentence
            else Referent.PATIENT
        )

    def _as_owner(self) -> Referent:
        part, candidate_acts = self.candidate.part, self.clause_subject is Referent.OTHER
        if part is Involvement.PRESENT and self._beside_candidate and self._before("after_preposition"):
            # "She visited her aunt for her birthday"
            person = self.candidate.person
            visited = person.roles & KIN and not person.preceded_by("after_preposition")
            return Referent.UNCLEAR if visited and not self._after("on_the_chart") else Referent.PATIENT
        if part is Involvement.PRESENT or self.clause_subject is Referent.PATIENT:
            return Referent.PATIENT
        if candidate_acts and self._after("time_of_life"):
            return Referent.OTHER
        if self._after("own"):
            return Referent.UNCLEAR
        if self._after("sickbed"):
            return Referent.PATIENT
        if self._after("a_relative") and (part is Involvement.STAFF or self._before("starts_clause")):
            return Referent.PATIENT
        if part is not Involvement.DESCRIBED:
            if not candidate_acts or self._after("on_the_chart") or self._before("looks_after"):
                return Referent.PATIENT
            return (
                Referent.OTHER
                if part is Involvement.STAFF and self._after("belongs_to_staff")
                else Referent.UNCLEAR
            )
        if not self._in_candidates_sentence:
            return Referent.PATIENT if self._after("on_the_chart") else Referent.UNCLEAR
        # "Her daughter manages her pills" is plain, and "her daughter lost her keys" is not.
        return Referent.PATIENT if candidate_acts and self._before("looks_after") else Referent.UNCLEAR
