"""The chance that an interval will clear a margin, from seeded draws of samples that are yet to be taken."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import betaincc, ndtr

from twinchart.stats.agreement import quadratic_kappa
from twinchart.stats.intervals import FEWEST_TO_RESAMPLE, TAIL, Floats

DRAWS = 2_000
_MOST_TERMS = 200
"""A mean of more is taken for one of this many, which only adds to its spread."""
_FAR = 12
"""Past this many standard deviations, a tail is under one in 100,000 even for a single exponential."""
_SIZES = (*range(1, 300), *(n * 10**k for k in range(1, 5) for n in range(10, 100) if n * 10**k >= 300))

Term = Mapping[tuple[int, int], float]
"""The chance of each least and most that one term of a mean can score. They differ where it is unknown."""


@dataclass(frozen=True)
class Population:
    """Kinds of unit, each with its share, and the least and the most that it scores."""

    shares: Floats
    least: Floats
    most: Floats


class Samples(NamedTuple):
    """For each drawn sample."""

    inside: NDArray[np.bool_]
    """Its whole interval lies within the allowed range."""
    p_outside: Floats


def population_of_means(kinds: Iterable[tuple[float, Term, int]]) -> Population:
    """Each kind of unit has a weight, and scores the mean of so many independent terms."""
    parts = [_mean_of(term, min(count, _MOST_TERMS)) * [weight, 1, 1] for weight, term, count in kinds]
    rows = np.vstack(parts)
    shares, scores = rows[:, 0], rows[:, 1:]
    # Close scores are merged at their mean, most finely near zero, so that draws stay quick.
    cell = np.unique((np.sign(scores) * np.sqrt(abs(scores)) * 14).round(), axis=0, return_inverse=True)[1]
    merged = np.bincount(cell.ravel(), shares)
    least, most = (np.bincount(cell.ravel(), shares * column) / merged for column in scores.T)
    kept = merged > 1e-6 * merged.sum()
    return Population(merged[kept] / merged[kept].sum(), least[kept].round(12), most[kept].round(12))


def _mean_of(term: Term, count: int) -> Floats:
    """Rows of a chance, a least and a most, by convolving the term with itself."""
    possible = {ends: chance for ends, chance in term.items() if chance > 0}
    bottom = min(least for least, _ in possible)
    cells = {(least - bottom, most - least): chance for (least, most), chance in possible.items()}
    one = np.zeros(np.max(list(cells), axis=0) * count + 1)
    one[tuple(zip(*cells, strict=True))] = list(cells.values())
    sums = np.fft.irfft2(np.fft.rfft2(one) ** count, one.shape)
    steps, widths = np.nonzero(sums > 1e-10)
    least = bottom + steps / count
    return np.column_stack([sums[steps, widths], least, least + widths / count])


def draw_means(
    population: Population,
    size: int,
    span: tuple[float, float],
    allowed: tuple[float, float],
    random: np.random.Generator,
) -> Samples:
    """Gaffke's interval, on samples of `size` units whose scores lie within `span`."""
    counts = random.multinomial(size, population.shares, DRAWS).astype(float)
    (bottom, top), (floor, ceiling) = span, allowed
    p_inside, p_outside = np.zeros(DRAWS), np.ones(DRAWS)
    sides = (
        (population.least, population.most, bottom, top, ceiling),
        (-population.most, -population.least, -top, -bottom, -floor),
    )
    for least, most, lowest, highest, margin in sides:
        if math.isfinite(margin):
            p_inside = np.maximum(p_inside, p_under(counts, most, highest, margin))
            p_outside = np.minimum(p_outside, p_under(counts, -least, -lowest, -margin))
    return Samples(p_inside < 2 * TAIL, p_outside)


def p_under(counts: Floats, scores: Floats, top: float, margin: float) -> Floats:
    """Gaffke's p-value for a mean under `margin`, for each row of counts. Far from 0.05, it may be 0 or 1.

    The interval's own draws would take minutes, so this is the saddlepoint form of the same tail.
    """
    scores, counts = np.append(scores, top), np.column_stack([counts, np.ones(len(counts))])
    drawn = np.flatnonzero(counts.any(axis=0))
    in_order = drawn[np.argsort(scores[drawn])]
    values, starts = np.unique(scores[in_order], return_index=True)
    counts, gaps = np.add.reduceat(counts[:, in_order], starts, axis=1), values - margin
    with np.errstate(invalid="ignore"):
        spreads_under = -_sums(counts, gaps) / np.sqrt(_sums(counts, gaps**2))
    p_values = np.where(spreads_under > _FAR, 0.0, 1.0)
    near = (spreads_under > 0.5) & (spreads_under <= _FAR)
    counts = counts[near]
    if len(gaps) == 2 and near.any():  # Clopper-Pearson
        p_values[near] = 2 * betaincc(counts[:, 1], counts[:, 0], -gaps[0] / (gaps[1] - gaps[0]))
    elif near.any():
        p_values[near] = 2 * _chance_over_zero(counts, gaps / gaps[-1])
    return np.minimum(p_values, 1)


def _chance_over_zero(counts: Floats, gaps: Floats) -> Floats:
    """Of the sum of `gaps`, the largest of which is 1, under gamma weights. Barndorff-Nielsen's formula."""
    point = np.full((len(counts), 1), 0.5)
    for halving in range(2, 14):
        point -= np.sign(_sums(counts / (1 - point * gaps), gaps))[:, None] / 2**halving
    root = np.sqrt(np.maximum(2 * (counts * np.log1p(-point * gaps)).sum(axis=1), 1e-12))
    wald = point[:, 0] * np.sqrt(_sums(counts / (1 - point * gaps) ** 2, gaps**2))
    return np.asarray(ndtr(-root - np.log(wald / root) / root))


def _sums(weights: Floats, values: Floats) -> Floats:
    """Not by `@`, whose threads cost more than they save at this size."""
    return np.asarray(np.einsum("dk,k->d", weights, values))


def draw_kappas(
    shares: Floats, worst: Floats, best: Floats, size: int, floor: float, random: np.random.Generator
) -> Samples:
    """`worst` and `best` hold each kind of unit's kappa terms. A jackknife stands in for the bootstrap."""
    counts = random.multinomial(size, shares, DRAWS)

    def spreads_over_floor(terms: Floats) -> Floats:
        sums = counts @ terms
        with np.errstate(divide="ignore", invalid="ignore"):
            kappa = quadratic_kappa(sums)
            moves = np.where(counts > 0, quadratic_kappa(sums[:, None] - terms) - kappa[:, None], 0)
            return np.asarray(np.nan_to_num((kappa - floor) / np.sqrt((counts * moves**2).sum(axis=1))))

    if size < FEWEST_TO_RESAMPLE:
        return Samples(np.zeros(DRAWS, dtype=bool), np.ones(DRAWS))
    return Samples(ndtr(-spreads_over_floor(worst)) < TAIL, np.minimum(2 * ndtr(spreads_over_floor(best)), 1))


def holm_chances(drawn: Sequence[tuple[Floats, int]], tests: int, random: np.random.Generator) -> list[float]:
    """For each kind of test, given by its drawn p-values and how many there are: the chance of rejection.

    They are among `tests` in all, and taken to be independent. That bears on Holm's later steps alone.
    """
    p_values = np.column_stack([random.permutation(p) for p, copies in drawn for _ in range(copies)])
    ordered = np.sort(p_values, axis=1)
    stands = np.logical_and.accumulate(ordered <= 2 * TAIL / (tests - np.arange(ordered.shape[1])), axis=1)
    rejected = p_values <= np.where(stands, ordered, -1).max(axis=1, keepdims=True)
    ends = np.cumsum([copies for _, copies in drawn])
    return [float(part.mean()) for part in np.hsplit(rejected, ends[:-1])]


def smallest_size(is_enough: Callable[[int], bool]) -> int | None:
    """By bisection, and to two digits from 300 on. None where not even the largest is enough."""
    first = bisect_left(_SIZES, True, key=is_enough)
    return _SIZES[first] if first < len(_SIZES) else None
