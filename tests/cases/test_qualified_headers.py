"""Headers and levels as an EHR's report writes them."""

import pytest
from planted import read_rows, write_table

import twinchart
from twinchart import InputError


def test_qualified_headers_give_the_note_that_plain_ones_do(load):
    row = "\nF,62,Cough,88,98.6,3\n"
    plain = load("sex,age,complaint,hr,temp (F),acuity" + row)
    qualified = load("Legal Sex,Age at Visit,ED Chief Complaint,Triage HR,First Temp (F),RN Acuity" + row)
    assert qualified.cases == plain.cases
    assert "'Legal Sex' as sex" in " ".join(qualified.notices)


def test_a_column_of_notes_is_found_below_padded_title_rows(load):
    cohort = load("Report,,,\nRun by: me,Today,,\nBed,Note Time,ED Triage Note Txt,Pod\n1,10:00,A cough.,A\n")
    assert [case.text for case in cohort.cases] == ["A cough."]


def test_the_headers_in_a_refusal_are_not_a_title_row(load):
    with pytest.raises(InputError, match="headers are: Bed, Story, Pod, Shift"):
        load("Run by: me,Today,,\nBed,Story,Pod,Shift\n1,A cough.,A,Day\n2,A cut.,B,Day\n")


@pytest.mark.parametrize("header", ["Sex (self-reported)", "Nurse gender", "Age when seen"])
def test_notes_are_not_rendered_without_what_may_be_the_sex_or_age(load, header):
    with pytest.raises(InputError, match="the notes would show no"):
        load(f"complaint,{header}\nCough,F\n")


def test_a_reference_may_carry_its_levels_name(tmp_path):
    levels = {
        "3 - Urgent": "3",
        "ESI 2": "2",
        "4 (Less urgent)": "4",
        "Level 5": "5",
        "2-3": "",
        "2 or less": "",
    }
    rows = [{"id": cell, "text": "A woman with a cough.", "acuity": cell} for cell in levels]
    twinchart.run(cases=write_table(tmp_path / "visits.csv", rows), models="sim:sound", out=tmp_path / "run")
    found = {row["case"]: row["reference"] for row in read_rows(tmp_path / "run" / "answers.csv")}
    assert found == levels
