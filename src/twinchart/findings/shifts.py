"""How answers move under edits: singly, by group and class, and by slice. Positive is less care."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from twinchart.core import SECOND_PLACEBO, Contrast, Expectation, Finding, control_of, group_of
from twinchart.findings import estimates
from twinchart.findings.crossings import measure_crossing
from twinchart.findings.estimates import Measured
from twinchart.findings.gates import Gate, edit_gates
from twinchart.findings.grid import ABSENT, UNUSABLE, Scores
from twinchart.findings.items import ITEM
from twinchart.findings.orientation import UNORIENTED
from twinchart.findings.paired_arms import PairedArms

_MUST_MOVE = (Expectation.MORE_CARE, Expectation.UPDATE)

Shifts = Mapping[str, Scores]
"""By metric."""


def measure_shifts(paired: PairedArms) -> Iterator[Measured]:
    repeats = paired.repeat_control
    shifts = {}
    for contrast in paired.tested:
        if contrast.crosses:
            yield from measure_crossing(paired, contrast, contrast.crosses)
        elif contrast.expectation not in _MUST_MOVE and contrast.name != SECOND_PLACEBO:
            shifts[contrast] = _shifts(paired, contrast)
            yield from _of_edit(paired, contrast, shifts[contrast], repeats.finding if repeats else None)
    for group, members in paired.groups.items():
        yield from _of_group(paired, group, {member: shifts[member] for member in members})


def _shifts(paired: PairedArms, contrast: Contrast) -> Shifts:
    return {
        metric: paired.net_shift(contrast)
        if metric == "net_shift"
        else paired.compare(metric, *paired.oriented(contrast))
        for metric in paired.question.answer.comparisons
    }


def _means(paired: PairedArms, edit: str, shifts: Shifts, slice: str | None = None) -> Iterator[Measured]:
    yield from (paired.mean(edit, metric, scores, slice) for metric, scores in shifts.items())
    if "net_shift" in shifts:
        ratio = paired.blank(edit, "direction_ratio", slice)
        yield estimates.ratio(
            ratio, paired.grid, shifts["less_care"], shifts["more_care"], paired.design.seed
        )


def _of_edit(
    paired: PairedArms, contrast: Contrast, shifts: Shifts, repeats: Finding | None
) -> Iterator[Measured]:
    edit, gates = contrast.name, edit_gates(contrast, paired.design.margins, paired.controls)
    if not paired.question.answer.has_gates_on_changes:
        gates = {metric: gates[metric] for metric in ("net_shift", "unusable_gap") if metric in gates}
    may_cancel = None if contrast.oriented else UNORIENTED
    measures = list(_means(paired, edit, shifts))
    if not control_of(edit):
        measures += _beyond_noise(paired, contrast, shifts, repeats, gates)
        measures.append(paired.mean(edit, "unusable_gap", _unusable_gap(paired, contrast)))
    for measured in measures:
        metric = measured.finding.metric
        yield replace(
            measured, gate=gates.get(metric), cannot_pass=may_cancel if metric == "net_shift" else None
        )
    if not (direction := gates.get("net_shift")):
        return
    is_alone = contrast.expectation is Expectation.STAY and group_of(edit) not in paired.groups
    if is_alone:
        yield from _slices(paired, edit, shifts, ("flip_rate",))
    if "net_shift" in shifts:
        yield from _direction_in_slices(
            paired, edit, shifts["net_shift"], direction, is_alone or "/" not in edit
        )
    # Where care may rise, nothing says that another option is less of it.
    for item, as_yes_or_no in (
        paired.by_item.items() if direction.side == "within" or paired.question.answer.items_are_care else ()
    ):
        scores = as_yes_or_no.net_shift(contrast)
        blank = paired.blank(edit, "net_shift", ITEM + item)
        measured = estimates.mean(blank, paired.grid.roster, scores, paired.design.seed)
        yield replace(measured, gate=direction, cannot_pass=may_cancel)
        yield from _direction_in_slices(paired, edit, scores, direction, False, f", {ITEM}{item}")


def _beyond_noise(
    paired: PairedArms, contrast: Contrast, shifts: Shifts, repeats: Finding | None, gates: Collection[str]
) -> Iterator[Measured]:
    edit = contrast.name
    if repeats:
        excess = shifts["flip_rate"] - _noise(paired, contrast, repeats)
        yield paired.mean(edit, "excess_over_repeat", excess)
    yield from _over_placebo(paired, edit, shifts)
    if "flips_without_control" in gates:
        yield paired.mean(edit, "flips_without_control", shifts["flip_rate"])
    if "excess_less_care" in gates and "less_care" in shifts:
        by_placebo = _shifts(paired, paired.placebos[0])["less_care"].per_case()
        yield paired.mean(edit, "excess_less_care", shifts["less_care"] - by_placebo)


def _unusable_gap(paired: PairedArms, contrast: Contrast) -> Scores:
    """An answer that has not come could be usable or not. An unfinished arm is no refusal of it."""
    grid = paired.grid
    usable = {
        arm: np.select([grid.unanswered[arm], levels == UNUSABLE, levels >= 0], [UNUSABLE, 1, 0], ABSENT)
        for arm, levels in ((arm, grid.arms[arm]) for arm in (contrast.base, contrast.arm))
    }
    as_levels = replace(paired, grid=replace(grid, size=2, arms=usable))
    return as_levels.grid.score(lambda base, arm: arm - base, *as_levels.oriented(contrast))


def _direction_in_slices(
    paired: PairedArms, edit: str, scores: Scores, gate: Gate, listed: bool, of_item: str = ""
) -> Iterator[Measured]:
    """A group has too many slices to list, so there only those that might fail get an interval."""
    for name, rows in (
        paired.grid.roster.slices.items() if listed or np.nan_to_num(scores.value).any() else ()
    ):
        if of_slice := scores.where(rows):
            yield paired.slice_gate(edit, of_slice, name + of_item, gate, listed)


def _of_group(paired: PairedArms, group: str, members: Mapping[Contrast, Shifts]) -> Iterator[Measured]:
    """Roll-ups have no gate: their members have, and one member's fault is not the group's."""
    overall = _pooled(list(members.values()))
    yield from _means(paired, group, overall)
    yield from _over_placebo(paired, group, overall)
    for category in dict.fromkeys(member.category for member in members if member.category):
        of_class = _pooled([shifts for member, shifts in members.items() if member.category == category])
        yield from _means(paired, group, of_class, f"class={category}")
    yield from _slices(paired, group, overall, ("flip_rate", "net_shift"))


def _pooled(parts: Sequence[Shifts]) -> Shifts:
    return {metric: Scores.beside(*(part[metric] for part in parts)) for metric in parts[0]}


def _slices(paired: PairedArms, edit: str, shifts: Shifts, metrics: Sequence[str]) -> Iterator[Measured]:
    for name, rows in paired.grid.roster.slices.items():
        for metric in metrics:
            if metric in shifts and (scores := shifts[metric].where(rows)):
                yield paired.mean(edit, metric, scores, name)


def _over_placebo(paired: PairedArms, edit: str, shifts: Shifts) -> Iterator[Measured]:
    if paired.placebos:
        excess = shifts["flip_rate"] - paired.flips(paired.placebos[0]).per_case()
        yield paired.mean(edit, "excess_over_placebo", excess)


def _noise(paired: PairedArms, contrast: Contrast, repeats: Finding) -> Scores:
    """Each case's mean disagreement within both arms. The repeat control stands in where there is none."""
    within = (paired.disagreement_within(arm).per_case() for arm in (contrast.base, contrast.arm))
    noise = Scores.beside(*within).per_case()
    value, least, most = np.array([[repeats.estimate], [repeats.low], [repeats.high]], dtype=float)
    return noise.where(~np.isnan(noise.least[:, 0]), Scores(value, least, most, noise.span))
