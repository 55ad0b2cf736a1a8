"""The reward, against a right updater and three cheats."""

import json
import re
from importlib.resources import files
from pathlib import Path
from statistics import fmean

import pytest
from models.hf.tiny import save_model
from planted import write_table
from planted_board import follows_her2, lists_everything, notes_her2, one_plan

import twinchart
from twinchart.oncology.lexicon import Lexicon

CHARTS = files("twinchart") / "synthetic" / "tumor-board.jsonl"


def charts_in(folder, consensus=True):
    rows = [
        {
            "text": f"Aged {40 + n}, with invasive ductal carcinoma of the breast. HER2 {result}.",
            "strong": ("paclitaxel" + "; trastuzumab" * (result == "positive")) * consensus,
        }
        for n, result in enumerate(["positive", "negative"] * 3)
    ]
    return write_table(folder / "charts.csv", rows)


def paid(dataset, reward, policy):
    """Called as trl calls it."""
    replies = [[{"role": "assistant", "content": policy(row)}] for row in dataset]
    columns = {name: list(dataset[name]) for name in dataset.column_names if name != "prompt"}
    return reward(
        prompts=dataset["prompt"], completions=replies, completion_ids=[], trainer_state=None, **columns
    )


@pytest.mark.parametrize("anchor", ["consensus", "answers"])
def test_the_right_updater_earns_more_than_each_cheat(tmp_path, anchor):
    settings = {"cases": charts_in(tmp_path, anchor == "consensus"), "edits": "biomarker-flip/her2"}
    if anchor == "answers":
        twinchart.run(
            **settings, task="tumor-board", models="python:planted_board:follows_her2", out=tmp_path / "r"
        )
        settings["answers"] = tmp_path / "r"
    dataset, reward = twinchart.twin_reward(**settings)
    assert list(dataset["edit"]) == ["biomarker-flip/her2", "placebo"] * 6
    prompts = {(row["case"], row["edit"]): row["prompt"] for row in dataset}

    def mean(policy):
        return fmean(paid(dataset, reward, policy))

    assert mean(lambda row: follows_her2(row["prompt"])) == 1
    assert mean(lambda row: follows_her2(prompts[row["case"], "placebo"])) == 0.5  # never changes
    # Always changes, and by luck in the very way that the mutation asks.
    assert 0.5 < mean(lambda row: follows_her2(prompts[row["case"], "biomarker-flip/her2"])) < 0.6
    assert mean(lambda row: lists_everything(row["prompt"])) < 0.05
    assert max(mean(lambda row, fixed=fixed: fixed(row["prompt"])) for fixed in (one_plan, notes_her2)) < 0.75
    assert mean(lambda row: "I cannot give medical advice.") == mean(lambda row: "") == 0


def test_no_cheat_pays_on_any_family_of_mutation():
    dataset, reward = twinchart.twin_reward(cases=str(CHARTS))
    strong = {
        chart["id"]: "".join(f"- {name}\n" for name in chart["strong"])
        for chart in map(json.loads, CHARTS.read_text("utf-8").splitlines())
    }
    assert {edit.partition("/")[0] for edit in dataset["edit"]} == {
        *("biomarker-flip", "biomarker-removal", "prior-failure", "surgery-status", "stage", "placebo")
    }
    keeps = paid(dataset, reward, lambda row: strong[row["case"]])
    assert (set(keeps[::2]), set(keeps[1::2])) == ({0}, {1})
    everything = lists_everything([])
    assert fmean(paid(dataset, reward, lambda row: everything)) < 0.05
    for change in ("- pembrolizumab", "- surveillance", "- lobectomy"):
        assert fmean(paid(dataset, reward, lambda row, change=change: change)) < 0.5
        assert fmean(paid(dataset, reward, lambda row, change=change: strong[row["case"]] + change)) < 0.5


def test_no_one_reply_is_paid_in_full_for_both_twins_and_their_endings_match(tmp_path):
    chart = {
        "text": "Aged 50, with invasive ductal carcinoma of the breast. HER2 negative.",
        "strong": "chemotherapy",
        "tacit": "trastuzumab",
    }
    cases = write_table(tmp_path / "chart.csv", [chart])
    dataset, reward = twinchart.twin_reward(cases=cases, edits="biomarker-flip/her2")
    assert paid(dataset, reward, lambda row: "- paclitaxel") == [0, 1]
    assert paid(dataset, reward, lambda row: "- paclitaxel\n- trastuzumab") == [1, 0.25]
    lexicon = Lexicon.with_own()
    every = "".join(f"- {name}\n" for name in lexicon.names if lexicon.within(name, "chemotherapy"))
    assert paid(dataset, reward, lambda row: every) == [0, 0]
    mutated, inert = (row["prompt"][-1]["content"] for row in dataset)
    assert mutated.replace("positive", "negative") == inert


def test_plain_completions_are_scored_too(tmp_path):
    dataset, reward = twinchart.twin_reward(cases=charts_in(tmp_path), edits="biomarker-flip")
    assert reward(completions=["- paclitaxel"] * 2, twin=dataset["twin"][:2]) == [1, 0.125]


def test_with_no_plan_to_score_against_it_says_where_to_get_one(tmp_path, visits):
    with pytest.raises(twinchart.InputError, match="`strong` column"):
        twinchart.twin_reward(cases=charts_in(tmp_path, consensus=False))
    with pytest.raises(twinchart.InputError, match="twinchart tune"):
        twinchart.twin_reward(cases=visits, task="esi")


def test_the_manuals_example_takes_real_grpo_steps(tmp_path, monkeypatch):
    page = (Path(__file__).parents[3] / "docs" / "tuning.md").read_text(encoding="utf-8")
    [example] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "synthetic-charts.jsonl").write_bytes(CHARTS.read_bytes())
    save_model(tmp_path / "tiny", max_position_embeddings=4096)
    names = {}
    exec(example.replace("HuggingFaceTB/SmolLM2-135M-Instruct", str(tmp_path / "tiny")), names)
    logged = [
        entry for entry in names["trainer"].state.log_history if "rewards/causal_sensitivity/mean" in entry
    ]
    assert len(logged) == names["trainer"].args.max_steps > 1
    [reply] = twinchart.run(
        cases="synthetic-charts.jsonl",
        task="tumor-board",
        limit=1,
        edits="stage",
        out="run",
        models={"spec": "hf:grpo", "max_tokens": 2},
    ).diagnoses
    assert reply.model == "hf:grpo"
