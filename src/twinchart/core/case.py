"""What an audit knows about one visit."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
