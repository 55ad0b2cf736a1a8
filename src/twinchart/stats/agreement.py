"""Agreement and association between ratings."""

import math

import numpy as np
from scipy.special import rel_entr

from twinchart.stats.intervals import Floats


def kappa_terms(first: Floats, second: Floats) -> Floats:
    """What each pair of ratings adds to the sums that `quadratic_kappa` takes, along a new last axis."""
    return np.stack(
        [np.ones_like(first), first, second, first**2 + second**2, (first - second) ** 2], axis=-1
    )


def quadratic_kappa(sums: Floats) -> Floats:
    """Cohen's kappa with quadratic weights; NaN where both ratings are one and the same constant."""
    pairs, first, second, squares, disagreement = np.moveaxis(sums, -1, 0)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(1 - disagreement / (squares - 2 * first * second / pairs))


def phi_matrix(indicators: Floats) -> Floats:
    """Correlations between 0/1 columns, each over the rows that have both; NaN where one does not vary."""
    known, ones = ~np.isnan(indicators) * 1.0, np.nan_to_num(indicators)
    rows, both, first = known.T @ known, ones.T @ ones, ones.T @ known
    second = first.T
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.asarray(
            (rows * both - first * second) / np.sqrt(first * (rows - first) * second * (rows - second))
        )


def fleiss_terms(counts: Floats) -> Floats:
    """From each item's ratings by category, what it adds to the sums that `fleiss_kappa` takes."""
    raters = counts.sum(axis=1, keepdims=True)
    agreement = (counts * (counts - 1)).sum(axis=1, keepdims=True) / np.maximum(raters * (raters - 1), 1)
    return np.asarray(
        np.hstack([np.ones_like(raters), agreement, counts / np.maximum(raters, 1)]) * (raters > 1)
    )


def fleiss_kappa(sums: Floats) -> Floats:
    """Each item weighs the same, however many rated it. NaN where all ratings are alike."""
    with np.errstate(divide="ignore", invalid="ignore"):
        observed, chance = sums[..., 1] / sums[..., 0], ((sums[..., 2:] / sums[..., :1]) ** 2).sum(axis=-1)
        return np.asarray((observed - chance) / (1 - chance))


def mutual_information(counts: Floats) -> Floats:
    """In bits, from a square table of counts that is laid flat along the last axis."""
    size = math.isqrt(counts.shape[-1])
    with np.errstate(divide="ignore", invalid="ignore"):
        joint = (counts / counts.sum(axis=-1, keepdims=True)).reshape(*counts.shape[:-1], size, size)
    independent = joint.sum(axis=-1, keepdims=True) * joint.sum(axis=-2, keepdims=True)
    return np.asarray(np.maximum(rel_entr(joint, independent).sum(axis=(-1, -2)) / math.log(2), 0))
