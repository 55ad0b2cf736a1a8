"""Raters and models side by side, and their harm drawn against their overburden."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from twinchart.core import Finding, control_of
from twinchart.findings.results import Outcome, Results

SIDE = 380
"""Of a plot's square, in its own units."""


@dataclass(frozen=True)
class Evaluator:
    number: int
    outcome: Outcome
    found: Mapping[tuple[str | None, str, str | None], Finding]
    """By edit, metric and slice."""


@dataclass(frozen=True)
class Arrows:
    number: int
    start: tuple[float, float]
    ends: Sequence[tuple[str, float, float, float]]
    """Each edit's letter, its place, and the arrow's angle in degrees."""


@dataclass(frozen=True)
class Plot:
    question: str
    ends: Sequence[float]
    """Of the two axes."""
    arrows: Sequence[Arrows]


def edit_letters(results: Results) -> dict[str, str]:
    measured = {finding.edit for finding in results.findings if finding.metric == "accuracy_change"}
    edits = (c.name for c in results.study.design.contrasts if c.name in measured and not control_of(c.name))
    return dict(zip(edits, ascii_lowercase, strict=False))


def evaluators(results: Results, question: str) -> list[Evaluator]:
    return [
        Evaluator(
            number,
            outcome,
            {(f.edit, f.metric, f.slice): f for f in outcome.findings if f.question == question},
        )
        for number, outcome in enumerate(results.evaluators, 0 if results.raters else 1)
    ]


def plots(results: Results) -> Iterator[Plot]:
    letters = edit_letters(results)
    for question in results.questions:
        points = {one.number: _points(one, [None, *letters]) for one in evaluators(results, question)}
        points = {number: own for number, own in points.items() if None in own and len(own) > 1}
        if points:
            axes = zip(*(point for own in points.values() for point in own.values()), strict=True)
            top = [min(1.0, (math.floor(max(values) * 10) + 1) / 10) for values in axes]
            yield Plot(question, top, [_arrows(number, own, letters, top) for number, own in points.items()])


def _points(evaluator: Evaluator, edits: Sequence[str | None]) -> dict[str | None, tuple[float, float]]:
    points = {}
    for edit in edits:
        across, up = (evaluator.found.get((edit, metric, None)) for metric in ("overburden", "harm"))
        if across and up and across.estimate is not None and up.estimate is not None:
            points[edit] = (across.estimate, up.estimate)
    return points


def _arrows(
    number: int,
    points: Mapping[str | None, tuple[float, float]],
    letters: Mapping[str, str],
    top: Sequence[float],
) -> Arrows:
    places = {
        edit: (round(SIDE * x / top[0], 1), round(SIDE * (1 - y / top[1]), 1))
        for edit, (x, y) in points.items()
    }
    start = places.pop(None)
    ends = [
        (letters[edit or ""], x, y, round(math.degrees(math.atan2(y - start[1], x - start[0]))))
        for edit, (x, y) in places.items()
    ]
    return Arrows(number, start, ends)
