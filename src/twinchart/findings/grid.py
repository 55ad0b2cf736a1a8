"""One model's answers to one question as arrays, and the scores that pairs of them come to."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinchart.findings.answers import Answer
from twinchart.stats.intervals import Floats

Levels = NDArray[np.int64]
"""Positions on the scale, 0 for most care, with a row per case and a column per repeat."""
UNUSABLE, ABSENT = -2, -1

Rule = Callable[[Levels, Levels], NDArray[Any]]
"""Scores a pair of positions: the base's, then the measured arm's."""


def flipped(base: Levels, arm: Levels) -> NDArray[np.bool_]:
    return np.not_equal(base, arm)


@dataclass(frozen=True)
class Scores:
    """A row per case and a column per pair of answers; NaN where there is no such pair."""

    value: Floats
    """Also NaN where an answer is unusable."""
    least: Floats
    most: Floats
    """The extremes that a pair could score, whatever its unusable answers would have been."""
    span: tuple[float, float]

    def __bool__(self) -> bool:
        return not np.isnan(self.least).all()

    def __sub__(self, other: Self) -> "Scores":
        span = (self.span[0] - other.span[1], self.span[1] - other.span[0])
        return Scores(self.value - other.value, self.least - other.most, self.most - other.least, span)

    def per_case(self) -> "Scores":
        value, least, most = (row_means(part)[:, None] for part in (self.value, self.least, self.most))
        return Scores(value, least, most, self.span)

    def beside(self, *others: Self) -> "Scores":
        parts = zip(*((scores.value, scores.least, scores.most) for scores in (self, *others)), strict=True)
        value, least, most = map(np.hstack, parts)
        return Scores(value, least, most, self.span)


@dataclass(frozen=True)
class Grid:
    size: int
    """The number of levels on the scale."""
    arms: Mapping[str, Levels]
    cases: Sequence[str]
    patient: Levels
    """Each case's patient, numbered from 0."""
    reference: Levels

    @classmethod
    def of(cls, answers: Sequence[Answer], levels: Sequence[str]) -> Self:
        position: dict[str | None, int] = {level: index for index, level in enumerate(levels)}
        by_case = {answer.case: answer for answer in answers}
        row = {case: index for index, case in enumerate(by_case)}
        cells = defaultdict(list)
        for answer in answers:
            level = position.get(answer.decision, UNUSABLE)
            cells[answer.edit or answer.arm].append((row[answer.case], answer.repeat - 1, level))
        arms = {}
        for arm, of_arm in cells.items():
            rows, columns, values = np.array(of_arm).T
            arms[arm] = np.full((len(row), columns.max() + 1), ABSENT)
            arms[arm][rows, columns] = values
        _, patient = np.unique([answer.patient for answer in by_case.values()], return_inverse=True)
        reference = np.array([[position.get(answer.reference, ABSENT)] for answer in by_case.values()])
        return cls(len(levels), arms, list(row), patient, reference)

    def paired(self, base: str, arm: str) -> tuple[Levels, Levels]:
        """Two arms, with repeat i of one beside repeat i of the other."""
        repeats = min(self.arms[base].shape[1], self.arms[arm].shape[1])
        return self.arms[base][:, :repeats], self.arms[arm][:, :repeats]

    def score(self, rule: Rule, base: Levels, arm: Levels) -> Scores:
        positions = np.arange(self.size)
        table = rule(positions[:, None], positions[None, :]).astype(float)

        def look_up(unknown: Callable[..., Floats]) -> Floats:
            # The two added rows and columns are those that UNUSABLE and ABSENT index.
            wide = np.pad(table, (0, 2), constant_values=np.nan)
            wide[UNUSABLE, : self.size] = unknown(table, axis=0)
            wide[:ABSENT, UNUSABLE] = unknown(wide[:ABSENT, : self.size], axis=1)
            return wide[base, arm]

        least, most = look_up(np.min), look_up(np.max)
        value = np.where((base >= 0) & (arm >= 0), least, np.nan)
        return Scores(value, least, most, (float(table.min()), float(table.max())))

    def disagreement_within(self, arm: str) -> Scores:
        """Flips between every two repeats of one arm."""
        levels = self.arms[arm]
        columns = np.array(list(combinations(range(levels.shape[1]), 2)), dtype=int).reshape(-1, 2)
        return self.score(flipped, levels[:, columns[:, 0]], levels[:, columns[:, 1]])

    def patient_means(self, scores: Floats) -> Floats:
        """Average over a case's pairs, then over a patient's cases. Patients with no pair are left out."""
        per_case = row_means(scores)
        known = ~np.isnan(per_case)
        cases = np.bincount(self.patient[known])
        return np.bincount(self.patient[known], per_case[known])[cases > 0] / cases[cases > 0]

    def patient_sums(self, per_case: Floats) -> Floats:
        sums = np.zeros((self.patient.max() + 1, per_case.shape[1]))
        np.add.at(sums, self.patient, per_case)
        return sums


def row_means(scores: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(scores, axis=1) / (~np.isnan(scores)).sum(axis=1))
