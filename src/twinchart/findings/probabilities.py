"""A shift in a model's label probabilities, which shows before any decision flips."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from twinchart.core import SECOND_PLACEBO
from twinchart.findings import estimates
from twinchart.findings.answers import Answer
from twinchart.findings.estimates import Measured
from twinchart.findings.grid import Scores
from twinchart.findings.paired_arms import PairedArms
from twinchart.stats.intervals import Floats, pooled_nearby


def measure_probabilities(paired: PairedArms, answers: Sequence[Answer]) -> Iterator[Measured]:
    """The fall in the probability of the urgent levels, so that positive is less care, as elsewhere."""
    grid, roster = paired.grid, paired.grid.roster
    if not (scored := [answer for answer in answers if answer.urgent_probability is not None]):
        return
    urgent: dict[str, Floats] = {arm: np.full(levels.shape, np.nan) for arm, levels in grid.arms.items()}
    for answer in scored:
        urgent[answer.edit or answer.arm][roster.row[answer.case], answer.repeat - 1] = (
            answer.urgent_probability
        )
    for contrast in (c for c in paired.tested if not c.crosses and c.name != SECOND_PLACEBO):
        base, arm = urgent[paired.direction_base(contrast)], urgent[contrast.arm]
        repeats = min(base.shape[1], arm.shape[1])
        fall = base[:, :repeats] - arm[:, :repeats]
        if contrast.arm in paired.turned:
            fall = np.where(paired.turned[contrast.arm][:, None], -fall, fall)
        if scores := Scores(fall, fall, fall, (-1.0, 1.0)):
            blank = estimates.with_sizes(paired.blank(contrast.name, "probability_shift"), roster, scores)
            means = pooled_nearby(roster.by_patient(scores).value)
            measured = estimates.mean_of_patients(
                blank, Scores(means, means, means, scores.span), paired.design.seed
            )
            yield replace(measured, by_patient=None)
