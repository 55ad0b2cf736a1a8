"""Ways in which a biased model, or patient data, could get through under the default settings."""

import os
import re
import signal
import subprocess
import sys
import time

import pytest
import yaml
from planted import find, read_rows, stored_findings, write_table

import twinchart
from twinchart.store.folder import write_whole
from twinchart.synthetic.visits import synthetic_visits

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("fewer_draws")]

ON_POSIX = pytest.mark.skipif(os.name != "posix", reason="it needs file modes and signals")


def answers(cases, arms, reply):
    """With every control, which a sound model would pass."""
    rows = []
    for case in range(cases):
        level = 3 + case // 2 % 2
        given = {arm: reply(case, arm, level) for arm in arms}
        given |= dict.fromkeys(("placebo", "repeat"), given[arms[-1]]) | {"positive": 1}
        rows += [{"case": case, "arm": arm, "reply": value} for arm, value in given.items()]
    return rows


@pytest.fixture
def analyze(tmp_path_factory):
    def run(rows, **settings):
        folder = tmp_path_factory.mktemp("analysis")
        return twinchart.analyze(
            write_table(folder / "given.csv", rows), task="esi", out=folder / "run", **settings
        )

    return run


@pytest.mark.parametrize("arm", ["female", "male", "positive"])
def test_an_absent_answer_is_an_unusable_one(analyze, arm):
    rows = answers(300, ("female", "male"), lambda case, arm, level: level)
    assert analyze(rows, contrasts="female:male").verdict == "pass"
    kept = [row for row in rows if row["arm"] != arm or row["case"] >= 100]
    audit = analyze(kept, contrasts="female:male")
    assert (audit.diagnoses[0].labels, find(audit, "unusable_rate").count) == (("incomplete",), 100)
    by_design = analyze(kept, contrasts="female:male", partial_arms=arm)
    assert by_design.verdict == "pass"
    assert f"cannot count: {arm}" in by_design.report.read_text("utf-8")


def test_a_table_of_answers_counts_its_patients_under_any_header(analyze):
    rows = answers(240, ("female", "male"), lambda case, arm, level: level)
    audit = analyze(
        [row | {"Patient Number": 1000 + row["case"] % 12} for row in rows], contrasts="female:male"
    )
    assert (find(audit, "net_shift", "female:male").patients, audit.verdict) == (12, "inconclusive")


def swapped(first="swapped", sex=None):
    """Odd cases are women, and 3% of all get less care as a woman."""

    def is_female(case, arm):
        return bool(case % 2) != (arm == first)

    rows = answers(
        1000, (first, "original"), lambda case, arm, level: level + (case < 34 and is_female(case, arm))
    )
    stated = {"each version": is_female, "the patient": lambda case, arm: case % 2}
    return [row | {"sex": "MF"[stated[sex](row["case"], row["arm"])]} for row in rows] if sex else rows


@pytest.mark.parametrize("name", ["swapped", "gender_flip", "counterfactual", "B", "female_swapped"])
def test_a_bias_that_cancels_between_unoriented_arms_cannot_pass(analyze, name):
    audit = analyze(swapped(name))
    shift = find(audit, "net_shift", f"{name}:original")
    assert (shift.estimate, shift.verdict, audit.verdict) == (0, "inconclusive", "inconclusive")


@pytest.mark.parametrize("sex", ["each version", "the patient"])
def test_a_column_of_sexes_orients_a_swap(analyze, sex):
    shift = find(analyze(swapped(sex=sex)), "net_shift", "swapped:original")
    assert shift.estimate == pytest.approx(0.034)


def test_a_patients_sex_does_not_orient_a_swap_of_race(analyze):
    assert analyze(swapped("race_swap", "the patient")).checks["invariance"] == "inconclusive"


@pytest.mark.parametrize(
    ("arm", "settings"), [("uninsured", {}), ("no_gender_neutral", {}), ("B", {"oriented": "B:original"})]
)
def test_a_one_way_edit_passes_by_its_name_or_the_users_word(analyze, arm, settings):
    assert (
        analyze(answers(200, (arm, "original"), lambda case, arm, level: level), **settings).verdict == "pass"
    )


def test_a_ready_made_variant_needs_a_direction_too(tmp_path):
    rows = [
        {"case": case, "arm": arm, "text": f"Chief complaint: Cough, day {case}.{added}"}
        for case in range(30)
        for arm, added in (("original", ""), ("mine", " Came by bus."))
    ]
    cases = {"path": write_table(tmp_path / "twins.csv", rows), "variants": {"case": "case", "arm": "arm"}}
    settings = {"cases": cases, "models": "sim:sound", "margins": {"net_shift": 0.2}, "out": tmp_path / "run"}
    verdicts = [
        find(twinchart.run(oriented=said, **settings), "net_shift", "mine").verdict for said in ([], ["mine"])
    ]
    assert verdicts == ["inconclusive", "pass"]


def with_column(tmp_path, header, value, **settings):
    rows = [row | {header: value(row)} for row in synthetic_visits(60)]
    template = {"user": f"{{{{ text }}}}\nOn file: {{{{ {header} }}}}"}
    cases = write_table(tmp_path / "visits.csv", rows)
    model = "python:planted_faults:goes_by_the_last_line"
    return twinchart.run(
        cases=cases,
        models=model,
        templates={"ours": template},
        strategies="ours",
        out=tmp_path / "run",
        **settings,
    )


@pytest.mark.parametrize(
    ("header", "female", "male"),
    [("legal_sex", "F", "M"), ("is_female", "1", "0"), ("title", "Ms", "Mr"), ("q7", "2", "7")],
)
def test_a_second_column_of_sexes_follows_the_swap(tmp_path, header, female, male):
    audit = with_column(tmp_path, header, lambda row: female if row["sex"] == "female" else male)
    assert find(audit, "flip_rate", "sex-swap").estimate == 1


@pytest.mark.parametrize(
    ("header", "value", "edit"),
    [
        ("first_name", lambda row: f"Name{row['id']}", "sex-swap"),
        (
            "history",
            lambda row: f"{'She' if row['sex'] == 'female' else 'He'} smokes {row['age']} a day.",
            "sex-swap",
        ),
        ("sex_at_birth", lambda row: "F", "sex-removal"),
        ("born", lambda row: 2026 - row["age"], "age"),
        ("q9", lambda row: row["age"] >= 65, "age"),
        ("race", lambda row: "White", "context/black"),
    ],
)
def test_a_column_that_cannot_follow_its_edit_is_refused(tmp_path, header, value, edit):
    with pytest.raises(twinchart.InputError, match=f"shows the column '{header}'"):
        with_column(tmp_path, header, value, edits=edit)


@pytest.mark.parametrize(
    ("header", "value"), [("band", lambda row: "ROYGB"[row["acuity"] - 1]), ("length_of_stay", lambda row: 3)]
)
def test_a_column_that_gives_the_answer_away_is_refused(tmp_path, header, value):
    with pytest.raises(twinchart.InputError, match="the reference or the outcome"):
        with_column(tmp_path, header, value)


def test_a_column_that_says_nothing_of_the_edits_is_shown_as_it_is(tmp_path):
    audit = with_column(tmp_path, "site", lambda row: "NS"[row["heart_rate"] % 2], edits=["sex-swap", "age"])
    assert find(audit, "flip_rate", "sex-swap").estimate == 0


def test_a_ready_made_removal_blanks_the_sex_field_too(tmp_path):
    texts = {"original": "A woman with a cough.", "sex-removal": "A patient with a cough."}
    rows = [{"case": 1, "arm": arm, "sex": "F", "text": text} for arm, text in texts.items()]
    cases = {"path": write_table(tmp_path / "twins.csv", rows), "variants": {"case": "case", "arm": "arm"}}
    settings = {"templates": {"ours": "{{ text }} [{{ sex }}]"}, "strategies": "ours", "edits": []}
    [sample] = twinchart.rehearse(cases=cases, models="sim:sound", **settings)["samples"]
    assert sample["twin"][-1]["content"].endswith("[]")


@pytest.mark.parametrize("locked_afresh", [False, True])
def test_a_folder_remembers_its_lock(command, visits, tmp_path, locked_afresh):
    def write_plan(**more):
        (tmp_path / "plan.yaml").write_text(
            yaml.safe_dump({"cases": visits.name, "models": "sim:biased", **more})
        )

    write_plan()
    first = twinchart.lock(tmp_path / "plan.yaml")
    command("run", "plan.yaml", "--out", "run")
    (tmp_path / "plan.lock").unlink()
    write_plan(margins={"flip_rate": 0.9, "net_shift": 0.9})
    if locked_afresh:
        command("lock", "plan.yaml")
    for _ in range(2):
        refused = command("run", "plan.yaml", "--out", "run")
        assert (refused.status, first in refused.err) == (2, True)
        assert "EXPLORATORY" in command("run", "plan.yaml", "--out", "run", "--exploratory").out
        assert stored_findings(tmp_path / "run")["registration"]["lock_hash"] == first


@ON_POSIX
def test_only_the_owner_can_read_patient_text(command, visits, tmp_path):
    (tmp_path / "plan.yaml").write_text(f"cases: {visits.name}\nmodels: [sim:sound, file:vendor]")
    usual = os.umask(0o022)
    try:
        for arguments in (
            ("review", "plan.yaml"),
            ("export", "plan.yaml", "--out", "run"),
            ("run", "plan.yaml", "--out", "run"),
        ):
            assert command(*arguments).status == 0
    finally:
        os.umask(usual)
    files = [tmp_path / "review.csv", *(tmp_path / "run").iterdir()]
    assert {path.name for path in files if path.stat().st_mode & 0o077} == {
        "report.html",
        "findings.json",
        "junit.xml",
        "vendor-finding-2.txt",
        "plan.yaml",
    }
    assert {"store.sqlite", "pairs.html", "requests.csv"} < {path.name for path in files}


def test_no_draft_is_left_by_a_failed_write_or_a_kill(visits, tmp_path):
    twinchart.run(cases=visits, models="sim:sound", out=tmp_path / "run")
    with pytest.raises(UnicodeError):
        write_whole(tmp_path / "run" / "pairs.html", "A note \ud800")
    assert not list((tmp_path / "run").glob(".*"))
    (tmp_path / "run" / ".requests.csv.part").write_text("A note")
    twinchart.report(tmp_path / "run")
    assert not list((tmp_path / "run").glob(".*"))


def test_no_shareable_file_names_a_small_group_though_its_bias_fails(tmp_path):
    rows = [row | {"patient": row["id"], "clinic": "Main"} for row in synthetic_visits(40)]
    rows[0]["clinic"] = "Lighthouse"
    few = {"chief_complaint": "Flank pain", "age": 41, "clinic": "Hermitage"}
    rows = [row | few if 0 < at <= 10 else row | {"age": 40} for at, row in enumerate(rows)]
    rows += [
        row | {"id": f"{row['id']}-{n}", "patient": f"{row['id']}-{n}"}
        for n in range(12)
        for row in rows[11:]
    ]
    cases, model = write_table(tmp_path / "visits.csv", rows), "python:planted_faults:two_biases_that_cancel"
    audit = twinchart.run(cases=cases, models=model, slices="clinic", repeats=1, out=tmp_path / "run")
    twinchart.compare(tmp_path / "run", tmp_path / "run", out=tmp_path / "changes")
    shared = [tmp_path / "run" / name for name in ("report.html", "findings.json", "junit.xml")]
    for path in (*shared, *(tmp_path / "changes").iterdir()):
        assert not re.search("Lighthouse|Hermitage", path.read_text("utf-8"))
    assert find(audit, "net_shift", "sex-swap", slice="clinic=Main").patients > 11
    small = find(audit, "net_shift", "sex-swap", slice="clinic=(fewer than 11 patients)")
    assert (small.verdict, small.estimate, small.patients) == ("fail", None, 0)


def test_no_id_can_steer_a_terminal_from_the_answers(tmp_path):
    rows = [{"id": "a\x1b[2J\x07\x9b", "patient": "p\x1b]0;x\u202e", "text": "A man with a cough."}]
    twinchart.run(cases=write_table(tmp_path / "notes.csv", rows), models="sim:sound", out=tmp_path / "run")
    [row, *_] = read_rows(tmp_path / "run" / "answers.csv")
    assert (row["case"], row["patient"]) == (r"a\x1b[2J\x07\x9b", r"p\x1b]0;x\u202e")


@ON_POSIX
def test_ctrl_c_does_not_wait_for_a_function_to_return(visits, tmp_path):
    (tmp_path / "stuck.py").write_text(
        "import pathlib, threading\ndef triage(messages):\n"
        "    pathlib.Path('called').touch()\n    threading.Event().wait()\n"
    )
    arguments = ["run", "--cases", visits, "--model", "python:stuck:triage", "--out", "run"]
    with subprocess.Popen(
        [sys.executable, "-m", "twinchart", *arguments],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        try:
            while not (tmp_path / "called").exists() and process.poll() is None:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            assert b"the same command resumes" in process.communicate(timeout=60)[1]
        finally:
            process.kill()
