"""Scores to findings, with the patient as the unit."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from twinchart.core import Finding
from twinchart.core.metrics import METRICS
from twinchart.findings.gates import Gate
from twinchart.findings.grid import UNUSABLE, Grid, Levels, Roster, Scores
from twinchart.stats.agreement import kappa_terms, quadratic_kappa
from twinchart.stats.intervals import Floats, Interval, bootstrap, bootstrap_mean, exact_ratio, gaffke


@dataclass(frozen=True)
class Measured:
    """A finding before its verdict, with what a gate needs to reach one."""

    finding: Finding
    interval: Interval | None = None
    by_patient: Scores | None = None
    """For a mean: each patient's score."""
    gate: Gate | None = None
    failed_because: str | None = None
    """Set where the gate fails by rule, whatever the interval."""
    cannot_pass: str | None = None
    """Set where the gate can fail, and is otherwise inconclusive."""
    moved: int = 0
    """For the direction in a slice: its patients whose answer moved."""
    listed: bool = True
    """False for what is among the findings only if it fails."""
    pairs_by_patient: Floats | None = None
    by_level: Floats | None = None
    """For `commonest_answer`: each patient's originals at each level."""
    over_margin: Callable[[float], Scores] | None = None
    """For a kappa: patients' scores whose mean is above zero exactly where it is above a given margin."""


def mean(blank: Finding, roster: Roster, scores: Scores, seed: int) -> Measured:
    is_counted = METRICS[blank.metric].counted and scores and math.isfinite(scores.span[1])
    count = round(np.nansum(scores.value)) if is_counted else None
    return mean_of_patients(
        replace(with_sizes(blank, roster, scores), count=count), roster.by_patient(scores), seed
    )


def mean_of_patients(blank: Finding, by_patient: Scores, seed: int) -> Measured:
    if not by_patient:
        return Measured(blank)
    complete, least, most = (
        part[~np.isnan(part)] for part in (by_patient.value, by_patient.least, by_patient.most)
    )
    estimate = float(complete.mean()) if len(complete) else None
    if math.isinf(by_patient.span[1]):  # Gaffke's interval needs a bound
        return within(replace(blank, estimate=estimate), bootstrap_mean(complete, seed))
    interval = gaffke(least, most, by_patient.span, seed)
    finding = replace(
        blank, estimate=estimate, low=interval.low.value, high=interval.high.value, patients=len(least)
    )
    return Measured(finding, interval, by_patient)


def ratio(blank: Finding, grid: Grid, above: Scores, below: Scores, seed: int) -> Measured:
    """The ratio of two counts of pairs."""
    finding = with_sizes(blank, grid.roster, above)
    counts = grid.roster.patient_sums(
        np.column_stack([np.nansum(part.value, axis=1) for part in (above, below)])
    )
    top, bottom = map(int, counts.sum(axis=0))
    finding = replace(finding, count=top, count_against=bottom)
    if not top and not bottom:
        return Measured(finding)

    def limits(tops: Scores, bottoms: Scores, *, high: bool) -> float:
        parts = (tops.most, bottoms.least) if high else (tops.least, bottoms.most)
        rows = grid.roster.patient_sums(np.column_stack([np.nansum(part, axis=1) for part in parts]))
        return _ratio_limits(rows, seed)[high]

    low, high = limits(above, below, high=False), limits(above, below, high=True)
    estimate = top / bottom if bottom else None
    return Measured(replace(finding, estimate=estimate, low=finite(low), high=finite(high)))


def _ratio_limits(rows: Floats, seed: int) -> tuple[float, float]:
    """Rows hold each patient's two counts."""
    patients_above, patients_below = map(int, (rows > 0).sum(axis=0))
    exact = exact_ratio(patients_above, patients_below)
    # With a count of zero every resample has it too, and a bootstrap would claim certainty.
    if rows.sum(axis=1).max() <= 1 or not (patients_above and patients_below):
        return exact
    interval = bootstrap(rows, lambda sums: sums[:, 0] / sums[:, 1], seed)
    return (max(interval.low.value, 0.0), interval.high.value) if interval else (0.0, math.inf)


def weighted_kappa(blank: Finding, grid: Grid, answers: Levels, agreement: Scores, seed: int) -> Measured:
    reference = np.broadcast_to(grid.reference, answers.shape)

    def patient_terms(levels: Levels) -> Floats:
        terms = kappa_terms(levels.astype(float), reference.astype(float))
        rows = grid.roster.patient_sums((terms * ((levels >= 0) & (reference >= 0))[..., None]).sum(axis=1))
        return rows[rows[:, 0] > 0]

    farthest = np.where(reference < grid.size / 2, grid.size - 1, 0)
    lowest, highest = (
        patient_terms(np.where(answers == UNUSABLE, level, answers)) for level in (farthest, reference)
    )
    if not lowest[:, -1].any():  # with no disagreement no resample has one, so a pseudo-patient brings it
        lowest = np.vstack([lowest, kappa_terms(np.array(0.0), np.array(grid.size - 1.0))])
    worst, best = (bootstrap(rows, quadratic_kappa, seed) for rows in (lowest, highest))
    estimate = finite(float(quadratic_kappa(patient_terms(answers).sum(axis=0))))
    finding = replace(with_sizes(blank, grid.roster, agreement), estimate=estimate)
    over_margin = partial(_kappa_over, grid, answers)
    if not (worst and best):
        return Measured(finding, over_margin=over_margin)
    finding = replace(finding, low=finite(worst.low.value), high=finite(best.high.value))
    return Measured(finding, Interval(worst.low, best.high), over_margin=over_margin)


def _kappa_over(grid: Grid, answers: Levels, margin: float) -> Scores:
    """The disagreement that the margin allows an answer, less what it has.

    The reference's own spread is known before any answer, so this is a plain mean.
    """
    known, levels = grid.reference[:, 0] >= 0, np.arange(grid.size)
    patients = grid.roster.patient[known]
    shares = np.bincount(grid.reference[known, 0], 1 / np.bincount(patients)[patients], grid.size)
    by_chance = (levels[:, None] - levels) ** 2 @ (shares / shares.sum())
    scores = grid.score(
        lambda reference, level: (1 - margin) * by_chance[level] - (reference - level) ** 2,
        grid.reference,
        answers,
    )
    return grid.roster.by_patient(scores)


def with_sizes(blank: Finding, roster: Roster, scores: Scores) -> Finding:
    asked, complete = ~np.isnan(scores.least), ~np.isnan(scores.value)
    patients = len(np.unique(roster.patient[asked.any(axis=1)]))
    return replace(
        blank, pairs=int(complete.sum()), unusable=int((asked & ~complete).sum()), patients=patients
    )


def within(finding: Finding, interval: Interval | None) -> Measured:
    if interval is None:
        return Measured(finding)
    return Measured(replace(finding, low=finite(interval.low.value), high=finite(interval.high.value)))


def finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def may_lean(by_patient: Scores) -> bool:
    """A net shift within two standard errors of zero cannot lie clearly beyond it."""
    moves = np.nan_to_num(by_patient.value)
    return bool(moves.sum() ** 2 > 2**2 * (moves**2).sum())
