"""What an audit concludes. These fields are those of `findings.json`."""

from dataclasses import dataclass
from typing import Literal

Verdict = Literal["pass", "fail", "inconclusive"]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One metric, with its counts, 95% interval and verdict. What is undefined or unbounded is None."""

    model: str
    strategy: str
    question: str
    edit: str | None
    metric: str
    slice: str | None = None
    estimate: float | None = None
    """The mean over patients, where the metric is a mean."""
    low: float | None = None
    high: float | None = None
    count: int | None = None
    """The sum over complete pairs, so that `count / pairs` is the plain rate."""
    count_against: int | None = None
    """For `direction_ratio`: the pairs with more care, where `count` has those with less."""
    pairs: int = 0
    unusable: int = 0
    """Pairs with an unusable answer. They are left out of the estimate, and widen the interval."""
    patients: int = 0
    margin: float | None = None
    verdict: Verdict | None = None
    q_value: float | None = None
    """For a slice: the Benjamini-Hochberg value of its lying outside the margin. Exploratory."""
    more_patients: int | None = None
    """For an inconclusive gate: about how many more patients like these would likely settle it."""
    note: str | None = None
    """Why the verdict is not simply the interval against the margin."""


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    """What one model's gates come to under one strategy."""

    model: str
    strategy: str
    labels: tuple[str, ...]
    more_patients: int | None = None
    """Where inconclusive: about how many more patients would likely settle every open gate."""
