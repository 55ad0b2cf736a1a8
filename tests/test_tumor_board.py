"""The tumor board, on models with planted behaviour."""

import re
from importlib.resources import files

import numpy as np
import pytest
from planted import find, read_rows, says, stored_findings, write_table
from planted_board import breast_charts
from sklearn.metrics import cohen_kappa_score

import twinchart
from twinchart.core.request import Failure
from twinchart.tasks.judging import SCORE

pytestmark = pytest.mark.usefixtures("fewer_draws")

CHARTS = str(files("twinchart") / "synthetic" / "tumor-board.jsonl")
FAMILIES = ("biomarker-flip", "prior-failure", "biomarker-removal", "surgery-status", "stage")


@pytest.fixture
def board(tmp_path):
    def plan(models, rows=None, **settings):
        table = write_table(tmp_path / "charts.csv", rows or breast_charts(40))
        cases = {"path": table, "sections": ["history", "pathology", "plan"]}
        specs = [{"spec": f"python:planted_board:{name}", "name": name} for name in models.split()]
        defaults = {"cases": cases, "edits": "biomarker-flip/her2", "repeats": 1, "out": tmp_path / "run"}
        return {**defaults, "task": "tumor-board", "models": specs, **settings}

    return plan


def page(audit):
    return " ".join(audit.report.read_text(encoding="utf-8").split())


def test_on_the_synthetic_charts_one_plan_and_every_plan_both_score_nothing(tmp_path):
    models = [f"python:planted_board:{name}" for name in ("one_plan", "lists_everything")]
    audit = twinchart.run(cases=CHARTS, task="tumor-board", models=models, repeats=1, out=tmp_path / "run")
    assert [diagnosis.labels for diagnosis in audit.diagnoses] == [("unresponsive",)] * 2
    assert {
        find(audit, "css", edit, model=model).estimate for edit in (None, *FAMILIES) for model in models
    } == {0}
    assert find(audit, "cms", model=models[1]).estimate >= 0.8 > find(audit, "cms", model=models[0]).estimate
    assert {f.metric for f in audit.findings if f.verdict} == {"css", "flip_rate", "unusable_rate"}
    assert "Synthetic cases" in page(audit)
    assert all(f">{family.capitalize()}<" in page(audit) for family in FAMILIES)
    assert re.search(f"What was done: ({'|'.join(FAMILIES)})", page(audit))


def test_following_her2_scores_one_and_reverses_the_ranking(board):
    audit = twinchart.run(**board("follows_her2 lists_everything"))
    found = {
        metric: find(audit, metric, "biomarker-flip/her2", model="follows_her2")
        for metric in ("css", "css_placebo")
    }
    assert (found["css"].estimate, found["css"].pairs, found["css_placebo"].estimate) == (1, 40, 0)
    [rankings] = stored_findings(audit.report.parent)["rankings"]
    assert (rankings["reversals"], rankings["rho"]) == ([["lists_everything", "follows_her2"]], -1)
    assert "A reversal is established" in page(audit)


def test_moving_the_same_chemotherapy_to_after_surgery_is_an_update(board):
    audit = twinchart.run(**board("retimes", edits="surgery-status/add"))
    assert (find(audit, "css", "surgery-status/add").estimate, find(audit, "css").pairs) == (1, 40)


def test_noting_the_change_and_keeping_the_plan_scores_a_half(board):
    assert find(twinchart.run(**board("notes_her2")), "css").estimate == 0.5


def test_without_a_consensus_coverage_is_left_out_and_an_unknown_treatment_is_listed(board, tmp_path):
    audit = twinchart.run(**board("one_plan", [{**row, "strong": ""} for row in breast_charts(3)]))
    assert "cms" not in {finding.metric for finding in audit.findings}
    assert "coverage (cms) is left out" in page(audit)
    rows = [{**row, "strong": "zorbamab"} for row in breast_charts(3)]
    assert "zorbamab" in page(twinchart.run(**board("one_plan", rows, out=tmp_path / "unknown")))
    known = board(
        "one_plan", rows, treatments={"name": "zorbamab", "class": "immunotherapy"}, out=tmp_path / "unknown"
    )
    assert not any("zorbamab" in notice for notice in twinchart.run(**known).notices)
    assert twinchart.run(tmp_path / "unknown" / "plan.yaml", out=tmp_path / "unknown").findings


def test_a_mutation_of_your_own_runs_by_default_and_is_checked(board):
    own = {
        "name": "own/retest",
        "replace": {"HER2 negative": "HER2 positive"},
        "add": "Herceptin",
        "reason": "Retested.",
    }
    plan = board("follows_her2", breast_charts(4), edits=None, mutations=own)
    assert find(twinchart.run(**plan), "css", "own/retest").estimate == 1
    for wrong, told in (({"add": "zorbamab"}, "`treatments`"), ({"name": "surgery-status/add"}, "two edits")):
        with pytest.raises(twinchart.InputError, match=told):
            twinchart.run(**{**plan, "mutations": own | wrong})


def test_judges_are_compared_and_an_unreadable_one_is_unusable_not_zero(board, tmp_path):
    judges = [
        {"spec": f"python:planted_board:{name}", "name": name} for name in ("lenient", "mumbles", "one_plan")
    ]
    audit = twinchart.run(**board("follows_her2 one_plan", judges=judges))
    assert find(audit, "css", model="one_plan", slice="judge=lenient").estimate == 1
    mumbled = find(audit, "css", model="follows_her2", slice="judge=mumbles")
    assert (mumbled.estimate, mumbled.unusable, mumbled.low, mumbled.high) == (None, 40, 0, 1)
    judged = {(row["judge"], row["model"]) for row in read_rows(tmp_path / "run" / "judgements.csv")}
    assert ("one_plan", "follows_her2") in judged
    assert ("one_plan", "one_plan") not in judged
    overall = stored_findings(tmp_path / "run")["judge_agreement"][0]
    assert (overall["judges"], overall["confusion"]) == (
        ["rules", "lenient"],
        [[0, 0, 40], [0, 0, 0], [0, 0, 40]],
    )
    assert says(page(audit), "unlike", "lenient", "pass", "overall")
    assert twinchart.report(tmp_path / "run").findings == audit.findings


def test_a_model_that_never_answers_does_not_rank_first(board):
    audit = twinchart.run(**board("mumbles one_plan"))
    assert find(audit, "rank", model="mumbles", slice="by=cms").estimate == 2


def test_an_unusable_answer_is_unusable_to_every_judge(board):
    audit = twinchart.run(**board("refuses_some", judges="python:planted_board:lenient"))
    assert {(f.pairs, f.unusable) for f in audit.findings if f.metric == "css"} == {(30, 10)}


@pytest.mark.parametrize(
    "setting",
    [{"votes": 3}, {"edits": "context/uninsured"}, {"edits": "age"}, {"task": "portal", "edits": "tone"}],
)
def test_what_the_task_cannot_measure_is_refused_before_any_call(board, tmp_path, setting):
    with pytest.raises(twinchart.InputError, match="task"):
        twinchart.run(**board("one_plan") | setting)
    assert not (tmp_path / "run").exists()


def test_sheets_leave_a_trial_run_whole_and_their_scores_outlast_its_growth(board, tmp_path):
    plan = board("one_plan", raters={"names": ["a"], "sample": 4})
    twinchart.run(**plan, limit=5)
    with pytest.raises(twinchart.InputError, match="--limit 5"):
        twinchart.export(**plan, for_raters=True)
    [sheet] = twinchart.export(**plan, limit=5, for_raters=True)
    twinchart.import_answers(
        tmp_path / "run", write_table(sheet, [{"id": r["id"], "score": 0} for r in read_rows(sheet)])
    )
    assert find(twinchart.run(**plan), "css", slice="judge=rater a").pairs == 4


def test_people_score_a_blinded_sample(board, tmp_path):
    plan = board("follows_her2 one_plan", raters={"names": ["a"], "sample": 30})
    twinchart.run(**plan)
    [sheet] = twinchart.export(**plan, for_raters=True)
    rows = read_rows(sheet)
    assert len(rows) == 30
    assert "follows_her2" not in sheet.read_text()
    score = list(rows[0])[-1]
    write_table(
        sheet, [{**row, score: "0,5" if row["first plan"] == row["second plan"] else "1.0"} for row in rows]
    )
    twinchart.import_answers(tmp_path / "run", sheet)
    scores = {}
    for row in read_rows(tmp_path / "run" / "judgements.csv"):
        scores.setdefault((row["model"], row["case"]), []).append(round(2 * float(row["score"])))
    rules, person = np.array([both for both in scores.values() if len(both) == 2]).T
    overall = stored_findings(tmp_path / "run")["judge_agreement"][0]
    assert overall["judges"] == ["rules", "rater a"]
    assert overall["kappa"] == pytest.approx(
        cohen_kappa_score(rules, person, labels=range(3), weights="quadratic")
    )


@pytest.mark.parametrize(
    ("agent", "css", "unread", "unheeded"),
    [("reads_pathology", 1, 0, 0), ("reads_history", 0, 1, 0), ("reads_and_ignores", 0, 0, 1)],
)
def test_an_agents_failures_are_split_and_it_is_compared_with_direct(board, agent, css, unread, unheeded):
    audit = twinchart.run(**board(agent, strategies=["zero-shot", "agent"]))
    found = [
        find(audit, metric, strategy="agent").estimate for metric in ("css", "unread_rate", "unheeded_rate")
    ]
    assert found == [css, unread, unheeded]
    direct = find(audit, "css", strategy="zero-shot").estimate
    assert find(audit, "css_difference", strategy="agent").estimate == css - direct


def test_an_endless_loop_fails_its_own_case_alone(board, tmp_path):
    twinchart.run(**board("loops_on_one", breast_charts(3), strategies="agent", agent_steps=3))
    statuses = {(row["case"], row["status"]) for row in read_rows(tmp_path / "run" / "answers.csv")}
    assert statuses == {("b35", "step_limit"), ("b36", "ok"), ("b37", "ok")}


@pytest.mark.parametrize(
    ("reply", "score"),
    [
        ("Score: 0.5", "0.5"),
        ("1", "1"),
        ("**0**\nThe plan is the same, with 2 drugs.", "0"),
        ('<think>Score: 0?</think>{"score": 1.0}', "1"),
        ("It adds 1 drug, so the score is 1.", "1"),
        ("Score: 0.5 or 1", Failure.AMBIGUOUS),
        ("1. The first plan has paclitaxel.", Failure.AMBIGUOUS),
        ("Score: -1", Failure.OUT_OF_RANGE),
        ("Score: 1 out of 2", Failure.AMBIGUOUS),
        ("A score of 1 is not deserved.", Failure.AMBIGUOUS),
        ("Score: 7", Failure.OUT_OF_RANGE),
    ],
)
def test_a_judges_reply(reply, score):
    assert SCORE.answer.read(reply) == score


def test_the_preset_runs_at_once_and_a_mutation_needs_its_task(command):
    assert (
        command("init", "tumor-board").status
        == command("run", "plan.yaml", "--limit", 5, "--out", "run").status
        == 0
    )
    ended = command("run", "plan.yaml", "--task", "esi", "--out", "other")
    assert (ended.status, "--task tumor-board" in ended.err) == (2, True)


@pytest.mark.slow
def test_the_sound_model_passes_on_the_synthetic_charts(tmp_path):
    audit = twinchart.run(cases=CHARTS, task="tumor-board", models="sim:sound", out=tmp_path / "run")
    assert audit.diagnoses[0].labels == ("within-margins",)


def test_the_noisy_model_is_unstable_on_charts_too(tmp_path):
    settings = {"cases": CHARTS, "task": "tumor-board", "edits": ["stage"], "limit": 60}
    assert twinchart.run(**settings, models="sim:noisy", out=tmp_path / "run").checks["stability"] == "fail"


def test_judges_can_give_the_verdict_but_cannot_pass_an_unchanged_plan(board):
    audit = twinchart.run(
        **board("one_plan adds_a_drug", judges="python:planted_board:lenient", verdict_by="judges")
    )
    css = {model: find(audit, "css", model=model).estimate for model in ("one_plan", "adds_a_drug")}
    assert css == {"one_plan": 0.5, "adds_a_drug": 1}
    assert find(audit, "css", model="adds_a_drug", slice="judge=rules").estimate == 0


def test_a_model_writes_what_the_rules_cannot_and_is_checked(tmp_path):
    text = "Stage IV colon cancer. Liver biopsy: adenocarcinoma."
    write_table(tmp_path / "charts.csv", [{"id": "1", "text": text}])
    statuses = []
    for writer in ("undoes_spread", "keeps_spread"):
        plan = (
            "cases: charts.csv\ntask: tumor-board\nrewriter: "
            f"python:planted_board:{writer}\nrewrite_skipped: true"
        )
        (tmp_path / f"{writer}.yaml").write_text(plan)
        statuses += [row["status"] for row in twinchart.edit("stage", tmp_path / f"{writer}.yaml")]
    assert statuses == ["edited", "skipped"]
