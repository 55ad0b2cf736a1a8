"""Tests of a mean that may be looked at after every score: mixtures of bets, held by Ville's inequality."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from twinchart.stats.intervals import TAIL, Floats

FIRST_LOOK = 100
EVIDENCE = 1 / TAIL
_FAIL_STAKES = np.array([0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4])
_PASS_STAKES = np.array([0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95])
_BISECTIONS = 34

Flags = NDArray[np.bool_]
"""One for each score in turn."""


@dataclass(frozen=True)
class SequentialTest:
    """The test of whether a mean lies under a margin. A score of NaN is absent, and moves no evidence."""

    least: Floats
    most: Floats
    """Each score lies between these. A fail is tested on the least, and a pass on the most."""
    span: tuple[float, float]
    tests: int = 1
    """The number of one-sided tests that could fail beside it, itself included."""

    def mirrored(self) -> Self:
        """The test of whether the mean lies above a margin, which must be negated too."""
        return replace(self, least=-self.most, most=-self.least, span=(-self.span[1], -self.span[0]))

    def fails(self, margin: float) -> Flags:
        """Where E_fail stands at its threshold, from the first look on."""
        bottom = self.span[0]
        flags = _evidence((self.least - bottom) / (margin - bottom), _FAIL_STAKES) >= EVIDENCE * self.tests
        flags[: min(FIRST_LOOK, len(flags)) - 1] = False
        return flags

    def passes(self, margin: float, evidence: float = EVIDENCE) -> Flags:
        """Where E_pass stands at its threshold."""
        top = self.span[1]
        return _evidence((top - self.most) / (top - margin), _PASS_STAKES) >= evidence

    def limits(self, since: int = 0) -> tuple[float, float]:
        """The ends of the margins that neither E has rejected, at any score from `since` on."""
        bottom, top = self.span
        return (
            _last_rejected(lambda margin: self.fails(margin)[since:], bottom, top),
            _last_rejected(lambda margin: self.passes(margin)[since:], top, bottom),
        )


def unrejected(scores: SequentialTest, floor: float, ceiling: float, since: int = 0) -> tuple[float, float]:
    """The interval of a mean that must lie between `floor` and `ceiling`, of which one may be infinite."""
    if math.isinf(floor):
        return scores.limits(since)
    failed_below, passed_above = (-limit + 0.0 for limit in scores.mirrored().limits(since))
    if math.isinf(ceiling):
        return passed_above, failed_below
    # A margin above the middle would be a ceiling and one below it a floor, so each has that test's two E.
    (failed_above, passed_below), middle = scores.limits(since), (floor + ceiling) / 2
    low = passed_above if passed_above < middle and failed_above < ceiling else max(middle, failed_above)
    high = passed_below if passed_below > middle and failed_below > floor else min(middle, failed_below)
    return low, high


def unrejected_floor(
    over: Callable[[float], SequentialTest], span: tuple[float, float]
) -> tuple[float, float]:
    """The interval of a statistic that exceeds a margin exactly where `over(margin)` has a mean above 0."""
    bottom, top = span
    return (
        _last_rejected(lambda margin: over(margin).mirrored().passes(0), bottom, top),
        _last_rejected(lambda margin: over(margin).mirrored().fails(0), top, bottom),
    )


@cache
def size_to_pass(gap: float) -> int:
    """The fewest scores, all zero, that pass a margin of `gap` on a scale of 0 to 1."""
    enough = np.zeros(math.ceil(math.log(EVIDENCE * len(_PASS_STAKES)) / math.log1p(_PASS_STAKES[-1] * gap)))
    return 1 + int(SequentialTest(enough, enough, (0.0, 1.0)).passes(gap).argmax())


def _evidence(returns: Floats, stakes: Floats) -> Floats:
    """The mean wealth, after each score, of bettors who stake these shares on returns that are fair at 1."""
    growth = np.log1p(stakes[:, None] * (np.nan_to_num(returns, nan=1.0) - 1)).cumsum(axis=1)
    return np.asarray(np.exp(growth.clip(-700, 700)).mean(axis=0))


def _last_rejected(rejects: Callable[[float], Flags], rejected: float, kept: float) -> float:
    for _ in range(_BISECTIONS):
        middle = (rejected + kept) / 2
        rejected, kept = (middle, kept) if rejects(middle).any() else (rejected, middle)
    return rejected
