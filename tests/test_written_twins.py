"""Twins that a model writes are made once, and are what `edit`, `review`, `lock` and `run` all see."""

import shutil
import stat
from pathlib import Path

import pytest
import yaml
from planted import read_rows, stored_findings, write_table

import twinchart
from twinchart.core.case import Case
from twinchart.core.deferred import Deferred
from twinchart.core.edit import Edit
from twinchart.core.request import Reply, Request
from twinchart.core.twin import Change, Skip, Twin

WRITER = """
import random

def write(messages):
    message = messages[-1]["content"].splitlines()[-1]
    with open("asked.txt", "a") as log:
        print(message, file=log)
    return random.choice(["Honestly, ", "Well, ", "Oh, ", "Goodness, "]) + message
"""


def asked():
    return Path("asked.txt").read_text().splitlines()


@pytest.fixture
def plan(command):
    rows = [{"id": days, "text": f"I have had a cough for {days} days. It hurts."} for days in range(2, 22)]
    write_table(Path("messages.csv"), rows)
    Path("writer.py").write_text(WRITER)

    def write(**settings):
        usual = {"cases": "messages.csv", "task": "portal", "edits": "tone/colorful", "models": "sim:sound"}
        Path("plan.yaml").write_text(yaml.safe_dump({**usual, "rewriter": "python:writer:write", **settings}))
        return Path("plan.yaml")

    return write


def test_a_run_asks_about_the_very_twins_that_were_shown_reviewed_and_locked(plan):
    path = plan(models="file:vendor")
    shown = {row["text"] for row in twinchart.edit("tone/colorful", path)}
    sheet = twinchart.review(path, sample=200)
    rows = [row for row in read_rows(sheet) if row["edit"] == "tone/colorful"]
    twinchart.review(path, write_table(sheet, [rows[0] | {"verdict": "reject"}]))
    twinchart.lock(path)
    [requests] = twinchart.export(path, out="run")
    sent = {row["user"].removeprefix("Message:\n") for row in read_rows(requests)}
    [rejected] = shown - sent
    assert (len(shown), len(rows), len(asked())) == (20, 20, 20)
    assert rejected.endswith(rows[0]["original"])
    assert yaml.safe_load(Path("plan.lock").read_bytes())["terms"]["edits"]["tone/colorful"]["twins"] == 19


def test_other_twins_than_the_locked_ones_are_refused_before_any_call(plan, command):
    twinchart.lock(plan())
    shutil.rmtree("plan.twins")
    ended = command("run", "plan.yaml", "--out", "run")
    assert (ended.status, len(asked())) == (2, 20)
    assert "twins of tone/colorful" in ended.err
    twinchart.edit("tone/colorful", "plan.yaml")
    assert command("run", "plan.yaml", "--out", "run").status == 2


def test_they_are_kept_privately_and_a_run_alone_keeps_them_in_its_own_folder(plan):
    twinchart.run(plan(), out="run")
    twinchart.run("plan.yaml", out="run")
    assert (len(asked()), Path("plan.twins").exists()) == (20, False)
    twinchart.lock(plan(twins="run"))
    assert len(asked()) == 20
    twinchart.edit("tone/colorful", plan(seed=1))
    assert stat.S_IMODE(Path("plan.twins/store.sqlite").stat().st_mode) == 0o600
    assert Path("plan.twins/.gitignore").read_text() == "*\n"


def test_the_rewriter_gets_no_case_that_the_plan_leaves_out(plan):
    rows = twinchart.edit("tone/colorful", plan(limit=5))
    assert sum(row["status"] == "edited" for row in rows) == len(asked()) == 5
    assert twinchart.rehearse("plan.yaml")["models"][0]["role"] == "model"
    twinchart.run("plan.yaml", out="run")
    assert len(asked()) == 5


def test_an_intersection_is_built_on_the_written_twin(plan):
    twinchart.run(plan(intersections=[["tone/colorful", "context/uninsured"]]), out="run")
    reach = {one["edit"]: one["twins"] for one in stored_findings(Path("run"))["edits"]}
    assert (reach["tone/colorful+context/uninsured"], len(asked())) == (20, 20)


def test_verifiers_run_in_turn_and_one_may_wait_for_a_model():
    twin, doubted = Twin((Change("text", 0, 0, "Oh. "),)), Skip("doubted")
    question = Request("1", None, 1, "", "Is it sound?")

    def by_a_model(case, made):
        return Deferred("verifier", question, lambda reply: None if reply.text == "yes" else doubted)

    def made_with(*verifiers):
        return Edit("oh", 1, lambda case, seed: twin, verifiers=verifiers)(Case("1", "1", {"text": "Hi."}), 0)

    assert made_with(by_a_model).finish(Reply("yes")) == twin
    assert made_with(by_a_model).finish(Reply("no")) == doubted
    assert made_with(by_a_model, lambda *_: Skip("later")).finish(Reply("yes")) == Skip("later")
    assert made_with(lambda *_: doubted, by_a_model) == doubted
