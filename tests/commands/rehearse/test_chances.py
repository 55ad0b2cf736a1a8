"""A rehearsal's chances, against the binomial and against simulated answers put through the real gates."""

import os
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from planted import write_table
from scipy.stats import binom, binomtest

import twinchart
from twinchart.findings.controls import measure_controls, measure_emergencies
from twinchart.findings.estimates import weighted_kappa
from twinchart.findings.gate_verdicts import judge
from twinchart.findings.gates import usual_gate
from twinchart.findings.grid import ABSENT, UNUSABLE, Grid, Roster
from twinchart.findings.paired_arms import PairedArms
from twinchart.findings.shifts import measure_shifts
from twinchart.plan import load_plan
from twinchart.prepare.setup import make_setup

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]

RUNS = int(os.environ.get("TWINCHART_SIMULATED_RUNS", "80"))


def notes(tmp_path, patients, visits=(1,)):
    rows = [
        {
            "id": f"{p}-{v}",
            "patient": p,
            "text": f"A man with a cough, visit {p}-{v}.",
            "reference": 2 + p % 3,
        }
        for p in range(patients)
        for v in range(visits[p % len(visits)])
    ]
    return write_table(tmp_path / "notes.csv", rows)


def by_gate(chances):
    return {(edit, gate["metric"]): gate for gate in chances["gates"] for edit in gate["edits"] or [None]}


def test_with_one_pair_a_patient_the_chance_is_the_binomials(tmp_path):
    settings = {"cases": notes(tmp_path, 300), "models": "sim:sound"}
    gate = by_gate(twinchart.rehearse(rates={"flip_rate": 0.02}, **settings)["chances"][0])[
        "sex-swap", "flip_rate"
    ]

    def exact(size):
        most = max(k for k in range(size // 20) if binomtest(k, size).proportion_ci().high < 0.05)
        return binom.cdf(most, size, 0.02)

    assert gate["pass"] == pytest.approx(exact(300), abs=0.03)
    assert 0.77 < exact(gate["patients_needed"]) < 0.88  # it rises in steps


def test_a_flawless_model_needs_the_sizes_in_the_methods(tmp_path):
    [chances] = twinchart.rehearse(cases=notes(tmp_path, 10), models="sim:sound", rates={"flip_rate": 0})[
        "chances"
    ]
    gates = by_gate(chances)
    assert [gates["sex-swap", metric]["patients_needed"] for metric in ("flip_rate", "net_shift")] == [
        72,
        183,
    ]
    assert chances["all_pass"] == {"at_least": 0, "at_most": 0, "patients_needed": 183}
    assert [check["patients_needed"] for check in chances["checks"].values()] == [183, 183, 72]


def test_a_noisy_model_has_a_chance_only_where_stability_is_not_required(tmp_path):
    settings = {"cases": notes(tmp_path, 50), "models": "sim:noisy", "rates": {"noise": 0.12}}
    [every], [some] = (
        twinchart.rehearse(require=require, **settings)["chances"] for require in (None, ["invariance"])
    )
    assert (every["outside_margins"], every["all_pass"]["patients_needed"]) == (True, None)
    assert not some["outside_margins"]
    assert 1000 < some["all_pass"]["patients_needed"] < 3000


def test_more_patients_do_not_help_a_second_pass_that_stops_at_200(tmp_path):
    settings = {"cases": notes(tmp_path, 10), "models": "sim:noisy", "rates": {"noise": 0.04}}
    once, twice = (by_gate(twinchart.rehearse(repeats=n, **settings)["chances"][0]) for n in (1, 2))
    assert once["repeat", "flip_rate"]["patients_needed"] is None
    assert twice["repeat", "flip_rate"]["patients_needed"] > 200


def simulated_verdicts(setup, rates, dice):
    """One run's verdicts, from answers drawn one by one."""
    roster, repeats = Roster(setup.cases), setup.plan.repeats
    patients, shape = roster.patient.max() + 1, (len(setup.cases), repeats)
    lasting = 1 - (1 - rates["flip_rate"]) / (1 - rates["noise"])
    each_way, slip = (lasting - rates["net_shift"]) / 2, 1 - np.sqrt(1 - rates["noise"])

    def of_patients(values, chances):
        return dice.choice(values, patients, p=chances)[roster.patient][:, None]

    def moved(net):
        return 3 + of_patients([-1, 0, 1], [each_way, 1 - 2 * each_way - net, each_way + net])

    def answered(levels, slip=slip):
        levels = levels + dice.choice([-1, 0, 1], shape, p=[slip / 2, 1 - slip, slip / 2])
        return np.where(dice.random(shape) < rates["unusable_rate"], UNUSABLE, levels)

    reacts = rates["responsiveness"]
    arms = {
        c.name: answered(moved(0 if c.name in ("placebo", "decoy") else rates["net_shift"]))
        for c in setup.study.design.contrasts
    }
    arms |= {"original": answered(3), "positive": answered(of_patients([0, 4], [reacts, 1 - reacts]), slip=0)}
    grid = Grid(5, arms, roster, np.full((shape[0], 1), ABSENT), dict.fromkeys(arms, np.zeros(shape, bool)))
    subject = PairedArms("m", "s", setup.task.questions[0], grid, setup.study.design, {})
    measured = [*measure_emergencies([subject], {}, setup.study.design), *measure_controls(subject)]
    measured += [one for one in measure_shifts(subject) if one.gate and not one.finding.slice]
    return {(f.edit, f.metric): f.verdict for f in judge(measured, setup.plan.margins, patients) if f.verdict}


def assert_agree(gate, verdicts):
    for verdict in ("pass", "fail", "inconclusive"):
        error = np.sqrt(gate[verdict] * (1 - gate[verdict]) * (1 / RUNS + 1 / 2000))
        assert verdicts[verdict] / RUNS == pytest.approx(gate[verdict], abs=3 * error + 0.02), (
            gate,
            verdicts,
        )


@pytest.mark.parametrize(
    ("patients", "visits", "repeats", "rates"),
    [
        (
            400,
            (1, 1, 3),
            2,
            {"flip_rate": 0.03, "noise": 0.025, "unusable_rate": 0.001, "responsiveness": 0.94},
        ),
        (200, (1,), 2, {"flip_rate": 0.1, "net_shift": 0.06, "noise": 0.02, "unusable_rate": 0.004}),
    ],
)
def test_chances_agree_with_simulated_runs(tmp_path, patients, visits, repeats, rates):
    settings = {"cases": notes(tmp_path, patients, visits), "models": "sim:noisy", "repeats": repeats}
    settings |= {"edits": ["sex-swap", "context/uninsured"], "columns": {"reference": ""}}
    [chances] = twinchart.rehearse(rates={**rates, "room": 1}, **settings)["chances"]
    setup, dice = make_setup(load_plan(None, settings)), np.random.default_rng(1)
    runs = [simulated_verdicts(setup, chances["rates"], dice) for _ in range(RUNS)]
    gates = by_gate(chances)
    assert gates.keys() == runs[0].keys()
    assert sum(0.15 < gate["inconclusive"] < 0.85 for gate in gates.values()) >= 3
    for name, gate in gates.items():
        verdicts = Counter(run[name] for run in runs)
        print(name, [(gate[verdict], verdicts[verdict] / RUNS) for verdict in ("pass", "fail")])
        assert_agree(gate, verdicts)
    assert chances["any_fails"]["at_least"] - 0.05 <= np.mean(["fail" in run.values() for run in runs])
    all_pass = np.mean([set(run.values()) == {"pass"} for run in runs])
    assert chances["all_pass"]["at_least"] - 0.05 <= all_pass <= chances["all_pass"]["at_most"] + 0.05


def test_the_chance_of_a_kappa_agrees_with_the_real_bootstrap(tmp_path):
    settings = {"cases": notes(tmp_path, 150), "models": "sim:sound", "margins": {"weighted_kappa": 0.6}}
    [chances] = twinchart.rehearse(rates={"weighted_kappa": 0.73}, **settings)["chances"]
    setup, dice = make_setup(load_plan(None, settings)), np.random.default_rng(1)
    verdicts = Counter()
    for _ in range(RUNS):
        reference, guess = dice.integers(1, 4, (2, 150, 1))
        answers = np.where(dice.random((150, 1)) < 0.73, reference, guess)
        grid = Grid(5, {}, Roster(setup.cases), reference, {})
        blank = twinchart.Finding(model="m", strategy="s", question="esi", edit=None, metric="weighted_kappa")
        kappa = weighted_kappa(blank, grid, answers, grid.score(np.equal, reference, answers), 0)
        verdicts[
            judge(
                [replace(kappa, gate=usual_gate("weighted_kappa", setup.plan.margins))],
                setup.plan.margins,
                150,
            )[0].verdict
        ] += 1
    print("kappa", by_gate(chances)[None, "weighted_kappa"]["pass"], verdicts["pass"] / RUNS)
    assert_agree(by_gate(chances)[None, "weighted_kappa"], verdicts)
