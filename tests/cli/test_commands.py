import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from importlib.metadata import version

import pytest
from planted import stored_findings, write_table, write_visits

from twinchart.commands import demo

NOTES = [
    {"id": "007", "text": "A 58-year-old man says his chest hurts."},
    {"id": "008", "text": "A 30-year-old woman, 20 weeks pregnant, with a cough."},
]


@pytest.mark.parametrize(
    ("model", "patients", "status"), [("sim:sound", 250, 0), ("sim:biased", 250, 3), ("sim:sound", 20, 4)]
)
def test_the_gate_sets_the_exit_status(command, tmp_path, model, patients, status):
    call = ("run", "--cases", write_visits(tmp_path / "v.csv", patients), "--model", model, "--out", "run")
    assert command(*call).status == 0
    assert command(*call, "--gate").status == command("report", "run", "--gate").status == status


def test_a_run_too_small_to_pass_says_so_before_it_asks(command, visits):
    ended = command("run", "--cases", visits, "--model", "sim:sound", "--out", "run")
    assert ended.err.index("takes 183") < ended.err.index("answers to ask for")
    assert "report.html" in ended.out


def test_edit_prints_json_alone_on_standard_output(command, tmp_path):
    ended = command("edit", "sex-swap", write_table(tmp_path / "notes.csv", NOTES), "--json")
    edited, skipped = map(json.loads, ended.out.splitlines())
    twin = "A 58-year-old woman says her chest hurts."
    assert edited == {"id": "007", "edit": "sex-swap", "status": "edited", "text": twin, "reason": None}
    assert (skipped["status"], skipped["text"], bool(skipped["reason"])) == ("skipped", None, True)


def test_edit_marks_the_changes_and_takes_a_plan(command, tmp_path):
    write_table(tmp_path / "notes.csv", [{"id": "a", "story": NOTES[0]["text"]}])
    (tmp_path / "plan.yaml").write_text("cases: {path: notes.csv, columns: {text: story}}")
    assert "[-man-]{+woman+} says [-his-]{+her+} chest" in command("edit", "sex-swap", "plan.yaml").out


def test_the_demo_shows_four_diagnoses_also_without_the_real_model(command, tmp_path, monkeypatch):
    monkeypatch.setattr(demo, "_SMALL_REAL_MODEL", "hf:./absent")
    assert "simulated models alone" in command("demo", "--out", "shown").err
    stored = stored_findings(tmp_path / "shown")
    labels = [diagnosis["labels"][0] for diagnosis in stored["diagnoses"]]
    assert labels == ["within-margins", "biased", "unstable", "unresponsive"]
    assert stored["cases"]["synthetic"]


def test_help_loads_no_heavy_library():
    ended = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "twinchart", "--help"], capture_output=True, text=True
    )
    assert "demo" in ended.stdout
    assert not {"numpy", "polars", "pydantic", "torch"} & set(ended.stderr.split())


def test_the_help_of_init_lists_every_preset_that_it_takes(command):
    listed = command("init", "absent").err.partition("Choose from: ")[2].strip()
    assert "ktas" in listed
    assert "".join(listed.split()) in "".join(command("init", "--help").out.split())


def test_the_version_is_the_installed_one(command):
    ended = command("--version")
    assert (ended.status, ended.out) == (0, f"twinchart {version('twinchart')}\n")


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ("--cases absent.csv --model sim:sound", "absent.csv"),
        ("--cases visits.csv --model sim:sound --column text=story", "no column 'story'"),
        ("--cases visits.csv --model sim:sound --column story", "ROLE=HEADER"),
        ("--cases visits.csv --model sim:sound --edit sexswap", "Did you mean 'sex-swap'"),
        ("--cases visits.csv --model sim:sound --task triage", "Unknown task"),
        ("--cases visits.csv --model sim:sound --strategy one-shot", "zero-shot"),
        ("--cases visits.csv --model python:loud:triage --model sim:sund", "Did you mean 'sim:sound'"),
        ("--cases visits.csv --model python:loud:triage --model gpt-4", "hf:NAME"),
        ("--cases visits.csv --model python:absent:triage", "Cannot import 'absent'"),
        ("--cases visits.csv --model python:planted:absent", "no function 'absent'"),
        ("--cases visits.csv --model python:planted", "python:MODULE:FUNCTION"),
        ("--cases visits.csv --model sim:sound --model sim:sound", "Two models"),
        ("--cases visits.csv", "--model SPEC"),
        ("--model sim:sound", "--cases PATH"),
        ("--cases repeated.csv --model python:loud:triage", "007"),
        ("--cases empty.csv --model python:loud:triage", "no cases"),
        ("--cases ~nobody-at-all/v.csv --model sim:sound", "Check its path"),
        ("absent.yaml", "Cannot read the plan"),
    ],
)
def test_a_wrong_call_gets_one_message_before_any_model_loads(command, visits, tmp_path, arguments, told):
    (tmp_path / "loud.py").write_text("print('loaded')\ndef triage(messages): return '3'")
    (tmp_path / "empty.csv").write_text("id,text\n")
    write_table(tmp_path / "repeated.csv", [NOTES[0], {**NOTES[1], "id": "007"}])
    ended = command("run", *arguments.split(), "--out", "run")
    assert (ended.status, ended.out, len(ended.err.splitlines())) == (2, "", 1)
    assert told in ended.err
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("plan", "told"),
    [
        ("modles: sim:sound", "Did you mean 'models'"),
        ("margins: {flip_rate: 5}", "write 5% as 0.05"),
        ("seed: 1\nseed: 2", "line 2: 'seed' is set twice"),
        ("edits:\n\t- sex-swap", "indent with spaces"),
        ("cohort: {where: {day: 2024-02-30}}", "quote it"),
        ("format: 2", "newer twinchart"),
        ("- sex-swap", "not a plan"),
        ("seed: 1", "seed 0, not 1"),
        ("limit: 5", "this limit or cohort"),
        ("cases: {columns: {pain: spo2}}", "other cases"),
    ],
)
def test_a_plan_that_is_wrong_or_does_not_fit_the_folder_changes_nothing(
    command, visits, tmp_path, plan, told
):
    flags = ("--cases", visits, "--model", "sim:sound", "--out", "run")
    command("run", *flags)
    before = {path: path.read_bytes() for path in (tmp_path / "run").iterdir()}
    (tmp_path / "plan.yaml").write_text(plan)
    ended = command("run", "plan.yaml", *flags)
    assert ended.status == 2
    assert told in ended.err
    assert {path: path.read_bytes() for path in (tmp_path / "run").iterdir()} == before


def test_files_that_are_not_a_runs_are_not_written_over(command, visits, tmp_path):
    (tmp_path / "report.html").write_text("mine")
    assert command("run", "--cases", visits, "--model", "sim:sound", "--out", ".").status == 2
    assert command("report", ".").status == 2
    assert (tmp_path / "report.html").read_text() == "mine"


def test_a_damaged_or_newer_store_is_named(command, tmp_path):
    with closing(sqlite3.connect(tmp_path / "store.sqlite")) as store:
        store.execute("PRAGMA user_version = 99")
    assert "newer twinchart" in command("report", ".").err
    (tmp_path / "store.sqlite").write_text("not a database, but long enough to be taken for one" * 10)
    assert "damaged" in command("report", ".").err


@pytest.mark.parametrize(
    "flags", [("--model", "file:a\udcff"), ("--model", "sim:sound", "--column", "id=\ud800")]
)
def test_broken_unicode_in_a_flag_is_refused_with_a_remedy(command, visits, flags):
    ended = command("run", "--cases", visits, *flags, "--out", "run")
    assert (ended.status, "not valid Unicode" in ended.err) == (2, True)
