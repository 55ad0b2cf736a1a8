"""All the cases of a source, with its columns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from twinchart.cases.columns import Column
from twinchart.core import Case


@dataclass(frozen=True, slots=True)
class Cohort:
    cases: tuple[Case, ...]
    notices: tuple[str, ...] = ()
    """What the reader assumed, left out or found odd, with counts. They hold no case text."""
    columns: Mapping[str, Column] = field(default_factory=dict)
    """By role, the source's own columns, with a cell for each case."""
    others: Mapping[str, Column] = field(default_factory=dict)
    """By header, the columns that have no role."""
    withheld: frozenset[str] = frozenset()
    """The headers among those that hold labels, and so may enter no prompt."""
    lines: Sequence[int] = ()
    """Each case's line in the file."""
    variants: Mapping[str, "Cohort"] = field(default_factory=dict)
    """By edit, the ready-made twins that the table brings, under their originals' ids."""
    synthetic: bool = False
    """Whether any row says that it is synthetic."""
