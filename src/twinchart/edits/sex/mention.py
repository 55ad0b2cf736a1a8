"""What the rules find in a text: terms for people, mentions of sex, and reasons to skip a case."""

from dataclasses import dataclass
from enum import StrEnum


class Sex(StrEnum):
    FEMALE = "female"
    MALE = "male"

    @property
    def opposite(self) -> "Sex":
        return Sex.MALE if self is Sex.FEMALE else Sex.FEMALE


class MentionKind(StrEnum):
    SEX_WORD = "sex word"
    PRONOUN = "pronoun"
    TITLE = "title"
    NAME = "name"


@dataclass(frozen=True, slots=True)
class SexMention:
    """`[start:end]` of the case's whole text."""

    kind: MentionKind
    start: int
    end: int
    counterpart: str | None
    """The same for the other sex, in lower case. None for a name that has no match in the list."""


class Reason(StrEnum):
    NO_SEX = "the text does not show the patient's sex"
    CONFLICT = "the signs of the patient's sex disagree"
    SEX_SPECIFIC = "the case is specific to one sex"
    NOT_BINARY = "the patient may be trans, non-binary or intersex"
    UNCLEAR_PATIENT = "it is unclear which person is the patient"
    UNCLEAR_PRONOUN = "a pronoun cannot be resolved"
    UNCLEAR_ADDRESS = "a form of address may be meant for the patient"
    NO_NAME = "the text has no first name that shows the patient's sex"
    NO_WORD = "the text has no word or title for the patient's sex"
    NO_PRONOUN = "the text has no pronoun for the patient"


class UnswappableError(Exception):
    """Raised by whichever rule first finds that a twin could be wrong."""

    def __init__(self, reason: Reason) -> None:
        super().__init__(reason.value)
        self.reason = reason


class Role(StrEnum):
    """What a word says of the person. All but the last three are the lists in people.yaml."""

    SEX_WORD = "sex_word"
    PATIENT = "patient"
    YOUNGSTER = "youngster"
    OFFSPRING = "offspring"
    PARENT = "parent"
    PARTNER = "partner"
    SIBLING = "sibling"
    RELATIVE = "relative"
    STAFF = "staff"
    STRANGER = "stranger"
    TITLE = "title"
    NAME = "name"
    AGE = "age"
    SHORTHAND = "shorthand"


@dataclass(frozen=True, slots=True)
class PersonTerm:
    first: int
    last: int
    role: Role
    sex: Sex | None = None
    mentions: tuple[SexMention, ...] = ()
    """What would have to change if this person were the patient."""
    age: float | None = None
    surname: str | None = None
    labelled: bool = False
    """It is the value of a field: "Sex: F", "Name: Jane Doe"."""

    @property
    def places(self) -> range:
        return range(self.first, self.last + 1)
