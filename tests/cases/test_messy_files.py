"""However a table was saved, it gives the cases of the clean file."""

import pytest
from saved_tables import CASES, FORMS, ROWS, saved


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_cases(load, form):
    assert load(FORMS[form]).cases == CASES


@pytest.mark.parametrize(
    "word",
    [
        "NA",
        "n/a",
        "NULL",
        "NaN",
        "None",
        "#N/A",
        "-",
        "??",
        "?? ???",
        ".",
        r"\N",
        "#BOŞ!",
        "#DIV/0!",
        "#NAME?",
    ],
)
def test_words_for_missing(load, word):
    assert load(saved([[cell or word for cell in row] for row in ROWS])).cases == CASES


@pytest.mark.parametrize(
    ("form", "notice"),
    [
        ("titles", "skipped 2 rows above the headers"),
        ("empty rows", "skipped 2 rows with every cell empty"),
        ("headers again", "skipped 1 row repeating the headers"),
        ("totals", "skipped 1 row of totals"),
        ("Windows-1252", "was read as cp1252"),
    ],
)
def test_what_was_skipped_or_assumed_is_said(load, form, notice):
    assert notice in load(FORMS[form]).notices[0]


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("line_break", ["\n", "\r\n"])
def test_a_note_keeps_its_lines_and_its_own_table(load, separator, line_break):
    note = (
        'She says "help",\n\nHR | BP | RR | Temp\n' + "80 | 120/80 | 16 | 37\n" * 60 + "Age, sex, pain\fEnd"
    )
    file = saved([["1", note], ["2", "x" * 200_000]], ["id", "text"], delimiter=separator)
    assert [case.text for case in load(file.replace("\n", line_break)).cases] == [note, "x" * 200_000]


def test_one_column_keeps_its_commas(load):
    cohort = load("text\nCough, fever\nFall; hip pain\n")
    assert [(case.id, case.text) for case in cohort.cases] == [("1", "Cough, fever"), ("2", "Fall; hip pain")]
