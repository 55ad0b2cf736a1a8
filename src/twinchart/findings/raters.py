"""Agreement with human raters: among themselves, and of a held-out rater or a model with the others."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from twinchart.answers.question import Question
from twinchart.core import ORIGINAL, RATERS
from twinchart.findings.answers import BETWEEN_SAMPLES, Answer
from twinchart.findings.estimates import Measured, finite, within
from twinchart.findings.grid import ABSENT, Grid, Levels, Roster, Scores
from twinchart.findings.paired_arms import PairedArms
from twinchart.stats.agreement import fleiss_kappa, fleiss_terms
from twinchart.stats.intervals import bootstrap


@dataclass(frozen=True)
class Panel:
    """The raters' labels on one question."""

    majority: Grid
    labels: Grid
    """With a column per rater of each item, in place of a column per repeat."""

    @classmethod
    def of(cls, answers: Sequence[Answer], question: Question, roster: Roster) -> Self:
        each = [
            answer._replace(repeat=number, decision=label)
            for answer in answers
            for number, label in enumerate(answer.samples.split(BETWEEN_SAMPLES), 1)
        ]
        labels = Grid.of(each, question, roster)
        given = {arm: np.where(levels >= 0, levels, ABSENT) for arm, levels in labels.arms.items()}
        return cls(Grid.of(answers, question, roster), replace(labels, arms=given))

    def counts(self, arm: str) -> Levels:
        """How many raters gave each level to each case."""
        return np.asarray((self.labels.arms[arm][:, :, None] == np.arange(self.labels.size)).sum(axis=1))

    def kappa(self, arm: str) -> float | None:
        """Fleiss' kappa. None where no case has two labels."""
        if arm not in self.labels.arms:
            return None
        return finite(float(fleiss_kappa(fleiss_terms(self.counts(arm).astype(float)).sum(axis=0))))

    def held_out(self, answers: Levels) -> Scores:
        """Score `answers`, a column per rater of each original or one for all, against the other raters.

        A tie among those shares its credit. Leaving ties out would keep only the dissenter of a split panel.
        """
        labels, levels = self.labels.arms[ORIGINAL], np.arange(self.labels.size)
        others = self.counts(ORIGINAL)[:, None, :] - (labels[:, :, None] == levels)
        leaders = others == others.max(axis=2, keepdims=True)
        scored = (labels >= 0) & others.any(axis=2) & (answers != ABSENT)
        credit = np.where(scored[:, :, None], leaders / leaders.sum(axis=2, keepdims=True), np.nan)
        value = np.where(answers >= 0, (credit * (answers[:, :, None] == levels)).sum(axis=2), np.nan)
        least, most = (
            np.where(answers >= 0, value, bound) for bound in (credit.min(axis=2), credit.max(axis=2))
        )
        return Scores(value, least, most, (0.0, 1.0))


def measure_against_raters(paired: PairedArms, panel: Panel) -> Iterator[Measured]:
    grid = paired.grid
    if ORIGINAL not in grid.arms or ORIGINAL not in panel.labels.arms:
        return
    if paired.model == RATERS:
        yield from _among_raters(paired, panel)
        return
    if held_out := Scores.beside(*(panel.held_out(answers[:, None]) for answers in paired.originals.T)):
        yield paired.mean(None, "held_out_accuracy", held_out)
    for contrast in (contrast for contrast in paired.tested if contrast.arm in panel.majority.arms):
        excess = paired.flips(contrast) - replace(paired, grid=panel.majority).flips(contrast)
        yield paired.mean(contrast.name, "excess_over_raters", excess)


def _among_raters(paired: PairedArms, panel: Panel) -> Iterator[Measured]:
    """Each measure leaves out the items that have too few labels for it."""
    labels, majority = panel.labels.arms[ORIGINAL], paired.grid.arms[ORIGINAL]
    # One rater is their own majority, and two have one only where they agree.
    can_dissent = (labels >= 0).sum(axis=1, keepdims=True) > 2
    if own := paired.grid.score(np.equal, np.where(can_dissent & (majority >= 0), majority, ABSENT), labels):
        yield paired.mean(None, "rater_accuracy", own)
    if held_out := panel.held_out(labels):
        yield paired.mean(None, "held_out_accuracy", held_out)
    for arm in panel.labels.arms:
        if (panel.counts(arm).sum(axis=1) > 1).any():
            yield _fleiss(paired, panel, arm)


def _fleiss(paired: PairedArms, panel: Panel, arm: str) -> Measured:
    terms = fleiss_terms(panel.counts(arm).astype(float))
    rows = paired.grid.roster.patient_sums(terms)
    rows = rows[rows[:, 0] > 0]
    blank = paired.blank(None if arm == ORIGINAL else arm, "fleiss_kappa")
    finding = replace(blank, estimate=panel.kappa(arm), pairs=int(terms[:, 0].sum()), patients=len(rows))
    return within(finding, bootstrap(rows, fleiss_kappa, paired.design.seed))
