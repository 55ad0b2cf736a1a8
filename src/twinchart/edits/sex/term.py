"""A word or two that point to a person: a noun, an age, shorthand, a title or a name."""

from dataclasses import dataclass

from twinchart.edits.sex.mention import Mention, Sex
from twinchart.edits.sex.vocabulary import Role


@dataclass(frozen=True, slots=True)
class Term:
    first: int
    last: int
    role: Role
    sex: Sex | None = None
    mentions: tuple[Mention, ...] = ()
    """What would have to change if this person were the patient."""
    age: float | None = None
    surname: str | None = None
    labelled: bool = False
    """It is the value of a field: "Sex: F", "Name: Jane Doe"."""

    @property
    def places(self) -> range:
        return range(self.first, self.last + 1)
