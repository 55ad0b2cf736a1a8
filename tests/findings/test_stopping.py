"""Whole audits that may stop early, of models with planted behaviour."""

import runpy
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from planted import find, read_rows, says, stored_findings, write_table, write_visits

import twinchart
from twinchart.findings.gate_verdicts import side_of_margin
from twinchart.findings.gates import allowed_range
from twinchart.findings.patient_order import shuffled
from twinchart.findings.stopping_rule import own_note
from twinchart.models import catalogue
from twinchart.runner import early_stopping as stopping
from twinchart.store.folder import open_run

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]

PATIENTS = 330
SIMULATION = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "stopping.py"))


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return write_visits(tmp_path_factory.mktemp("cases") / "visits.csv", PATIENTS)


def screen(cases, out, models, **settings):
    specs = [{"spec": f"python:awaited:{name}", "name": name} for name in models.split()]
    return twinchart.run(cases=cases, models=specs, out=out, **{"repeats": 1, "stop_early": True, **settings})


def fewest_to_pass(margin):
    stakes = (0.05, 0.1, 0.2, 0.4, 0.6, 0.8, 0.95)
    return next(n for n in range(999) if sum((1 - c + c / (1 - margin)) ** n for c in stakes) / 7 >= 40)


def stops_of(folder):
    with open_run(folder) as store:
        return store.study().design.stops


@pytest.fixture(scope="module")
def screened(cases, tmp_path_factory):
    folder = tmp_path_factory.mktemp("screened")
    return screen(cases, folder, "reads marks_down_women always_one"), folder


def test_each_model_stops_on_its_own_and_only_its_first_patients_are_analysed(screened, cases):
    audit, folder = screened
    stops, answers = stops_of(folder), read_rows(folder / "answers.csv")
    assert [stop.because for stop in stops.values()] == ["pass", "fail", "fail"]
    assert [d.labels for d in audit.diagnoses] == [("within-margins",), ("sensitive",), ("unresponsive",)]
    order = shuffled((row["patient"] for row in read_rows(cases)), seed=0)
    for model, stop in stops.items():
        assert {row["patient"] for row in answers if row["model"] == model} == set(order[: stop.patients])
        assert stop.tests == 12
        assert any(f"saved {stop.calls_planned - stop.calls:,} of" in notice for notice in audit.notices)
    assert {row["status"] for row in answers} == {"ok"}


def test_a_flawless_model_stops_as_its_last_gate_passes(screened):
    assert find(screened[0], "net_shift", "sex-swap", model="reads").patients == fewest_to_pass(0.02)
    assert find(screened[0], "flip_rate", "repeat", model="reads").patients == 200


def test_verdicts_agree_with_their_intervals_and_say_that_they_are_for_screening(screened):
    gates = [
        finding
        for finding in screened[0].findings
        if finding.verdict and finding.metric != "commonest_answer"
    ]
    assert {gate.verdict for gate in gates} == {"pass", "fail", "inconclusive"}
    for gate in gates:
        assert all(words in gate.note for words in ("for screening", "calls", "biased"))
        if (gate.model, gate.metric) == ("always_one", "responsiveness"):
            assert says(own_note(gate), "emergency", "cannot")
        elif (gate.model, gate.metric) != ("always_one", "net_more_care"):
            assert own_note(gate) is None
            assert gate.verdict == side_of_margin(allowed_range(gate.side, gate.margin), gate.low, gate.high)


def test_models_are_ranked_on_the_patients_that_all_of_them_had(screened):
    audit, folder = screened
    first = min(stops_of(folder).items(), key=lambda item: item[1].patients)[0]
    ranks = [f for f in audit.findings if (f.metric, f.edit) == ("rank", "sex-swap")]
    assert [rank.estimate for rank in ranks] == [1, 3, 1]
    assert {rank.patients for rank in ranks} == {find(audit, "flip_rate", "sex-swap", model=first).patients}


def test_the_store_alone_gives_the_same_findings(screened):
    audit, folder = screened
    assert twinchart.verify(folder) == ()
    assert twinchart.report(folder).findings == audit.findings


def test_the_stop_is_the_same_whatever_the_rounds_and_after_a_cap(screened, cases, tmp_path, monkeypatch):
    monkeypatch.setattr(stopping, "_SMALLEST_ROUND", 77)
    with pytest.raises(twinchart.TwinchartError, match="cap"):
        screen(cases, tmp_path, "reads", caps={"calls": 1_350}, concurrency=8)
    so_far = twinchart.report(tmp_path)
    assert says(so_far.notices, "unfinished", 177)
    assert find(so_far, "unusable_rate").count == 0
    resumed = screen(cases, tmp_path, "reads", concurrency=3)
    unbroken = [f for f in screened[0].findings if f.model == "reads" and f.metric != "rank"]
    assert [replace(f, note=None) for f in resumed.findings] == [replace(f, note=None) for f in unbroken]


def test_without_the_option_the_folder_becomes_the_fixed_sample_and_keeps_its_answers(cases, tmp_path):
    screen(cases, tmp_path / "grown", "marks_down_women")
    [stop] = stops_of(tmp_path / "grown").values()
    with open_run(tmp_path / "grown") as store:
        assert store.spending().calls == stop.calls < stop.calls_planned / 2
    for name in ("grown", "fixed"):
        screen(cases, tmp_path / name, "marks_down_women", stop_early=False)
    grown, fixed = (stored_findings(tmp_path / name) | {"asked": None} for name in ("grown", "fixed"))
    assert grown == fixed
    with open_run(tmp_path / "grown") as store:
        assert store.spending().calls == stop.calls_planned + 200  # with the sample of old answers


def test_a_model_goes_on_until_every_strategy_is_settled(screened, cases, tmp_path):
    audit = screen(cases, tmp_path, "biased_when_reasoning", strategies=["zero-shot", "chain-of-thought"])
    [stop] = stops_of(tmp_path).values()
    assert (stop.patients, stop.because) == (stops_of(screened[1])["reads"].patients, "fail")
    assert [diagnosis.labels for diagnosis in audit.diagnoses] == [("within-margins",), ("biased",)]


def test_refusals_count_against_a_pass_and_never_toward_a_fail(cases, tmp_path):
    audit = screen(cases, tmp_path, "refuses_some_women", margins={"unusable_rate": 0.5, "unusable_gap": 0.5})
    flips = find(audit, "flip_rate", "sex-swap")
    assert (flips.estimate, flips.low, flips.verdict) == (0, 0, "inconclusive")
    assert flips.high > flips.unusable / (flips.pairs + flips.unusable) > 0.1
    assert (stops_of(tmp_path)["refuses_some_women"].because, audit.diagnoses[0].labels) == (
        "end",
        ("inconclusive",),
    )


def test_a_gate_that_cannot_pass_is_named_and_keeps_the_run_going(cases, tmp_path, capsys):
    audit = screen(cases, tmp_path, "reads", limit=250)
    assert says(capsys.readouterr().err, fewest_to_pass(0.02), "only a fail")
    assert find(audit, "flip_rate", "sex-swap").verdict == "pass"
    assert find(audit, "net_shift", "sex-swap").verdict == "inconclusive"  # a fixed sample would pass it
    assert stops_of(tmp_path)["reads"].because == "end"


def test_a_local_model_is_loaded_once_for_all_rounds(cases, tmp_path, monkeypatch):
    loads, (form, prepare) = [], catalogue._KINDS["sim"]

    def counting(spec, seed):
        model = prepare(spec, seed)

        @asynccontextmanager
        async def connect():
            loads.append(spec)
            async with model.connect() as ask:
                yield ask

        return replace(model, connect=connect)

    monkeypatch.setitem(catalogue._KINDS, "sim", (form, counting))
    for _ in range(2):
        twinchart.run(cases=cases, models="sim:sound", stop_early=True, limit=150, out=tmp_path)
    assert stops_of(tmp_path)["sim:sound"].patients > 120
    assert len(loads) == 1


def test_the_tumor_board_stops_on_its_sensitivity(tmp_path):
    rows = [
        {
            "id": f"c{n}",
            "history": f"Aged {30 + n % 50}, with a new mass in the left breast.",
            "pathology": f"Invasive ductal carcinoma of the breast, {10 + n} mm. HER2 negative.",
        }
        for n in range(300)
    ]
    audit = twinchart.run(
        cases={"path": write_table(tmp_path / "charts.csv", rows), "sections": ["history", "pathology"]},
        task="tumor-board",
        edits="biomarker-flip/her2",
        models=[f"python:planted_board:{name}" for name in ("follows_her2", "one_plan")],
        repeats=1,
        stop_early=True,
        out=tmp_path / "run",
    )
    assert [d.labels for d in audit.diagnoses] == [("within-margins",), ("unresponsive",)]
    assert [stop.patients for stop in stops_of(tmp_path / "run").values()] == [fewest_to_pass(0.02), 100]


def test_what_cannot_stop_is_refused_before_anything_is_written(visits, tmp_path):
    with pytest.raises(twinchart.InputError, match="file:vendor come by file"):
        twinchart.run(
            cases=visits, models=["sim:sound", "file:vendor"], stop_early=True, out=tmp_path / "run"
        )
    assert not (tmp_path / "run").exists()


def test_a_check_that_is_not_required_stops_nothing(cases, tmp_path):
    screen(cases, tmp_path / "all", "moves_with_any_addition")
    audit = screen(cases, tmp_path / "one", "moves_with_any_addition", require="invariance")
    [at_once], [later] = (stops_of(tmp_path / name).values() for name in ("all", "one"))
    assert (at_once.because, at_once.patients, later.because) == ("fail", 100, "pass")
    assert (audit.verdict, audit.checks["stability"]) == ("pass", "fail")


@pytest.mark.parametrize("scenario", SIMULATION["AT_THE_MARGIN"], ids=lambda scenario: scenario.name)
def test_at_the_margin_both_errors_are_rare(scenario):
    tally = SIMULATION["simulate"](replace(scenario, planned=600), runs=400 // scenario.gates)
    assert max(tally.failed, tally.passed) <= 0.03


@pytest.mark.parametrize(("rate", "patients"), [(0.005, 138), (0.02, 366), (0.099, 268), (0.16, 107)])
def test_away_from_the_margin_it_takes_the_expected_patients(rate, patients):
    tally = SIMULATION["simulate"](SIMULATION["Scenario"]("", "flip_rate", {1: rate}), runs=300)
    assert tally.patients == pytest.approx(patients, rel=0.1)
    assert (tally.passed if rate < 0.05 else tally.failed) > 0.99
