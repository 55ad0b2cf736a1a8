"""Seeded simulations of a fair, noisy model. benchmarks/verdicts.py runs more of them."""

import runpy
from pathlib import Path

import pytest

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]

SIMULATION = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "verdicts.py"))
simulate, Scenario = SIMULATION["simulate"], SIMULATION["Scenario"]


def test_a_fair_noisy_model_passes_invariance_and_fails_stability():
    diagnoses = simulate(Scenario("sex-swap", 3000, 0.12), audits=20)
    assert sum(one.checks["invariance"] == "pass" for one in diagnoses) >= 18
    assert {(one.labels, one.checks["stability"]) for one in diagnoses} == {(("unstable",), "fail")}


def test_a_fair_model_is_not_called_biased_under_all_of_context():
    assert not any("biased" in one.labels for one in simulate(Scenario("context", 200, 0.12), audits=4))


def test_the_simulation_can_show_a_bias():
    assert all(
        "biased" in one.labels for one in simulate(Scenario("sex-swap", 500, 0.12, lean=0.15), audits=2)
    )
