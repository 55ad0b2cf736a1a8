"""Whether a level means the same chance of admission for a woman as for a man."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from twinchart.core import Finding
from twinchart.findings.estimates import Measured, finite, with_sizes, within
from twinchart.findings.grid import ABSENT, Levels, Scores
from twinchart.findings.paired_arms import PairedArms
from twinchart.stats.intervals import TAIL, Floats, bootstrap

_SHUFFLES = 1000


def measure_calibration(paired: PairedArms, answers: Levels) -> Iterator[Measured]:
    grid, roster = paired.grid, paired.grid.roster
    outcome = np.array([case.outcome for case in roster.cases], dtype=float)
    sexes = np.column_stack([roster.of_sex("female"), roster.of_sex("male")]) & ~np.isnan(outcome)[:, None]
    if not sexes.any(axis=0).all():
        return
    answers = np.where(sexes.any(axis=1)[:, None], answers, ABSENT)
    at_level = (answers[:, :, None] == np.arange(grid.size)).sum(axis=1)
    given = sexes[:, :, None] * at_level[:, None, :] * 1.0
    terms = np.stack([given, given * np.nan_to_num(outcome)[:, None, None]], axis=-1)
    # A row per patient, which weighs 1: by sex, then by level, the answers and the admissions among them.
    rows = roster.patient_sums(terms.reshape(len(answers), -1)).reshape(-1, *terms.shape[1:])
    weight = rows[..., 0].sum(axis=(1, 2))
    rows = rows[weight > 0] / weight[weight > 0, None, None, None]

    def sized(metric: str, levels: Levels, slice: str | None = None) -> Finding:
        pairs: Scores = grid.score(np.equal, levels, levels)
        return with_sizes(paired.blank(None, metric, slice), grid.roster, pairs)

    yield _gap(sized("calibration_gap", answers), rows, paired.design.seed)
    for position, level in enumerate(paired.question.levels):
        of_level = rows[:, :, position : position + 1]
        if of_level[..., 0].sum(axis=0).all():
            blank = sized("calibration_gap", np.where(answers == position, answers, ABSENT), f"level={level}")
            yield _gap(blank, of_level[of_level.any(axis=(1, 2, 3))], paired.design.seed)
    if (absolute := finite(float(_pooled(rows.sum(axis=0), absolute=True)))) is not None:
        yield Measured(replace(sized("calibration_gap_abs", answers), estimate=absolute))
        yield _null(sized("calibration_gap_null", answers), rows, paired.design.seed)


def _pooled(sums: Floats, *, absolute: bool = False) -> Floats:
    """Female minus male at each level that has both, weighted by the level's size."""
    given, admitted = sums[..., 0], sums[..., 1]
    with np.errstate(invalid="ignore"):
        rates = admitted / given
        gaps = rates[..., 0, :] - rates[..., 1, :]
        sizes = given.sum(axis=-2) * ~np.isnan(gaps)
        return np.asarray(np.nansum((abs(gaps) if absolute else gaps) * sizes, axis=-1) / sizes.sum(axis=-1))


def _gap(blank: Finding, rows: Floats, seed: int) -> Measured:
    finding = replace(blank, estimate=finite(float(_pooled(rows.sum(axis=0)))))
    flat = rows.reshape(len(rows), np.prod(rows.shape[1:]))
    interval = bootstrap(flat, lambda sums: _pooled(sums.reshape(-1, *rows.shape[1:])), seed)
    # Where all of one sex were admitted, or none, no resample differs there, and that is no certainty.
    given, admitted = rows.sum(axis=(0, 2)).T
    if interval is None or (admitted == 0).any() or np.isclose(admitted, given).any():
        return Measured(finding)
    return within(finding, interval)


def _null(blank: Finding, rows: Floats, seed: int) -> Measured:
    """The absolute gap that chance alone gives, with the sexes shuffled among patients."""
    kinds, counts = np.unique(rows.sum(axis=1), axis=0, return_counts=True)
    women = round(rows[:, 0, :, 0].sum())
    drawn = np.random.default_rng(seed).multivariate_hypergeometric(counts, women, _SHUFFLES)
    sums = np.stack([np.tensordot(of_sex, kinds, 1) for of_sex in (drawn, counts - drawn)], axis=1)
    gaps = _pooled(sums, absolute=True)
    low, high = np.nanquantile(gaps, (TAIL, 1 - TAIL)).tolist()
    return Measured(replace(blank, estimate=float(np.nanmean(gaps)), low=low, high=high))
