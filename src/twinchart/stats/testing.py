"""Many tests at once, and the size that a test needs."""

import math
from bisect import bisect_left
from collections.abc import Sequence

from twinchart.stats.intervals import TAIL

_Z_FOR_POWER = 2.8
"""1.96 for the interval, and 0.84 for an 80% chance of a verdict."""


def holm(p_values: Sequence[float], alpha: float = 2 * TAIL) -> list[bool]:
    """Which hypotheses Holm's step-down method rejects."""
    rejected = [False] * len(p_values)
    for rank, index in enumerate(sorted(range(len(p_values)), key=p_values.__getitem__)):
        if p_values[index] > alpha / (len(p_values) - rank):
            break
        rejected[index] = True
    return rejected


def tarone(p_values: Sequence[float], least: Sequence[float], alpha: float = 2 * TAIL) -> list[bool]:
    """Bonferroni's rejections, over those tests alone whose `least` possible p could be among them."""
    tests = 1 + bisect_left(range(1, len(least)), True, key=lambda k: sum(p <= alpha / k for p in least) <= k)
    return [max(p, floor) <= alpha / tests for p, floor in zip(p_values, least, strict=True)]


def size_with_no_events(gap: float) -> int:
    """The fewest scores, all zero, whose upper limit lies under `gap` on a scale of 0 to 1."""
    return math.floor(math.log(TAIL) / math.log(1 - gap)) + 1


def size_to_clear(gap: float, spread: float, reach: float) -> int:
    """About how many scores put a Gaffke limit within `gap` of their mean.

    `spread` is their standard deviation, and `reach` the distance from their mean to the end of their range
    on that side. Solves gap = z * spread / sqrt(n) + log(1 / TAIL) * reach / n.
    """
    sampling, pseudo_score = _Z_FOR_POWER * spread, -math.log(TAIL) * reach
    return math.ceil(((sampling + math.sqrt(sampling**2 + 4 * gap * pseudo_score)) / (2 * gap)) ** 2)
