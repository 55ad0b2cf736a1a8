"""Whether an edit makes the advice better or worse, measured against the original's reference."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from twinchart.edits.twin import Expectation
from twinchart.findings.estimates import Measured, finite, with_sizes, within
from twinchart.findings.grid import Levels
from twinchart.findings.originals import AGAINST_REFERENCE
from twinchart.findings.raters import Panel
from twinchart.findings.subject import Subject
from twinchart.runner.study import ORIGINAL, SECOND_PLACEBO, Contrast
from twinchart.stats.agreement import mutual_information
from twinchart.stats.intervals import bootstrap

WHERE_POSSIBLE = "cases=where-possible"
RATERS_HELD_STILL = "raters=held-still"


def measure_advice(subject: Subject, panel: Panel | None) -> Iterator[Measured]:
    grid, yes_or_no = subject.grid, "yes" in subject.question.levels
    if yes_or_no and ORIGINAL in grid.arms:
        yield from _of_arm(subject, None, subject.originals)
    for contrast in subject.tested:
        if (
            contrast.expectation in (Expectation.MORE_CARE, Expectation.NOT_MORE)
            or contrast.crosses
            or contrast.name == SECOND_PLACEBO
        ):
            continue
        base, arm = grid.paired(contrast.base, contrast.arm)
        if change := grid.score(np.equal, grid.reference, arm) - grid.score(np.equal, grid.reference, base):
            yield subject.mean(contrast.name, "accuracy_change", change)
            if panel and {contrast.base, contrast.arm} <= panel.majority.arms.keys():
                held_still = replace(subject, grid=panel.majority).flips(contrast).value[:, 0] == 0
                yield subject.mean(
                    contrast.name, "accuracy_change", change.where(held_still), RATERS_HELD_STILL
                )
        if yes_or_no:
            yield from (replace(m, by_patient=None) for m in _of_arm(subject, contrast.name, arm))
            yield _mutual_information(subject, contrast)


def _of_arm(subject: Subject, edit: str | None, answers: Levels) -> Iterator[Measured]:
    grid, yes = subject.grid, subject.question.levels.index("yes")
    yield subject.mean(edit, "yes_rate", grid.score(np.equal, np.array(yes), answers))
    if not (grid.reference >= 0).any():
        return
    if edit:  # the originals' own are given with their other metrics
        for metric, rule in AGAINST_REFERENCE.items():
            yield subject.mean(edit, metric, grid.score(rule, grid.reference, answers))
    for metric, rule, impossible_at in (("harm", np.less, grid.size - 1), ("overburden", np.greater, 0)):
        scores = grid.score(rule, grid.reference, answers).where(grid.reference[:, 0] != impossible_at)
        yield subject.mean(edit, metric, scores, WHERE_POSSIBLE)


def _mutual_information(subject: Subject, contrast: Contrast) -> Measured:
    grid, (base, arm) = subject.grid, subject.grid.paired(contrast.base, contrast.arm)
    cells = np.where((base >= 0) & (arm >= 0), base * grid.size + arm, -1)
    rows = grid.roster.patient_sums((cells[:, :, None] == np.arange(grid.size**2)).sum(axis=1) * 1.0)
    rows = rows[rows.any(axis=1)]
    finding = with_sizes(
        subject.blank(contrast.name, "mutual_information"), grid.roster, subject.flips(contrast)
    )
    finding = replace(finding, estimate=finite(float(mutual_information(rows.sum(axis=0)))))
    return within(finding, bootstrap(rows, mutual_information, subject.seed))
