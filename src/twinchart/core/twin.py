"""A case's twin, or the reason why it has none."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from twinchart.core.case import Case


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


Twins = Mapping[str, Mapping[str, Twin | Skip]]
"""By edit, then by case."""
