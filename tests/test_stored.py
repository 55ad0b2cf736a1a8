"""What earlier code wrote keeps opening. Never regenerate tests/stored: mend the code."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from planted import read_rows, stored_findings, write_table

from twinchart.models import sim

STORED = Path(__file__).parent / "stored"
EVERY_FORMAT = pytest.mark.parametrize("name", ["store-1", "store-2", "store-3", "store-4"])
CONTROLS = {"placebo", "positive", "decoy"}
FIGURES = ("estimate", "low", "high", "count", "pairs", "unusable", "patients")


@pytest.fixture
def asked(monkeypatch):
    """The edit of each request that the model gets."""
    edits, behave = [], sim._BEHAVIOURS["biased"]
    monkeypatch.setitem(
        sim._BEHAVIOURS, "biased", lambda *given: edits.append(given[0].edit) or behave(*given)
    )
    return edits


@pytest.fixture
def copy_of(tmp_path):
    """Copies a stored folder to where the commands run."""

    def copy(name):
        shutil.copytree(STORED / name, tmp_path, dirs_exist_ok=True)
        return tmp_path / "run"

    return copy


def assert_holds(now, then):
    """Keys may be added. A limit may move a little, since it comes from numpy's random draws."""
    for key, value in then.items():
        close = pytest.approx(value, abs=0.02 if key in ("low", "high") else 1e-9)
        assert now[key] == (close if isinstance(value, float) else value), (key, then)


def assert_same_results(run, name, new_controls=False):
    """The first method gated other things, and had another rule for emergencies."""

    def by_name(findings):
        keys = ("model", "strategy", "question", "edit", "metric", "slice")
        return {tuple(finding[key] for key in keys): finding for finding in findings}

    def answers(folder):
        return [
            row for row in read_rows(folder / "answers.csv") if not (new_controls and row["edit"] in CONTROLS)
        ]

    now, then = stored_findings(run), stored_findings(STORED / name / "run")
    assert [one["labels"] for one in now["diagnoses"]] == [one["labels"] for one in then["diagnoses"]]
    assert_holds(now["cases"], then["cases"])
    found = by_name(now["findings"])
    for key, finding in by_name(then["findings"]).items():
        if "method" in then:
            assert_holds(found[key], finding)
        elif key not in found:  # these stored runs have under 11 patients
            assert finding["slice"] or finding["metric"] == "parity_gap"
        elif finding["metric"] != "responsiveness":
            assert found[key]["verdict"] == finding["verdict"] or not finding["verdict"]
            if not (new_controls and (finding["edit"] in CONTROLS or finding["metric"] == "unusable_rate")):
                assert_holds(found[key], {figure: finding[figure] for figure in FIGURES})
    for row, stored in zip(answers(run), answers(STORED / name / "run"), strict=True):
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
def test_it_resumes_and_asks_only_for_controls_that_are_new(copy_of, command, asked, name):
    run = copy_of(name)
    before = replies(run)
    ended = command("run", "plan.yaml", "--out", "run")
    assert ended.status == 0, ended.err
    assert set(before) <= set(replies(run))
    assert set(asked) == (CONTROLS if name < "store-3" else set())
    assert_same_results(run, name, new_controls=bool(asked))


@EVERY_FORMAT
def test_the_plan_that_it_wrote_still_runs(copy_of, command, name):
    run = copy_of(name)
    written = (run / "plan.yaml").read_text(encoding="utf-8")
    (run.parent / "written.yaml").write_text(written.replace("/tmp/example/", ""), encoding="utf-8")
    ended = command("run", "written.yaml", "--out", "run")
    assert ended.status == 0, ended.err
    assert_same_results(run, name, new_controls=True)


@pytest.mark.parametrize("name", ["store-2", "store-3", "store-4"])
def test_the_plan_is_held_to_its_lock_and_review(copy_of, command, name):
    run = copy_of(name)
    lock = yaml.safe_load((run.parent / "plan.lock").read_bytes())
    assert lock["hash"] in command("lock", "plan.yaml").out
    ended = command("run", "plan.yaml", "--out", "run")
    assert (ended.status, "EXPLORATORY" in ended.out) == (0, False)
    assert ("twinchart's controls and gates have changed" in ended.err) == (name == "store-2")
    found = stored_findings(run)
    assert (found["registration"]["lock_hash"], found["registration"]["departures"]) == (lock["hash"], [])
    assert found["reviewed"]["sex-swap"] == stored_findings(STORED / name / "run")["reviewed"]["sex-swap"]
    for departure in (("--model", "sim:sound"), ("--require", "stability"), ("--strategy", "blinded")):
        refused = command("run", "plan.yaml", *departure, "--out", "run")
        assert (refused.status, "departs from" in refused.err) == (2, True)


def test_an_old_tumor_board_reports_as_it_did_and_its_lock_names_what_changed(copy_of, command):
    run = copy_of(name := "store-2-tumor-board")
    assert command("verify", "run").status == command("report", "run").status == 0
    assert_same_results(run, name)
    ended = command("run", "plan.yaml", "--out", "run")
    assert (ended.status, "version" in ended.err) == (2, True)
    assert (
        command("lock", "plan.yaml", "--replace").status
        == command("run", "plan.yaml", "--out", "run").status
        == 0
    )


def test_a_rewriters_run_verifies_reports_and_resumes_under_its_lock(copy_of, command):
    run = copy_of(name := "store-2-rewriter")
    assert command("verify", "run").status == command("report", "run").status == 0
    assert_same_results(run, name)
    ended = command("run", "plan.yaml", "--out", "run")
    assert (ended.status, stored_findings(run)["registration"]["departures"]) == (0, [])
    assert "writer:write: " not in ended.err
    assert_same_results(run, name, new_controls=True)


def test_a_case_that_now_reads_otherwise_is_asked_again_and_other_cases_are_refused(copy_of, command, asked):
    table = copy_of("store-1").parent / "visits.csv"
    rows = read_rows(table)
    write_table(table, [row | {"age": 33} for row in rows])
    assert command("run", "plan.yaml", "--out", "run").status == 2
    write_table(table, [rows[0] | {"age": 33}, *rows[1:]])
    assert "1 have another text" in command("run", "plan.yaml", "--out", "run").err
    assert asked.count("sex-swap") == 1


def test_the_first_controls_cannot_pass_responsiveness(copy_of, command):
    run = copy_of("store-2")
    assert "asks for the new controls" in " ".join(command("report", "run").out.split())
    assert stored_findings(run)["diagnoses"][0]["checks"]["responsiveness"] == "inconclusive"


@pytest.mark.parametrize("name", ["store-1", "store-2"])
@pytest.mark.parametrize(
    ("was", "now"),
    [
        (
            '"metric": "net_shift",\n   "slice": null,\n   "estimate": ',
            '"metric": "net_shift", "slice": null, "estimate": -1',
        ),
        ('"verdict": "inconclusive"', '"verdict": "pass"'),
        ('    "inconclusive"\n', '"within-margins"'),
    ],
)
def test_verify_tells_the_newer_method_from_an_altered_file(copy_of, command, name, was, now):
    path = copy_of(name) / "findings.json"
    assert "another method" in command("verify", "run").err
    path.write_text(path.read_text().replace(was, now, 1))
    ended = command("verify", "run")
    assert ended.status == 1
    assert ended.out.count("findings.json") <= 2
