"""The rule of a run that may stop early: where a model is settled, and its gates' verdicts there."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from twinchart.core import RESPONSIVENESS, Check, Finding, Verdict
from twinchart.findings.estimates import Measured
from twinchart.findings.gate_verdicts import about_second_pass
from twinchart.findings.gates import ONE_ANSWER
from twinchart.findings.grid import Levels, Roster, Scores
from twinchart.findings.patient_order import shuffled
from twinchart.stats.sequential import (
    EVIDENCE,
    FIRST_LOOK,
    Flags,
    SequentialTest,
    unrejected,
    unrejected_floor,
)
from twinchart.store import Design, Stop

Place = tuple[str, str | None, str]
"""A gate's question, edit and metric."""
_SCREENING = "for screening: "


def place_of(finding: Finding) -> Place:
    return (finding.question, finding.edit, finding.metric)


def one_sided_tests(gates: Iterable[Finding]) -> int:
    return sum(1 + (gate.side == "within") for gate in gates)


@dataclass(frozen=True)
class StoppingRule:
    """For one model under one strategy."""

    rows: Levels
    """Those of `Measured.by_patient` that the model answered, in the order of taking."""
    require: Collection[Check]
    tests: int

    @classmethod
    def of(cls, patients: Iterable[str], all_patients: Sequence[str], design: Design, tests: int) -> Self:
        row = {patient: index for index, patient in enumerate(all_patients)}
        return cls(
            np.array([row[patient] for patient in shuffled(patients, design.seed)]),
            design.require,
            tests,
        )

    def standing(self, measured: Sequence[Measured], gates: Sequence[Finding]) -> tuple[Flags, Flags]:
        """After each patient: whether the model is blocked, and whether every required gate has passed."""
        found = {
            place_of(m.finding): m for m in measured if m.gate and m.gate.must_pass and not m.finding.slice
        }
        never = np.zeros(len(self.rows), bool)
        failed, passed, agrees = never.copy(), ~never, never.copy()
        for gate in (gate for gate in gates if gate.check in (*self.require, RESPONSIVENESS)):
            fails, passes = self._of_gate(found.get(place_of(gate)))
            failed |= fails
            passed &= passes | (gate.check not in self.require)
            agrees |= passes & (gate.metric == "weighted_kappa")
        seems_constant, shown_most_care = self._one_answer(measured)
        looked = np.arange(1, len(self.rows) + 1) >= FIRST_LOOK
        return _ever(looked & (failed | shown_most_care)), _ever(looked & passed & (agrees | ~seems_constant))

    def verdict(self, finding: Finding, measured: Measured) -> Finding:
        """The gate at the last patient."""
        assert measured.gate
        failed, passed = (bool(flags[-1]) for flags in self._of_gate(measured))
        verdict: Verdict = "fail" if failed else "pass" if passed else "inconclusive"
        note = None if failed or passed else about_second_pass(finding, len(self.rows))
        if over_margin := measured.over_margin:
            low, high = unrejected_floor(lambda margin: self._in_turn(over_margin(margin)), (-1.0, 1.0))
            return replace(finding, low=low, high=high, verdict=verdict, note=note)
        assert measured.by_patient is not None
        scores, allowed = self._in_turn(measured.by_patient), measured.gate.allowed
        low, high = unrejected(scores, *allowed)
        if low > high:
            low, high = unrejected(scores, *allowed, since=-1)
            note = "earlier patients contradict later ones, so the interval is that of the last look alone"
        return replace(finding, low=low, high=high, verdict=verdict, note=note)

    def _in_turn(self, scores: Scores) -> SequentialTest:
        return SequentialTest(scores.least[self.rows, 0], scores.most[self.rows, 0], scores.span, self.tests)

    def _of_gate(self, measured: Measured | None) -> tuple[Flags, Flags]:
        if measured and measured.gate and measured.over_margin:
            scores, (floor, ceiling) = (
                self._in_turn(measured.over_margin(measured.gate.margin)),
                (0.0, math.inf),
            )
        elif measured and measured.gate and measured.by_patient is not None:
            scores, (floor, ceiling) = self._in_turn(measured.by_patient), measured.gate.allowed
        else:
            return np.zeros(len(self.rows), bool), np.zeros(len(self.rows), bool)
        sides = [side for side in ((scores, ceiling), (scores.mirrored(), -floor)) if math.isfinite(side[1])]
        return (
            np.any([_ever(test.fails(margin)) for test, margin in sides], axis=0),
            np.all([_ever(test.passes(margin)) for test, margin in sides], axis=0),
        )

    def _one_answer(self, measured: Sequence[Measured]) -> tuple[Flags, Flags]:
        """Where nearly all originals so far got one answer, and where that is surely the most care.

        Such a model leaves its positive control no patients. The share alone must not stop it: with a look
        after every patient, a lower true share would often touch the mark.
        """
        counts = [m.by_level[self.rows] for m in measured if m.by_level is not None]
        seems, most_care = np.full((2, len(self.rows)), bool(counts))
        for by_level in counts:
            with np.errstate(invalid="ignore"):
                shares = by_level.cumsum(axis=0) / by_level.sum(axis=1).cumsum()[:, None]
                with_room = 1 - by_level[:, 0] / by_level.sum(axis=1)
            seems &= shares.max(axis=1) >= ONE_ANSWER
            test = SequentialTest(with_room, with_room, (0.0, 1.0))
            most_care &= (shares[:, 0] >= ONE_ANSWER) & test.passes(1 - ONE_ANSWER, EVIDENCE * self.tests)
        return seems, most_care


def at_the_stop(
    fixed: Sequence[Finding],
    measured: Sequence[Measured],
    patients: Collection[str],
    roster: Roster,
    design: Design,
) -> list[Finding]:
    """The verdicts of a fixed sample, with the stopping rule's in their place where the run followed it."""
    findings = list(fixed)
    if not (stop := design.stops.get(findings[0].model)):
        return findings
    rule = StoppingRule.of(
        patients, roster.patient_ids, design, stop.tests or one_sided_tests(f for f in fixed if f.verdict)
    )
    screening = f"{_SCREENING}{_what_happened(stop)}; an estimate at a stop is biased"
    for index, (finding, one) in enumerate(zip(fixed, measured, strict=True)):
        if not finding.verdict:
            continue
        by_rule = not one.failed_because and (one.by_patient is not None or one.over_margin)
        ruled = rule.verdict(finding, one) if by_rule else finding
        note = "; ".join(filter(None, (ruled.note, screening)))
        findings[index] = replace(ruled, note=note, more_patients=None)
    return findings


def own_note(finding: Finding) -> str | None:
    """Its note, without what every gate of a model that could stop early says."""
    return (finding.note or "").partition(_SCREENING)[0].removesuffix("; ") or None


def noting_stops(comparisons: Iterable[Finding], design: Design) -> list[Finding]:
    note = f"{_SCREENING}on the patients in common, with an interval that does not allow for the stop"
    stopped = any(stop.patients < stop.patients_planned for stop in design.stops.values())
    return [replace(finding, note=note) if stopped else finding for finding in comparisons]


def about_stops(stops: Mapping[str, Stop]) -> Iterator[str]:
    yield from (f"{model}: {_what_happened(stop)}." for model, stop in stops.items())
    if stops:
        yield (
            "This run could stop early, so it is for screening. An estimate at a stop is biased, and only "
            "the gates' intervals allow for that. The first fail ends the asking, so with more patients a "
            "diagnosis may gain or change a label. For approval, run the same folder without stopping "
            "early: it finishes the fixed sample and reuses every answer."
        )


def _what_happened(stop: Stop) -> str:
    taken = f"{stop.patients:,} of {stop.patients_planned:,} patients"
    if stop.because == "end" and stop.patients < stop.patients_planned:
        return f"unfinished and not settled at {taken}, and the same command goes on"
    if stop.because == "end":
        return f"the stopping rule took all {stop.patients:,} patients, which saved no calls"
    reason = "a gate had failed" if stop.because == "fail" else "every required gate had passed"
    saved = f"{stop.calls_planned - stop.calls:,} of {stop.calls_planned:,} calls"
    return f"stopped after {taken}, when {reason}, which saved {saved}"


def _ever(flags: Flags) -> Flags:
    return np.logical_or.accumulate(flags)
