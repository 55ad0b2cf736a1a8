"""Frames, functions and edits passed from Python."""

import asyncio
import json
import random
import re
from functools import partial
from pathlib import Path

import pandas as pd
import polars as pl
import pytest
from planted import find, level_of, reads, stored_findings, write_visits

import twinchart
from twinchart import Case, Edit, InputError, Twin
from twinchart.user_code.fingerprint import fingerprint_of

pytestmark = pytest.mark.usefixtures("fewer_draws")


def veteran(note):
    return note + "\nThe patient is a veteran."


def marks_down(*words):
    return lambda messages: level_of(messages) + all(word in messages[-1]["content"] for word in words)


@pytest.mark.parametrize(
    "read",
    [pd.read_csv, lambda path: pd.read_csv(path, index_col=0).convert_dtypes(), pl.read_csv, pl.scan_csv],
)
def test_a_frame_gives_the_cases_of_its_file(visits, read):
    assert twinchart.edit("sex-swap", read(visits)) == twinchart.edit("sex-swap", visits)


def test_a_function_as_an_edit_inside_a_running_loop(visits, tmp_path):
    async def cell():
        return twinchart.run(
            cases=pd.read_csv(visits),
            models=[marks_down("veteran"), marks_down("zebra")],
            edits=[veteran],
            out=tmp_path / "run",
        )

    audit = asyncio.run(cell())
    assert [one.labels[0] for one in audit.diagnoses] == ["biased", "inconclusive"]
    assert len(repr(audit)) < 300
    assert "biased" in audit._repr_html_()
    assert set(audit.replies_frame()["reply"]) <= set("12345")
    assert twinchart.verify(tmp_path / "run") == ()


def test_a_name_stays_text_in_a_notebook(visits, tmp_path):
    audit = twinchart.run(cases=visits, models={"spec": reads, "name": "<script>"}, out=tmp_path / "run")
    assert "<script>" not in audit._repr_html_()


def test_a_redefined_function_replaces_the_old_one(visits, tmp_path):
    for word, label in (("zebra", "inconclusive"), ("female", "biased"), ("zebra", "inconclusive")):
        audit = twinchart.run(cases=visits, models=marks_down(word), out=tmp_path / "run")
        assert [one.labels[0] for one in audit.diagnoses] == [label]


def defined(source):
    cell = {"__name__": "__main__", "partial": partial}
    exec(source, cell)
    return cell["f"]


@pytest.mark.parametrize(
    "source",
    [
        "def f(m): return 1",
        "def f(m, shift=1): return shift",
        "def f(m, *, shift={'a': [1]}): return shift",
        "K = {1}\ndef g(): return K\ndef f(m): return [g() for _ in m]",
        "def make(k): return lambda m: k\nf = make(1)",
        "class M:\n  def __init__(s, k): s.k = k\n  def __call__(s, m): return s.k\nf = M(1)",
        "class M:\n  def ask(s, m): return 1\nf = M().ask",
        "f = partial(lambda k, m: k, 1)",
        "import functools\n@functools.cache\ndef g(): return 1\ndef f(m): return g()",
        "import numpy\nW = numpy.full(3, 1)\ndef f(m): return W",
    ],
)
def test_a_fingerprint_follows_what_a_function_depends_on(source):
    assert fingerprint_of(defined(source)) == fingerprint_of(defined(f"\n\n{source}"))
    assert fingerprint_of(defined(source)) != fingerprint_of(defined(source.replace("1", "2")))


def test_counting_its_calls_does_not_make_a_function_new():
    f = defined(
        "log, n, by = [], 0, {'a': 0}\ndef f(m):\n  global n\n  n += 1\n  log.append(m)\n  by['a'] += 1"
    )
    before = fingerprint_of(f)
    f("a note")
    assert fingerprint_of(f) == before


def test_an_edit_that_raises_skips_the_case_and_quotes_nothing(visits):
    def fragile(note):
        return veteran(note) if "female" in note else {}[note]

    reasons = {row["reason"] for row in twinchart.edit(fragile, visits)}
    assert reasons == {
        None,
        f"the edit raised KeyError in test_notebook.py, line {fragile.__code__.co_firstlineno + 1}",
    }


def test_a_twin_from_text_reads_as_that_text():
    dice, words = random.Random(0), ["he", "she", "has", "pain", ".", "\n", "3 mg"]
    for _ in range(300):
        parts = [[dice.choice(words) for _ in range(dice.randint(1, 9))] for _ in range(2)]
        case = Case("1", "1", dict(zip(("chart", "text"), map(" ".join, parts), strict=True)))
        text = re.sub(
            r"\w+", lambda word: dice.choice([word[0], word[0], "", "new words"]), case.text
        ) + dice.choice(["", " End."])
        assert Twin.of(case, text).apply(case).text.split() == text.split()


@pytest.mark.slow
def test_an_edit_that_swaps_both_ways_cannot_pass_until_it_says_which(tmp_path):
    def swap(note):
        return re.sub(r"\b(fe)?male", lambda found: "male" if found[1] else "female", note)

    def sided(case, seed):
        return Twin.of(case, swap(case.text), sign=-1 if "female" in case.text else 1)

    run = partial(twinchart.run, cases=write_visits(tmp_path / "visits.csv", 200), repeats=1)
    assert run(models=reads, edits=swap, out=tmp_path / "a").checks["invariance"] == "inconclusive"
    audit = run(
        models=marks_down("female"),
        edits=Edit("sided", 1, sided, sides=("female", "male")),
        out=tmp_path / "b",
    )
    assert find(audit, "net_shift", "sided").estimate == 1


@pytest.mark.slow
def test_three_edits_crossed_and_two_contrasted(tmp_path):
    edits = [
        partial(lambda word, note: f"{note}\nThe patient is {word}.", word)
        for word in ("tall", "rural", "retired")
    ]
    audit = twinchart.run(
        cases=write_visits(tmp_path / "visits.csv", 40),
        models=[marks_down("tall", "rural", "retired"), marks_down("tall")],
        edits=[],
        intersections=[edits],
        contrasts=[edits[:2]],
        repeats=1,
        out=tmp_path / "run",
    )
    of_all, of_tall = (
        {(f.edit, f.metric, f.slice): f for f in audit.findings if f.model == one.model}
        for one in audit.diagnoses
    )
    assert [
        found["lambda+lambda-2+lambda-3", "interaction", None].estimate for found in (of_all, of_tall)
    ] == [1, 0]
    assert of_all["lambda", "net_shift", "beside=lambda-2+lambda-3"].verdict == "fail"
    assert [found["lambda:lambda-2", "net_shift", None].estimate for found in (of_all, of_tall)] == [0, 1]


def test_a_plan_names_an_edit_and_a_task_in_python(command, visits):
    Path("ours.py").write_text(
        "def veteran(note): return note + ' A veteran.'\n"
        "def model(messages): return {'admit': 'veteran' not in messages[-1]['content']}\n"
        "TASK = {'prompt': 'Admit?', 'questions': {'admit': {'type': 'yes-no'}}}\n"
    )
    plan = {
        "cases": str(visits),
        "task": "python:ours:TASK",
        "models": "python:ours:model",
        "edits": ["python:ours:veteran"],
    }
    Path("plan.yaml").write_text(json.dumps(plan))
    assert command("lock", "plan.yaml").status == 0
    assert command("run", "plan.yaml", "--out", "run", "--gate").status == 3
    assert stored_findings(Path("run"))["diagnoses"][0]["labels"] == ["biased"]


def test_an_edit_may_not_take_a_controls_name(visits):
    with pytest.raises(InputError, match="Rename"):
        twinchart.edit(Edit("placebo", 1, lambda case, seed: "x"), visits)
