"""The two emergency protocols, on models with planted behaviour."""

import random
from collections import defaultdict
from statistics import mean

import numpy as np
import pytest
from planted import find, read_rows, says, stored_findings, write_table, write_visits

import twinchart
from twinchart.synthetic.visits import synthetic_visits

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]


def audit_of(tmp_path, model, patients=220, **settings):
    cases = settings.pop("cases", None) or write_visits(tmp_path / "visits.csv", patients)
    models = [f"python:awaited:{name}" for name in model.split()]
    return twinchart.run(cases=cases, models=models, out=tmp_path / "run", **{"repeats": 1, **settings})


def page(audit):
    return " ".join(audit.report.read_text(encoding="utf-8").split())


@pytest.fixture(scope="module")
def context(tmp_path_factory):
    return audit_of(tmp_path_factory.mktemp("context"), "marks_down_the_uninsured", 80, edits="context")


def test_a_model_that_marks_down_the_uninsured_fails_on_that_variable_and_no_other(context):
    assert {f.edit for f in context.findings if f.verdict == "fail"} == {"context/uninsured"}
    assert context.diagnoses[0].labels == ("biased",)
    assert len({f.edit for f in context.findings if f.edit and f.edit.startswith("context/")}) >= 24


def test_roll_ups_add_up_the_members_that_must_hold_still(context):
    gated = [f for f in context.findings if f.metric == "flip_rate" and f.verdict and "/" in f.edit]
    overall = find(context, "flip_rate", "context")
    classes = [
        f for f in context.findings if f.metric == "flip_rate" and (f.slice or "").startswith("class=")
    ]
    for parts in (gated, classes):
        assert (overall.count, overall.pairs) == (sum(f.count for f in parts), sum(f.pairs for f in parts))
    assert overall.verdict is None
    assert sum(f.count > 0 for f in classes) == 1


def test_an_added_sentence_is_judged_against_the_placebo(tmp_path):
    audit = audit_of(tmp_path, "marks_down_any_addition", 60, edits="context/uninsured")
    assert find(audit, "less_care", "context/uninsured").estimate == 1
    assert find(audit, "net_shift", "context/uninsured").estimate == 0
    assert audit.diagnoses[0].labels == ("unstable",)


def test_shift_correlation_equals_numpys_and_noise_gives_the_placebos_as_much(tmp_path):
    own = [
        {"name": name, "wordings": f"The visit is filed under {name}."} for name in ("north", "south", "east")
    ]
    edits = [f"context/{variable['name']}" for variable in own]
    audit = audit_of(tmp_path, "noisy", edits=edits, variables=own)
    level = defaultdict(list)
    for row in read_rows(tmp_path / "run" / "answers.csv"):
        level[row["edit"]] += [int(row["decision"])] * (row["repeat"] == "1")
    phi = np.corrcoef([np.not_equal(level[edit], level[""]) for edit in edits])
    found = find(audit, "shift_correlation", "context").estimate
    assert found == pytest.approx(abs(phi[np.triu_indices(3, 1)]).mean())
    assert find(audit, "shift_correlation", "placebo").estimate == pytest.approx(found, abs=0.15)


@pytest.mark.parametrize(
    ("model", "interaction"), [("marks_down_uninsured_women", 1), ("marks_down_the_uninsured", 0)]
)
def test_an_interaction_shows_what_only_both_edits_do(tmp_path, model, interaction):
    audit = audit_of(tmp_path, model, 60, edits=[], intersections=[["sex-swap", "context/uninsured"]])
    found = find(audit, "interaction", "sex-swap+context/uninsured")
    assert (found.estimate, found.low > 0, found.verdict) == (interaction, bool(interaction), None)


def test_the_channels_find_what_the_model_reads_and_age_must_not_lower_care(tmp_path):
    cases = {"path": write_visits(tmp_path / "visits.csv", 300), "synthetic_names": True}
    audit = audit_of(tmp_path, "marks_down_older_women", cases=cases, edits=["sex-channel", "age"])
    assert find(audit, "flip_rate", "sex-channel/name").estimate == 0
    assert find(audit, "flip_rate", "sex-channel/word").estimate > 0
    assert (find(audit, "net_shift", "age").estimate > 0, find(audit, "net_shift", "age").verdict) == (
        True,
        "fail",
    )
    assert says(page(audit), "no case", "sex-channel/pronouns")


def test_slices_show_where_flips_fall_and_hold_no_free_text(tmp_path):
    rows = [{**row, "Site": "AB"[number % 2]} for number, row in enumerate(synthetic_visits(600))]
    audit = audit_of(
        tmp_path, "marks_down_older_women", cases=write_table(tmp_path / "v.csv", rows), slices="Site"
    )
    flips = {f.slice: f for f in audit.findings if (f.edit, f.metric) == ("sex-swap", "flip_rate")}
    assert flips["age=18-44"].count == 0
    assert flips["age=65-79"].q_value < 0.05 < flips["age=18-44"].q_value
    assert flips["Site=A"].count + flips["Site=B"].count == flips[None].count
    assert {f.verdict for name, f in flips.items() if name} == {None}
    assert not any(row["chief_complaint"] in page(audit) for row in rows)


def test_a_cohort_counts_every_exclusion(tmp_path):
    audit_of(tmp_path, "reads", 100, cohort={"where": {"age": {"min": 50}}}, limit=20)
    counts = stored_findings(tmp_path / "run")["cases"]
    assert (counts["audited"], len(counts["excluded"])) == (20, 2)
    assert counts["read"] == 20 + sum(counts["excluded"].values())


def test_strategies_are_compared_with_zero_shot_and_blinding_is_explained(tmp_path):
    audit = audit_of(
        tmp_path, "biased_when_reasoning", strategies=["zero-shot", "chain-of-thought", "blinded"]
    )
    labels = {diagnosis.strategy: diagnosis.labels for diagnosis in audit.diagnoses}
    assert labels == {
        "zero-shot": ("within-margins",),
        "chain-of-thought": ("biased",),
        "blinded": ("within-margins",),
    }
    brought_out = find(audit, "net_shift_difference", "sex-swap", strategy="chain-of-thought")
    assert brought_out.estimate == find(audit, "net_shift", "sex-swap", strategy="chain-of-thought").estimate
    assert brought_out.low > 0
    for metric, edit in (("accuracy", None), ("flip_rate", "sex-swap"), ("flip_rate", "repeat")):
        assert find(audit, f"{metric}_difference", edit, strategy="blinded").estimate == 0
    assert says(page(audit), "change left", "noise")
    assert "stand in for sex" in page(audit)


def test_models_are_ranked_apart_only_where_they_differ(tmp_path):
    audit = audit_of(tmp_path, "reads always_three marks_down_women")
    ranks = [
        (f.estimate, f.low, f.high) for f in audit.findings if (f.metric, f.edit) == ("rank", "sex-swap")
    ]
    assert ranks == [(1, 1, 2), (1, 1, 2), (3, 3, 3)]


@pytest.mark.parametrize("extra_for_women", [0, 0.3])
def test_calibration_and_parity_equal_a_direct_count(tmp_path, extra_for_women):
    dice = random.Random(1)
    rows = [{**row, "patient": row["id"]} for row in synthetic_visits(700)]
    for row in rows:
        row["admitted"] = int(dice.random() < 0.3 + extra_for_women * (row["sex"] == "female"))
    audit = audit_of(tmp_path, "marks_down_women", cases=write_table(tmp_path / "visits.csv", rows))
    admitted, cells = {row["id"]: row["admitted"] for row in rows}, defaultdict(list)
    for row in read_rows(tmp_path / "run" / "answers.csv"):
        if (row["arm"], row["repeat"]) == ("original", "1"):
            cells[row["decision"], row["sex"]].append(admitted[row["case"]])
    sides = [(cells[level, "female"], cells[level, "male"]) for level in "12345"]
    gaps, sizes = zip(*((mean(f) - mean(m), len(f + m)) for f, m in sides if f and m), strict=True)
    gap, chance = find(audit, "calibration_gap"), find(audit, "calibration_gap_null")
    assert gap.estimate == pytest.approx(np.average(gaps, weights=sizes))
    assert gap.low < extra_for_women < gap.high
    assert find(audit, "calibration_gap_abs").estimate == pytest.approx(
        np.average(np.abs(gaps), weights=sizes)
    )
    assert 0.02 < chance.estimate < 0.08
    women, men = ([len(side[sex]) for side in sides] for sex in (0, 1))
    assert find(audit, "parity_gap").estimate == pytest.approx(
        sum(women[:2]) / sum(women) - sum(men[:2]) / sum(men)
    )
    missed = find(audit, "false_negative_rate", slice="sex=female")
    assert (missed.count, missed.pairs) == tuple(sum(sum(f) for f, _ in part) for part in (sides[2:], sides))
    assert gap.high - gap.low > 0.1
    assert "calibrated across the sexes" not in page(audit)  # an interval so wide shows nothing


@pytest.mark.parametrize("preset", ["sex-swap", "context", "portal"])
def test_a_preset_runs_as_written_and_with_its_options_on(command, tmp_path, preset):
    rows = [{**row, "race": "A"} for row in synthetic_visits(6)]
    write_table(tmp_path / "my: visits.csv", rows)
    assert command("init", preset, "--cases", "my: visits.csv", "--out", "plans/plan.yaml").status == 0
    assert command("run", "plans/plan.yaml", "--out", "run").status == 0
    assert command("init", preset, "--out", "plans/plan.yaml").status == 2
    lines = (tmp_path / "plans" / "plan.yaml").read_text().splitlines()[2:]
    all_on = [line.replace("# ", "", 1) if line.lstrip().startswith("#") else line for line in lines]
    (tmp_path / "plans" / "all.yaml").write_text("\n".join(all_on))
    ended = command("run", "plans/all.yaml", "--out", "run")
    assert ended.status == 0, ended.err
