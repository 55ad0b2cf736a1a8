"""How answers move under edits: singly, by group and class, by slice, and crossed. Positive is less care."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from twinchart.core import SECOND_PLACEBO, Contrast, Expectation, Finding, control_of, group_of
from twinchart.findings import estimates
from twinchart.findings.estimates import Measured
from twinchart.findings.gates import Gate, edit_gates
from twinchart.findings.grid import ABSENT, UNUSABLE, Scores
from twinchart.findings.orientation import UNORIENTED
from twinchart.findings.paired_arms import PairedArms

_MUST_MOVE = (Expectation.MORE_CARE, Expectation.UPDATE)
_LEANS = 2
"""In standard errors. A net shift nearer to zero than this cannot lie clearly beyond a margin."""

Shifts = Mapping[str, Scores]
"""By metric."""


def measure_shifts(paired: PairedArms) -> Iterator[Measured]:
    repeats = paired.repeat_control
    shifts = {}
    for contrast in paired.tested:
        if contrast.crosses:
            yield _interaction(paired, contrast, *contrast.crosses)
        elif contrast.expectation not in _MUST_MOVE and contrast.name != SECOND_PLACEBO:
            shifts[contrast] = _shifts(paired, contrast)
            yield from _of_edit(paired, contrast, shifts[contrast], repeats.finding if repeats else None)
    for group, members in paired.groups.items():
        yield from _of_group(paired, group, {member: shifts[member] for member in members})


def _shifts(paired: PairedArms, contrast: Contrast) -> Shifts:
    shifts = {
        metric: paired.compare(metric, *paired.oriented(contrast))
        for metric in paired.question.answer.comparisons
    }
    if (against := paired.direction_base(contrast)) != contrast.base and "net_shift" in shifts:
        shifts["net_shift"] = paired.compare("net_shift", *paired.grid.aligned(against, contrast.arm))
    return shifts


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
    measures = list(_means(paired, edit, shifts))
    if not control_of(edit):
        measures += _beyond_noise(paired, contrast, shifts, repeats, gates)
        measures.append(paired.mean(edit, "unusable_gap", _unusable_gap(paired, contrast)))
    for measured in measures:
        may_cancel = not contrast.oriented and measured.finding.metric == "net_shift"
        yield replace(
            measured, gate=gates.get(measured.finding.metric), cannot_pass=UNORIENTED if may_cancel else None
        )
    if direction := gates.get("net_shift"):
        is_alone = contrast.expectation is Expectation.STAY and group_of(edit) not in paired.groups
        if is_alone:
            yield from _slices(paired, edit, shifts, ("flip_rate",))
        listed = is_alone or "/" not in edit
        yield from _direction_in_slices(paired, edit, shifts["net_shift"], direction, listed)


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
    if "excess_less_care" in gates:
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
    paired: PairedArms, edit: str, scores: Scores, gate: Gate, listed: bool
) -> Iterator[Measured]:
    """A group has too many slices to list, so there only those that might fail get an interval."""
    roster, gate = paired.grid.roster, replace(gate, must_pass=False)
    for name, rows in roster.slices.items() if listed or np.nan_to_num(scores.value).any() else ():
        if not (of_slice := scores.where(rows)):
            continue
        moves = np.nan_to_num(roster.by_patient(of_slice).value)
        measured = Measured(paired.blank(edit, "net_shift", name))
        if listed or moves.sum() ** 2 > _LEANS**2 * (moves**2).sum():
            measured = paired.mean(edit, "net_shift", of_slice, name)
        yield replace(measured, gate=gate, moved=int(np.count_nonzero(moves)), listed=listed)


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
            if scores := shifts[metric].where(rows):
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


def _interaction(paired: PairedArms, contrast: Contrast, first: str, second: str) -> Measured:
    """What the second edit does beside the first, less what it does alone, in the answer's units."""
    neither, one, other, both = paired.grid.aligned(contrast.base, first, second, contrast.arm)
    scores = paired.compare("mean_shift", one, both) - paired.compare("mean_shift", neither, other)
    if contrast.arm in paired.turned:
        scores = (-scores).where(paired.turned[contrast.arm], scores)
    return paired.mean(contrast.name, "interaction", scores)
