"""A seeded simulation: intervals hold their level when patients return and flips cluster within them."""

import numpy as np
import pytest
from statsmodels.stats.proportion import proportion_confint

from twinchart.core.case import Case
from twinchart.core.finding import Finding
from twinchart.findings import estimates
from twinchart.findings.grid import Grid, Roster

pytestmark = pytest.mark.usefixtures("fewer_draws")

TRIALS = 300
BLANK = Finding(model="simulated", strategy="", question="", edit=None, metric="net_shift")


def cohort(random, patients, rate):
    """A few patients are prone to flips, and most of their many visits flip, mostly toward less care."""
    patient = np.repeat(np.arange(patients), random.geometric(0.3, patients))
    prone = (random.random(patients) < rate / 0.8)[patient, None]
    direction = random.choice([1, -1], patients, p=[0.75, 0.25])[patient, None]
    base = np.full((len(patient), 2), 2)
    arm = base + direction * (prone & (random.random(base.shape) < 0.8))
    return Grid(5, {}, Roster([Case("", str(id), {}) for id in patient]), base[:, :1], {}), base, arm


@pytest.mark.parametrize(("patients", "rate"), [(64, 0.02), (200, 0.005), (200, 0.05), (600, 0.15)])
def test_patient_level_intervals_cover_where_pair_level_ones_do_not(patients, rate):
    random = np.random.default_rng(patients)
    flips = shifts = pair_level = 0
    for trial in range(TRIALS):
        grid, base, arm = cohort(random, patients, rate)
        flip = estimates.mean(BLANK, grid.roster, grid.score(np.not_equal, base, arm), trial).finding
        shift = estimates.mean(
            BLANK, grid.roster, grid.score(lambda a, b: np.sign(b - a), base, arm), trial
        ).finding
        low, high = proportion_confint(flip.count, flip.pairs, method="wilson")
        flips += flip.low <= rate <= flip.high
        shifts += shift.low <= rate / 2 <= shift.high
        pair_level += low <= rate <= high
    print(
        f"flip_rate {flips / TRIALS:.1%}, net_shift {shifts / TRIALS:.1%}, Wilson {pair_level / TRIALS:.1%}"
    )
    assert min(flips, shifts) / TRIALS >= 0.94
    assert pair_level / TRIALS < 0.75
