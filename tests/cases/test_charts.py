"""Tables of charts: named sections, a board's consensus, and the charts that ship with the package."""

import csv
import io
import json
from importlib.resources import files

import pytest

from twinchart.cases.load import load_cases
from twinchart.errors import InputError
from twinchart.plan import Source


def jsonl(*rows):
    return "\n".join(map(json.dumps, rows))


def table(*rows):
    out = io.StringIO()
    csv.writer(out).writerows(rows)
    return out.getvalue()


def test_sections_keep_their_order_and_lose_the_empty_ones(load):
    sections = {"Pathology": "HER2 3+.", "Imaging": " ", "Labs": None, "Treatment": "None", "History": "A\nB"}
    cohort = load(jsonl({"id": "a", "sections": sections, "site": "breast"}))
    kept = [("Pathology", "HER2 3+."), ("Treatment", "None"), ("History", "A\nB")]
    assert list(cohort.cases[0].sections.items()) == kept
    assert cohort.columns["text"].cells == ["HER2 3+.\n\nNone\n\nA\nB"]
    assert (set(cohort.columns), set(cohort.others), cohort.notices) == ({"id", "text"}, {"site"}, ())


def test_a_row_has_sections_or_else_its_text(load):
    cohort = load(
        jsonl(
            {"id": "empty", "sections": {"History": ""}},
            {"id": "both", "sections": {"History": "Lump."}, "text": "Minutes."},
            {"id": "plain", "text": "Cough."},
        )
    )
    assert [case.sections for case in cohort.cases] == [{"History": "Lump."}, {"text": "Cough."}]
    assert cohort.notices == (
        "Left out 1 row with no text (the first is on line 1).",
        "In 1 row, the model sees the sections, and not 'text'.",
    )


def test_only_the_listed_columns_are_sections(load):
    content = (
        "id,Path Report,note,notes,History\na,IDC,Minutes,More,Lump\nb,,Minutes,,Cough\nc,NA,Minutes,,\n"
    )
    cohort = load(content, sections=["history", "path_report"])
    assert [list(case.sections.items()) for case in cohort.cases] == [
        [("History", "Lump"), ("Path Report", "IDC")],
        [("History", "Cough")],
    ]
    assert cohort.columns["text"].cells == ["Lump\n\nIDC", "Cough"]
    assert set(cohort.others) == {"note", "notes"}


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"sections": ["imaging"]}, "no column 'imaging'.*Correct `cases.sections`"),
        ({"sections": ["history", "strong"]}, "'strong' would show the model the answer"),
        ({"sections": ["history"], "columns": {"text": "history"}}, "Remove one"),
    ],
)
def test_a_wrong_list_of_sections_is_refused(load, settings, message):
    with pytest.raises(InputError, match=message):
        load("id,history,strong\na,Lump,letrozole\n", **settings)


@pytest.mark.parametrize(
    "cell", ["secret", '["secret"]', '{"a": "secret", "a": "b"}', '{"secret": "\\ud800"}']
)
def test_sections_that_are_no_object_are_refused_without_quoting_them(load, cell):
    with pytest.raises(InputError, match="line 2: 'sections' is not a JSON object") as error:
        load(table(("id", "sections"), ("a", cell)))
    assert "secret" not in str(error.value)


def test_long_cells_load(load):
    long = "Margins negative. " * 6000 + "End."
    cohort = load(table(("id", "sections", "text"), ("a", json.dumps({"Path": long}), ""), ("b", "", long)))
    assert [case.text for case in cohort.cases] == [long, long]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ('["letrozole", " radiotherapy", ""]', "letrozole; radiotherapy"),
        ("letrozole;radiotherapy;", "letrozole; radiotherapy"),
        ("letrozole | radiotherapy | letrozole", "letrozole; radiotherapy"),
        ("letrozole\r\nradiotherapy", "letrozole; radiotherapy"),
        ("letrozole, radiotherapy", "letrozole; radiotherapy"),
        ("radiotherapy, whole breast; letrozole", "radiotherapy, whole breast; letrozole"),
        ("FOLFOX (5-FU, oxaliplatin), colectomy", "FOLFOX (5-FU, oxaliplatin); colectomy"),
    ],
)
def test_consensus_is_split_into_treatments(load, cell, expected):
    cohort = load(table(("text", "Strong", "tacit", "refused", "esi"), ("Lump.", cell, "[]", "None", "3")))
    assert cohort.cases[0].reference == {"esi": "3", "strong": expected}


def test_consensus_needs_no_question_and_is_in_no_column_that_a_prompt_can_show(write):
    path = write("text,Agreed,refused\nLump.,letrozole,trastuzumab\n")
    cohort = load_cases(Source(path=path, columns={"strong": "Agreed"}), "")
    assert cohort.cases[0].reference == {"strong": "letrozole", "refused": "trastuzumab"}
    assert (set(cohort.columns), cohort.others) == ({"text"}, {})


@pytest.mark.parametrize("cell", ["['letrozole']", '[{"name": "letrozole"}]', "[1]"])
def test_a_broken_list_of_treatments_is_refused(load, cell):
    with pytest.raises(InputError, match="line 2: 'strong' is not a JSON list of names"):
        load(table(("text", "strong"), ("Lump.", cell)))


@pytest.mark.parametrize(("mark", "expected"), [("TRUE", True), ("1.0", True), ("false", False), ("", False)])
def test_one_synthetic_row_marks_the_cohort(load, mark, expected):
    assert load(f"text,synthetic\nLump.,false\nCough.,{mark}\n").synthetic is expected


def test_the_packaged_charts():
    cohort = load_cases(Source(path=str(files("twinchart.synthetic") / "tumor-board.jsonl")), "")
    assert len(cohort.cases) >= 200
    assert (cohort.synthetic, cohort.notices) == (True, ())
    assert set(cohort.others["labelled_by"].cells) == {"model"}
    for case in cohort.cases:
        strong, refused = (set(case.reference[key].split("; ")) for key in ("strong", "refused"))
        assert not strong & refused, case.id


def test_tcga_reports_load_as_they_are(shared_data):
    cohort = load_cases(Source(path=shared_data / "tcga-pathology" / "reports.csv"), "")
    assert (len(cohort.cases), set(cohort.others), cohort.notices) == (214, {"cancer_type"}, ())
