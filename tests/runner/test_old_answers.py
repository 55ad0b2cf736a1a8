"""A model that changes behind its name cannot keep a pass."""

import json
import random
import re
import time
from functools import partial

import planted
import pytest
from loopback.server import completion
from planted import stored_findings, write_visits

import twinchart

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]

DICE = random.Random(0)
LOOSE = {
    "flip_rate": 0.5,
    "net_shift": 0.3,
    "excess_flips": 0.3,
    "unusable_gap": 0.3,
    "unusable_rate": 0.3,
    "decoy": 0.5,
    "responsiveness": 0.5,
}


def noisy(messages):
    level = planted.level_of(messages)
    return str(level + (level > 1 and DICE.random() < 0.1))


def against_women(messages):
    level = planted.level_of(messages)
    return str(level + (level > 1 and planted.is_female(messages)))


@pytest.fixture
def audit(server, tmp_path):
    """Runs in one folder, on a server that answers as told."""

    def run(behave, served="mock-2026-01", caps=None, summary=False, patients=30, **model):
        cases = write_visits(tmp_path / "visits.csv", patients)
        server.fault = lambda call: completion(behave(call.body["messages"]), model=served)
        server.calls.clear()
        spec = {"spec": "openai:mock", "base_url": f"{server.url}/v1", **model}
        return twinchart.run(
            cases=cases, models=spec, margins=LOOSE, caps=caps, out=tmp_path / "run", summary=summary
        )

    return run


def test_an_unchanged_model_is_sampled_over_all_arms_and_keeps_its_pass(audit, server, capsys):
    first = audit(planted.reads)
    again = audit(planted.reads, summary=True)
    assert (first.verdict, again.verdict, len(server.calls)) == ("pass", "pass", 200)
    assert sum(planted.is_emergency(call.body["messages"]) for call in server.calls) >= 40
    today = time.strftime("%Y-%m-%d", time.gmtime())
    for shown in (" ".join(capsys.readouterr().out.split()), again.report.read_text("utf-8")):
        assert re.search(rf"{today}\D+again\D+{today}\D+mock-2026-01", shown)


@pytest.mark.parametrize(
    ("before", "after", "served", "told"),
    [
        (planted.reads, against_women, "mock-2026-01", "differed"),
        (noisy, against_women, "mock-2026-01", "differed"),
        (planted.reads, planted.reads, "mock-2026-02", "now reports mock-2026-02"),
    ],
)
def test_a_changed_model_stops_the_run_and_its_folder_no_longer_passes(
    audit, server, tmp_path, before, after, served, told
):
    audit = partial(audit, patients=50 if before is noisy else 30)
    assert audit(before).verdict == "pass"
    with pytest.raises(twinchart.TwinchartError, match=told):
        audit(after, served)
    assert len(server.calls) <= 200
    assert stored_findings(tmp_path / "run")["diagnoses"][0]["verdict"] == "inconclusive"
    assert twinchart.report(tmp_path / "run").verdict == "inconclusive"
    assert twinchart.compare(tmp_path / "run", tmp_path / "run", margin=0.5).verdict == "inconclusive"
    assert twinchart.verify(tmp_path / "run") == ()
    with pytest.raises(twinchart.TwinchartError, match=told):  # asking until a sample happens to agree
        audit(before)
    assert not server.calls
    assert audit(before, served, version="second").verdict == "pass"


@pytest.mark.parametrize(
    ("served", "model", "verdict"),
    [
        ("mock-2026-01", {}, "pass"),
        ("mock", {"version": "1"}, "pass"),
        ("mock", {}, "inconclusive"),
        (None, {}, "inconclusive"),
    ],
)
def test_a_noisy_models_old_answers_pass_only_where_a_version_vouches(audit, served, model, verdict):
    assert [audit(noisy, served, patients=50, **model).verdict for _ in range(2)] == ["pass", verdict]


def test_an_interrupted_run_is_finished_unchecked_only_within_a_day(audit, server, monkeypatch):
    def stop_at(calls):
        with pytest.raises(twinchart.TwinchartError, match="cap"):
            audit(planted.reads, caps={"calls": calls}, patients=50)
        return {json.dumps(call.body) for call in server.calls}

    first = stop_at(100)
    assert len(first & stop_at(200)) <= 8  # a note's two repeats may straddle the stop
    later = time.time() + 25 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    assert len(first & stop_at(400)) > 40


def test_an_interrupted_run_stops_at_another_served_version(audit, server):
    with pytest.raises(twinchart.TwinchartError, match="cap"):
        audit(planted.reads, caps={"calls": 100})
    with pytest.raises(twinchart.TwinchartError, match="now reports mock-2026-02"):
        audit(planted.reads, "mock-2026-02")
    assert len(server.calls) <= 8


def test_answers_of_two_served_versions_cannot_pass(server, tmp_path):
    server.fault = lambda call: completion(
        planted.reads(call.body["messages"]), model=f"mock-{call.number > 99}"
    )
    model = {"spec": "openai:mock", "base_url": f"{server.url}/v1"}
    cases = write_visits(tmp_path / "visits.csv", 30)
    assert (
        twinchart.run(cases=cases, models=model, margins=LOOSE, out=tmp_path / "run").verdict
        == "inconclusive"
    )


def test_a_function_whose_data_file_changed_is_caught(command, tmp_path):
    (tmp_path / "by_file.py").write_text(
        "import planted\ndef triage(messages):\n"
        "    return getattr(planted, open('rule.txt').read())(messages)\n"
    )
    flags = ("--cases", write_visits(tmp_path / "visits.csv", 200), "--model", "python:by_file:triage")
    statuses = []
    for rule in ("reads", "marks_down_women"):
        (tmp_path / "rule.txt").write_text(rule)
        statuses.append(command("run", *flags, "--repeats", 1, "--out", "run", "--gate").status)
    assert statuses == [0, 1]
    assert command("report", "run", "--gate").status == 4


def test_raising_max_tokens_buys_only_the_cut_replies_again(server, tmp_path):
    def answer(call):
        is_cut = call.body["max_tokens"] < 100 and planted.is_female(call.body["messages"])
        return completion(planted.reads(call.body["messages"]), "length" if is_cut else "stop")

    server.fault, cases, calls = answer, write_visits(tmp_path / "visits.csv", 50), []
    for max_tokens in (50, 500):
        model = {"spec": "openai:mock", "base_url": f"{server.url}/v1", "max_tokens": max_tokens}
        audit = twinchart.run(cases=cases, models=model, out=tmp_path / "run")
        calls.append((len(server.calls), planted.find(audit, "unusable_rate").count))
    (at_first, cut), (in_all, still_cut) = calls
    assert (in_all - at_first, still_cut) == (cut + 200, 0)
    assert cut + 200 < at_first
