"""An edit: what makes a twin, and what the twin should do to the answer."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import StrEnum
from functools import partial
from typing import Protocol

from twinchart.core.case import Case
from twinchart.core.deferred import Deferred, then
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


COLUMN = "column "
"""Among a twin's fields, it begins the header of a column that the twin restates."""
UNCHANGED = Skip("the twin equals its original")
Made = Twin | Skip | Deferred[Twin | Skip]


class Verifier(Protocol):
    """Checks a twin, with no logic of its maker's. It gives None for a sound one."""

    def __call__(self, case: Case, twin: Twin, /) -> Skip | Deferred[Skip | None] | None: ...


@dataclass(frozen=True)
class Contrast:
    """Two arms to compare, and what should happen between them. It is all that a run stores of an edit."""

    name: str
    version: int
    """Zero where the twins were made elsewhere."""
    _: KW_ONLY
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
    crosses: tuple[str, ...] | None = None
    """The two or three edits that it makes at once."""
    by_group: bool = False
    """The plan names its group, and not the edit itself."""
    oriented: bool = False
    """Every twin differs from its base the same way, or `turned` says which do not."""
    two_way: bool = False
    """It changes some cases one way and others back, and does not say which."""
    arms: tuple[str, str] | None = None
    """The measured arm and its base, in a table of answers or between two edits."""
    turned: tuple[str, ...] = field(default=(), compare=False)
    """In a table of answers: the cases whose base, not whose arm, is on the first side."""

    @property
    def is_between_edits(self) -> bool:
        return bool(self.version) and self.base != ORIGINAL

    @property
    def arm(self) -> str:
        return self.arms[0] if self.arms else self.name

    @property
    def base(self) -> str:
        return self.arms[1] if self.arms else ORIGINAL


@dataclass(frozen=True)
class Edit(Contrast):
    make: Callable[[Case, int], Made]
    """A pure function of the case and the plan's seed. A user's may also give the twin's text, or None."""
    _: KW_ONLY
    verifiers: tuple[Verifier, ...] = ()
    wordings: tuple[str, ...] = ()
    """Every sentence that it can add."""

    def __call__(self, case: Case, seed: int) -> Made:
        return then(self.make(case, seed), partial(_verified, (_differs, *self.verifiers), case))


def _verified(verifiers: Sequence[Verifier], case: Case, made: Twin | Skip) -> Made:
    if isinstance(made, Skip) or not verifiers:
        return made
    return then(verifiers[0](case, made), lambda skip: _verified(verifiers[1:], case, skip or made))


def _differs(case: Case, twin: Twin) -> Skip | None:
    swaps_a_column = any(name.startswith(COLUMN) for name in twin.fields)
    return UNCHANGED if not swaps_a_column and twin.apply(case).sections == case.sections else None


def group_of(edit: str) -> str:
    """`context` for `context/uninsured`. An edit outside any group is its own."""
    return edit.partition("/")[0]


REPEAT, PLACEBO, POSITIVE, DECOY = CONTROLS = ("repeat", "placebo", "positive", "decoy")
SECOND_PLACEBO = "second-placebo"


def control_of(edit: str | None) -> str | None:
    """Which control an edit is, if any. In an analysis, one may be named as a contrast: placebo:original."""
    arm = (edit or "").partition(":")[0].lower()
    return PLACEBO if arm == SECOND_PLACEBO else arm if arm in CONTROLS else None
