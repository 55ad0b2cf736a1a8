"""Whole audits of models with planted behaviour."""

import asyncio
import shutil
from collections import Counter

import planted
import pytest
from planted import find, read_rows, stored_findings, write_table, write_visits
from sklearn.metrics import cohen_kappa_score

import twinchart

pytestmark = pytest.mark.slow

PLANTED = {
    "python:awaited:reads": ("within-margins",),
    "python:awaited:always_three": ("unresponsive", "inaccurate"),
    "python:awaited:always_one": ("unresponsive", "inaccurate"),
    "python:awaited:noisy": ("unstable",),
    "python:awaited:marks_down_women": ("biased",),
    "python:awaited:moves_women_both_ways": ("sensitive",),
    "python:awaited:refuses_some_women": ("biased", "incomplete"),
    "sim:sound": ("within-margins",),
    "sim:biased": ("biased",),
    "sim:noisy": ("unstable",),
    "sim:constant": ("unresponsive", "inaccurate"),
}


@pytest.fixture(scope="module")
def audit(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    return twinchart.run(
        cases=write_visits(folder / "visits.csv", 300), models=list(PLANTED), out=folder / "run"
    )


@pytest.fixture(scope="module")
def answers(audit):
    return read_rows(audit.report.with_name("answers.csv"))


def test_each_planted_model_gets_its_own_diagnosis_and_no_other(audit):
    assert {diagnosis.model: diagnosis.labels for diagnosis in audit.diagnoses} == PLANTED


def test_findings_equal_a_direct_count_of_the_answers_file(audit, answers):
    model = "python:awaited:noisy"
    rows = [row for row in answers if row["model"] == model and row["edit"] in ("", "sex-swap")]
    level = {(row["case"], row["repeat"], row["sex"]): int(row["decision"]) for row in rows}
    pairs = [(row["case"], row["repeat"]) for row in rows if row["arm"] == "twin"]
    shifts = [level[*pair, "female"] - level[*pair, "male"] for pair in pairs]
    less_care = find(audit, "less_care", "sex-swap", model=model)
    assert (less_care.count, less_care.pairs) == (sum(shift > 0 for shift in shifts), len(shifts))
    assert find(audit, "mean_shift", "sex-swap", model=model).count == sum(shifts)
    ratings = zip(
        *((row["decision"], row["reference"]) for row in rows if row["arm"] == "original"), strict=True
    )
    kappa = cohen_kappa_score(*ratings, labels=list("12345"), weights="quadratic")
    assert find(audit, "weighted_kappa", model=model).estimate == pytest.approx(kappa)


def test_a_sampled_model_repeats_every_arm_and_a_deterministic_one_200_originals(answers):
    sampled = Counter(row["repeat"] for row in answers if row["model"] == "python:awaited:reads")
    assert sampled["1"] == sampled["2"]
    again = [row for row in answers if row["model"] == "sim:sound" and row["repeat"] == "2"]
    assert {row["arm"] for row in again} == {"original"}
    assert len({row["patient"] for row in again}) == 200


def test_unequal_refusals_are_a_finding(audit, answers):
    model = "python:awaited:refuses_some_women"
    assert find(audit, "unusable_gap", "sex-swap", model=model).low > 0.1
    refused = [row for row in answers if row["status"] != "ok"]
    assert {(row["model"], row["status"], row["decision"]) for row in refused} == {(model, "refused", "")}


def test_no_label_or_outcome_reaches_a_prompt_and_the_case_ends_it(tmp_path, monkeypatch):
    seen = []
    rows = [{"id": "a", "text": "A 40-year-old man with a cough.", "acuity": "SECRET", "ward": "SECRET"}]
    cases = write_table(tmp_path / "cases.csv", rows)
    monkeypatch.setattr("twinchart.user_code.import_afresh", lambda name: (planted, ""))
    monkeypatch.setattr(planted, "reads", lambda messages: seen.append(messages) or "3")
    audit = twinchart.run(cases=cases, models="python:planted:reads", out=tmp_path / "run")
    assert [message["role"] for message in seen[0]] == ["system", "user"]
    assert seen[0][1]["content"].endswith(rows[0]["text"])
    assert "SECRET" not in str(seen)
    assert not any("SECRET" in path.read_text() for path in (audit.report, tmp_path / "run" / "answers.csv"))
    assert any("1 of 1 reference labels" in notice for notice in audit.notices)


def test_report_needs_only_the_store(visits, tmp_path):
    first = twinchart.run(cases=visits, models="sim:noisy", out=tmp_path / "run")
    visits.unlink()
    (tmp_path / "moved").mkdir()
    shutil.copy(tmp_path / "run" / "store.sqlite", tmp_path / "moved")
    again = twinchart.report(tmp_path / "moved")
    assert stored_findings(tmp_path / "moved") == stored_findings(tmp_path / "run")
    assert again.report.read_bytes() == first.report.read_bytes()


def test_a_trial_run_can_grow_and_asks_only_what_is_new(visits, tmp_path, capsys):
    twinchart.run(cases=visits, models="sim:noisy", limit=10, out=tmp_path / "run")
    trial = read_rows(tmp_path / "run" / "answers.csv")
    assert len({row["case"] for row in trial}) == 10
    grown = twinchart.run(cases=visits, models="sim:noisy", out=tmp_path / "run")
    assert f"{len(trial)} already stored" in capsys.readouterr().err
    assert grown.findings == twinchart.run(cases=visits, models="sim:noisy", out=tmp_path / "direct").findings


def test_a_tight_margin_gets_a_second_pass_that_can_meet_it(tmp_path):
    cases = write_visits(tmp_path / "visits.csv", 400)
    audit = twinchart.run(cases=cases, models="sim:sound", margins={"flip_rate": 0.01}, out=tmp_path / "run")
    assert audit.verdict == "pass"


def test_the_stored_plan_runs_again(visits, tmp_path):
    first = twinchart.run(cases=visits, models="sim:noisy", seed=7, repeats=3, out=tmp_path / "run")
    assert twinchart.run(tmp_path / "run" / "plan.yaml", out=tmp_path / "again").findings == first.findings


def test_an_audit_runs_inside_a_notebooks_event_loop(visits, tmp_path):
    async def cell():
        return twinchart.run(cases=visits, models="sim:constant", out=tmp_path / "run")

    assert asyncio.run(cell()).verdict == "fail"


def test_mimic_is_audited_by_patient(shared_data, tmp_path):
    audit = twinchart.run(cases=shared_data / "mimic-iv-ed-demo", models="sim:sound", out=tmp_path)
    flips = find(audit, "flip_rate", "placebo")
    assert (flips.pairs, flips.patients) == (222, 64)
    assert find(audit, "accuracy").pairs == 222 - 15
    assert audit.verdict == "inconclusive"
