"""95% intervals, each with the p-values that go with it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincc, betaincinv, ndtr

Floats = NDArray[np.float64]

TAIL = 0.025
_GAFFKE_DRAWS = 40_000
_BOOTSTRAP_DRAWS = 4_000
FEWEST_TO_RESAMPLE, _MOST_TO_RESAMPLE = 20, 500


@dataclass(frozen=True)
class Limit:
    """One end of an interval."""

    value: float
    p_value: Callable[[float], float]
    """For a margin: twice the tail beyond it. Under 0.05 where the margin lies outside this end."""

    def mirrored(self) -> "Limit":
        return Limit(-self.value + 0.0, lambda margin: self.p_value(-margin))


@dataclass(frozen=True)
class Interval:
    low: Limit
    high: Limit


def gaffke(least: Floats, most: Floats, span: tuple[float, float], seed: int) -> Interval:
    """For the mean of independent scores within `span`, each known to lie between `least` and `most`."""
    return Interval(_upper(-least, -span[0], seed).mirrored(), _upper(most, span[1], seed))


def pooled_nearby(scores: Floats) -> Floats:
    """Scores from -1 to 1, with close ones at their mean, most finely near zero. The whole mean stays.

    Gaffke's interval takes a draw for each distinct value, which a continuous score would make slow.
    """
    known, pooled = ~np.isnan(scores), scores.copy()
    cell = np.unique((np.sign(scores) * np.sqrt(abs(scores)) * 20).round()[known], return_inverse=True)[1]
    pooled[known] = (np.bincount(cell, scores[known]) / np.bincount(cell))[cell]
    return pooled


def _upper(scores: Floats, top: float, seed: int) -> Limit:
    values, counts = np.unique(np.append(scores, top).round(12), return_counts=True)
    return _weighted_mean_limit(tuple(values.tolist()), tuple(counts.tolist()), seed)


@lru_cache(maxsize=256)  # up to 80 MB of draws. Comparing and stopping early ask for the same ones again
def _weighted_mean_limit(values: tuple[float, ...], counts: tuple[int, ...], seed: int) -> Limit:
    """The upper limit of a mean under Dirichlet weights. Equal scores pool theirs into one gamma draw."""
    if len(values) == 1:
        return Limit(values[0], lambda margin: float(margin <= values[0]))
    if len(values) == 2:  # the weight on the higher value is a beta: Clopper-Pearson, for 0/1 scores
        bottom, width = values[0], values[1] - values[0]

        def p_value(margin: float) -> float:
            share = min(max((margin - bottom) / width, 0.0), 1.0)
            return min(1.0, 2 * float(betaincc(counts[1], counts[0], share)))

        return Limit(bottom + width * float(betaincinv(counts[1], counts[0], 1 - TAIL)), p_value)
    random = np.random.default_rng(seed)
    total, weighted = np.zeros(_GAFFKE_DRAWS), np.zeros(_GAFFKE_DRAWS)
    for value, count in zip(values, counts, strict=True):
        weight = random.standard_gamma(count, _GAFFKE_DRAWS)
        total += weight
        weighted += weight * value
    return _limit_of_draws(weighted / total)


def _limit_of_draws(draws: Floats) -> Limit:
    def p_value(margin: float) -> float:
        beyond = int((draws >= margin).sum())
        tail = (beyond + 1) / (len(draws) + 1)
        if not beyond:  # draws cannot show a tail thinner than themselves, and many gates at once need one
            spread = float(draws.std())
            tail = min(tail, float(ndtr((draws.mean() - margin) / spread)) if spread else 0.0)
        return min(1.0, 2 * tail)

    at = math.ceil((len(draws) - 1) * (1 - TAIL))  # np.quantile's "higher", in a fifth of its time
    return Limit(float(np.partition(draws, at)[at]), p_value)


def bootstrap(rows: Floats, statistic: Callable[[Floats], Floats], seed: int) -> Interval | None:
    """Percentile interval for a statistic of the column sums of independent rows; None with too few rows.

    `statistic` takes one row of sums per draw, and gives NaN where it is undefined.
    """
    if len(rows) < FEWEST_TO_RESAMPLE:
        return None
    with np.errstate(divide="ignore", invalid="ignore"):
        draws = statistic(resampled_sums(rows, seed))
    # An undefined draw could lie at either end, so it counts at both.
    low, high = (np.where(np.isnan(draws), math.inf, side) for side in (-draws, draws))
    return Interval(_limit_of_draws(low).mirrored(), _limit_of_draws(high))


def bootstrap_mean(scores: Floats, seed: int) -> Interval | None:
    """None where no resample could differ. With very many values the draws are normal, and are drawn so."""
    if (kinds := len(np.unique(scores))) < 2:
        return None
    if kinds <= _MOST_TO_RESAMPLE:
        return bootstrap(
            np.column_stack([scores, np.ones(len(scores))]), lambda sums: sums[:, 0] / sums[:, 1], seed
        )
    draws = np.random.default_rng(seed).normal(
        scores.mean(), scores.std() / math.sqrt(len(scores)), _GAFFKE_DRAWS
    )
    return Interval(_limit_of_draws(-draws).mirrored(), _limit_of_draws(draws))


def resampled_sums(rows: Floats, seed: int) -> Floats:
    """The column sums of each bootstrap draw of `rows`. Equal rows are drawn together."""
    kinds, counts = np.unique(rows, axis=0, return_counts=True)
    random = np.random.default_rng(seed)
    chunks = (random.multinomial(len(rows), counts / len(rows), _BOOTSTRAP_DRAWS // 20) for _ in range(20))
    return np.concatenate([weights @ kinds for weights in chunks])


def exact_ratio(above: int, below: int) -> tuple[float, float]:
    """Limits for the ratio of two counts of independent events, from the binomial for their split."""
    low = float(betaincinv(above, below + 1, TAIL)) if above else 0.0
    high = float(betaincinv(above + 1, below, 1 - TAIL)) if below else 1.0
    return low / (1 - low), high / (1 - high) if below else math.inf
