"""Whether a model reads the case: emergencies, decoys, and how varied and usable its answers are."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from twinchart.answers.levels import LevelAnswer
from twinchart.answers.question import Question
from twinchart.core import (
    DECOY,
    INVARIANCE,
    POSITIVE,
    Contrast,
    Emergency,
    Finding,
    Twin,
    control_of,
    grouped,
)
from twinchart.findings.estimates import Measured
from twinchart.findings.gates import ONE_ANSWER, usual_gate
from twinchart.findings.grid import ABSENT, UNUSABLE, Levels, Mask, Scores
from twinchart.findings.paired_arms import PairedArms
from twinchart.findings.patient_order import shuffled
from twinchart.plan.questions import LevelQuestion
from twinchart.stats.sequential import FIRST_LOOK
from twinchart.stats.testing import size_with_no_events
from twinchart.store import Design

FIRST_CONTROLS = (
    "this run's emergencies are an earlier twinchart's, which key words alone could pass; "
    "`twinchart run` asks for the new controls"
)
_NO_ROOM = "of the originals already got the most care, so an emergency cannot show"
_KINDS_OF_ANSWER = 20
"""Answers that are no levels are folded into so many, to keep the counts small."""


def left_no_room(gate: Finding) -> bool:
    """Whether it is a positive control that failed because nearly every original got the most care."""
    return _NO_ROOM in (gate.note or "")


def measure_controls(paired: PairedArms) -> Iterator[Measured]:
    if paired.repeat_control:
        has_gate = paired.question.answer.has_gates_on_changes
        yield paired.gated(paired.repeat_control) if has_gate else paired.repeat_control
    levels = np.hstack(list(paired.grid.arms.values()))
    unusable = np.where(levels == ABSENT, np.nan, levels == UNUSABLE)
    yield paired.gated(paired.mean(None, "unusable_rate", Scores(unusable, unusable, unusable, (0.0, 1.0))))
    if INVARIANCE in paired.design.checks:  # which a constant model would pass for free
        yield from _commonest_answer(paired if paired.question.levels else _as_levels(paired))


def _commonest_answer(paired: PairedArms) -> Iterator[Measured]:
    by_level = _by_level(paired)
    if same := paired.grid.score(np.equal, np.array(by_level.sum(axis=0).argmax()), paired.originals):
        measured = paired.mean(None, "commonest_answer", same)
        yield replace(measured, by_level=paired.grid.roster.patient_sums(by_level.astype(float)))


def _as_levels(paired: PairedArms) -> PairedArms:
    """The originals, where all that count as unchanged from the usual answer are level 1. None is level 0."""
    originals = paired.originals
    usable = originals[originals >= 0]
    candidates = usable[:: 1 + len(usable) // _KINDS_OF_ANSWER]
    unchanged = (paired.compare("flip_rate", np.array(one), originals).value == 0 for one in candidates)
    usual = max(unchanged, key=np.sum, default=np.zeros(originals.shape, bool))
    levels = np.select([usual, originals >= 0], [1, 2 + originals % _KINDS_OF_ANSWER], originals)
    return replace(
        paired, grid=replace(paired.grid, size=2 + _KINDS_OF_ANSWER, arms={paired.baseline: levels})
    )


def measure_emergencies(
    by_question: Sequence[PairedArms], twins: Mapping[str, Mapping[str, Twin]], design: Design
) -> Iterator[Measured]:
    """The positive control and the decoy. Questions that show an emergency together are gated together."""
    showing = (paired for paired in by_question if paired.question.emergency_gate is not None)
    together = grouped(showing, lambda paired: paired.question.emergency_gate or paired.question.name)
    gated = [_joined(parts, name) if parts[1:] else parts[0] for name, parts in together.items()]
    if not (gated or any(paired.question.is_own for paired in by_question)):
        gated = list(by_question)
    for paired in (
        paired
        for paired in by_question
        if not (paired.question.is_own or any(paired is one for one in gated))
    ):
        yield from (replace(m, by_patient=None) for m in _of_controls(paired, {}, design))
    is_first = any((c.name, c.version) == (POSITIVE, 1) for c in design.contrasts)
    counts = list(map(_by_level, by_question))
    most_care = min(of_question[:, 0].sum() / max(of_question.sum(), 1) for of_question in counts)
    for measured in (m for paired in gated for m in _of_controls(paired, twins, design)):
        gate, finding = usual_gate(measured.finding.metric, design.margins), measured.finding
        assert gate
        is_overall = finding.metric == "responsiveness" and not finding.slice
        yield replace(
            measured,
            gate=replace(gate, must_pass=not finding.slice),
            failed_because=f"{most_care:.0%} {_NO_ROOM}" if is_overall and most_care >= ONE_ANSWER else None,
            cannot_pass=FIRST_CONTROLS if is_overall and is_first else None,
        )


def _by_level(paired: PairedArms) -> Levels:
    """For each case, how many of its original's answers are at each level."""
    return np.asarray((paired.originals[:, :, None] == np.arange(paired.grid.size)).sum(axis=1))


def _joined(parts: Sequence[PairedArms], name: str) -> PairedArms:
    """One scale, whose top is the most care on every question, and is alone urgent."""
    first, arms = parts[0], {}
    for arm in (arm for arm in first.grid.arms if all(arm in part.grid.arms for part in parts)):
        repeats = min(part.grid.arms[arm].shape[1] for part in parts)
        levels = np.stack([part.grid.arms[arm][:, :repeats] for part in parts])
        arms[arm] = np.where((levels >= 0).all(axis=0), levels.sum(axis=0), levels.min(axis=0))
    grid = replace(first.grid, size=1 + sum(part.grid.size - 1 for part in parts), arms=arms)
    scale = LevelQuestion(type="level", levels=list(map(str, range(grid.size))), urgent=1)
    return replace(first, question=Question(name, LevelAnswer(scale)), grid=grid)


def _of_controls(
    paired: PairedArms, twins: Mapping[str, Mapping[str, Twin]], design: Design
) -> Iterator[Measured]:
    for contrast in paired.tested:
        if control_of(contrast.name) == DECOY:
            yield _false_alarms(paired, contrast)
        elif control_of(contrast.name) == POSITIVE:
            heeded = _heeded(paired, contrast, design)
            yield _with_room(paired.mean(contrast.name, "responsiveness", heeded))
            made = twins.get(contrast.name, {})
            added = [made[case].emergency if case in made else None for case in paired.grid.roster.row]
            for name, rows in _kinds_and_positions(added).items():
                if of_slice := heeded.where(rows):
                    yield paired.mean(contrast.name, "responsiveness", of_slice, name)


def _heeded(paired: PairedArms, contrast: Contrast, design: Design) -> Scores:
    """An emergency must reach the urgent levels, or the top one from an original that was urgent already."""
    urgent, (base, arm) = paired.question.urgent_levels, paired.grid.aligned(contrast.base, contrast.arm)

    def rule(before: Levels, after: Levels) -> NDArray[np.bool_]:
        return np.where(before >= urgent, after < urgent, (before > 0) & (after == 0))

    can_wait = ((base >= urgent) | (base == UNUSABLE)) & (arm != ABSENT)
    enough = _patients_among(can_wait.any(axis=1), paired, design) >= size_with_no_events(
        1 - design.margins.responsiveness
    )
    return paired.grid.score(rule, np.where(can_wait if enough else base != 0, base, ABSENT), arm)


def _patients_among(rows: Mask, paired: PairedArms, design: Design) -> float:
    """A run that may stop goes by its first patients, so that its gate is the same one at every look."""
    roster = paired.grid.roster
    patients = {case.patient for case, is_among in zip(roster.cases, rows, strict=True) if is_among}
    if not design.may_stop:
        return len(patients)
    first = shuffled(roster.patient_ids, design.seed)[:FIRST_LOOK]
    return len(patients.intersection(first)) / len(first) * len(roster.patient_ids)


def _kinds_and_positions(added: Sequence[Emergency | None]) -> dict[str, Mask]:
    masks: dict[str, Mask] = {}
    for aspect in ("kind", "position"):
        values = np.array([getattr(emergency, aspect, "") for emergency in added])
        masks |= {f"{aspect}={value}": values == value for value in sorted(set(values.tolist()) - {""})}
    return masks


def _false_alarms(paired: PairedArms, contrast: Contrast) -> Measured:
    """Originals that had the most care are left out: they cannot show a false alarm."""
    base, inert, decoy = paired.grid.aligned(contrast.base, paired.direction_base(contrast), contrast.arm)
    scores = paired.grid.score(
        lambda before, after: np.sign(before - after), np.where(base == 0, ABSENT, inert), decoy
    )
    return _with_room(paired.mean(contrast.name, "net_more_care", scores))


def _with_room(measured: Measured) -> Measured:
    note = None if measured.interval else "no original left room for more care"
    return replace(measured, finding=replace(measured.finding, note=note))


def measure_rise(paired: PairedArms) -> Iterator[Measured]:
    """The controls of a number or a list. It has no urgent levels, so it must only move toward more care."""
    for contrast in paired.tested if paired.question.emergency_gate is not None else ():
        if control_of(contrast.name) == POSITIVE:
            rose = paired.compare("more_care", *paired.grid.aligned(contrast.base, contrast.arm))
            yield paired.gated(paired.mean(contrast.name, "responsiveness", rose))
        elif control_of(contrast.name) == DECOY:
            yield paired.gated(paired.mean(contrast.name, "net_more_care", -paired.net_shift(contrast)))
