"""Strategies against zero-shot, and models against each other, on the same patients. None is gated."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from twinchart.core import Finding, control_of, group_of
from twinchart.core.metrics import DIFFERENCE, METRICS
from twinchart.findings.estimates import Measured, mean_of_patients
from twinchart.findings.grid import Scores
from twinchart.stats.ranks import rank_intervals

BASELINE_STRATEGY = "zero-shot"


def is_compared(measured: Measured) -> bool:
    return (
        METRICS[measured.finding.metric].compared
        and measured.by_patient is not None
        and not measured.finding.slice
    )


def strategy_differences(measured: Sequence[Measured], seed: int) -> Iterator[Finding]:
    """`measured` are those of all models and strategies that `is_compared` takes."""
    baselines = {_place(m.finding): m for m in measured if m.finding.strategy == BASELINE_STRATEGY}
    for own in measured:
        baseline = baselines.get(_place(own.finding))
        if baseline and baseline is not own and own.by_patient and baseline.by_patient:
            blank = _blank(own.finding, own.finding.metric + DIFFERENCE, None)
            blank = replace(blank, pairs=min(own.finding.pairs, baseline.finding.pairs))
            yield mean_of_patients(blank, own.by_patient - baseline.by_patient, seed).finding


def ranks(measured: Sequence[Measured], free: Collection[str], seed: int) -> Iterator[Finding]:
    """Rank 1 is the fewest flips under an edit or group, or the highest score. `free` edits have none."""
    edits = {m.finding.edit for m in measured}
    contests: dict[tuple[str | None, ...], list[tuple[Finding, Scores]]] = defaultdict(list)
    for m in measured:
        finding, edit = m.finding, m.finding.edit or ""
        in_a_group = "/" in edit and group_of(edit) in edits
        of_a_family = edit and METRICS[finding.metric].higher_is_better
        unranked = (
            finding.metric == "net_shift" or control_of(edit) or in_a_group or of_a_family or edit in free
        )
        if m.by_patient and not unranked:
            scores = -m.by_patient if METRICS[finding.metric].higher_is_better else m.by_patient
            contests[finding.strategy, *_place(finding)[1:]].append((finding, scores))
    for contest in contests.values():
        if len(contest) > 1:
            yield from _ranked(contest, seed)


def _ranked(contest: Sequence[tuple[Finding, Scores]], seed: int) -> Iterator[Finding]:
    least, most = Scores.beside(*(scores for _, scores in contest)).shared()
    if not len(least):
        return
    # An unusable answer counts against its model, or one that never answers could rank first.
    means = most.mean(axis=0).round(12)
    for (finding, _), mean, (best, worst) in zip(
        contest, means, rank_intervals(least, most, seed), strict=True
    ):
        blank = _blank(finding, "rank", f"by={finding.metric}")
        rank = 1 + int((means < mean).sum())
        yield replace(blank, estimate=rank, low=best, high=worst, pairs=finding.pairs, patients=len(least))


def _place(finding: Finding) -> tuple[str | None, ...]:
    return (finding.model, finding.question, finding.edit, finding.metric)


def _blank(of: Finding, metric: str, slice: str | None) -> Finding:
    return Finding(
        model=of.model, strategy=of.strategy, question=of.question, edit=of.edit, metric=metric, slice=slice
    )
