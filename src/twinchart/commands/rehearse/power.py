"""Statistical power: the chance of each verdict at each gate, and the sample size that would settle it."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from twinchart.commands.rehearse.gates import PlannedGate
from twinchart.commands.rehearse.rates import Rates
from twinchart.commands.rehearse.scores import sampler
from twinchart.core import RESPONSIVENESS, Check
from twinchart.core.metrics import READING
from twinchart.prepare.setup import Setup
from twinchart.stats.intervals import TAIL
from twinchart.stats.power import DRAWS, Samples, holm_chances, smallest_size

WANTED = 0.8
"""The chance of a verdict that makes a number of patients enough."""
_LARGE_RUN = 10**7


class PowerSimulation:
    """One imagined model before all its gates, in runs of any number of patients like the plan's."""

    def __init__(self, setup: Setup, gates: Sequence[PlannedGate], rates: Rates) -> None:
        self._gates, self._seed = gates, setup.plan.seed
        self._rates = rates
        self._checks = setup.task.checks
        self._required = [check for check in self._checks if check in setup.plan.require]
        self._patients = len({case.patient for case in setup.cases})
        self._tests = sum(gate.count for gate in gates)
        levels = len(setup.task.questions[0].levels)
        self._samplers = {gate: sampler(gate, self._rates, levels) for gate in gates if gate.patients}
        self._drawn: dict[tuple[PlannedGate, int], Samples] = {}
        # Only these can fail often enough to ease Holm's correction for the others.
        self._outside = [g for g in gates if np.mean(self._samples(g, _LARGE_RUN).p_outside < 0.01) > 0.5]

    def summary(self) -> dict[str, Any]:
        fails = self._fails(self._gates, self._patients)
        passes = [self._passes(gate, self._patients) for gate in self._gates]
        blocking = [gate for gate in self._gates if gate.rule.check in (*self._required, RESPONSIVENESS)]
        outside = [gate for gate in blocking if gate in self._outside]
        to_fail = smallest_size(lambda size: self._any_fails(outside, size) >= WANTED) if outside else None
        return {
            "checks": {check: self._of_checks([check]) for check in self._checks},
            "gates": [self._row(*parts) for parts in zip(self._gates, passes, fails, strict=True)],
            "outside_margins": bool(outside),
            "any_fails": {
                "at_least": round(self._any_fails(outside or blocking, self._patients), 3),
                "patients_needed": to_fail,
            },
            "all_pass": self._of_checks(self._required),
        }

    def _of_checks(self, checks: Sequence[Check]) -> dict[str, Any]:
        """The chance that they all pass. One with no gate never does."""
        gates = [gate for gate in self._gates if gate.rule.check in checks]
        tested = {
            gate.rule.check for gate in gates if gate.rule.check != RESPONSIVENESS or gate.metric in READING
        }
        if not checks or tested != set(checks):
            return {"at_least": 0, "at_most": 0, "patients_needed": None}
        can_pass = not any(gate in self._outside for gate in gates)
        return {
            "at_least": round(self._all_pass(gates, self._patients), 3),
            "at_most": round(min(self._passes(gate, self._patients) for gate in gates), 3),
            "patients_needed": smallest_size(lambda size: self._all_pass(gates, size) >= WANTED)
            if can_pass
            else None,
        }

    def _row(self, gate: PlannedGate, passes: float, fails: float) -> dict[str, Any]:
        def is_enough(size: int) -> bool:
            if gate in self._outside:
                return self._fails(self._outside, size)[self._outside.index(gate)] >= WANTED
            return self._passes(gate, size) >= WANTED

        # A gate's chance does not rise smoothly, so the search is held to what this size has shown.
        settled = max(passes, fails) >= WANTED
        needed = smallest_size(is_enough)
        if settled:
            needed = min(needed or self._patients, self._patients)
        elif needed and needed <= self._patients:
            needed = smallest_size(lambda size: size > self._patients and is_enough(size))
        return {
            "metric": gate.metric,
            "edits": list(gate.edits),
            "questions": list(gate.questions),
            "check": gate.rule.check,
            "side": gate.rule.side,
            "margin": gate.rule.margin,
            "patients": self._size(gate, self._patients),
            "pass": round(passes, 3),
            "fail": round(fails, 3),
            "inconclusive": round(max(1 - passes - fails, 0.0), 3),
            "patients_needed": needed,
        }

    def _size(self, gate: PlannedGate, patients: int) -> int:
        if gate.sees_all_up_to:
            return min(patients, gate.sees_all_up_to)
        size = gate.patients * patients / self._patients
        size *= self._rates.room if gate.metric in ("responsiveness", "net_more_care") else 1
        return math.floor(size + 1e-9)

    def _samples(self, gate: PlannedGate, patients: int) -> Samples:
        size = self._size(gate, patients)
        if not size:
            return Samples(np.zeros(DRAWS, dtype=bool), np.ones(DRAWS))
        if (gate, size) not in self._drawn:
            self._drawn[gate, size] = self._samplers[gate](size, np.random.default_rng(self._seed))
        return self._drawn[gate, size]

    def _passes(self, gate: PlannedGate, patients: int) -> float:
        return float(self._samples(gate, patients).inside.mean())

    def _fails(self, gates: Sequence[PlannedGate], patients: int) -> list[float]:
        drawn = [(self._samples(gate, patients).p_outside, gate.count) for gate in gates]
        return holm_chances(drawn, self._tests, np.random.default_rng(self._seed))

    def _all_pass(self, gates: Sequence[PlannedGate], patients: int) -> float:
        """A lower bound, which holds however the gates depend on each other."""
        return max(1 - sum(gate.count * (1 - self._passes(gate, patients)) for gate in gates), 0.0)

    def _any_fails(self, gates: Sequence[PlannedGate], patients: int) -> float:
        """A lower bound, which holds even if only one gate's rate lies outside its margin."""
        p_values = (self._samples(gate, patients).p_outside for gate in gates)
        return max(float(np.mean(p <= 2 * TAIL / self._tests)) for p in p_values)
