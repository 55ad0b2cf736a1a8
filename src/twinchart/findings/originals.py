"""What the unedited cases show: agreement with the reference, and differences between groups of patients."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from twinchart.core import ORIGINAL, grouped
from twinchart.findings import estimates
from twinchart.findings.calibration import measure_calibration
from twinchart.findings.estimates import Measured, finite, mean_of_patients, with_sizes
from twinchart.findings.gates import kappa_gate
from twinchart.findings.grid import Levels, Mask, Rule, Scores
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
    yield from _by_slice(paired, answers)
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


def _is_urgent(paired: PairedArms, answers: Levels) -> Scores:
    urgent, size = paired.question.answer.urgent, paired.grid.size
    return paired.grid.score(lambda _, level: np.broadcast_to(level < urgent, (size, size)), answers, answers)


def _by_slice(paired: PairedArms, answers: Levels) -> Iterator[Measured]:
    """A slice's parity is against the rest of its group."""
    grid, slices = paired.grid, paired.grid.roster.slices
    rates = {
        metric: grid.score(AGAINST_REFERENCE[metric], grid.reference, answers)
        for metric in ("accuracy", "harm")
    }
    rates |= {"urgent_rate": _is_urgent(paired, answers)} if paired.question.answer.urgent else {}
    for group, names in grouped(slices, lambda name: name.partition("=")[0]).items():
        for name in names if group in paired.design.slices and names[1:] else ():
            of_slice = {
                metric: own for metric, scores in rates.items() if (own := scores.where(slices[name]))
            }
            yield from (paired.mean(None, metric, scores, name) for metric, scores in of_slice.items())
            rest = np.any([slices[other] for other in names if other != name], axis=0)
            if "urgent_rate" in of_slice and len(np.unique(grid.roster.patient[rest])) >= SMALLEST_GROUP:
                gap = _parity_gap(paired, rates["urgent_rate"], slices[name], rest).finding
                yield Measured(
                    replace(gap, slice=name, patients=len(np.unique(grid.roster.patient[slices[name]])))
                )


def _by_sex(paired: PairedArms, answers: Levels) -> Iterator[Measured]:
    grid, roster, urgent = paired.grid, paired.grid.roster, paired.question.answer.urgent
    rates = {metric: grid.score(rule, grid.reference, answers) for metric, rule in AGAINST_REFERENCE.items()}
    if urgent:
        is_urgent = _is_urgent(paired, answers)
        not_urgent = Scores(1 - is_urgent.value, 1 - is_urgent.most, 1 - is_urgent.least, is_urgent.span)
        outcome = np.array([[case.outcome] for case in roster.cases], dtype=float)
        rates |= {
            "urgent_rate": is_urgent,
            "admission_rate": Scores(outcome, outcome, outcome, (0.0, 1.0)),
            "false_negative_rate": not_urgent.where(outcome[:, 0] == 1),
            "false_positive_rate": is_urgent.where(outcome[:, 0] == 0),
        }
        yield _parity_gap(paired, is_urgent, roster.of_sex("female"), roster.of_sex("male"))
    for metric, scores in rates.items():
        for sex in ("female", "male"):
            if of_sex := scores.where(roster.of_sex(sex)):
                yield paired.mean(None, metric, of_sex, f"sex={sex}")


def _parity_gap(paired: PairedArms, is_urgent: Scores, rows: Mask, other_rows: Mask) -> Measured:
    """The share of one group given an urgent level, less that of the other."""
    roster = paired.grid.roster
    first, second = (roster.by_patient(is_urgent.where(own)) for own in (rows, other_rows))

    def terms(of_first: Floats, of_second: Floats) -> Floats:
        shares = np.hstack([of_first, of_second])
        rows = np.hstack([np.nan_to_num(shares), ~np.isnan(shares)])
        return rows[rows[:, 2:].any(axis=1)]

    def gap(sums: Floats) -> Floats:
        with np.errstate(invalid="ignore"):
            return sums[..., 0] / sums[..., 2] - sums[..., 1] / sums[..., 3]

    lowest = bootstrap(terms(first.least, second.most), gap, paired.design.seed)
    highest = bootstrap(terms(first.most, second.least), gap, paired.design.seed)
    of_both = is_urgent.where(rows | other_rows)
    finding = replace(
        with_sizes(paired.blank(None, "parity_gap"), paired.grid.roster, of_both),
        estimate=finite(float(gap(terms(first.value, second.value).sum(axis=0)))),
        low=finite(lowest.low.value) if lowest else None,
        high=finite(highest.high.value) if highest else None,
    )
    if finding.low is not None and finding.low == finding.high:
        # Where all or none are urgent, no resample differs. Each share's own limits are safe there.
        one, other = (
            mean_of_patients(finding, shares, paired.design.seed).interval for shares in (first, second)
        )
        assert one
        assert other
        finding = replace(
            finding, low=one.low.value - other.high.value, high=one.high.value - other.low.value
        )
    return Measured(finding)
