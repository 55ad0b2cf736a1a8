"""Agreement between two ratings on an ordered scale."""

import numpy as np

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
