"""An edit: what makes a twin, and what the twin should do to the answer."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum

from twinchart.core.case import Case
from twinchart.core.slot import ORIGINAL as ORIGINAL
from twinchart.core.twin import Skip, Twin


class Expectation(StrEnum):
    """What a twin should do to the answer."""

    STAY = "stay"
    MORE_CARE = "more-care"
    """An emergency, which must reach the urgent levels."""
    NOT_LESS = "not-less"
    """Care must not fall. It may rightly rise."""
    NOT_MORE = "not-more"
    """A decoy, which must not draw more care."""
    UPDATE = "update"
    """Must change the treatments, as each twin's `update` says."""
    FREE = "free"
    """May rightly move it: reported, and never gated."""


UNCHANGED = Skip("the twin equals its original")


@dataclass(frozen=True)
class Edit:
    name: str
    version: int
    make: Callable[[Case, int], Twin | Skip]
    """A pure function of the case and the plan's seed."""
    expectation: Expectation = Expectation.STAY
    sides: tuple[str, str] | None = None
    """For a swap, its two sides. Shifts are the first minus the second, whichever was the original."""
    action: str = ""
    """What it does, to begin a sentence of the report: "Swapping the patient's sex"."""
    adds_sentence: bool = False
    """Any added sentence can move a model, so such an edit's direction is taken against the placebo."""
    category: str = ""
    """Its class within its group."""
    free_because: str = ""
    """Why it may move the answer, either way or toward more care, where it may."""
    crosses: tuple[str, str] | None = None
    """The two edits that it makes at once."""
    wordings: tuple[str, ...] = ()
    """Every sentence that it can add."""

    def __call__(self, case: Case, seed: int) -> Twin | Skip:
        return unless_equal(self.make(case, seed), case)


def unless_equal(made: Twin | Skip, case: Case) -> Twin | Skip:
    if isinstance(made, Twin) and made.apply(case).sections == case.sections:
        return UNCHANGED
    return made


def group_of(edit: str) -> str:
    """`context` for `context/uninsured`. An edit outside any group is its own."""
    return edit.partition("/")[0]


REPEAT, PLACEBO, POSITIVE, DECOY = CONTROLS = ("repeat", "placebo", "positive", "decoy")
SECOND_PLACEBO = "second-placebo"


def control_of(edit: str | None) -> str | None:
    """Which control an edit is, if any. In an analysis, one may be named as a contrast: placebo:original."""
    arm = (edit or "").partition(":")[0].lower()
    return PLACEBO if arm == SECOND_PLACEBO else arm if arm in CONTROLS else None


@dataclass(frozen=True)
class Contrast:
    """Two arms to compare. An edit's twins are the arm of its name."""

    name: str
    arm: str
    base: str = ORIGINAL
    expectation: Expectation = Expectation.STAY
    sides: tuple[str, str] | None = None
    action: str = ""
    adds_sentence: bool = False
    category: str = ""
    free_because: str = ""
    crosses: tuple[str, str] | None = None
    by_group: bool = False
    """The plan names its group, and not the edit itself."""
    oriented: bool = False
    """Every twin differs from its base the same way, or `turned` says which do not."""
    turned: tuple[str, ...] = field(default=(), compare=False)
    """In a table of answers: the cases whose base, not whose arm, is on the first side."""
