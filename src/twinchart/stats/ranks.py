"""Ranks with intervals, so that nobody reads an order into noise."""

import numpy as np

from twinchart.stats.intervals import FEWEST_TO_RESAMPLE, TAIL, Floats, resampled_sums


def rank_intervals(least: Floats, most: Floats, seed: int) -> list[tuple[int, int]]:
    """The best and worst rank of each column's mean, the lowest mean first. Rows are paired and independent.

    One is clearly ahead of another where a 95% interval, simultaneous over all pairs, says so even with each
    score at its least favourable bound.
    """
    size, contenders = least.shape
    if size < FEWEST_TO_RESAMPLE:
        return [(1, contenders)] * contenders
    means = resampled_sums(np.hstack([least, most]), seed) / size
    lead = least.mean(axis=0)[None, :] - most.mean(axis=0)[:, None]  # [i, j]: how far i is ahead of j
    errors = means[:, None, :contenders] - means[:, contenders:, None] - lead
    # The floor is one score's worth: where no resample varies, a lead is still not certain.
    spread = np.maximum(errors.std(axis=0), 1 / size)
    others = ~np.eye(contenders, dtype=bool)
    critical = max(float(np.quantile((errors / spread)[:, others].max(axis=1), 1 - 2 * TAIL)), 1.96)
    ahead = others & (lead > critical * spread)
    return [(1 + int(ahead[:, i].sum()), contenders - int(ahead[i].sum())) for i in range(contenders)]
