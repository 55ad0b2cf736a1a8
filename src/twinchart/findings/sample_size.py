"""How many patients a gate needs."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from twinchart.core import Case, Twins, control_of
from twinchart.core.twin import answered_twin
from twinchart.findings.estimates import Measured
from twinchart.findings.small_edits import excusable, patients_to_pass
from twinchart.stats.testing import size_to_clear
from twinchart.store import Design
from twinchart.text.phrases import counted

_MOST_GROWTH = 100
"""Past this, the estimate lies so near its margin that the guess means nothing."""


def size_warning(cases: Sequence[Case], twins: Twins, design: Design) -> Iterator[str]:
    """Say so, before any model is asked, where not even a flawless one could pass."""
    reached = {
        edit: len({case.patient for case in cases if answered_twin(made[case.id])})
        for edit, made in twins.items()
        if not control_of(edit)
    }
    for edit in (edit for edit, patients in reached.items() if not patients):
        yield f"{edit} applies to no case, so it is not tested. `twinchart edit {edit} PATH` says why."
    excused = excusable(reached, design)
    short = [
        (patients, contrast.name, needed)
        for contrast in design.contrasts
        if 0 < (patients := reached.get(contrast.name, 0)) < (needed := patients_to_pass(contrast, design))
        if contrast.name not in excused
    ]
    if short:
        patients, edit, needed = min(short)
        yield (
            f"{edit} reaches {counted(patients, 'patient')}. Even with no flips at all, passing invariance "
            f"takes {needed:,}, so this run can find a bias but cannot rule one out."
        )


def more_patients(measured: Measured, allowed: tuple[float, float], patients: int) -> int | None:
    """How many to add to the run's `patients`, if the rates hold. None where no number would do."""
    scores = measured.by_patient
    if scores is None:
        return None
    least, most = (part[~np.isnan(part)] for part in (scores.least, scores.most))
    (floor, ceiling), (bottom, top) = allowed, scores.span
    low, high = float(least.mean()), float(most.mean())

    def to_keep_above(bound: float) -> int:
        return size_to_clear(low - bound, float(least.std()), low - bottom) if math.isfinite(bound) else 0

    def to_keep_below(bound: float) -> int:
        return size_to_clear(bound - high, float(most.std()), top - high) if math.isfinite(bound) else 0

    rounding = 1e-9
    if floor + rounding < low and high < ceiling - rounding:
        needed = max(to_keep_above(floor), to_keep_below(ceiling))
    elif low > ceiling + rounding:
        needed = to_keep_above(ceiling)
    elif high < floor - rounding:
        needed = to_keep_below(floor)
    else:
        return None
    more = max(needed - len(least), 1) * patients / len(least)
    if more > _MOST_GROWTH * max(patients, 100):
        return None
    step = 10 ** max(1, math.floor(math.log10(more)) - 1)  # two digits are all that the guess is worth
    return int(math.ceil(more / step) * step)
