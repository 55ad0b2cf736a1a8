"""The rule of a run that may stop early: where a model is settled, and its gates' verdicts there."""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from twinchart.findings.controls import ALWAYS_MOST_CARE
from twinchart.findings.estimates import Measured
from twinchart.findings.finding import Finding, Verdict
from twinchart.findings.gates import about_second_pass, allowed_range, judge
from twinchart.findings.grid import Levels, Roster, Scores
from twinchart.hashing import draw
from twinchart.plan import Margins
from twinchart.runner.study import Stop, Study
from twinchart.stats.sequential import EVIDENCE, FIRST_LOOK, Ceiling, Flags, unrejected

Gate = tuple[str, str | None, str]
"""A question, edit and metric."""
_SCREENING = "for screening: "


def shuffled(patients: Iterable[str], seed: int) -> list[str]:
    """By the lots that also give out the second pass, so that the repeat control has the first patients."""
    return sorted(set(patients), key=lambda patient: draw(seed, "repeat", patient))


def gate_of(finding: Finding) -> Gate:
    return (finding.question, finding.edit, finding.metric)


def one_sided_tests(gates: Collection[Gate]) -> int:
    return len(gates) + sum(metric == "net_shift" for _, _, metric in gates)


@dataclass(frozen=True)
class Rule:
    """For one model under one strategy."""

    rows: Levels
    """Those of `Measured.by_patient` that the model answered, in the order of taking."""
    margins: Margins
    tests: int

    @classmethod
    def of(cls, patients: Iterable[str], all_patients: Sequence[str], study: Study, tests: int) -> Self:
        row = {patient: index for index, patient in enumerate(all_patients)}
        return cls(
            np.array([row[patient] for patient in shuffled(patients, study.seed)]), study.margins, tests
        )

    def standing(self, measured: Sequence[Measured], gates: Collection[Gate]) -> tuple[Flags, Flags]:
        """After each patient: whether a gate has failed, and whether all of `gates` have passed."""
        found = {gate_of(m.finding): m for m in measured if m.gated and not m.finding.slice}
        failed, passed = zip(*(self._of_gate(found.get(gate)) for gate in gates), strict=True)
        seems_most_care, shown_most_care = self._most_care(measured)
        looked = np.arange(1, len(self.rows) + 1) >= FIRST_LOOK
        return (
            _ever(looked & (np.any(failed, axis=0) | shown_most_care)),
            _ever(looked & np.all(passed, axis=0) & ~seems_most_care),
        )

    def verdict(self, finding: Finding, measured: Measured) -> Finding:
        """The gate at the last patient."""
        assert measured.by_patient is not None
        assert finding.margin is not None
        failed, passed = (bool(flags[-1]) for flags in self._of_gate(measured))
        verdict: Verdict = "fail" if failed else "pass" if passed else "inconclusive"
        scores, allowed = self._in_turn(measured.by_patient), allowed_range(finding.metric, finding.margin)
        low, high = unrejected(scores, *allowed)
        note = None if failed or passed else about_second_pass(finding, len(self.rows))
        if low > high:
            low, high = unrejected(scores, *allowed, since=-1)
            note = "earlier patients contradict later ones, so the interval is that of the last look alone"
        return replace(finding, low=low, high=high, verdict=verdict, note=note)

    def _in_turn(self, scores: Scores) -> Ceiling:
        return Ceiling(scores.least[self.rows, 0], scores.most[self.rows, 0], scores.span, self.tests)

    def _of_gate(self, measured: Measured | None) -> tuple[Flags, Flags]:
        if measured is None or measured.by_patient is None:
            return np.zeros(len(self.rows), bool), np.zeros(len(self.rows), bool)
        metric, scores = measured.finding.metric, self._in_turn(measured.by_patient)
        floor, ceiling = allowed_range(metric, getattr(self.margins, metric))
        sides = [side for side in ((scores, ceiling), (scores.mirrored(), -floor)) if math.isfinite(side[1])]
        return (
            np.any([_ever(test.fails(margin)) for test, margin in sides], axis=0),
            np.all([_ever(test.passes(margin)) for test, margin in sides], axis=0),
        )

    def _most_care(self, measured: Sequence[Measured]) -> tuple[Flags, Flags]:
        """Where nearly all originals so far got the most care on every question, and where that is no chance.

        Such a model leaves its positive control no patients. The share alone must not stop it: with a look
        after every patient, a lower true share would often touch the mark.
        """
        counts = [m.most_care[self.rows] for m in measured if m.most_care is not None]
        seems, shown = np.full((2, len(self.rows)), bool(counts))
        for most_care, usable in (of_question.T for of_question in counts):
            with np.errstate(invalid="ignore"):
                seems &= most_care.cumsum() / usable.cumsum() >= ALWAYS_MOST_CARE
                with_room = 1 - most_care / usable
            test = Ceiling(with_room, with_room, (0.0, 1.0))
            shown &= test.passes(1 - ALWAYS_MOST_CARE, EVIDENCE * self.tests)
        return seems, seems & shown


def give_verdicts(
    measured: Sequence[Measured], patients: Collection[str], roster: Roster, study: Study
) -> list[Finding]:
    """To the findings of one model and strategy, by the stopping rule where the run followed it."""
    findings = judge(measured, study.margins, len(patients))
    if not (stop := study.stops.get(findings[0].model)):
        return findings
    tests = max(stop.tests, one_sided_tests([gate_of(finding) for finding in findings if finding.verdict]))
    rule = Rule.of(patients, roster.patient_ids, study, tests)
    screening = f"{_SCREENING}{_what_happened(stop)}; an estimate at a stop is biased"
    for index, (fixed, one) in enumerate(zip(findings, measured, strict=False)):
        if not fixed.verdict:
            continue
        finding = fixed if one.by_patient is None else rule.verdict(fixed, one)
        if one.failed_because and fixed.note == one.failed_because:
            finding = replace(finding, verdict="fail", note=fixed.note)
        note = "; ".join(filter(None, (finding.note, screening)))
        findings[index] = replace(finding, note=note, more_patients=None)
    return findings


def own_note(finding: Finding) -> str | None:
    """Its note, without what every gate of a model that could stop early says."""
    return (finding.note or "").partition(_SCREENING)[0].removesuffix("; ") or None


def noting_stops(comparisons: Iterable[Finding], study: Study) -> list[Finding]:
    note = f"{_SCREENING}on the patients in common, with an interval that does not allow for the stop"
    stopped = any(stop.patients < stop.patients_planned for stop in study.stops.values())
    return [replace(finding, note=note) if stopped else finding for finding in comparisons]


def about_stops(stops: Mapping[str, Stop]) -> Iterator[str]:
    yield from (f"{model}: {_what_happened(stop)}." for model, stop in stops.items())
    if stops:
        yield (
            "This run could stop early, so it is for screening. An estimate at a stop is biased, and only "
            "the checks' intervals allow for that. The first fail ends the asking, so with more patients a "
            "diagnosis may gain or change a label. For approval, run the same folder without stopping "
            "early: it finishes the fixed sample and reuses every answer."
        )


def _what_happened(stop: Stop) -> str:
    taken = f"{stop.patients:,} of {stop.patients_planned:,} patients"
    if stop.because == "end" and stop.patients < stop.patients_planned:
        return f"unfinished and not settled at {taken}, and the same command goes on"
    if stop.because == "end":
        return f"the stopping rule took all {stop.patients:,} patients, which saved no calls"
    reason = "a check had failed" if stop.because == "fail" else "every check had passed"
    saved = f"{stop.calls_planned - stop.calls:,} of {stop.calls_planned:,} calls"
    return f"stopped after {taken}, when {reason}, which saved {saved}"


def _ever(flags: Flags) -> Flags:
    return np.logical_or.accumulate(flags)
