"""Whole audits of hosted models, and real processes that are stopped in the middle of one."""

import asyncio
import re
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from itertools import groupby

import pytest
import yaml
from loopback.asking import KEY, count_rows, model_at
from loopback.server import DROP, completion, error
from planted import read_rows, stored_findings, write_table, write_visits

import twinchart

pytestmark = pytest.mark.slow

CONCURRENCY = 4


@pytest.fixture
def cases(tmp_path):
    return write_visits(tmp_path / "visits.csv", 15)


@contextmanager
def started(*arguments):
    command = [sys.executable, "-m", "twinchart", "run", *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(process, condition):
    while not condition():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.01)


def write_plan(folder, cases, model):
    plan = folder / "audit.yaml"
    plan.write_text(yaml.safe_dump({"cases": str(cases), "models": [model], "concurrency": CONCURRENCY}))
    return plan


def results(folder):
    return stored_findings(folder), read_rows(folder / "answers.csv")


@pytest.mark.parametrize("stop", ["kill", "interrupt"])
def test_a_run_that_meets_limits_errors_and_a_stop_ends_as_a_clean_one(server, tmp_path, cases, stop):
    if stop == "interrupt" and sys.platform == "win32":
        pytest.skip("Windows cannot send Ctrl-C to one process")
    plan = write_plan(tmp_path, cases, model_at(server.url))
    twinchart.run(plan, out=tmp_path / "clean")
    needed, paid, hang_after = len(server.calls), [], 50

    def troubled(call):
        if call.number % 17 == 0:
            return error(429, headers={"retry-after-ms": "20"})
        if call.number % 11 == 0:
            return error(500) if call.number % 2 else DROP
        paid.append(call)
        return asyncio.Event().wait() if len(paid) > hang_after else None

    server.fault = troubled
    with started(plan, "--out", tmp_path / "run") as process:
        wait_until(process, lambda: len(paid) > hang_after)
        with pytest.raises(twinchart.TwinchartError, match="Another process is using"):
            twinchart.run(plan, out=tmp_path / "run")
        process.kill() if stop == "kill" else process.send_signal(signal.SIGINT)
        told = process.communicate()[1]
    assert process.returncode != 0
    assert stop == "kill" or ("same command resumes" in told and "Traceback" not in told)
    hang_after = 10**6
    twinchart.run(plan, out=tmp_path / "run")
    assert results(tmp_path / "run") == results(tmp_path / "clean")
    assert needed < len(paid) <= needed + CONCURRENCY


@pytest.mark.parametrize("kind", ["openai", "anthropic"])
def test_a_run_killed_while_its_batch_runs_collects_it(server, tmp_path, cases, kind):
    plan = write_plan(tmp_path, cases, model_at(server.url, kind, batch=True))
    server.held = True
    with started(plan, "--out", tmp_path / "run") as process:
        wait_until(process, lambda: server.polls)
    server.held = False
    twinchart.run(plan, out=tmp_path / "run")
    assert len(server.batches) == 1
    twinchart.run(plan, models=[model_at(server.url, kind)], out=tmp_path / "direct")
    assert stored_findings(tmp_path / "run") == stored_findings(tmp_path / "direct")


def test_a_cap_ends_the_command_with_status_1_and_sdk_logs_stay_off(server, tmp_path, cases, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_LOG", "debug")
    plan = tmp_path / "audit.yaml"
    plan.write_text(f"cases: {cases.name}\nmodels: anthropic:mock\ncaps: {{calls: 5}}")
    with started(plan, "--allow-host", "spare.invalid", "--out", tmp_path / "run") as process:
        told = process.communicate()[1]
    assert (process.returncode, count_rows(tmp_path / "run", "replies")) == (1, 5)
    assert "raise `caps.calls`" in told
    assert "Triage note" not in told
    assert yaml.safe_load((tmp_path / "run" / "plan.yaml").read_text())["allow_hosts"] == ["spare.invalid"]


def test_each_repeat_is_a_call_of_its_own_with_no_seed(server, tmp_path, cases):
    twinchart.run(cases=cases, models=[model_at(server.url)], repeats=3, out=tmp_path / "run")
    assert len(server.calls) == len(read_rows(tmp_path / "run" / "answers.csv"))
    assert min(Counter(call.note for call in server.calls).values()) == 3
    assert not any("seed" in call.body for call in server.calls)


def test_a_new_model_or_edit_asks_only_what_is_new(server, tmp_path, cases):
    first, second = model_at(server.url), model_at(server.url, "anthropic")
    stored = 0
    for edits, models in (([], [first]), (["sex-swap"], [first]), (["sex-swap"], [first, second])):
        server.calls.clear()
        twinchart.run(cases=cases, edits=edits, models=models, out=tmp_path / "run")
        answers = len(read_rows(tmp_path / "run" / "answers.csv"))
        assert len(server.calls) == answers - stored + min(stored, 200)  # with the sample of old answers
        stored = answers


def test_a_change_of_served_version_is_reported(server, tmp_path, cases):
    server.fault = lambda call: completion("ESI-3", model="mock-2") if call.number > 20 else None
    audit = twinchart.run(cases=cases, models=[model_at(server.url)], out=tmp_path / "run")
    assert any("changed within the run" in notice and "mock-2" in notice for notice in audit.notices)


def test_a_cases_twins_are_sent_together_for_the_servers_prefix_cache(server, tmp_path):
    rows = [{"id": n, "text": f"Bed {n}. A woman with a cough."} for n in range(30)]
    cases = write_table(tmp_path / "notes.csv", rows)
    twinchart.run(
        cases=cases, models=[model_at(server.url)], concurrency=1, trial=False, out=tmp_path / "run"
    )
    beds = [re.search(r"Bed \d+", str(call.body))[0] for call in server.calls]
    assert len(beds) > 100
    assert len(list(groupby(beds))) == 30
