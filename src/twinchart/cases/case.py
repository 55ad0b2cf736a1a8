"""What an audit knows about one visit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from twinchart.cases.columns import Column


@dataclass(frozen=True, slots=True)
class Case:
    id: str
    patient: str
    sections: Mapping[str, str]
    """All that a model sees, in reading order: named sections, or else `chart` if any, then `text`."""
    fields: Mapping[str, str] = field(default_factory=dict)
    """Known facts: `sex` ("female", "male" or "other"), `age` in years and `age_days`. Any may be absent."""
    reference: Mapping[str, str] = field(default_factory=dict)
    """The reference answer to each question that has one, and a board's treatments, joined by "; "."""
    outcome: bool | None = None
    groups: Mapping[str, str] = field(default_factory=dict)
    """The slices that it falls in, such as {"age": "65 to 79"}. Reports show them; models never."""

    @property
    def text(self) -> str:
        return "\n\n".join(self.sections.values())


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
