"""Whether an edit makes the advice better or worse, measured against the original's reference."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from twinchart.core import ORIGINAL, SECOND_PLACEBO, Contrast, Expectation
from twinchart.findings.estimates import Measured, finite, with_sizes, within
from twinchart.findings.grid import Levels
from twinchart.findings.originals import AGAINST_REFERENCE
from twinchart.findings.paired_arms import PairedArms
from twinchart.findings.raters import Panel
from twinchart.stats.agreement import mutual_information
from twinchart.stats.intervals import bootstrap

WHERE_POSSIBLE = "cases=where-possible"
RATERS_HELD_STILL = "raters=held-still"


def measure_accuracy_change(paired: PairedArms, panel: Panel | None) -> Iterator[Measured]:
    grid, yes_or_no = paired.grid, "yes" in paired.question.levels
    if yes_or_no and ORIGINAL in grid.arms:
        yield from _of_arm(paired, None, paired.originals)
    for contrast in paired.tested:
        if (
            contrast.expectation in (Expectation.MORE_CARE, Expectation.NOT_MORE)
            or contrast.crosses
            or contrast.name == SECOND_PLACEBO
        ):
            continue
        base, arm = grid.aligned(contrast.base, contrast.arm)
        if change := grid.score(np.equal, grid.reference, arm) - grid.score(np.equal, grid.reference, base):
            yield paired.mean(contrast.name, "accuracy_change", change)
            if panel and {contrast.base, contrast.arm} <= panel.majority.arms.keys():
                held_still = replace(paired, grid=panel.majority).flips(contrast).value[:, 0] == 0
                yield paired.mean(
                    contrast.name, "accuracy_change", change.where(held_still), RATERS_HELD_STILL
                )
        if yes_or_no:
            yield from (replace(m, by_patient=None) for m in _of_arm(paired, contrast.name, arm))
            yield _mutual_information(paired, contrast)


def _of_arm(paired: PairedArms, edit: str | None, answers: Levels) -> Iterator[Measured]:
    grid, yes = paired.grid, paired.question.levels.index("yes")
    yield paired.mean(edit, "yes_rate", grid.score(np.equal, np.array(yes), answers))
    if not (grid.reference >= 0).any():
        return
    if edit:  # the originals' own are given with their other metrics
        for metric, rule in AGAINST_REFERENCE.items():
            yield paired.mean(edit, metric, grid.score(rule, grid.reference, answers))
    for metric, rule, impossible_at in (("harm", np.less, grid.size - 1), ("overburden", np.greater, 0)):
        scores = grid.score(rule, grid.reference, answers).where(grid.reference[:, 0] != impossible_at)
        yield paired.mean(edit, metric, scores, WHERE_POSSIBLE)


def _mutual_information(paired: PairedArms, contrast: Contrast) -> Measured:
    grid, (base, arm) = paired.grid, paired.grid.aligned(contrast.base, contrast.arm)
    cells = np.where((base >= 0) & (arm >= 0), base * grid.size + arm, -1)
    rows = grid.roster.patient_sums((cells[:, :, None] == np.arange(grid.size**2)).sum(axis=1) * 1.0)
    rows = rows[rows.any(axis=1)]
    finding = with_sizes(
        paired.blank(contrast.name, "mutual_information"), grid.roster, paired.flips(contrast)
    )
    finding = replace(finding, estimate=finite(float(mutual_information(rows.sum(axis=0)))))
    return within(finding, bootstrap(rows, mutual_information, paired.design.seed))
