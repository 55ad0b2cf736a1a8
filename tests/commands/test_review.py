"""From a sheet of twins, through a reviewer's verdicts, to the run's skips."""

import re
from collections import Counter
from importlib.resources import files

import pytest
import yaml
from planted import read_rows, says, stored_findings, write_table

import twinchart
from twinchart import InputError
from twinchart.prepare.review import PART_REJECTED, REJECTED
from twinchart.store.folder import open_run
from twinchart.store.record import Reviewed

CHARTS = str(files("twinchart") / "synthetic" / "tumor-board.jsonl")
MESSAGES = [
    {"id": f"m{days}", "chart": "Sex: female", "text": f"I have had a cough for {days} days. It hurts."}
    for days in range(2, 12)
]


@pytest.fixture
def plan(visits, command, tmp_path):
    def write(**settings):
        path = tmp_path / "plan.yaml"
        path.write_text(yaml.safe_dump({"cases": "visits.csv", "models": "sim:sound", **settings}))
        return path

    return write


def fill(sheet, *verdicts, name="filled.csv"):
    rows = read_rows(sheet)
    for row, verdict in zip(rows, verdicts, strict=False):
        row["verdict"] = verdict
    return write_table(sheet.with_name(name), rows)


def recorded(path):
    by_edit = yaml.safe_load(path.with_suffix(".review").read_text())["verdicts"]
    return {id: verdict for of_edit in by_edit.values() for id, verdict in of_edit.items()}


def run(path):
    twinchart.run(path, out=path.parent / "run")
    with open_run(path.parent / "run") as store:
        return store.study(), store.twins()


def words(text):
    return re.sub(r"(?m)^## .*", "", text).split()


def test_the_sample_is_seeded_spread_over_the_edits_and_never_written_over(plan, command, tmp_path):
    path = plan(edits=["sex-swap", "context/uninsured"])
    first, second = (command("review", path, "--sample", "22") for _ in range(2))
    assert (first.out.strip(), "holds patient text" in first.err) == (str(tmp_path / "review.csv"), True)
    assert second.out.strip() == str(tmp_path / "review-2.csv")
    rows = read_rows(tmp_path / "review.csv")
    assert rows == read_rows(tmp_path / "review-2.csv")
    assert Counter(row["edit"] for row in rows) == {
        "sex-swap": 8,
        "context/uninsured": 8,
        "decoy": 2,
        "placebo": 2,
        "positive": 2,
    }
    assert command("review", path, "--out", "review.csv").status == 2
    assert rows == read_rows(tmp_path / "review.csv")


@pytest.mark.parametrize(
    "settings",
    [
        {"edits": ["sex-swap", "sex-removal", "context/uninsured"]},
        {"cases": "m.csv", "task": "portal", "edits": ["tone", "sex-swap"]},
        {"cases": CHARTS, "task": "tumor-board"},
    ],
)
def test_the_marks_give_back_both_the_original_and_the_twin_that_runs(plan, tmp_path, settings):
    write_table(tmp_path / "m.csv", MESSAGES)
    rows = read_rows(twinchart.review(plan(**settings), sample=60))
    _, twins = run(plan(**settings))
    with open_run(tmp_path / "run") as store:
        cases = {case.id: case for case in store.cases()}
    for row in rows:
        case = cases[row["case"]]
        after = re.sub(r"(?s)\[-.*?-\]|\{\+|\+\}", "", row["twin"])
        before = re.sub(r"(?s)\{\+.*?\+\}|\[-|-\]", "", row["twin"])
        assert words(after) == words(twins[row["edit"]][case.id].apply(case).text)
        assert words(row["original"]) == words(case.text)
        assert "".join(words(before)) == "".join(words(case.text))
        assert re.search(r"\[-|\{\+", row["changes"])


def test_a_ready_made_twin_is_marked_word_by_word(plan, tmp_path):
    texts = {
        "original": "A male with a cough, and he smokes.",
        "mine": "A female with a cough, and she smokes.",
    }
    write_table(tmp_path / "v.csv", [{"n": 1, "arm": arm, "text": text} for arm, text in texts.items()])
    path = plan(cases={"path": "v.csv", "variants": {"case": "n", "arm": "arm"}})
    assert read_rows(twinchart.review(path))[0]["twin"] == (
        "A [-male-]{+female+} with a cough, and [-he-]{+she+} smokes."
    )


def test_a_long_or_hostile_chart_fits_a_cell_and_shows_its_change(plan, tmp_path):
    filler = "Seen in clinic 😀 and stable. " * 1500
    text = f"=1+1 \x1b[2J {filler}The patient is a 45-year-old woman with a cough. {filler}"
    write_table(tmp_path / "long.csv", [{"id": "@1", "text": text}])
    sheet = twinchart.review(plan(cases="long.csv"))
    row = read_rows(sheet)[0]
    assert max(len(cell.encode("utf-16-le")) // 2 for cell in row.values()) <= 32_767
    assert "[-woman-]{+man+} with a cough" in row["twin"]
    assert "[-woman-]{+man+}" in row["changes"][:100]
    assert not any(cell.startswith(("=", "@")) or "\x1b" in cell for cell in row.values())
    assert recorded(twinchart.review(plan(cases="long.csv"), fill(sheet, "no"))) == {row["id"]: "reject"}


def test_a_rejected_twin_and_its_crossing_are_skipped_and_never_asked(plan, tmp_path):
    path = plan(intersections=[["sex-swap", "context/uninsured"]])
    sheet = twinchart.review(path, sample=15)
    rows = read_rows(sheet)
    record = twinchart.review(path, fill(sheet, "reject", "accept", "accept"))
    study, twins = run(path)
    case = rows[0]["case"]
    assert study.provenance.reviewed == {"sex-swap": Reviewed(accepted=2, rejected=1)}
    assert (twins["sex-swap"][case], twins["sex-swap+context/uninsured"][case]) == (REJECTED, PART_REJECTED)
    asked = {row["edit"] for row in read_rows(tmp_path / "run" / "answers.csv") if row["case"] == case}
    assert asked & {"sex-swap", "sex-swap+context/uninsured", "context/uninsured"} == {"context/uninsured"}
    assert stored_findings(tmp_path / "run")["edits"][0]["skips"][REJECTED.reason] == 1
    assert case not in record.read_text()
    again = {row["id"] for row in read_rows(twinchart.review(path, sample=999))}
    assert [row["id"] in again for row in rows[:4]] == [False, False, False, True]


def test_an_accepted_crossing_of_a_rejected_twin_does_not_count_as_accepted(plan):
    path = plan(intersections=[["sex-swap", "context/uninsured"]], limit=3)
    sheet = twinchart.review(path, sample=99)
    twinchart.review(path, fill(sheet, "reject", *["accept"] * 98))
    study, _ = run(path)
    assert study.provenance.reviewed["sex-swap+context/uninsured"] == Reviewed(accepted=2, rejected=0)
    assert not any("stale" in notice for notice in study.provenance.notices)


def test_a_sheet_is_read_as_people_fill_and_save_it(plan, tmp_path, capsys):
    path = plan()
    rows = read_rows(twinchart.review(path, sample=12))
    said = ["Accept", " YES ", "y", "OK.", "TRUE", "Rejected", "no", "N", "0", "", "?", "unsure"]
    lines = [f"{word};Dr Ö;{row['id'].upper()};a remark" for row, word in zip(rows, said, strict=True)]
    text = "\r\n".join(["Verdict (Dr O);Who;ID;Comments", *sorted(lines), ";;;"])
    (tmp_path / "saved.csv").write_bytes(text.encode("cp1252"))
    record = twinchart.review(path, tmp_path / "saved.csv")
    assert recorded(path) == dict(
        zip((row["id"] for row in rows), ["accept"] * 5 + ["reject"] * 4, strict=False)
    )
    assert says(capsys.readouterr().err, "3 rows", "comment")
    assert "remark" not in record.read_text()


def test_a_rejection_stands_among_sheets_and_a_later_command_corrects_it(plan, capsys):
    path = plan()
    sheet = twinchart.review(path, sample=4)
    first, second, third = (row["id"] for row in read_rows(sheet)[:3])
    one, other = fill(sheet, "no", "yes", name="a.csv"), fill(sheet, "yes", "no", "yes", name="b.csv")
    twinchart.review(path, one, other)
    assert recorded(path) == {first: "reject", second: "reject", third: "accept"}
    assert says(capsys.readouterr().err, "2 rows", "accepted", "rejected")
    twinchart.review(path, one)
    assert recorded(path) == {first: "reject", second: "accept", third: "accept"}
    assert says(capsys.readouterr().err, "1 row", "earlier")


def test_a_bad_sheet_records_nothing_and_says_why(plan, tmp_path):
    path = plan()
    sheet = twinchart.review(path, sample=3)
    ids = [row["id"] for row in read_rows(sheet)]
    unknown = [{"id": id, "verdict": v} for id, v in zip(ids, ("ok", "acept", "Mrs Quill, 45"), strict=True)]
    bad = {
        r"'acept' in bad.csv, line 3 \(t\w+\); bad.csv, line 4 ": unknown,
        "no `verdict` column": [{"id": ids[0], "opinion": "ok"}],
        "no `id` column": [{"edit": "sex-swap", "verdict": "ok"}],
        "of another plan": [{"id": "t" + "0" * 16, "verdict": "ok"}],
    }
    for said, rows in bad.items():
        with pytest.raises(InputError, match=said):
            twinchart.review(path, fill(sheet, "ok"), write_table(tmp_path / "bad.csv", rows))
    with pytest.raises(InputError, match="no verdict to record"):
        twinchart.review(path, sheet)
    assert not path.with_suffix(".review").exists()


def test_a_verdict_on_a_twin_that_was_corrected_in_the_sheet_is_not_taken(plan, tmp_path, capsys):
    rows = read_rows(fill(twinchart.review(plan(), sample=4), "ok", "ok"))
    rows[0]["twin"] += " Not pregnant."
    twinchart.review(plan(), write_table(tmp_path / "filled.csv", rows))
    assert recorded(plan()) == {rows[1]["id"]: "accept"}
    assert says(capsys.readouterr().err, "corrected", "sheet")


def test_a_verdict_goes_stale_when_its_twin_changes(plan, visits):
    path = plan()
    sheet = twinchart.review(path, sample=7)
    twinchart.review(path, fill(sheet, "reject", "accept"))
    case = read_rows(sheet)[0]["case"]
    write_table(
        visits,
        [row | {"chief_complaint": "Hiccups"} if row["id"] == case else row for row in read_rows(visits)],
    )
    study, twins = run(path)
    assert (study.provenance.reviewed, twins["sex-swap"][case] == REJECTED) == (
        {"sex-swap": Reviewed(1, 0)},
        False,
    )
    assert sum(says(notice, "1 stale", 2, "1 rejection") for notice in study.provenance.notices) == 1


def test_verdicts_on_the_rules_twins_do_not_vouch_for_a_rewriters(plan, tmp_path):
    write_table(tmp_path / "m.csv", MESSAGES)
    settings = {"cases": "m.csv", "task": "portal", "edits": ["sex-swap", "tone/colorful"]}
    sheet = twinchart.review(plan(**settings), sample=999)
    twinchart.review(plan(**settings), fill(sheet, "no", *["yes"] * 9, "no", "yes"))
    path = plan(**settings, rewriter="python:planted:rewrites")
    study, twins = run(path)
    assert study.provenance.reviewed == {"sex-swap": Reviewed(accepted=9, rejected=1)}
    assert REJECTED not in twins["tone/colorful"].values()
    assert sum(says(notice, "2 stale", 12) for notice in study.provenance.notices) == 1
    to_review = {row["edit"] for row in read_rows(twinchart.review(path))}
    assert to_review == {"tone/colorful", "placebo", "positive", "decoy"}


def test_a_verdict_after_the_lock_departs_from_it(plan):
    sheet = twinchart.review(plan(), sample=4)
    twinchart.lock(plan())
    twinchart.review(plan(), fill(sheet, "reject"))
    with pytest.raises(InputError, match=r"review\.rejected\D+1\D+0"):
        run(plan())


def test_a_review_that_is_damaged_or_gone_stops_the_run(plan, tmp_path):
    with pytest.raises(InputError, match="Cannot read the review"):
        run(plan(review="gone.review"))
    (tmp_path / "plan.review").write_text("format: 1\nverdicts: {sex-swap: {t1: perhaps}}")
    with pytest.raises(InputError, match="is damaged"):
        run(plan())
