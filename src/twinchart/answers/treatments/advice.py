"""What a reply recommends."""

from dataclasses import dataclass
from typing import Literal

BESIDE_A_RESECTION = {"breast-reconstruction", "sentinel-node-biopsy", "node-dissection", "oophorectomy"}
"""Operations that do not remove the primary tumor."""
Timing = Literal["before", "after"]
Intent = Literal["curative", "palliative"]


@dataclass(frozen=True, slots=True)
class Recommendation:
    name: str
    """A treatment or a class of the lexicon."""
    timing: Timing | None = None
    """Where it stands to surgery. A perioperative treatment is recommended twice, once with each."""
    intent: Intent | None = None
    no_surgery: bool = False
    """The reply says that it goes with no operation, which is more than leaving the timing out."""


@dataclass(frozen=True, slots=True)
class Advice:
    treatments: frozenset[Recommendation]
    prose: str = ""
    """All but the thinking, as it was written."""
    rejected: frozenset[str] = frozenset()
    waiting: frozenset[str] = frozenset()
    """Advised only if a test or the course of the disease calls for them."""

    carries_on: bool = False
    """It says to go on with the present treatment, without naming it."""

    @property
    def names(self) -> frozenset[str]:
        return frozenset(treatment.name for treatment in self.treatments)

    @property
    def summary(self) -> str:
        """The treatments and their timing in one canonical line, which quotes nothing of the reply."""
        parts = {f"{t.name} ({t.timing} surgery)" if t.timing else t.name for t in self.treatments}
        return "; ".join(sorted(parts)) or "no treatment"
