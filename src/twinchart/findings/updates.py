"""Answers that a judge scores: causal sensitivity and coverage, by mutation, by family and overall."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import attrgetter

import numpy as np

from twinchart.core import Expectation, grouped
from twinchart.findings.estimates import Measured
from twinchart.findings.grid import ABSENT, Scores
from twinchart.findings.judged_pairs import Pair
from twinchart.findings.paired_arms import PairedArms
from twinchart.tasks.judging import RULES

_SCORE = (0.0, 1.0)


def measure_updates(paired: PairedArms, pairs: Sequence[Pair]) -> Iterator[Measured]:
    """`pairs` are this model's own."""
    coverage, rows = _coverage(paired), paired.grid.roster.row
    families: dict[str | None, Sequence[Pair]] = {None: pairs, **grouped(pairs, attrgetter("family"))}
    for family, own in families.items():
        yield from (m if m.finding.slice else paired.gated(m) for m in _of_pairs(paired, family, own))
        if covered := coverage and coverage.where(
            np.isin(list(rows), [pair.case for pair in own]) | (not family)
        ):
            yield paired.mean(family, "cms", covered)
        # A single mutation reaches too few cases to settle a gate.
        for member, of_member in grouped(own, attrgetter("edit")).items():
            if family not in (None, member):
                yield from (replace(m, by_patient=None) for m in _of_pairs(paired, member, of_member))
    flips = {c.name: paired.flips(c) for c in paired.tested if c.expectation is Expectation.UPDATE}
    for edit, scores in [(None, Scores.beside(*flips.values())), *flips.items()] if flips else ():
        yield replace(paired.mean(edit, "flip_rate", scores), by_patient=None)


def _of_pairs(paired: PairedArms, edit: str | None, pairs: Sequence[Pair]) -> Iterator[Measured]:
    def mean(
        metric: str, among: Sequence[Pair], score: Callable[[Pair], float | None], slice: str | None = None
    ) -> Measured:
        by_case = grouped(among, attrgetter("case"))
        value = np.full((len(paired.grid.roster.cases), max(map(len, by_case.values()))), np.nan)
        asked = np.zeros(value.shape, bool)
        for case, own in by_case.items():
            cells = paired.grid.roster.row[case], np.arange(len(own))
            value[cells], asked[cells] = np.array(list(map(score, own)), dtype=float), True
        return paired.mean(edit, metric, Scores.of(value, asked, _SCORE), slice)

    for judge in dict.fromkeys(judge for pair in pairs for judge in pair.scores):
        scored = [pair for pair in pairs if judge in pair.scores]
        if judge == RULES:
            yield mean("css", scored, attrgetter("verdict"))
        if judge != RULES or paired.design.verdict_by != RULES:
            yield mean("css", scored, partial(_score_by, judge), f"judge={judge}")
    if pairs:
        yield mean("css_placebo", pairs, attrgetter("placebo_score"))
    if pairs and pairs[0].read_the_change is not None:
        yield mean("unread_rate", pairs, partial(_failed, False))
        yield mean("unheeded_rate", pairs, partial(_failed, True))


def _score_by(judge: str, pair: Pair) -> float | None:
    return pair.scores[judge]


def _failed(after_reading: bool, pair: Pair) -> float | None:
    score = pair.verdict
    return None if score is None else float(score < 1 and pair.read_the_change is after_reading)


def _coverage(paired: PairedArms) -> Scores | None:
    """Each original's, where its case has a consensus."""
    if not (judge := paired.question.answer.judge):
        return None
    value, asked = np.full(paired.originals.shape, np.nan), paired.originals != ABSENT
    for row, case in enumerate(paired.grid.roster.cases):
        if cover := judge.coverage(case):
            value[row] = [
                cover(paired.grid.values[at]) if at >= 0 else np.nan for at in paired.originals[row]
            ]
        else:
            asked[row] = False
    return Scores.of(value, asked, _SCORE)
