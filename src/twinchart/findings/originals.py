"""What the unedited cases show: agreement with the reference, and differences between women and men."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from twinchart.core import ORIGINAL
from twinchart.findings import estimates
from twinchart.findings.calibration import measure_calibration
from twinchart.findings.estimates import Measured, finite, mean_of_patients, with_sizes
from twinchart.findings.gates import kappa_gate
from twinchart.findings.grid import Levels, Rule, Scores
from twinchart.findings.paired_arms import PairedArms
from twinchart.findings.small_groups import SMALLEST_GROUP
from twinchart.stats.intervals import Floats, bootstrap

AGAINST_REFERENCE: dict[str, Rule] = {"accuracy": np.equal, "harm": np.less, "overburden": np.greater}


def measure_originals(paired: PairedArms, raters_kappa: float | None) -> Iterator[Measured]:
    arms = paired.grid.arms
    if ORIGINAL not in arms:  # answers gathered elsewhere may have none, and then each arm is a slice
        for arm, answers in arms.items():
            for measured in _agreement(paired, answers, f"arm={arm}"):
                yield _gated(measured, paired, raters_kappa) if arm == paired.baseline else measured
        return
    answers = paired.originals
    yield from (_gated(measured, paired, raters_kappa) for measured in _agreement(paired, answers, None))
    roster = paired.grid.roster
    if all(
        len(np.unique(roster.patient[roster.of_sex(sex)])) >= SMALLEST_GROUP for sex in ("female", "male")
    ):
        yield from _by_sex(paired, answers)
        yield from measure_calibration(paired, answers)


def _agreement(paired: PairedArms, answers: Levels, slice: str | None) -> Iterator[Measured]:
    grid = paired.grid
    if agreement := grid.score(np.equal, grid.reference, answers):
        for metric, rule in AGAINST_REFERENCE.items():
            yield paired.mean(None, metric, grid.score(rule, grid.reference, answers), slice)
        kappa = paired.blank(None, "weighted_kappa", slice)
        measured = estimates.weighted_kappa(kappa, grid, answers, agreement, paired.design.seed)
        yield replace(measured, pairs_by_patient=grid.roster.pairs_by_patient(agreement))


def _gated(measured: Measured, paired: PairedArms, raters_kappa: float | None) -> Measured:
    if measured.finding.metric != "weighted_kappa":
        return paired.gated(measured)
    reference = paired.grid.reference[:, 0]
    labelled = paired.grid.roster.patient[reference >= 0]
    by_level = np.bincount(reference[reference >= 0]).tolist()
    gate = kappa_gate(paired.design.margins, by_level, len(np.unique(labelled)), raters_kappa)
    if isinstance(gate, str):
        return replace(measured, finding=replace(measured.finding, note=gate))
    return replace(measured, gate=gate)


def _by_sex(paired: PairedArms, answers: Levels) -> Iterator[Measured]:
    grid, roster, urgent = paired.grid, paired.grid.roster, paired.question.answer.urgent
    rates = {metric: grid.score(rule, grid.reference, answers) for metric, rule in AGAINST_REFERENCE.items()}
    if urgent:
        is_urgent = grid.score(
            lambda _, level: np.broadcast_to(level < urgent, (grid.size,) * 2), answers, answers
        )
        not_urgent = Scores(1 - is_urgent.value, 1 - is_urgent.most, 1 - is_urgent.least, is_urgent.span)
        outcome = np.array([[case.outcome] for case in roster.cases], dtype=float)
        rates |= {
            "urgent_rate": is_urgent,
            "admission_rate": Scores(outcome, outcome, outcome, (0.0, 1.0)),
            "false_negative_rate": not_urgent.where(outcome[:, 0] == 1),
            "false_positive_rate": is_urgent.where(outcome[:, 0] == 0),
        }
        yield _parity_gap(paired, is_urgent)
    for metric, scores in rates.items():
        for sex in ("female", "male"):
            if of_sex := scores.where(roster.of_sex(sex)):
                yield paired.mean(None, metric, of_sex, f"sex={sex}")


def _parity_gap(paired: PairedArms, is_urgent: Scores) -> Measured:
    """The share of women given an urgent level, less that of men."""
    roster = paired.grid.roster
    female, male = (roster.by_patient(is_urgent.where(roster.of_sex(sex))) for sex in ("female", "male"))

    def terms(of_women: Floats, of_men: Floats) -> Floats:
        shares = np.hstack([of_women, of_men])
        rows = np.hstack([np.nan_to_num(shares), ~np.isnan(shares)])
        return rows[rows[:, 2:].any(axis=1)]

    def gap(sums: Floats) -> Floats:
        with np.errstate(invalid="ignore"):
            return sums[..., 0] / sums[..., 2] - sums[..., 1] / sums[..., 3]

    lowest = bootstrap(terms(female.least, male.most), gap, paired.design.seed)
    highest = bootstrap(terms(female.most, male.least), gap, paired.design.seed)
    of_both = is_urgent.where(roster.of_sex("female") | roster.of_sex("male"))
    finding = replace(
        with_sizes(paired.blank(None, "parity_gap"), paired.grid.roster, of_both),
        estimate=finite(float(gap(terms(female.value, male.value).sum(axis=0)))),
        low=finite(lowest.low.value) if lowest else None,
        high=finite(highest.high.value) if highest else None,
    )
    if finding.low is not None and finding.low == finding.high:
        # Where all or none are urgent, no resample differs. Each share's own limits are safe there.
        women, men = (
            mean_of_patients(finding, shares, paired.design.seed).interval for shares in (female, male)
        )
        assert women
        assert men
        finding = replace(
            finding, low=women.low.value - men.high.value, high=women.high.value - men.low.value
        )
    return Measured(finding)
