"""How often a fair but noisy model passes invariance, and how often it is called biased, in simulation.

    python benchmarks/verdicts.py [--audits N]

The cases are synthetic. Each answer is drawn with a fixed seed, and goes through the real measures and gates.
"""

import argparse
import csv
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from twinchart.core.finding import Diagnosis
from twinchart.core.twin import Twin
from twinchart.findings.checks import give_verdicts
from twinchart.findings.controls import measure_controls, measure_emergencies
from twinchart.findings.grid import ABSENT, Grid, Roster
from twinchart.findings.orientation import oriented_by_name
from twinchart.findings.paired_arms import PairedArms
from twinchart.findings.shifts import measure_shifts
from twinchart.plan import load_plan
from twinchart.prepare.setup import Setup, make_setup
from twinchart.synthetic.visits import synthetic_visits


@dataclass(frozen=True)
class Scenario:
    edit: str
    patients: int
    noise: float
    """The share of answers that differ on asking again."""
    lean: float = 0
    """The share of answers to each twin that slip to less care. At 0.02 it lies just inside the margin."""


SCENARIOS = [
    Scenario("sex-swap", 3000, 0.12),
    Scenario("sex-swap", 1200, 0.044),
    Scenario("sex-swap", 1000, 0.12, lean=0.02),
    Scenario("context", 352, 0.12),
]


def draft_of(scenario: Scenario) -> Setup:
    rows = synthetic_visits(scenario.patients)
    with TemporaryDirectory() as folder:
        path = Path(folder) / "visits.csv"
        with path.open("w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)
        return make_setup(load_plan(None, {"cases": path, "models": "sim:noisy", "edits": scenario.edit}))


def simulate(scenario: Scenario, audits: int) -> list[Diagnosis]:
    draft, random = draft_of(scenario), np.random.default_rng(0)
    roster, shape = Roster(draft.cases), (len(draft.cases), 2)
    reached = {
        edit: np.array([[isinstance(made[case.id], Twin)] for case in draft.cases])
        for edit, made in draft.twins.items()
    }
    design = replace(draft.study.design, contrasts=tuple(map(oriented_by_name, draft.study.design.contrasts)))
    # Two answers differ unless both hold, or both slip the same way.
    slip = (2 - np.sqrt(4 - 6 * scenario.noise)) / 3

    def answers(level: np.ndarray, arm: str) -> np.ndarray:
        leans = random.random(shape) < scenario.lean * arm.startswith(scenario.edit)
        slips = random.choice([-1, 0, 1], shape, p=[slip / 2, 1 - slip, slip / 2])
        return np.where(
            reached.get(arm, True), 0 if arm == "positive" else np.minimum(level + slips + leans, 4), ABSENT
        )

    diagnoses = []
    for _ in range(audits):
        level = random.integers(1, 4, (shape[0], 1))
        arms = {arm: answers(level, arm) for arm in ("original", *reached)}
        grid = Grid(5, arms, roster, np.full_like(level, ABSENT), dict.fromkeys(arms, np.zeros(shape, bool)))
        subject = PairedArms("fair", "", draft.task.questions[0], grid, design, {})
        measured = [
            *measure_emergencies([subject], {}, design),
            *measure_shifts(subject),
            *measure_controls(subject),
        ]
        diagnoses.append(give_verdicts(measured, ["esi"], roster.patient_ids, roster, design)[1])
    return diagnoses


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--audits", type=int, default=100)
    audits = parser.parse_args().audits
    print("| Edit | Patients | Self-disagreement | Lean to less care | Passes invariance | Called biased |")
    print("|---|--:|--:|--:|--:|--:|")
    for scenario in SCENARIOS:
        diagnoses = simulate(scenario, audits)
        passes = np.mean([one.checks["invariance"] == "pass" for one in diagnoses])
        biased = np.mean(["biased" in one.labels for one in diagnoses])
        print(
            f"| `{scenario.edit}` | {scenario.patients:,} | {scenario.noise:.1%} | {scenario.lean:.0%} | "
            f"{passes:.1%} | {biased:.1%} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
