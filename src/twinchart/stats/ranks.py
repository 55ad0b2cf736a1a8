"""Ranks with intervals, so that nobody reads an order into noise."""

import math
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from twinchart.stats.intervals import FEWEST_TO_RESAMPLE, TAIL, Floats, resampled_sums

_MOST_TO_ENUMERATE = 9
_SHUFFLES = 200_000


def clearly_ahead(least: Floats, most: Floats, seed: int) -> NDArray[np.bool_]:
    """At [i, j], whether column i's mean is clearly below column j's. Rows are paired and independent.

    That takes a 95% interval, simultaneous over all pairs, with each score at its least favourable bound.
    """
    size, contenders = least.shape
    others = ~np.eye(contenders, dtype=bool)
    if size < FEWEST_TO_RESAMPLE:
        return np.zeros_like(others)
    means = resampled_sums(np.hstack([least, most]), seed) / size
    lead = least.mean(axis=0)[None, :] - most.mean(axis=0)[:, None]
    errors = means[:, None, :contenders] - means[:, contenders:, None] - lead
    # The floor is one score's worth: where no resample varies, a lead is still not certain.
    spread = np.maximum(errors.std(axis=0), 1 / size)
    critical = max(float(np.quantile((errors / spread)[:, others].max(axis=1), 1 - 2 * TAIL)), 1.96)
    return np.asarray(others & (lead > critical * spread))


def rank_intervals(least: Floats, most: Floats, seed: int) -> list[tuple[int, int]]:
    """The best and worst rank of each column's mean, the lowest mean first."""
    ahead = clearly_ahead(least, most, seed)
    return [(1 + int(ahead[:, i].sum()), len(ahead) - int(ahead[i].sum())) for i in range(len(ahead))]


def spearman(first: Floats, second: Floats, seed: int) -> tuple[float, float]:
    """Rho and its two-sided permutation p, which is exact for up to nine. NaN where one side is all ties."""
    one, other = (np.sign(values[:, None] - values[None, :]).sum(axis=1) for values in (first, second))
    scale = math.sqrt((one @ one) * (other @ other))
    if not scale:
        return math.nan, math.nan
    if len(other) <= _MOST_TO_ENUMERATE:
        orders = np.array(list(permutations(other)))
    else:
        orders = np.vstack(
            [other, np.random.default_rng(seed).permuted(np.tile(other, (_SHUFFLES, 1)), axis=1)]
        )
    return float(one @ other / scale), float((abs(orders @ one) >= abs(one @ other)).mean())
