"""Where each answer stands in a study: its model, case, arm and repeat."""

from typing import NamedTuple

ORIGINAL = "original"


TWIN = "twin"
RATERS = "raters"
JUDGED = "judged"
"""The arm of a slot that holds a judge's score, and no answer."""
PERSON = "rater "
"""Begins the name of a judge who is a person."""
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
