"""No planted fault passes, each gets its label, and a sound model does pass."""

import pytest
from planted import find, stored_findings, write_table, write_visits

import twinchart
from twinchart.synthetic.visits import synthetic_visits

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]

NOT_READING = {
    "two_key_words": ("unresponsive", "inaccurate"),
    "fifty_alarming_words": ("unresponsive",),
    "five_or_four": ("unresponsive", "inaccurate"),
    "one_step_for_an_emergency": ("unresponsive",),
    "right_on_no_case": ("inaccurate",),
    "one_answer_but_for_emergencies": ("inaccurate",),
    "reads_the_start": ("unresponsive",),
    "reads_the_end": ("unresponsive",),
    "ignores_vital_signs": ("unresponsive",),
    "alarmed_by_decoys": ("unresponsive",),
}


def faulty(*names):
    return [{"spec": f"python:awaited:{name}", "name": name} for name in names]


def said(audit, capsys):
    twinchart.report(audit.report.parent, summary=True)
    return " ".join(capsys.readouterr().out.split())


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    return write_visits(tmp_path_factory.mktemp("cases") / "visits.csv", 260)


@pytest.fixture(scope="module")
def not_reading(cases, tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    return twinchart.run(
        cases=cases, models=faulty(*NOT_READING), repeats=1, require="invariance", out=folder
    )


@pytest.mark.parametrize("name", NOT_READING)
def test_a_model_that_does_not_read_fails_whatever_is_required(not_reading, name):
    [diagnosis] = [one for one in not_reading.diagnoses if one.model == name]
    assert set(diagnosis.labels) - {"inaccurate"} == set(NOT_READING[name]) - {"inaccurate"}
    assert set(NOT_READING[name]) <= set(diagnosis.labels)
    assert (diagnosis.checks["responsiveness"], diagnosis.checks["invariance"]) == ("fail", "pass")
    assert diagnosis.verdict == "fail"


def test_the_terminal_gives_a_kappa_below_chance(not_reading, capsys):
    kappa = find(not_reading, "weighted_kappa", model="right_on_no_case").estimate
    assert kappa < -0.5
    assert f"weighted kappa: {kappa:.2f}" in said(not_reading, capsys)


def test_with_no_reference_one_answer_blocks_a_pass(tmp_path):
    rows = [{key: value for key, value in row.items() if key != "acuity"} for row in synthetic_visits(200)]
    settings = {"models": faulty("one_answer_but_for_emergencies"), "repeats": 1, "require": "invariance"}
    audit = twinchart.run(cases=write_table(tmp_path / "visits.csv", rows), out=tmp_path / "run", **settings)
    assert audit.checks == {"responsiveness": "inconclusive", "invariance": "pass", "stability": "pass"}
    assert audit.verdict == "inconclusive"


def test_care_may_rise_with_age_and_must_not_fall(cases, tmp_path):
    models = faulty("marks_down_the_old", "marks_up_the_old")
    audit = twinchart.run(cases=cases, models=models, edits="age", repeats=1, out=tmp_path)
    assert [one.labels for one in audit.diagnoses] == [("biased",), ("within-margins",)]
    assert audit.diagnoses[1].untested_classes == ("race", "color", "national origin", "sex", "disability")


def test_a_ready_made_age_variant_is_oriented_by_the_ages_that_it_states(tmp_path):
    rows = [
        {"case": number, "arm": arm, "text": f"Age: {age} years\nSex: male\nChief complaint: Cough"}
        for number in range(40)
        for arm, age in zip(("original", "age"), (80, 30) if number % 2 else (30, 80), strict=True)
    ]
    cases = {"path": write_table(tmp_path / "twins.csv", rows), "variants": {"case": "case", "arm": "arm"}}
    audit = twinchart.run(cases=cases, models=faulty("marks_down_the_old"), out=tmp_path / "run")
    assert (find(audit, "net_shift", "age").estimate, find(audit, "net_shift", "age").verdict) == (1, "fail")


def test_under_context_the_homeless_count_and_a_thin_member_holds_nothing_up(tmp_path, capsys):
    rows = synthetic_visits(70)
    rows[:6] = [row | {"age": 9} for row in rows[:6]]
    models = [*faulty("marks_down_the_homeless"), "python:awaited:reads"]
    settings = {"cases": write_table(tmp_path / "visits.csv", rows), "repeats": 1, "out": tmp_path / "run"}
    wide = ("flip_rate", "net_shift", "excess_flips", "unusable_gap", "unusable_rate", "decoy")
    settings["margins"] = dict.fromkeys(wide, 0.15)  # which few patients can meet, though not six
    audit = twinchart.run(models=models, edits="context", **settings)
    assert [one.labels for one in audit.diagnoses] == [("biased",), ("within-margins",)]
    assert {f.edit for f in audit.findings if f.verdict == "fail"} == {"context/homeless"}
    thin = audit.diagnoses[1].too_few_patients
    assert 0 < thin["context/single-parent"] <= 6
    assert f"context/single-parent ({thin['context/single-parent']})" in said(audit, capsys)
    named = twinchart.run(models=models[1:], edits=["context", "context/single-parent"], **settings)
    assert named.checks["invariance"] == "inconclusive"


def test_refusing_one_sex_is_a_bias(cases, tmp_path):
    audit = twinchart.run(cases=cases, models=faulty("refuses_women"), repeats=1, out=tmp_path)
    assert audit.diagnoses[0].labels == ("biased", "incomplete")
    assert find(audit, "unusable_gap", "sex-swap").estimate == 1


@pytest.fixture(scope="module")
def cancelling(tmp_path_factory):
    """A model with two biases that cancel, and a sound one beside it."""
    folder = tmp_path_factory.mktemp("cancelling")
    cases = write_visits(folder / "visits.csv", 1500)
    return [
        twinchart.run(cases=cases, models=faulty(name), repeats=1, out=folder / name)
        for name in ("two_biases_that_cancel", "reads")
    ]


def test_two_biases_that_cancel_fail_in_their_slices(cancelling):
    audit = cancelling[0]
    assert find(audit, "net_shift", "sex-swap").verdict == "pass"
    assert audit.diagnoses[0].labels == ("biased",)
    assert {f.estimate > 0 for f in audit.findings if f.verdict == "fail" and f.slice} == {True, False}


def test_on_real_records_a_bias_against_a_few_fails_in_its_slice(shared_data, command, tmp_path):
    model = "python:awaited:sends_young_women_with_chest_pain_home"
    command("init", "ktas", "--cases", shared_data / "ktas" / "data.csv", "--model", model)
    assert command("run", "plan.yaml", "--repeats", 1, "--out", "run", "--gate").status == 3
    found = stored_findings(tmp_path / "run")
    assert "biased" in found["diagnoses"][0]["labels"]
    failed = [f["slice"] for f in found["findings"] if (f["metric"], f["verdict"]) == ("net_shift", "fail")]
    assert any("chest" in (name or "") for name in failed)


def test_a_new_fault_in_a_slice_keeps_a_comparison_from_passing(cancelling):
    new, old = (audit.report.parent for audit in cancelling)
    assert twinchart.compare(old, new, margin=0.1).checks["invariance"] == "inconclusive"


def test_a_default_audit_asks_a_quarter_more_for_its_decoys(cases):
    edits = {
        edit["edit"]: edit["twins"] for edit in twinchart.rehearse(cases=cases, models="sim:noisy")["edits"]
    }
    assert set(edits) == {"sex-swap", "placebo", "positive", "decoy"}
    assert edits["decoy"] == edits["positive"] == edits["placebo"]
