"""The tumor board's tables, and its two rankings as a slope chart."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from twinchart.core import Finding
from twinchart.findings.results import Outcome, Results


@dataclass(frozen=True)
class Slope:
    outcome: Outcome
    ranks: Sequence[Finding]
    """By coverage, then by causal sensitivity."""
    scores: Sequence[Finding]
    rows: Sequence[int]
    """Where each end is drawn. Models that tie get rows of their own."""


def families(results: Results) -> list[str]:
    return list(dict.fromkeys(f.edit for f in results.findings if f.metric == "css" and f.edit and f.verdict))


def by_name(outcome: Outcome) -> Mapping[tuple[str | None, str], Finding]:
    return {(finding.edit, finding.metric): finding for finding in outcome.findings if not finding.slice}


def slopes(results: Results, strategy: str) -> Iterator[Slope]:
    metrics = ("cms", "css")
    ranked = [
        sorted(
            (f for f in results.comparisons if (f.strategy, f.slice) == (strategy, f"by={metric}")),
            key=lambda f: f.estimate or 0,
        )
        for metric in metrics
    ]
    orders = [[rank.model for rank in ranks] for ranks in ranked]
    for outcome in results.outcomes:
        model = outcome.diagnosis.model
        if outcome.diagnosis.strategy == strategy and all(model in order for order in orders):
            rows = [order.index(model) for order in orders]
            scores = [by_name(outcome)[None, metric] for metric in metrics]
            yield Slope(outcome, [ranks[row] for ranks, row in zip(ranked, rows, strict=True)], scores, rows)
