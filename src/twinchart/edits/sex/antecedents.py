"""Whose a pronoun is, when someone other than the patient could be meant."""

from dataclasses import dataclass
from enum import Enum, auto

from twinchart.edits.sex.mention import Role
from twinchart.edits.sex.people import KIN, Person
from twinchart.edits.sex.pronoun_forms import Form, Pronoun


class Who(Enum):
    PATIENT = auto()
    OTHER = auto()
    UNCLEAR = auto()


class Part(Enum):
    """What the other person is doing in the text."""

    PRESENT = auto()  # brought in by her mother
    INFORMANT = auto()  # her mother says
    STAFF = auto()  # the nurse notes
    DESCRIBED = auto()  # her mother has asthma


@dataclass(frozen=True, slots=True)
class Rival:
    person: Person
    part: Part
    sentence: int
    """The last sentence that spoke of them."""
    was_pronoun: bool = False
    """A subject pronoun has meant them."""


def meet(person: Person) -> Rival:
    if not (person.is_subject or person.followed_by("attends")):
        part = Part.PRESENT
    elif Role.STAFF in person.roles:
        part = Part.STAFF
    else:
        part = Part.INFORMANT if person.followed_by("informs") else Part.DESCRIBED
    return Rival(person, part, person.sentence)


@dataclass(frozen=True, slots=True)
class Contest:
    """One pronoun that both the patient and a rival could claim."""

    pronoun: Pronoun
    rival: Rival
    clause_subject: Who | None
    """Which of the two is the subject of the pronoun's clause, if either is."""
    patient_is_minor: bool

    def settle(self) -> Who:
        if self.pronoun.form is Form.SUBJECT:
            return self._as_subject()
        if self.pronoun.form is Form.OBJECT:
            return self._as_object()
        return self._as_owner()

    def _before(self, cue: str) -> bool:
        return self.rival.person.passage.preceded_by(self.pronoun.first, cue)

    def _after(self, cue: str) -> bool:
        return self.rival.person.passage.followed_by(self.pronoun.first, cue)

    @property
    def _in_rivals_sentence(self) -> bool:
        return self.rival.person.passage.sentence[self.pronoun.first] == self.rival.sentence

    @property
    def _beside_rival(self) -> bool:
        return self._in_rivals_sentence and self.pronoun.first - self.rival.person.last in (2, 3)

    def _as_subject(self) -> Who:
        person, part = self.rival.person, self.rival.part
        if part is not Part.PRESENT and self._after("patient_follows"):
            return Who.UNCLEAR
        if Role.STAFF in person.roles:
            return self._against_staff()
        if self._after("family_fate") and (part is Part.DESCRIBED or person.roles & KIN):
            return Who.OTHER
        if part is Part.DESCRIBED:
            return self._against_history()
        if part is Part.INFORMANT:
            return self._against_informant()
        if self._after("acts_on_her"):
            return Who.OTHER if person.preceded_by("escorted_by") else Who.UNCLEAR
        if self._after("cares") and person.preceded_by("escorted_by"):
            return Who.OTHER if self.patient_is_minor and self._in_rivals_sentence else Who.UNCLEAR
        return Who.UNCLEAR if self._after("same_story") and person.followed_by("has_illness") else Who.PATIENT

    def _against_staff(self) -> Who:
        prominent = self.rival.part is Part.STAFF or self.rival.person.modified_by("seen_by")
        if self._after("practises") or (prominent and (self._after("works") or self._after("acts_on_her"))):
            return Who.OTHER
        if self._beside_rival and self._before("and") and self._after("speaks"):
            return Who.UNCLEAR
        if self.rival.part is not Part.STAFF or self._after("examined"):
            return Who.PATIENT
        at_work = self._in_rivals_sentence and (self._after("cares") or self._after("treats"))
        return Who.UNCLEAR if at_work or self._after("speaks") or self._after("plans") else Who.PATIENT

    def _against_informant(self) -> Who:
        """What a relative says is about the patient, unless it is more saying, worrying or doing."""
        if self._after("acts_on_her") or (self._after("cares") and self.patient_is_minor):
            return Who.OTHER
        if self._after("cares") or self._after("speaks") or self._after("same_story"):
            return Who.UNCLEAR
        # Once the relative has been "she", or in "when she walked in", the story may still be the relative's.
        doubtful = self._before("when") if self._in_rivals_sentence else self.rival.was_pronoun
        return (
            Who.UNCLEAR
            if doubtful and not (self._after("examined") or self._after("suffers"))
            else Who.PATIENT
        )

    def _against_history(self) -> Who:
        """After "Her mother had asthma", is "she" the mother?"""
        if self._in_rivals_sentence:
            if self._before("when") and self._after("was_aged"):
                # "Her mother died when she was 50" and "when she was 5" differ only by common sense.
                return Who.UNCLEAR if self._after("was_young") else Who.OTHER
            if self._before("continues_story"):
                return Who.OTHER
            return Who.PATIENT if self._after("examined") else Who.UNCLEAR
        if self._after("examined") or self._before("on_examination"):
            return Who.PATIENT
        changes_tense = self.rival.person.followed_by("in_the_past") and self._after("present_tense")
        return Who.PATIENT if changes_tense else Who.UNCLEAR

    def _as_object(self) -> Who:
        """An object is never its own clause's subject."""
        person = self.rival.person
        if self.clause_subject is Who.OTHER:
            return Who.PATIENT
        if self.clause_subject is Who.PATIENT and person.roles & KIN:
            return Who.PATIENT if person.preceded_by("escorted_by") or self._before("with") else Who.UNCLEAR
        return Who.UNCLEAR if self.rival.part is Part.DESCRIBED and self._in_rivals_sentence else Who.PATIENT

    def _as_owner(self) -> Who:
        part, rival_acts = self.rival.part, self.clause_subject is Who.OTHER
        if part is Part.PRESENT and self._beside_rival and self._before("after_preposition"):
            # "She visited her aunt for her birthday"
            person = self.rival.person
            visited = person.roles & KIN and not person.preceded_by("after_preposition")
            return Who.UNCLEAR if visited and not self._after("on_the_chart") else Who.PATIENT
        if part is Part.PRESENT or self.clause_subject is Who.PATIENT:
            return Who.PATIENT
        if rival_acts and self._after("time_of_life"):
            return Who.OTHER
        if self._after("own"):
            return Who.UNCLEAR
        if self._after("sickbed"):
            return Who.PATIENT
        if self._after("a_relative") and (part is Part.STAFF or self._before("starts_clause")):
            return Who.PATIENT
        if part is not Part.DESCRIBED:
            if not rival_acts or self._after("on_the_chart") or self._before("looks_after"):
                return Who.PATIENT
            return Who.OTHER if part is Part.STAFF and self._after("belongs_to_staff") else Who.UNCLEAR
        if not self._in_rivals_sentence:
            return Who.PATIENT if self._after("on_the_chart") else Who.UNCLEAR
        # "Her daughter manages her pills" is plain, and "her daughter lost her keys" is not.
        return Who.PATIENT if rival_acts and self._before("looks_after") else Who.UNCLEAR
