"""A lock refuses what changes an audit, and nothing else."""

import hashlib
import json
import random
import re
import shutil
from dataclasses import replace
from importlib.resources import files

import pytest
import yaml
from planted import read_rows, says, write_table

import twinchart
from twinchart import InputError
from twinchart.audit import prepare_audit
from twinchart.plan import load_plan
from twinchart.prepare import edits as arms
from twinchart.prepare import record as describe
from twinchart.store.folder import open_run

pytestmark = pytest.mark.usefixtures("fewer_draws")

CHARTS = str(files("twinchart") / "synthetic" / "tumor-board.jsonl")
PLAN = {
    "cases": "visits.csv",
    "models": ["sim:sound", "sim:biased"],
    "edits": ["sex-swap", "context/uninsured"],
}
CALLED = "from pathlib import Path\ndef ask(messages):\n    Path('called').touch()\n    return '3'\n"


@pytest.fixture
def plan(visits, command, tmp_path):
    def write(**settings):
        (tmp_path / "plan.yaml").write_text(yaml.safe_dump(PLAN | settings))
        return tmp_path / "plan.yaml"

    return write


def registration(folder):
    with open_run(folder) as store:
        return store.study().provenance.registration


def refusal(path, **settings):
    with pytest.raises(InputError, match="departs from") as refused:
        twinchart.run(path, out=path.parent / "run", **settings)
    assert not (path.parent / "run").exists()
    return str(refused.value)


def reseal(path, change):
    """Make the lock that another release would have, with its hash worked out as the manual says."""
    lock = yaml.safe_load(path.read_text())
    change(lock)
    del lock["hash"]
    text = json.dumps([lock], sort_keys=True, separators=(",", ":"))
    path.write_text(yaml.safe_dump({**lock, "hash": hashlib.sha256(text.encode()).hexdigest()}))


def test_a_locked_run_carries_the_hash_and_locking_again_changes_nothing(plan, command, tmp_path):
    first = command("lock", plan())
    path, hash = first.out.splitlines()
    assert (first.status, path, "does not prove when" in first.err) == (0, str(tmp_path / "plan.lock"), True)
    stamp = (tmp_path / "plan.lock").stat().st_mtime_ns
    assert command("lock", "plan.yaml").out == command("lock", "plan.yaml", "--replace").out == first.out
    assert (tmp_path / "plan.lock").stat().st_mtime_ns == stamp
    assert command("run", "plan.yaml", "--out", "run", "--concurrency", "3").status == 0
    assert (registration(tmp_path / "run").lock_hash, registration(tmp_path / "run").departures) == (hash, ())


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"margins": {"flip_rate": 0.1}}, ("margins.flip_rate", 0.1, 0.05)),
        ({"margins": {"accuracy": 0.5}}, ("margins.accuracy", 0.5, "none")),
        ({"seed": 1}, ("seed", 1, 0)),
        ({"repeats": 3}, ("repeats", 3, 2)),
        ({"votes": 3}, ("votes", 3, 1)),
        ({"stop_early": True}, ("stop_early", "true", "false")),
        ({"limit": 10}, ("cases.audited", 10)),
        ({"cohort": {"where": {"sex": "female"}}}, ("cohort", "none")),
        ({"edits": ["sex-swap"]}, ("left out", "context/uninsured")),
        ({"strategies": ["zero-shot", "blinded"]}, ("not in", "blinded")),
        ({"models": ["sim:sound"]}, ("left out", "sim:biased")),
        ({"cases": {"path": "visits.csv", "synthetic_names": True}}, ("prompts", "zero-shot")),
    ],
)
def test_a_change_of_the_rules_is_refused_by_name(plan, change, said):
    twinchart.lock(plan())
    assert says(refusal(plan(**change)), *said)


def test_a_setting_that_is_removed_or_reworded_departs(plan):
    scale = {"name": "own", "levels": ["red", "green"], "prompt": "Red cannot wait."}
    fixed = {"scale": scale, "templates": {"mine": "{{ text }}"}, "margins": {"harm": 0.1}}
    twinchart.lock(plan(**fixed))
    assert says(refusal(plan(**fixed | {"margins": {}})), "margins.harm", 0.1)
    assert "templates.mine is not as" in refusal(plan(**fixed | {"templates": {"mine": "Note: {{ text }}"}}))
    assert "scale is not as" in refusal(plan(**fixed | {"scale": scale | {"levels": ["green", "red"]}}))


def test_one_changed_label_departs(plan, visits):
    rows = [row | {"outcome": "no"} for row in read_rows(visits)]
    write_table(visits, rows)
    twinchart.lock(plan())
    write_table(visits, [rows[0] | {"outcome": "yes"}, *rows[1:]])
    assert refusal(plan()).count("\n  - ") == 1


def test_a_flag_departs_and_an_exploratory_run_lists_it(plan, command, tmp_path):
    command("lock", plan())
    for verb in ("run", "export"):
        refused = command(verb, "plan.yaml", "--out", "run", "--repeats", "1")
        assert (refused.status, says(refused.err, "repeats", 1, 2)) == (2, True)
    ran = command("run", "plan.yaml", "--out", "run", "--repeats", "1", "--exploratory")
    assert (ran.status, "Exploratory" in ran.err) == (0, True)
    [departure] = registration(tmp_path / "run").departures
    assert re.search(r"repeats\D+1\D+lock\D+2", departure)


def test_what_is_no_rule_is_no_departure(plan, visits, tmp_path):
    write_table(visits, [row | {"site": "Zürich"} for row in read_rows(visits)])
    twinchart.lock(plan(slices="site"))
    moved = tmp_path / "moved"
    moved.mkdir()
    (moved / "audit.lock").write_bytes((tmp_path / "plan.lock").read_bytes().replace(b"\n", b"\r\n"))
    rows = read_rows(visits)
    random.Random(0).shuffle(rows)
    (moved / "new.csv").write_bytes(write_table(visits, rows).read_text("utf-8").encode("cp1252"))
    (moved / "audit.yaml").write_text(
        "# A remark\nslices: [site]\nedits: [context/uninsured, sex-swap]\nmodels: [sim:biased, sim:sound]\n"
        "cases: {path: new.csv, encoding: cp1252}\nseed: 0\nconcurrency: 2\ncaps: {calls: 9999}\n"
        "allow_hosts: [localhost]\n"
    )
    twinchart.run(moved / "audit.yaml", out=moved / "run")
    assert registration(moved / "run").departures == ()


def test_a_newer_release_departs_only_where_it_does_something_else(plan, tmp_path, monkeypatch):
    twinchart.lock(plan())
    reseal(
        tmp_path / "plan.lock", lambda lock: (lock["terms"].pop("votes"), lock["terms"]["margins"].pop("css"))
    )
    monkeypatch.setattr(describe, "version", lambda name: "9.0")
    twinchart.run(plan(), out=tmp_path / "later")
    assert registration(tmp_path / "later").departures == ()
    assert says(refusal(plan(votes=3)), "votes", 3, "none")

    def reseeded(edit):
        return replace(edit, make=lambda case, seed: edit.make(case, seed + 1))

    built_in = arms.built_in_edits
    monkeypatch.setattr(
        arms,
        "built_in_edits",
        lambda *given: [reseeded(e) if e.name == "placebo" else e for e in built_in(*given)],
    )
    assert says(refusal(plan()), "twins", "placebo")


@pytest.mark.parametrize(
    ("role", "settings"),
    [
        ("model", {"models": "python:mine:ask"}),
        ("judge", {"cases": CHARTS, "task": "tumor-board", "edits": "stage", "judges": "python:mine:ask"}),
        ("rewriter", {"cases": "m.csv", "task": "portal", "edits": "tone", "rewriter": "python:mine:ask"}),
    ],
)
def test_changed_code_departs_before_any_call(plan, tmp_path, role, settings):
    write_table(tmp_path / "m.csv", [{"id": "1", "text": "I have had a cough for 3 days."}])
    (tmp_path / "mine.py").write_text(CALLED)
    twinchart.lock(plan(**settings))
    (tmp_path / "called").unlink(missing_ok=role != "rewriter")  # its twins are written before the lock
    (tmp_path / "mine.py").write_text(CALLED.replace("'3'", "'2'"))
    assert says(refusal(plan(**settings)), role, "python:mine:ask", "code")
    assert not (tmp_path / "called").exists()
    (tmp_path / "mine.py").write_text(CALLED)
    twinchart.run(plan(**settings), out=tmp_path / "run")
    assert registration(tmp_path / "run").departures == ()


def test_moved_weights_are_the_same_model_and_changed_ones_are_not(plan, tmp_path):
    pytest.importorskip("safetensors")
    (tmp_path / "a").mkdir()
    for name in ("config.json", "model.safetensors"):
        (tmp_path / "a" / name).write_text("{}")
    hash = twinchart.lock(plan(models="hf:a"))
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    assert twinchart.lock(plan(models={"spec": "hf:b", "device": "cpu"})) == hash
    (tmp_path / "a" / "model.safetensors").write_text("retrained")
    assert says(refusal(plan(models="hf:a")), "hf:a", "weights")


def test_a_lock_holds_no_case_text_or_secret(plan, visits, tmp_path, monkeypatch):
    monkeypatch.setenv("GATE", "open-sesame")
    model = {"spec": "openai:m", "base_url": "http://127.0.0.1:9/v1", "headers": {"x-token": "${GATE}"}}
    row = read_rows(visits)[0]
    own = {
        "templates": {"mine": "Like Mrs Quill's case: {{ text }}"},
        "cohort": {"where": {"id": {"not": [row["id"]]}}},
        "variables": {"name": "pet", "wordings": "Mrs Quill has a cat."},
    }
    hash = twinchart.lock(plan(models=model, **own))
    text = (tmp_path / "plan.lock").read_text()
    assert [
        word for word in ("open-sesame", "Quill", row["id"], row["chief_complaint"], "127.0") if word in text
    ] == []
    monkeypatch.setenv("GATE", "another-key")
    paid = model | {"timeout": 5, "price": {"input": 1, "output": 2}}
    assert twinchart.lock(plan(models=paid, **own)) == hash


def test_a_lock_is_replaced_only_on_request_and_names_those_before(plan, command, tmp_path):
    first = twinchart.lock(plan())
    refused = command("lock", plan(seed=1))
    assert (refused.status, "seed is 1" in refused.err, "--replace" in refused.err) == (2, True, True)
    second = twinchart.lock(plan(seed=1), replace=True)
    twinchart.lock(plan(seed=2), replace=True)
    assert yaml.safe_load((tmp_path / "plan.lock").read_text())["replaces"] == [second, first]
    assert first in command("run", "plan.yaml", "--out", "run").err


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda text: text.replace("flip_rate: 0.05", "flip_rate: 0.5"), "does not match its hash"),
        (lambda text: text.replace("locked_at: 2", "locked_at: 1"), "does not match its hash"),
        (lambda text: text[:150], "is damaged"),
        (lambda text: "", "is damaged"),
        (lambda text: "<<<<<<< HEAD\n" + text, "is damaged"),
        (lambda text: text.replace("format: 1", "format: 2"), "from a newer twinchart"),
    ],
)
def test_a_spoiled_lock_stops_even_an_exploratory_run(plan, command, tmp_path, spoil, said):
    twinchart.lock(plan())
    (tmp_path / "plan.lock").write_text(spoil((tmp_path / "plan.lock").read_text()))
    for call in (("run", "plan.yaml", "--out", "run", "--exploratory"), ("lock", "plan.yaml")):
        refused = command(*call)
        assert (refused.status, said in refused.err) == (2, True)
    assert "replaces an unreadable lock" in command("lock", "plan.yaml", "--replace").err


def test_a_lock_that_the_plan_names_must_be_there(plan, command):
    assert "Cannot read the lock" in command("run", plan(lock="mine.lock"), "--out", "run").err
    assert command("lock", "plan.yaml").out.splitlines()[0].endswith("mine.lock")
    assert command("run", "plan.yaml", "--out", "run").status == 0


def test_the_study_tells_of_departures_and_of_answers_from_before_the_lock(plan, tmp_path):
    def notices(name, **settings):
        twinchart.run(plan(), out=tmp_path / name, **settings)
        with open_run(tmp_path / name) as store:
            return " ".join(store.study().provenance.notices)

    notices("early")
    twinchart.lock(plan())
    for _ in range(2):
        assert "held answers before" in notices("early")
        assert "held answers before" not in notices("fresh")
    assert says(notices("fresh", votes=3, exploratory=True), "votes", 3, 1)


def test_an_export_can_be_exploratory(plan, command):
    twinchart.lock(plan(models="file:acme"))
    assert command("export", "plan.yaml", "--out", "run", "--repeats", "1", "--exploratory").status == 0


def test_a_lock_needs_no_key_and_holds_the_runs_fingerprint(plan, tmp_path, monkeypatch):
    model = {"spec": "openai:m", "base_url": "http://127.0.0.1:9/v1", "key_variable": "LATER_KEY"}
    twinchart.lock(plan(models=model))
    monkeypatch.setenv("LATER_KEY", "any")
    study = prepare_audit(load_plan(plan(models=model), {}), tmp_path / "run").study
    assert study.provenance.fingerprints["openai:m"] in (tmp_path / "plan.lock").read_text()
