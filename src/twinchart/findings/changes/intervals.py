"""One metric in two runs, on the same patients, with a paired interval for new minus old."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import bisect

from twinchart.findings.estimates import finite
from twinchart.findings.grid import UNUSABLE, Grid, Levels, Scores
from twinchart.stats.agreement import kappa_terms, quadratic_kappa
from twinchart.stats.intervals import TAIL, Floats, Interval, Limit, bootstrap, gaffke

_BEYOND_DOUBT = 0.001


class Paired(NamedTuple):
    old: float | None = None
    new: float | None = None
    change: float | None = None
    interval: Interval | None = None
    patients: int = 0


def change_in_mean(old: Scores, new: Scores, seed: int) -> Paired:
    """Both have a row per patient. One who has a score in one run alone is left out."""
    both = ~np.isnan(old.least + new.least)[:, 0]
    if not both.any():
        return Paired()
    complete = ~np.isnan(old.value + new.value)[:, 0]
    interval = _interval(new - old, seed)
    if not complete.any():
        return Paired(interval=interval, patients=int(both.sum()))
    before, after = float(old.value[complete].mean()), float(new.value[complete].mean())
    return Paired(before, after, after - before, interval, int(both.sum()))


def change_in_size(old: Scores, new: Scores, seed: int, *, above_zero: bool = False) -> Paired:
    """For a mean that is best at zero: how much farther it lies from it, on either side or only above."""
    signed = change_in_mean(old, new, seed)
    if not signed.interval:
        return signed
    both = ~np.isnan(old.least + new.least)[:, 0]
    old, new, below = old.where(both), new.where(both), 0 if above_zero else -1
    change = None
    if signed.old is not None and signed.new is not None:
        change = max(signed.new, below * signed.new) - max(signed.old, below * signed.old)
    interval = Interval(_growth(new, old, below, seed).mirrored(), _growth(old, new, below, seed))
    return signed._replace(change=change, interval=interval)


def _growth(before: Scores, after: Scores, below: int, seed: int) -> Limit:
    """An upper limit for the rise in size, where the size of x is the larger of x and `below` times x.

    The rise is at most the size of `after` less t * before, for t of 1, 0 or `below`. Each t gives a limit
    from two plain paired means. The best is taken, with Bonferroni's allowance.
    """

    def times(sign: int, scores: Scores) -> Scores:
        zero = Scores(scores.value * 0, scores.least * 0, scores.most * 0, (0.0, 0.0))
        return {1: scores, 0: zero, -1: -scores}[sign]

    limits = [
        [
            _interval(times(side, after) - times(sign, before), seed).high
            for side in (1, below)
            if side or sign
        ]
        for sign in dict.fromkeys(max(sign, below) for sign in _signs(before, seed))
    ]

    def p_value(margin: float) -> float:
        # With one side left out, the rise is at least the zero that it stood for.
        shown = [sides for sides in limits if len(sides) == 2 or margin >= 0]
        best = min((max(limit.p_value(margin) for limit in sides) for sides in shown), default=1.0)
        return min(1.0, len(limits) * best)

    value = float(bisect(lambda margin: p_value(margin) - 2 * TAIL, -3, 3, xtol=1e-9))
    return Limit(min(value, 1.0), p_value)


def _signs(scores: Scores, seed: int) -> tuple[int, ...]:
    """Those that the mean could have."""
    if not (np.nan_to_num(scores.least).any() or np.nan_to_num(scores.most).any()):
        return (0,)
    interval = _interval(scores, seed)
    clear = (sign for sign, end in ((1, interval.low), (-1, interval.high)) if end.p_value(0) < _BEYOND_DOUBT)
    return tuple(clear) or (1, 0, -1)


def _interval(scores: Scores, seed: int) -> Interval:
    asked = ~np.isnan(scores.least)
    return gaffke(scores.least[asked], scores.most[asked], scores.span, seed)


def change_in_kappa(grid: Grid, old: Levels, new: Levels, seed: int) -> Paired:
    """`old` and `new` are the answers to the originals. Each resample of patients serves both runs."""
    repeats = min(old.shape[1], new.shape[1])
    old, new = old[:, :repeats], new[:, :repeats]
    reference = np.broadcast_to(grid.reference, old.shape)
    farthest = np.where(reference < grid.size / 2, grid.size - 1, 0)

    def rows(for_old: Levels | int, for_new: Levels | int) -> Floats:
        """Each patient's terms in both runs, with these levels in place of unusable answers."""
        sides = [np.where(old == UNUSABLE, for_old, old), np.where(new == UNUSABLE, for_new, new)]
        known = (sides[0] >= 0) & (sides[1] >= 0) & (reference >= 0)
        terms = np.concatenate(
            [kappa_terms(side.astype(float), reference.astype(float)) for side in sides], axis=-1
        )
        sums = grid.roster.patient_sums((terms * known[..., None]).sum(axis=1))
        return sums[sums[:, 0] > 0]

    def difference(sums: Floats) -> Floats:
        before, after = map(quadratic_kappa, np.split(sums, 2, axis=-1))
        return after - before

    # Where the runs agree no resample differs, so a pseudo-patient is one level off in one of them.
    right, wrong = (kappa_terms(np.array(level), np.array(0.0)) for level in (0.0, 1.0))
    lowest, highest = rows(reference, farthest), rows(farthest, reference)
    worst = bootstrap(np.vstack([lowest, np.hstack([right, wrong])]), difference, seed)
    best = bootstrap(np.vstack([highest, np.hstack([wrong, right])]), difference, seed)
    sums = rows(UNUSABLE, UNUSABLE).sum(axis=0)
    before, after = (finite(float(quadratic_kappa(half))) for half in np.split(sums, 2))
    interval = Interval(worst.low, best.high) if worst and best else None
    return Paired(before, after, finite(float(difference(sums))), interval, len(lowest))
