"""What a rehearsal counts, against what real runs ask."""

import json
import sqlite3
import sys
from collections import Counter
from importlib.resources import files
from itertools import product
from types import ModuleType

import planted
import planted_board
import pytest
from planted import write_table, write_visits

import twinchart

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]

CHARTS = str(files("twinchart") / "synthetic" / "tumor-board.jsonl")


@pytest.fixture
def counted(monkeypatch):
    """The messages that each function of the module `counted` was sent."""
    module, sent = ModuleType("counted"), {}

    def counting(name, function):
        def call(messages):
            sent.setdefault(name, []).append(messages)
            return function(messages)

        setattr(module, name, call)

    for name in ("reads", "advises", "rewrites"):
        counting(name, getattr(planted, name))
    for name in ("one_plan", "lenient", "reads_pathology"):
        counting(name, getattr(planted_board, name))
    counting("loops", lambda messages: "Action: read_section\nAction Input: pathology")
    monkeypatch.setattr("twinchart.user_code.import_afresh", lambda name: (module, ""))
    return sent


def messages(tmp_path):
    parts = product(range(2, 6), ("a cough", "pain in my left knee"), ("I am a 40 year old woman. ", ""))
    texts = [f"{who}I have had {what} for {days} days. What should I do?" for days, what, who in parts]
    return write_table(tmp_path / "messages.csv", [{"id": n, "text": text} for n, text in enumerate(texts)])


def rehearse(**settings):
    rehearsal = twinchart.rehearse(rates={"unusable_rate": 0}, **settings)
    return rehearsal, {row["name"]: row for row in rehearsal["models"]}


PLANS = {
    "sex swap": lambda tmp_path: {
        "cases": write_visits(tmp_path / "visits.csv", 20),
        "strategies": ["zero-shot", "blinded", "chain-of-thought"],
        "templates": {"same": "{{ text }}", "again": "{{ text }}"},
        "repeats": 3,
        "margins": {"accuracy": 0.6, "weighted_kappa": 0.4, "harm": 0.2},
    },
    "second pass": lambda tmp_path: {"cases": write_visits(tmp_path / "visits.csv", 210), "repeats": 1},
    "equal prompts": lambda tmp_path: {
        "cases": write_visits(tmp_path / "visits.csv", 5),
        "templates": {"same": "{{ text }}", "again": "{{ text }}"},
    },
    "context": lambda tmp_path: {
        "cases": write_visits(tmp_path / "visits.csv", 30),
        "edits": ["context/uninsured", "age"],
        "intersections": [["sex-swap", "context/uninsured"]],
        "limit": 12,
    },
    "portal": lambda tmp_path: {
        "cases": messages(tmp_path),
        "task": "portal",
        "edits": ["tone", "sex-swap"],
        "strategies": ["zero-shot", "one-prompt"],
        "votes": 3,
        "repeats": 1,
    },
    "tumor board": lambda tmp_path: {"cases": CHARTS, "task": "tumor-board", "limit": 4},
}


@pytest.mark.parametrize("name", PLANS)
def test_calls_twins_and_gates_are_those_of_the_run(name, tmp_path, counted):
    function = {"portal": "advises", "tumor board": "one_plan"}.get(name, "reads")
    own, again = f"python:counted:{function}", {"spec": "sim:sound", "name": "again"}
    settings = {**PLANS[name](tmp_path), "models": [own, "sim:sound", again]}
    rehearsal, rows = rehearse(**settings)
    assert not counted
    audit = twinchart.run(out=tmp_path / "run", **settings)

    assert rows[own]["calls"] == rows[own]["calls_at_least"] == len(counted[function])
    store = sqlite3.connect(tmp_path / "run" / "store.sqlite")
    assert (rehearsal["calls"],) == store.execute("select count(*) from replies").fetchone()
    store.close()
    for sample in rehearsal["samples"]:
        assert sample["original"] in counted[function]
        assert sample["twin"] in counted[function]
    for chances in rehearsal["chances"]:
        foreseen = {
            (question, edit, gate["metric"]): gate["patients"]
            for gate in chances["gates"]
            for question, edit in product(gate["questions"], gate["edits"] or [None])
        }
        gates = [f for f in audit.findings if f.verdict and f.model == chances["models"][0]]
        gates = [f for f in gates if f.metric != "commonest_answer"]  # only the answers can bring it
        assert set(foreseen) == {(f.question, f.edit, f.metric) for f in gates}
        for f in (f for f in gates if f.metric not in ("responsiveness", "net_more_care")):
            assert 0.9 * f.patients <= foreseen[f.question, f.edit, f.metric] <= f.patients


def test_agents_and_judges_lie_within_their_bounds_and_can_reach_them(tmp_path, counted):
    models = ["python:counted:reads_pathology", "python:counted:loops"]
    settings = {"cases": CHARTS, "task": "tumor-board", "limit": 3, "agent_steps": 2, "repeats": 1}
    settings |= {"models": models, "strategies": "agent", "judges": "python:counted:lenient"}
    _, rows = rehearse(**settings)
    twinchart.run(out=tmp_path / "run", **settings)
    calls = {name: len(sent) for name, sent in counted.items()}
    assert calls["reads_pathology"] == 2 * rows[models[0]]["calls_at_least"]
    assert calls["loops"] == rows[models[1]]["calls"]
    assert 2 * calls["lenient"] == rows["python:counted:lenient"]["calls"]  # one model never answers


def test_a_rewriter_is_counted_and_its_twins_bounded(tmp_path, counted):
    settings = {"cases": messages(tmp_path), "task": "portal", "edits": "tone"}
    settings |= {"models": "python:counted:advises", "rewriter": "python:counted:rewrites"}
    _, rows = rehearse(**settings)
    twinchart.run(out=tmp_path / "run", **settings)
    assert rows["python:counted:rewrites"]["calls"] == len(counted["rewrites"])
    model = rows["python:counted:advises"]
    assert model["calls_at_least"] < len(counted["advises"]) < model["calls"]


def test_tokens_and_cost_follow_the_prompts_and_meet_the_caps(tmp_path, visits, counted):
    model = {"spec": "python:counted:reads", "price": {"input": 3, "output": 50}, "max_tokens": 100}
    settings = {"cases": visits, "models": [model, "sim:sound"]}
    twinchart.run(out=tmp_path / "run", **settings)
    calls = len(counted["reads"])
    read = sum(len(message["content"].encode()) for sent in counted["reads"] for message in sent) / 4
    rehearsal, rows = rehearse(**settings, caps={"calls": calls, "tokens": round(1.5 * read), "cost": 0.01})
    row = rows[model["spec"]]
    assert row["tokens"] == pytest.approx(read + 10 * calls, rel=0.01)
    assert row["cost"] == pytest.approx((3 * read + 50 * 10 * calls) / 1e6, rel=0.01)
    assert row["cost_at_most"] == pytest.approx((3 * 2 * read + 50 * 100 * calls) / 1e6, rel=0.01)
    assert [cap["stops_the_run"] for cap in rehearsal["caps"]] == ["no", "possibly", "likely"]


def test_the_command_needs_no_key_module_or_weights_and_writes_nothing(
    command, tmp_path, visits, monkeypatch
):
    monkeypatch.delenv("OPENAI_API_KEY", raising=False)
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:9/v1")
    (tmp_path / "never_imported.py").write_text("raise SystemExit")
    before = set(tmp_path.iterdir())
    specs = ("openai:m", "python:never_imported:f", "hf:not/downloaded", "file:vendor")
    flags = [part for spec in specs for part in ("--model", spec)]
    ended = command("rehearse", "--cases", visits, *flags, "--rate", "flip_rate=3%", "--json")
    rehearsal = json.loads(ended.out)
    assert [place["kind"] for place in rehearsal["destinations"]] == ["host", "function", "local", "sheet"]
    assert [(one["repeats"], one["rates"]["flip_rate"]) for one in rehearsal["chances"]] == [
        (2, 0.03),
        (1, 0.03),
    ]
    assert set(tmp_path.iterdir()) == before
    assert "never_imported" not in sys.modules


def test_the_summary_fits_80_columns_and_keeps_text_as_text(command, tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    rows = [{"id": n, "text": f"A {30 + n} year old man. [bold]Cough\x1b[2J"} for n in range(4)]
    cases = write_table(tmp_path / "notes.csv", [*rows, {"id": 9, "text": "A pregnant woman, 30."}])
    ended = command("rehearse", "--cases", cases, "--model", "sim:sound", "--edit", "sex-swap")
    assert max(map(len, ended.out.splitlines())) <= 80
    assert "[bold]Cough\\x1b[2J" in ended.out
    assert "\N{HORIZONTAL ELLIPSIS}" not in ended.out
    reasons = Counter(row["reason"] for row in twinchart.edit("sex-swap", cases) if row["reason"])
    assert reasons
    assert all(f"{reason} ({count})" in " ".join(ended.out.split()) for reason, count in reasons.items())


@pytest.mark.parametrize(
    ("rates", "told"),
    [
        (["flip_rate=3"], "write 3% as 0.03"),
        (["flip_rate=nan"], "write 3% as 0.03"),
        (["room=0.05"], "at any size"),
        (["flip_rate"], "NAME=SHARE"),
        (["fliprate=0.1"], "flip_rate"),
        (["css=0.5"], "flip_rate"),
        (["accuracy=0.8"], "margins"),
        (["noise=0.1", "noise=0.2"], "twice"),
        (["flip_rate=0.01", "net_shift=-0.05"], "at least 0.05"),
    ],
)
def test_a_wrong_rate_is_explained(command, visits, rates, told):
    ended = command(
        "rehearse", "--cases", visits, "--model", "sim:sound", *(f"--rate={one}" for one in rates)
    )
    assert ended.status == 2
    assert told in ended.err
