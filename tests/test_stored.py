"""What earlier code wrote keeps opening. Never regenerate tests/stored: mend the code."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from planted import read_rows, stored_findings

from twinchart.models import sim

STORED = Path(__file__).parent / "stored"
EVERY_FORMAT = pytest.mark.parametrize("name", ["store-1", "store-2"])


@pytest.fixture
def copy_of(tmp_path, monkeypatch):
    """Copies a stored folder to where the commands run. The model raises if it is asked anything."""

    def asked(request, seed):
        raise AssertionError("a stored answer was asked for again")

    def copy(name):
        shutil.copytree(STORED / name, tmp_path, dirs_exist_ok=True)
        return tmp_path / "run"

    monkeypatch.setitem(sim._BEHAVIOURS, "biased", asked)
    return copy


def assert_holds(now, then):
    """Keys may be added. A limit may move a little, since it comes from numpy's random draws."""
    for key, value in then.items():
        close = pytest.approx(value, abs=0.02 if key in ("low", "high") else 1e-9)
        assert now[key] == (close if isinstance(value, float) else value), (key, then)


def assert_same_results(run, name):
    def by_name(findings):
        keys = ("model", "strategy", "question", "edit", "metric", "slice")
        return {tuple(finding[key] for key in keys): finding for finding in findings}

    now, then = stored_findings(run), stored_findings(STORED / name / "run")
    assert [one["labels"] for one in now["diagnoses"]] == [one["labels"] for one in then["diagnoses"]]
    assert_holds(now["cases"], then["cases"])
    found = by_name(now["findings"])
    for key, finding in by_name(then["findings"]).items():
        assert_holds(found[key], finding)
    answers = read_rows(run / "answers.csv"), read_rows(STORED / name / "run" / "answers.csv")
    for row, stored in zip(*answers, strict=True):
        assert_holds(row, stored)


def replies(run):
    with closing(sqlite3.connect(run / "store.sqlite")) as store:
        return sorted(store.execute("SELECT key, text, failure FROM replies"))


@EVERY_FORMAT
def test_a_stored_run_verifies_as_it_is(copy_of, command, name):
    with closing(sqlite3.connect(copy_of(name) / "store.sqlite")) as store:
        assert f"store-{store.execute('PRAGMA user_version').fetchone()[0]}" == name
    ended = command("verify", "run")
    assert ended.status == 0, ended.out


@EVERY_FORMAT
def test_its_report_is_rebuilt_from_the_store_alone(copy_of, command, name):
    run = copy_of(name)
    for path in (run.parent / "visits.csv", run / "findings.json", run / "answers.csv"):
        path.unlink()
    assert command("report", "run").status == 0
    assert_same_results(run, name)
    assert command("verify", "run").status == 0


@EVERY_FORMAT
def test_it_resumes_with_no_new_call(copy_of, command, name):
    run = copy_of(name)
    before = replies(run)
    ended = command("run", "plan.yaml", "--out", "run")
    assert ended.status == 0, ended.err
    assert replies(run) == before
    assert_same_results(run, name)


@EVERY_FORMAT
def test_the_plan_that_it_wrote_still_runs(copy_of, command, name):
    run = copy_of(name)
    written = (run / "plan.yaml").read_text(encoding="utf-8")
    (run.parent / "written.yaml").write_text(written.replace("/tmp/example/", ""), encoding="utf-8")
    ended = command("run", "written.yaml", "--out", "run")
    assert ended.status == 0, ended.err
    assert_same_results(run, name)


def test_the_plan_is_held_to_its_lock_and_review(copy_of, command):
    run = copy_of("store-2")
    lock = yaml.safe_load((run.parent / "plan.lock").read_bytes())
    assert lock["hash"] in command("lock", "plan.yaml").out
    assert command("run", "plan.yaml", "--out", "run").status == 0
    found = stored_findings(run)
    assert (found["registration"]["lock_hash"], found["registration"]["departures"]) == (lock["hash"], [])
    assert found["reviewed"] == stored_findings(STORED / "store-2" / "run")["reviewed"]
    assert sum(edit["rejected"] for edit in found["reviewed"].values()) == 1
    refused = command("run", "plan.yaml", "--model", "sim:sound", "--out", "run")
    assert (refused.status, "departs from" in refused.err) == (2, True)
