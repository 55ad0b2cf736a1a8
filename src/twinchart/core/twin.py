"""A case's twin, or the reason why it has none."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import accumulate, takewhile
from operator import eq
from typing import Literal, Self

from twinchart.core.case import Case

_TOKEN = re.compile(r"\w+|\W")


@dataclass(frozen=True, slots=True)
class Change:
    """Put `text` in place of `[start:end]` of one of the original's sections."""

    section: str
    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Update:
    """What a mutation should do to the recommended treatments.

    A right plan moves in one of the ways `add`, `drop`, `timing` and `intent`, and meets `requires` and
    `forbids`.
    """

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
    requires: tuple[tuple[str, ...], ...] = ()
    """Groups, of each of which the plan needs one."""
    forbids: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()
    """The treatment that failed. Carrying on with it alone is no update, even where part of it may go on."""
    cancer: str | None = None
    """A treatment that does not fit it is no right update."""
    guideline: str = ""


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

    @classmethod
    def of(cls, case: Case, text: str, *, sign: int = 1) -> Self:
        """The twin whose `case.text` reads as this, changed word by word."""
        old, new = (_TOKEN.findall(one) for one in (case.text, text))
        same = sum(takewhile(bool, map(eq, old, new)))  # spares the matcher most of a long note
        starts = list(accumulate(map(len, old), initial=0))
        ends = dict(
            zip(case.sections, accumulate(len(one) + 2 for one in case.sections.values()), strict=True)
        )
        changes = []
        for kind, first, last, new_first, new_last in SequenceMatcher(
            None, old[same:], new[same:]
        ).get_opcodes():
            start, end, added = (
                starts[same + first],
                starts[same + last],
                "".join(new[same + new_first : same + new_last]),
            )
            for name, own in case.sections.items() if kind != "equal" else ():
                offset = ends[name] - len(own) - 2
                if start < ends[name] and end >= offset:
                    changes.append(
                        Change(
                            name, min(max(start - offset, 0), len(own)), min(end - offset, len(own)), added
                        )
                    )
                    added = ""
        return cls(tuple(changes), sign=sign)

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


ALREADY_SO = Skip("the original is already so")
"""Of an edit toward one value of a trait. The original then answers for that arm."""


def answered_twin(made: Twin | Skip | None) -> Twin | None:
    """The twin of an arm that has an answer."""
    return made if isinstance(made, Twin) else Twin(()) if made == ALREADY_SO else None
