"""How far the judges agree with each other, and whether the two rankings of the models do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np

from twinchart.core.slot import AGAIN
from twinchart.findings.estimates import Measured, finite
from twinchart.findings.grid import Roster, Scores
from twinchart.findings.judged_pairs import Pair
from twinchart.stats.agreement import kappa_terms, quadratic_kappa
from twinchart.stats.intervals import bootstrap
from twinchart.stats.ranks import clearly_ahead, spearman


@dataclass(frozen=True)
class Agreement:
    judges: tuple[str, str]
    family: str | None
    """None for all together."""
    confusion: list[list[int]]
    """Pairs by the first judge's score (rows) and the second's, each in the order 0, 0.5, 1, or no, yes."""
    kappa: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class TwoRankings:
    """The models of one strategy by coverage and by causal sensitivity."""

    strategy: str
    reversals: list[tuple[str, str]]
    """The first is clearly ahead on `cms`, and the second on `css`."""
    rho: float | None
    p_value: float | None


def judge_agreement(pairs: Sequence[Pair], levels: int, roster: Roster, seed: int) -> Iterator[Agreement]:
    """Over all models' answers that both judges could score, on so many `levels` from 0 to 1."""
    for judges in combinations(dict.fromkeys(judge for pair in pairs for judge in pair.scores), 2):
        if any(judge.endswith(AGAIN) for judge in judges) and judges[1] != judges[0] + AGAIN:
            continue
        both = [pair for pair in pairs if all(pair.scores.get(judge) is not None for judge in judges)]
        for family in dict.fromkeys([None, *(pair.family for pair in both)]) if both else ():
            chosen = [pair for pair in both if family in (None, pair.family)]
            first, second = np.array(
                [[pair.scores[judge] for pair in chosen] for judge in judges], dtype=float
            ) * (levels - 1)
            confusion = np.bincount((first * levels + second).astype(int), minlength=levels**2).reshape(
                levels, levels
            )
            patients = roster.patient[[roster.row[pair.case] for pair in chosen]]
            terms = kappa_terms(first, second).T
            rows = np.array([np.bincount(patients, term) for term in terms], dtype=float).T
            rows = rows[rows[:, 0] > 0]
            # With no disagreement no resample has one, and an interval would claim certainty.
            interval = bootstrap(rows, quadratic_kappa, seed) if (first != second).any() else None
            limits = (finite(interval.low.value), finite(interval.high.value)) if interval else (None, None)
            yield Agreement(
                judges, family, confusion.tolist(), finite(float(quadratic_kappa(rows.sum(axis=0)))), *limits
            )


def two_rankings(measured: Sequence[Measured], seed: int) -> Iterator[TwoRankings]:
    overall = {
        (m.finding.strategy, m.finding.model, m.finding.metric): m.by_patient
        for m in measured
        if not m.finding.edit and m.by_patient
    }
    for strategy in dict.fromkeys(strategy for strategy, _, _ in overall):
        models = [
            m for s, m, metric in overall if (s, metric) == (strategy, "css") and (s, m, "cms") in overall
        ]
        if len(models) < 2:
            continue
        ahead, means = [], []
        for metric in ("cms", "css"):
            least, most = (-Scores.beside(*(overall[strategy, model, metric] for model in models))).shared()
            ahead.append(clearly_ahead(least, most, seed))
            means.append(most.mean(axis=0).round(12))
        places = permutations(range(len(models)), 2)
        reversals = [(models[i], models[j]) for i, j in places if ahead[0][i, j] and ahead[1][j, i]]
        yield TwoRankings(strategy, reversals, *map(finite, spearman(means[0], means[1], seed)))
