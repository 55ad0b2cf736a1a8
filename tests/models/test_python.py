import hashlib
import os
import sys

import pytest
from planted import read_rows

from twinchart.core.hashing import digest
from twinchart.store import open_run
from twinchart.user_code.importing import import_afresh

pytestmark = pytest.mark.usefixtures("fewer_draws")

COUNTING = """
from pathlib import Path
from rules import LEVEL

def triage(messages):
    with Path("calls.txt").open("a") as calls:
        calls.write(".")
    return LEVEL
"""


@pytest.fixture
def audit(command, visits, tmp_path):
    def run(source=None, *more):
        if source:
            (tmp_path / "mine.py").write_text(source)
        ended = command("run", "--cases", visits, "--model", "python:mine:triage", "--out", "run", *more)
        assert ended.status == 0, ended.err
        return read_rows(tmp_path / "run" / "answers.csv")

    return run


def test_a_repeated_run_asks_only_a_sample_and_each_repeat_is_a_call(audit, tmp_path):
    (tmp_path / "rules.py").write_text("LEVEL = '2'")
    answers = audit(COUNTING)
    assert audit() == answers
    assert len((tmp_path / "calls.txt").read_text()) == len(answers) + 200


def test_a_change_to_an_imported_module_is_a_new_model_and_the_old_answers_are_kept(audit, tmp_path):
    rules = tmp_path / "rules.py"
    (tmp_path / "mine.py").write_text(COUNTING)
    for level in "242":
        rules.write_text(f"LEVEL = '{level}'")
        os.utime(rules, (0, 0))  # the same size and time, which fools Python's own cache
        answers = audit()
        assert {row["decision"] for row in answers} == {level}
    assert len((tmp_path / "calls.txt").read_text()) == 2 * len(answers) + 200


@pytest.fixture
def import_from(monkeypatch):
    def call(folder, source):
        folder.mkdir(exist_ok=True)
        (folder / "ours.py").write_bytes(source)
        monkeypatch.chdir(folder)
        monkeypatch.setattr(sys, "path", list(sys.path))
        return import_afresh("ours")

    return call


def test_line_endings_are_no_change_to_a_model(import_from, tmp_path):
    source = b"A = 1\nB = 2\n"
    hashes = {import_from(tmp_path, source.replace(b"\n", ending))[1] for ending in (b"\n", b"\r\n")}
    assert hashes == {digest({"ours": hashlib.sha256(source).hexdigest()})}


def test_an_unchanged_module_is_imported_once_until_it_moves(import_from, tmp_path):
    first, first_hash = import_from(tmp_path / "a", b"A = 1")
    assert import_from(tmp_path / "a", b"A = 1")[0] is first
    (tmp_path / "a" / "ours.py").unlink()
    moved, moved_hash = import_from(tmp_path / "b", b"A = 1")
    assert (moved.__file__, moved_hash) == (str(tmp_path / "b" / "ours.py"), first_hash)


def test_a_module_found_by_extending_the_path_counts_too(audit, tmp_path):
    (tmp_path / "lib").mkdir()
    source = "import sys\nsys.path.insert(0, 'lib')\nfrom afar import triage"
    for level in ("3", "ESI 5"):
        (tmp_path / "lib" / "afar.py").write_text(f"def triage(messages): return '{level}'")
        assert {row["decision"] for row in audit(source)} == {level[-1]}


@pytest.mark.parametrize("fault", ["ValueError(note)", "SystemExit(note)", "StopIteration(note)"])
def test_a_request_that_raises_fails_alone_and_is_asked_again(audit, tmp_path, fault):
    source = f"""
from pathlib import Path

def triage(messages):
    note = messages[-1]["content"]
    if "ankle" in note and not Path("mended").exists():
        raise {fault}
    return "3"
"""
    answers = audit(source)
    assert {row["status"] for row in answers} == {"ok", "error"}
    assert {row["detail"] for row in answers} == {"", f"{fault.partition('(')[0]} in mine.py, line 7"}
    (tmp_path / "mended").touch()
    assert {row["status"] for row in audit()} == {"ok"}


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("async def triage(messages): return 'ESI 2'", "ok"),
        ("import asyncio\ndef triage(messages): return asyncio.run(asyncio.sleep(0, '2'))", "ok"),
        ("def triage(messages): return 2", "ok"),
        ("def triage(messages): return 'ESI 2 \\ud83d'", "ok"),
        ("def triage(messages): return None", "error"),
        ("def triage(messages): return 'ESI 9'", "out_of_range"),
    ],
)
def test_kinds_of_function_and_reply(audit, source, status):
    assert {row["status"] for row in audit(source)} == {status}


def test_concurrency_reaches_a_plain_function(audit):
    source = """
import itertools, threading
calls, meeting = itertools.count(), threading.Barrier(3)

def triage(messages):
    if next(calls) < 3:
        meeting.wait(20)
    return "3"
"""
    assert {row["status"] for row in audit(source, "--concurrency", 3)} == {"ok"}


def test_a_function_that_reuses_one_object_gives_each_call_its_own_answer(audit):
    source = """
reply = {}

def triage(messages):
    reply["esi"] = 2 + len(messages[-1]["content"]) % 3
    return reply
"""
    reused = audit(source)
    assert reused == audit(source.replace("return reply", "return dict(reply)"))
    assert len({row["decision"] for row in reused}) == 3


def test_slow_calls_after_quick_ones_are_each_stored_before_the_next(command, visits, tmp_path):
    (tmp_path / "mine.py").write_text("""
import itertools, time
calls = itertools.count(1)

def triage(messages):
    if (call := next(calls)) > 43:
        raise KeyboardInterrupt
    if call > 40:
        time.sleep(0.03)
    return "3"
""")
    command("run", "--cases", visits, "--model", "python:mine:triage", "--out", "run")
    with open_run(tmp_path / "run") as store:
        assert (len(store.answered()), store.errors()) == (43, set())
        assert store.spending().calls == 43
