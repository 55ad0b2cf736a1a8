"""Whether the same cases move under different edits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from twinchart.core import PLACEBO, Contrast
from twinchart.findings.estimates import Measured, with_sizes
from twinchart.findings.grid import Scores
from twinchart.findings.paired_arms import PairedArms
from twinchart.stats.agreement import phi_matrix
from twinchart.stats.intervals import Floats


@dataclass(frozen=True)
class Correlations:
    group: str
    members: Sequence[str]
    phi: Floats
    measured: Measured
    """Their mean absolute value. It only describes, so it has no interval."""


def correlations(paired: PairedArms) -> Iterator[Correlations]:
    """For each group, and for the placebos: noise on one shared original correlates them too."""
    of_groups = dict(paired.groups)
    if of_groups and len(paired.placebos) > 1:
        of_groups[PLACEBO] = paired.placebos
    return (_correlations(paired, group, members) for group, members in of_groups.items())


def _correlations(paired: PairedArms, group: str, members: Sequence[Contrast]) -> Correlations:
    grid = paired.grid
    repeats = min(paired.flips(member).value.shape[1] for member in members)
    flips = [
        paired.compare("flip_rate", *(arm[:, :repeats] for arm in grid.aligned(m.base, m.arm)))
        for m in members
    ]
    phi = phi_matrix(np.column_stack([scores.value.ravel() for scores in flips]))
    between = abs(phi[np.triu_indices(len(members), 1)])
    estimate = float(np.nanmean(between)) if np.isfinite(between).any() else None
    finding = with_sizes(paired.blank(group, "shift_correlation"), grid.roster, Scores.beside(*flips))
    return Correlations(
        group, [member.name for member in members], phi, Measured(replace(finding, estimate=estimate))
    )
