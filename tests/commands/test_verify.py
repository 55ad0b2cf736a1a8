"""Verifying a run: each kind of edit is named, and nothing else is taken for one."""

import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace
from importlib.resources import files

import pytest
from planted import read_rows, says, stored_findings, write_table, write_visits

import twinchart
from twinchart.answers.question import Question
from twinchart.store.database import open_store

pytestmark = pytest.mark.slow

OUTPUTS = ("plan.yaml", "findings.json", "answers.csv", "report.html", "pairs.html", "junit.xml")
A_REPLY = "UPDATE replies SET detail = 'x' WHERE rowid = 1"


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    home = tmp_path_factory.mktemp("made")
    twinchart.run(cases=write_visits(home / "visits.csv", 30), models="sim:biased", out=home / "run")
    return home


@pytest.fixture
def folder(made, tmp_path):
    return shutil.copytree(made / "run", tmp_path / "moved #1 é?%20")


def edit_store(folder, script):
    with closing(sqlite3.connect(folder / "store.sqlite")) as store:
        store.executescript(script)


def edit_file(path, old, new):
    content = path.read_bytes()
    assert old in content
    path.write_bytes(content.replace(old, new, 1))


def told(folder):
    return "\n".join(twinchart.verify(folder))


def as_format_1(folder):
    edit_store(folder, "DROP TABLE seal; PRAGMA user_version = 1")
    findings = stored_findings(folder)
    for key in ("store_hash", "registration", "reviewed", "stops"):
        del findings[key]
    (folder / "findings.json").write_text(json.dumps(findings))
    for name in ("pairs.html", "junit.xml"):
        (folder / name).unlink()


def test_a_moved_read_only_run_verifies_in_another_process_with_no_write(folder):
    before = {path: path.read_bytes() for path in folder.iterdir()}
    for path in (*before, folder):
        path.chmod(0o555)
    changed = folder.stat().st_mtime_ns
    ended = subprocess.run(
        [sys.executable, "-m", "twinchart", "verify", folder],
        capture_output=True,
        text=True,
        env={**os.environ, "PYTHONHASHSEED": "7"},
        check=False,
    )
    folder.chmod(0o755)
    assert ended.returncode == 0, ended
    assert stored_findings(folder)["store_hash"] in ended.stdout
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert folder.stat().st_mtime_ns == changed


@pytest.mark.parametrize("name", OUTPUTS)
def test_an_altered_or_missing_file_is_named_and_no_other(folder, command, name):
    with (folder / name).open("ab") as file:
        file.write(b"\n")
    assert {problem.split()[0].rstrip(":") for problem in twinchart.verify(folder)} == {name}
    (folder / name).unlink()
    ended = command("verify", folder)
    assert (ended.status, says(ended.out.splitlines()[0], name, "missing")) == (1, True)


def test_an_altered_number_is_named_with_both_values(folder):
    content = stored_findings(folder)
    first = next(at for at, finding in enumerate(content["findings"]) if finding["edit"] == "sex-swap")
    true = content["findings"][first]["estimate"]
    content["findings"][first]["estimate"] = 0.001
    gone = content["findings"].pop(first + 1)
    (folder / "findings.json").write_text(json.dumps(content))
    rows = read_rows(folder / "answers.csv")
    level, rows[4]["decision"] = rows[4]["decision"], "9"
    write_table(folder / "answers.csv", rows)
    edit_file(folder / "plan.yaml", b"flip_rate: 0.05", b"flip_rate: 0.5")
    problems = told(folder)
    assert says(problems, "sex-swap", "flip_rate", "estimate", 0.001, true)
    assert says(problems, "sex-swap", gone["metric"], "missing")
    assert says(problems, "answers.csv", "row 6", "decision", '"9"', f'"{level}"')
    assert says(problems, "margins", "flip_rate", 0.5, 0.05)
    assert len(problems.splitlines()) == 7


def test_line_endings_are_named_as_such(folder):
    for name, old, new in (("findings.json", b"\n", b"\r\n"), ("answers.csv", b"\r\n", b"\n")):
        (folder / name).write_bytes((folder / name).read_bytes().replace(old, new))
    assert ["line endings alone" in problem for problem in twinchart.verify(folder)] == [True, True]


@pytest.mark.parametrize(
    ("script", "part"),
    [
        (A_REPLY, "replies"),
        ("DELETE FROM slots WHERE rowid = 2", "replies"),
        ("UPDATE cases SET sections = replace(sections, 'Age', 'AGE') WHERE rowid = 1", "cases"),
        ("UPDATE twins SET sign = -sign WHERE rowid = 1", "twins"),
        ("""UPDATE study SET json = replace(json, '"flip_rate":0.05', '"flip_rate":0.5')""", "settings"),
    ],
)
def test_an_edit_of_the_store_is_named_even_after_a_new_report(folder, script, part):
    edit_store(folder, script)
    assert says(twinchart.verify(folder)[0], "store.sqlite", "altered", part)
    for _ in range(2):
        twinchart.report(folder)
        assert says(twinchart.verify(folder)[0], "store.sqlite", "altered", part)


def test_resuming_does_not_cover_an_edit_up(folder, made):
    edit_store(folder, A_REPLY)
    twinchart.run(cases=made / "visits.csv", models=["sim:biased", "sim:sound"], out=folder)
    assert "its replies" in told(folder)


def test_a_new_report_mends_the_results_but_not_the_plan(folder):
    edit_file(folder / "findings.json", b'"format": 1', b'"format": 3')
    edit_file(folder / "plan.yaml", b"sim:biased", b"sim:sound")
    twinchart.report(folder)
    [problem] = twinchart.verify(folder)
    assert says(problem, "plan.yaml", "altered")


@pytest.mark.parametrize(
    "script",
    [
        "UPDATE cases SET sections = 'Chest pain'",
        "UPDATE cases SET sections = CAST(x'4368657374ff' AS TEXT)",
        "UPDATE replies SET text = x'00'",
        "DELETE FROM cases",
        "DELETE FROM study",
        "DELETE FROM seal",
        "UPDATE seal SET json = '{}'",
        "DROP TABLE twins",
    ],
)
def test_a_broken_store_is_named_and_not_quoted(folder, script):
    edit_store(folder, script)
    assert "store.sqlite" in told(folder)
    assert "Chest" not in told(folder)


def test_a_missing_or_damaged_store_fails_and_no_run_is_a_wrong_call(folder, command):
    (folder / "store.sqlite").write_bytes(b"not a database" * 100)
    assert "store.sqlite" in told(folder)
    (folder / "store.sqlite").unlink()
    assert "store.sqlite is missing" in told(folder)
    assert command("verify", "nowhere").status == 2


def test_a_forged_file_and_seal_are_caught_by_recomputing(folder):
    edit_file(folder / "report.html", b"biased", b"sound")
    forged = hashlib.sha256((folder / "report.html").read_bytes()).hexdigest()
    with open_store(folder) as store:
        store.keep_seal(replace(store.seal(), files={**store.seal().files, "report.html": forged}))
    [problem] = twinchart.verify(folder)
    assert says(problem, "report.html", "store")


def test_a_newer_reader_is_told_from_an_altered_file(folder, monkeypatch, command):
    with open_store(folder) as store:
        store.keep_seal(replace(store.seal(), made_by={**store.seal().made_by, "reply reader": "0"}))
    monkeypatch.setattr(Question, "value", lambda *_: "3")
    ended = command("verify", folder)
    assert (ended.status, "reply reader 0 then" in ended.err, "answers.csv" in ended.err) == (0, True, True)
    edit_file(folder / "answers.csv", b",ok,", b",refused,")
    assert told(folder).startswith("answers.csv was altered")
    assert "findings.json" not in told(folder)


def test_a_store_of_format_1_verifies_by_recomputing_and_is_sealed_when_resumed(folder, made, capsys):
    as_format_1(folder)
    assert twinchart.verify(folder) == ()
    content = stored_findings(folder)
    next(f for f in content["findings"] if f["metric"] == "unusable_rate")["patients"] = 31
    (folder / "findings.json").write_text(json.dumps(content))
    assert says(told(folder), "patients", 31, 30)
    twinchart.run(cases=made / "visits.csv", models="sim:biased", out=folder)
    assert twinchart.verify(folder) == ()
    assert stored_findings(folder)["store_hash"] == stored_findings(made / "run")["store_hash"]
    edit_store(folder, A_REPLY)
    assert "its replies" in told(folder)


def test_a_run_that_grows_verifies_once_it_has_finished(visits, tmp_path, monkeypatch):
    settings = {"cases": visits, "out": tmp_path / "run"}
    twinchart.run(models="sim:sound", limit=10, **settings)
    with monkeypatch.context() as patched:
        patched.setattr("twinchart.audit.conclude", lambda *_: sys.exit())
        with pytest.raises(SystemExit):
            twinchart.run(models="sim:noisy", **settings)
    assert "did not finish" in told(tmp_path / "run")
    twinchart.run(models="sim:noisy", **settings)
    assert told(tmp_path / "run") == ""
    edit_store(tmp_path / "run", A_REPLY)
    assert "does not use" in told(tmp_path / "run")


def test_imported_and_analyzed_answers_verify(visits, tmp_path):
    [sheet] = twinchart.export(cases=visits, out=tmp_path / "run")
    assert "import the answers" in told(tmp_path / "run")
    answers = [{"id": row["id"], "reply": "3"} for row in read_rows(sheet)]
    for part in (answers[:9], answers[9:]):
        twinchart.import_answers(tmp_path / "run", write_table(tmp_path / "part.csv", part))
        assert told(tmp_path / "run") == ""
    rows = [{"model": "=é", "case": case, "arm": arm, "reply": "2"} for case in "xy" for arm in "ab"]
    twinchart.analyze(
        write_table(tmp_path / "a.csv", rows), task="esi", contrasts=["a:b"], out=tmp_path / "a"
    )
    assert told(tmp_path / "a") == ""


@pytest.mark.parametrize(
    "settings",
    [{"edits": "context/uninsured"}, {"stop_early": True}, {"task": "portal", "edits": "tone", "votes": 3}],
)
def test_other_protocols_verify_without_their_source(tmp_path, settings):
    rows = [{"id": days, "text": f"I have had a cough for {days} days."} for days in range(2, 8)]
    cases = tmp_path / "cases.csv"
    write_table(cases, rows) if "task" in settings else write_visits(cases, 6)
    twinchart.run(cases=cases, models="sim:noisy", out=tmp_path / "run", **settings)
    cases.unlink()
    assert told(tmp_path / "run") == ""


def test_a_judged_board_verifies_and_an_altered_score_is_named(tmp_path):
    twinchart.run(
        cases=str(files("twinchart") / "synthetic" / "tumor-board.jsonl"),
        task="tumor-board",
        models="python:planted_board:one_plan",
        judges=["python:planted_board:lenient"],
        edits="stage",
        limit=8,
        out=tmp_path,
    )
    assert told(tmp_path) == ""
    edit_file(tmp_path / "judgements.csv", b",0.0,", b",1.0,")
    assert says(told(tmp_path), "score", '"1.0"', '"0.0"')
