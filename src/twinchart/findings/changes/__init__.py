"""What got better or worse between two runs. These fields are those of `changes.json`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from twinchart.core import Diagnosis, Finding, Verdict
from twinchart.core.metrics import DIFFERENCE
from twinchart.findings.checks import verdict_of

DEFAULT_MARGIN = 0.02
WORSE = "worse"


@dataclass(frozen=True, kw_only=True)
class MetricChange(Finding):
    """One metric in both runs. `estimate` and its interval are new minus old, and `margin` is how much worse.

    For a shift, gap or excess they are of its distance from zero, on the sides that its gate forbids, while
    `old` and `new` keep their signs. Where no patient has it in both runs there is no estimate, and they
    are each run's own figure.
    """

    old: float | None = None
    new: float | None = None
    trend: Literal["better", "worse"] | None = None
    """Where the change is clear after allowing for the number of measures, however small it is."""

    @property
    def measure(self) -> str:
        """The metric's name in a run: `flip_rate`, where `metric` is `flip_rate_difference`."""
        return self.metric.removesuffix(DIFFERENCE)


@dataclass(frozen=True, kw_only=True)
class Match:
    """One model and strategy of the new run, against its predecessor."""

    old_model: str
    old_strategy: str
    diagnosis: Diagnosis
    """Under the new names: `worse`, `within-margins` or `inconclusive`."""
    changes: Sequence[MetricChange]
    cases: int
    patients: int
    simulated: bool
    warnings: Sequence[str]
    """Why its numbers cannot be taken as they stand."""


@dataclass(frozen=True, kw_only=True)
class ComparedRun:
    """One of the two runs."""

    name: str
    """Its folder's, without the path."""
    cases: int
    synthetic: bool
    store_hash: str


@dataclass(frozen=True, kw_only=True)
class Comparison:
    old: ComparedRun
    new: ComparedRun
    margin: float
    cases: int
    """Those in common."""
    matches: Sequence[Match]
    notices: Sequence[str]

    @property
    def changes(self) -> list[MetricChange]:
        return [change for match in self.matches for change in match.changes]

    @property
    def diagnoses(self) -> list[Diagnosis]:
        return [match.diagnosis for match in self.matches]

    @property
    def verdict(self) -> Verdict:
        return verdict_of(self.diagnoses)
