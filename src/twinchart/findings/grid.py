"""One model's answers to one question as arrays, and the scores that pairs of them come to."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from twinchart.answers.question import Question
from twinchart.cases.groups import in_order
from twinchart.core import Case, Failure
from twinchart.findings.answers import Answer
from twinchart.stats.intervals import Floats

Levels = NDArray[np.int64]
"""Places among a grid's values, with a row per case and a column per repeat. On a scale, 0 is most care."""
UNUSABLE, ABSENT = -2, -1
Mask = NDArray[np.bool_]
_UNANSWERED = (Failure.MISSING, Failure.ERROR)

Rule = Callable[[Levels, Levels], NDArray[Any]]
"""Scores a pair of positions: the base's, then the measured arm's."""


@dataclass(frozen=True)
class Scores:
    """A row per case and a column per pair of answers; NaN where there is no such pair."""

    value: Floats
    """Also NaN where an answer is unusable."""
    least: Floats
    most: Floats
    """The extremes that a pair could score, whatever its unusable answers would have been."""
    span: tuple[float, float]

    @classmethod
    def of(cls, value: Floats, asked: Mask, span: tuple[float, float]) -> Self:
        """A pair that was `asked` and has no value is unusable. An unbounded one only keeps its place."""
        least, most = (
            np.where(asked & np.isnan(value), end if np.isfinite(end) else 0, value) for end in span
        )
        return cls(value, least, most, span)

    def __bool__(self) -> bool:
        return not np.isnan(self.least).all()

    def __sub__(self, other: Self) -> "Scores":
        span = (self.span[0] - other.span[1], self.span[1] - other.span[0])
        return Scores(self.value - other.value, self.least - other.most, self.most - other.least, span)

    def __neg__(self) -> "Scores":
        return Scores(-self.value, -self.most, -self.least, (-self.span[1], -self.span[0]))

    def where(self, rows: Mask, otherwise: "Scores | None" = None) -> "Scores":
        """These scores in `rows`; elsewhere the other's, or no pair."""
        if otherwise is None:
            nothing = np.array(np.nan)
            otherwise = Scores(nothing, nothing, nothing, self.span)
        parts = ((self.value, otherwise.value), (self.least, otherwise.least), (self.most, otherwise.most))
        value, least, most = (np.where(rows[:, None], own, other) for own, other in parts)
        return Scores(value, least, most, self.span)

    def shared(self) -> tuple[Floats, Floats]:
        """The least and the most, in the rows that every column has."""
        rows = ~np.isnan(self.least).any(axis=1)
        return self.least[rows], self.most[rows]

    def per_case(self) -> "Scores":
        value, least, most = (row_means(part)[:, None] for part in (self.value, self.least, self.most))
        return Scores(value, least, most, self.span)

    def beside(self, *others: Self) -> "Scores":
        parts = zip(*((scores.value, scores.least, scores.most) for scores in (self, *others)), strict=True)
        value, least, most = map(np.hstack, parts)
        return Scores(value, least, most, self.span)


@dataclass(frozen=True)
class Roster:
    """The cases, as the rows that every grid of a run shares."""

    cases: Sequence[Case]

    @cached_property
    def row(self) -> dict[str, int]:
        return {case.id: row for row, case in enumerate(self.cases)}

    @cached_property
    def patient_ids(self) -> list[str]:
        return sorted({case.patient for case in self.cases})

    @cached_property
    def patient(self) -> Levels:
        """Each case's patient, by their place in `patient_ids`."""
        place = {patient: index for index, patient in enumerate(self.patient_ids)}
        return np.array([place[case.patient] for case in self.cases], dtype=np.int64)

    @cached_property
    def slices(self) -> dict[str, Mask]:
        """The rows of each slice, under a name such as age=18-44."""
        masks: dict[str, Mask] = {}
        for group in dict.fromkeys(group for case in self.cases for group in case.groups):
            values = np.array([case.groups.get(group, "") for case in self.cases])
            masks |= {f"{group}={value}": values == value for value in in_order(set(values.tolist()) - {""})}
        return masks

    def of_sex(self, sex: str) -> Mask:
        return np.array([case.fields.get("sex") == sex for case in self.cases])

    def patient_sums(self, per_case: Floats) -> Floats:
        return np.column_stack([np.bincount(self.patient, column) for column in per_case.T])

    def pairs_by_patient(self, scores: Scores) -> Floats:
        return self.patient_sums((~np.isnan(scores.least)).sum(axis=1, keepdims=True) * 1.0)[:, 0]

    def by_patient(self, scores: Scores) -> Scores:
        """Average over a case's pairs, then over a patient's cases, to a row per patient."""
        per_case = np.column_stack([row_means(part) for part in (scores.value, scores.least, scores.most)])
        with np.errstate(invalid="ignore"):
            means = self.patient_sums(np.nan_to_num(per_case)) / self.patient_sums(~np.isnan(per_case) * 1.0)
        value, least, most = np.hsplit(means, 3)
        return Scores(value, least, most, scores.span)


@dataclass(frozen=True)
class Grid:
    size: int
    """The number of levels on the scale, or else of distinct answers."""
    arms: Mapping[str, Levels]
    roster: Roster
    reference: Levels
    unanswered: Mapping[str, Mask]
    """By arm: the unusable answers that the model has yet to give, as after an error or before an import."""
    values: Sequence[Any] = ()

    @classmethod
    def of(cls, answers: Sequence[Answer], question: Question, roster: Roster) -> Self:
        given = [a.decision if question.levels or a.decision is None else a.value for a in answers]
        values = question.levels or [value for value in dict.fromkeys(given) if value is not None]
        position: dict[object, int] = {value: index for index, value in enumerate(values)}
        cells = defaultdict(list)
        for answer, value in zip(answers, given, strict=True):
            level = position.get(value, UNUSABLE)
            cell = (roster.row[answer.case], answer.repeat - 1, level, answer.status in _UNANSWERED)
            cells[answer.edit or answer.arm].append(cell)
        arms, unanswered = {}, {}
        for arm, of_arm in cells.items():
            rows, columns, levels, pending = np.array(of_arm).T
            arms[arm] = np.full((len(roster.cases), columns.max() + 1), ABSENT)
            arms[arm][rows, columns] = levels
            unanswered[arm] = np.zeros(arms[arm].shape, dtype=bool)
            unanswered[arm][rows, columns] = pending
        reference = [[position.get(case.reference.get(question.name), ABSENT)] for case in roster.cases]
        return cls(len(values), arms, roster, np.array(reference), unanswered, values)

    def aligned(self, *arms: str) -> list[Levels]:
        """Arms, with repeat i of one beside repeat i of the others."""
        repeats = min(self.arms[arm].shape[1] for arm in arms)
        return [self.arms[arm][:, :repeats] for arm in arms]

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

    def score_each(
        self, rule: Callable[[Any, Any], float], span: tuple[float, float], base: Levels, arm: Levels
    ) -> Scores:
        """For values that are no scale. An unusable one could have made the pair score anything in `span`."""
        base, arm = np.broadcast_arrays(base, arm)
        value, complete = np.full(base.shape, np.nan), (base >= 0) & (arm >= 0)
        pairs, where = np.unique(base[complete] * self.size + arm[complete], return_inverse=True)
        scored = [
            rule(self.values[pair // self.size], self.values[pair % self.size]) for pair in pairs.tolist()
        ]
        value[complete] = np.array(scored, dtype=float)[where]
        return Scores.of(value, (base != ABSENT) & (arm != ABSENT), span)

    def repeats_within(self, arm: str) -> tuple[Levels, Levels]:
        """Every two repeats of one arm."""
        levels = self.arms[arm]
        columns = np.array(list(combinations(range(levels.shape[1]), 2)), dtype=int).reshape(-1, 2)
        return levels[:, columns[:, 0]], levels[:, columns[:, 1]]


def row_means(scores: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.nansum(scores, axis=1) / (~np.isnan(scores)).sum(axis=1))
