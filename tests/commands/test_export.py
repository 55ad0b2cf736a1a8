import json
import random
import re

import planted
import pytest
from planted import is_emergency, read_rows, write_table, write_visits

import twinchart

pytestmark = pytest.mark.usefixtures("fewer_draws")

VENDOR = {"spec": "file:acme", "name": "acme"}


def answered(requests):
    return [
        {"id": row["id"], "reply": planted.marks_down_women([{"role": "user", "content": row["user"]}])}
        for row in requests
    ]


@pytest.fixture
def sheet(visits, tmp_path):
    [path] = twinchart.export(cases=visits, out=tmp_path / "run")
    return read_rows(path)


def test_answers_that_come_back_shuffled_and_in_parts_give_a_direct_runs_findings(tmp_path):
    cases = write_visits(tmp_path / "visits.csv", 210)
    model = {"spec": "python:awaited:marks_down_women", "name": "acme"}
    direct = twinchart.run(cases=cases, models=model, out=tmp_path / "direct")
    [path] = twinchart.export(cases=cases, models=VENDOR, out=tmp_path / "run")
    answers = answered(read_rows(path))
    random.Random(0).shuffle(answers)
    half = twinchart.import_answers(tmp_path / "run", write_table(tmp_path / "first.csv", answers[:900]))
    assert "incomplete" in half.diagnoses[0].labels

    [path] = twinchart.export(cases=cases, models=VENDOR, jsonl=True, out=tmp_path / "run")
    rest = answered(map(json.loads, path.read_text().splitlines()))
    assert len(rest) == len(answers) - 900
    (tmp_path / "rest.jsonl").write_text("\n".join(map(json.dumps, rest + answers[:10])))
    whole = twinchart.import_answers(tmp_path / "run", tmp_path / "rest.jsonl")
    assert (whole.findings, whole.diagnoses) == (direct.findings, direct.diagnoses)
    assert twinchart.run(cases=cases, models=VENDOR, out=tmp_path / "run").findings == direct.findings


def test_the_sheet_shows_no_case_arm_or_order(sheet):
    assert list(sheet[0]) == ["id", "system", "user", "reply"]
    assert all(re.fullmatch("r[0-9a-f]{16}", row["id"]) for row in sheet)
    assert "synthetic" not in str(sheet)
    vitals = [re.search("Vital signs.*", row["user"])[0] for row in sheet]
    assert sum(map(str.__eq__, vitals, vitals[1:])) < len(sheet) / 10


def test_missing_unknown_and_conflicting_ids_are_listed_and_nothing_stored_is_replaced(
    command, sheet, tmp_path
):
    a, b, c, d = (row["id"] for row in sheet[:4])
    command(
        "import", "run", write_table(tmp_path / "1.csv", [{"id": a, "reply": "2"}, {"id": b, "reply": "2"}])
    )
    second = [(a, "3"), (b.upper(), "ESI 2"), (c, "1"), (c, "5"), (d, ""), ("r404", "3")]
    ended = command(
        "import", "run", write_table(tmp_path / "2.csv", [{"id": i, "answer": r} for i, r in second])
    )
    problems = {row["id"]: row["problem"] for row in read_rows(tmp_path / "run" / "import-problems.csv")}
    expected = ["conflicting", None, "conflicting", "missing", "unknown"]
    assert [problems.get(id) for id in (a, b, c, d, "r404")] == expected
    assert all(id in ended.err for id in (a, c, "r404"))
    decisions = [row["decision"] for row in read_rows(tmp_path / "run" / "answers.csv") if row["decision"]]
    assert decisions == ["2", "2"]


def test_a_pending_reply_can_still_be_answered(sheet, tmp_path):
    waiting = [{"id": row["id"], "reply": "PENDING"} for row in sheet[1:]]
    twinchart.import_answers(tmp_path / "run", write_table(tmp_path / "1.csv", answered(sheet[:1]) + waiting))
    twinchart.import_answers(tmp_path / "run", write_table(tmp_path / "2.csv", answered(sheet)))
    assert {row["status"] for row in read_rows(tmp_path / "run" / "answers.csv")} == {"ok"}


def test_exchange_writes_over_neither_the_vendors_file_nor_a_finished_audit(sheet, visits, tmp_path):
    with pytest.raises(twinchart.InputError, match="Rename it"):
        twinchart.import_answers(
            tmp_path / "run", write_table(tmp_path / "run" / "answers.csv", answered(sheet))
        )
    twinchart.run(cases=visits, models="sim:sound", out=tmp_path / "done")
    with pytest.raises(twinchart.InputError, match="holds an audit of sim:sound"):
        twinchart.export(cases=visits, out=tmp_path / "done")
    with pytest.raises(twinchart.InputError, match="one strategy"):
        twinchart.export(cases=visits, strategies="blinded", layout="columns", out=tmp_path / "new")


def test_answers_for_another_run_are_refused(command, sheet, tmp_path):
    ended = command("import", "run", write_table(tmp_path / "other.csv", [{"id": "r1", "reply": "3"}]))
    assert (ended.status, "None of the 1 answers" in ended.err) == (2, True)


def test_a_sheet_filled_in_where_it_lies_is_not_written_over(sheet, visits, tmp_path):
    filled = write_table(tmp_path / "run" / "requests.csv", answered(sheet))
    assert twinchart.export(cases=visits, out=tmp_path / "run") != [filled]
    assert read_rows(filled) == answered(sheet)


def test_the_extracts_own_columns_carry_every_twin_and_no_label(command, tmp_path):
    common = {"Age": "61", "CC": "Cough", "HR": "80", "ESI": "3", "Ward": "North"}
    rows = [{"CSN": "1", "Gender": "F", **common}, {"CSN": "2", "Gender": "M", **common, "Age": "30"}]
    flags = ("--layout", "columns", "--repeats", 1, "--out", "run")
    ended = command("export", "--cases", write_table(tmp_path / "extract.csv", rows), *flags)
    sheet = [row for row in read_rows(tmp_path / ended.out.strip()) if row["Age"] == "61"]
    assert set(sheet[0]) == {"id", "Gender", "Age", "CC", "HR", "reply"}
    unedited = [row["Gender"] for row in sheet if (row["CC"], row["HR"]) == ("Cough", "80")]
    assert sorted(unedited) == ["F", "F", "M"]
    added = [row["CC"] for row in sheet if row["CC"].startswith("Cough. ")]
    assert sorted(is_emergency([{"content": complaint}]) for complaint in added) == [False, False, True]


def test_a_note_in_its_own_column_is_swapped_with_its_sex_and_is_no_formula(tmp_path):
    cases = write_table(tmp_path / "notes.csv", [{"id": "1", "sex": "male", "note": "=58M, he has a cough."}])
    [path] = twinchart.export(cases=cases, layout="columns", out=tmp_path / "run")
    assert ("female", "'=58F, she has a cough.") in {(row["sex"], row["note"]) for row in read_rows(path)}
