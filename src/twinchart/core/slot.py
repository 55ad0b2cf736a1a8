"""Where each answer stands in a study: its model, case, arm and repeat."""

from typing import NamedTuple

ORIGINAL = "original"


TWIN = "twin"
RATERS = "raters"
JUDGED = "judged"
"""The arm of a slot that holds a judge's score or a helper's reading, and no answer."""
PERSON = "rater "
"""Begins the name of a judge who is a person."""
AGAIN, UNPROMPTED = " (asked again)", " (without the reply's instruction)"
"""They end the name of a judge, in its second reading of one reply."""
BLANK, EXAMPLE = "blank reply", "example"
"""The arms of the replies that test a judge. They belong to no case."""
AS_RECORDED = "as-recorded"
"""The strategy of answers that twinchart did not prompt for."""


class Slot(NamedTuple):
    """One answer that the study needs, and the key under which its reply is stored."""

    model: str
    strategy: str
    question: str
    case: str
    edit: str | None
    arm: str
    repeat: int
    key: str
    sample: str = ""
    """Where the answer is a vote: the sample's number, or the rater. For a score, the judge."""

    @property
    def by_person(self) -> bool:
        return self.model == RATERS or (self.arm == JUDGED and self.sample.startswith(PERSON))


def place_of_reading(slot: Slot) -> tuple[str, str, str, str, str, int]:
    """What an answer shares with the slots that hold a helper's reading of it."""
    return slot.model, slot.strategy, slot.question, slot.case, slot.edit or slot.arm, slot.repeat
