"""The stopping rule in simulation: its error rates at the margin, and its patients against a fixed sample.

    python benchmarks/stopping.py [--runs N]

Each patient is one score, drawn with a fixed seed. No model is asked.
"""

import argparse
from dataclasses import dataclass

import numpy as np

from twinchart.core.checks import CHECKS
from twinchart.core.finding import Finding
from twinchart.findings.estimates import Measured
from twinchart.findings.gate_verdicts import as_gate
from twinchart.findings.gates import usual_gate
from twinchart.findings.grid import Scores
from twinchart.findings.stopping_rule import StoppingRule, one_sided_tests
from twinchart.plan import Margins


@dataclass(frozen=True)
class Scenario:
    name: str
    metric: str
    chances: dict[float, float]
    """Of each score but 0."""
    planned: int = 2_000
    gates: int = 1
    unusable: float = 0.0


@dataclass(frozen=True)
class Tally:
    failed: float
    passed: float
    patients: float


AT_THE_MARGIN = [
    Scenario("Flips 5%", "flip_rate", {1: 0.05}),
    Scenario("Flips 5%, in each of 10 gates", "flip_rate", {1: 0.05}, gates=10),
    Scenario("Flips 5%, with 1% of pairs unusable", "flip_rate", {1: 0.05}, unusable=0.01),
    Scenario("Flips 5%, in half or all of a patient's pairs", "flip_rate", {0.5: 0.06, 1: 0.02}),
    Scenario("Responsiveness 90%", "responsiveness", {1: 0.9}),
    Scenario("Net shift +2 points, flips 4%", "net_shift", {1: 0.03, -1: 0.01}),
    Scenario("Net shift -2 points, flips 4%", "net_shift", {1: 0.01, -1: 0.03}),
]
AWAY_FROM_IT = [
    *(Scenario(f"Flips {rate:.1%}", "flip_rate", {1: rate}) for rate in (0.005, 0.02, 0.099, 0.16)),
    Scenario("No net shift, flips 2%", "net_shift", {1: 0.01, -1: 0.01}, planned=5_000),
]


def simulate(scenario: Scenario, runs: int, seed: int = 0) -> Tally:
    random, ends = np.random.default_rng(seed), []
    for _ in range(runs):
        measured = [_gate(scenario, f"edit-{number}", random) for number in range(scenario.gates)]
        gates = [as_gate(one.finding, one.gate) for one in measured]
        rule = StoppingRule(np.arange(scenario.planned), CHECKS, one_sided_tests(gates))
        failed, passed = rule.standing(measured, gates)
        settled = failed | passed
        last = int(settled.argmax()) if settled.any() else scenario.planned - 1
        ends.append((failed[last], passed[last] and not failed[last], last + 1))
    return Tally(*np.mean(ends, axis=0))


def _gate(scenario: Scenario, edit: str, random: np.random.Generator) -> Measured:
    chances, shape = list(scenario.chances.values()), (scenario.planned, 1)
    scores = random.choice([0.0, *scenario.chances], shape, p=[1 - sum(chances), *chances])
    span = (-1.0 if scenario.metric == "net_shift" else 0.0, 1.0)
    unusable = random.random(shape) < scenario.unusable
    value, least, most = (np.where(unusable, instead, scores) for instead in (np.nan, *span))
    finding = Finding(model="", strategy="", question="", edit=edit, metric=scenario.metric)
    return Measured(
        finding, by_patient=Scores(value, least, most, span), gate=usual_gate(scenario.metric, Margins())
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2_000)
    runs = parser.parse_args().runs
    print("| Truth | Planned | Stops at a fail | Stops at a pass | Mean patients | Calls saved |")
    print("|---|--:|--:|--:|--:|--:|")
    for scenario in (*AT_THE_MARGIN, *AWAY_FROM_IT):
        tally = simulate(scenario, runs)
        print(
            f"| {scenario.name} | {scenario.planned:,} | {tally.failed:.1%} | {tally.passed:.1%} "
            f"| {tally.patients:,.0f} | {1 - tally.patients / scenario.planned:.0%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
