"""What an audit concludes. These fields are those of `findings.json`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from twinchart.core.checks import Check

Verdict = Literal["pass", "fail", "inconclusive"]
Side = Literal["below", "above", "within"]
Checks = Mapping[Check, Verdict | None]
"""None for a check that does not apply to the task."""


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
    side: Side | None = None
    """Where a gate's interval must lie: below its margin, above it, or within it on both sides of zero."""
    check: Check | None = None
    """The one that a gate belongs to."""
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
    checks: Checks = field(hash=False)
    required: tuple[Check, ...]
    """The plan's `require`, with responsiveness too where the model does not read."""
    verdict: Verdict
    """Over the required checks, as `--gate` has it."""
    more_patients: int | None = None
    """Where inconclusive: about how many more patients would likely settle every open gate."""
    tested: tuple[str, ...] = ()
    """The edits that have gates."""
    untested_classes: tuple[str, ...] = ()
    """The protected classes that none of them changes, as far as their names show."""
    too_few_patients: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The members of groups that were not tested, since they reach only so many patients."""
