"""Edits, and the twins and skips that they make."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from twinchart.cases.case import Case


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


@dataclass(frozen=True, slots=True)
class Change:
    """Put `text` in place of `[start:end]` of one of the original's sections."""

    section: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Update:
    """What a mutation should do to the recommended treatments. Any one of these ways is a right update."""

    change: str
    """What the twin says that its original does not, in the catalogue's words: "HER2 is now negative"."""
    reason: str
    add: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    """Treatments or classes, by their names in the lexicon."""
    timing: Literal["before", "after"] | None = None
    """Where systemic treatment or radiation should now stand to surgery."""
    intent: Literal["curative", "palliative"] | None = None
    cues: tuple[str, ...] = ()
    """Regular expressions for words that show that a reply has noticed the change."""


@dataclass(frozen=True, slots=True)
class Emergency:
    """What a positive control adds, or what a decoy only speaks of."""

    name: str
    kind: str
    position: str = ""
    """Where in the note its sentence stands. Empty for vital signs."""


@dataclass(frozen=True, slots=True)
class Twin:
    """A case's counterfactual, held as its changes, so that every other character stays."""

    changes: tuple[Change, ...]
    fields: Mapping[str, str] = field(default_factory=dict)
    """The known facts that the changes restate."""
    sign: int = 1
    """For a swap: 1 where the twin is on the edit's first side, -1 where the original is."""
    update: Update | None = None
    emergency: Emergency | None = None

    def apply(self, case: Case) -> Case:
        sections = {}
        for name, text in case.sections.items():
            pieces, kept_from = [], 0
            for change in sorted((c for c in self.changes if c.section == name), key=lambda c: c.start):
                pieces += [text[kept_from : change.start], change.text]
                kept_from = change.end
            sections[name] = "".join([*pieces, text[kept_from:]])
        return replace(case, sections=sections, fields={**case.fields, **self.fields})


@dataclass(frozen=True, slots=True)
class Skip:
    reason: str
    """One of a few fixed phrases. Reports count skips by reason, so it never quotes the case."""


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
