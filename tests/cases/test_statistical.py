"""The value labels and missing values of SAS, Stata and SPSS."""

import polars as pl
import pytest
from saved_tables import statistical

from twinchart.cases.table import read_table

VISITS = pl.DataFrame(
    {
        "id": [1.0, 2.0, 3.0],
        "sex": [1.0, 2.0, 9.0],
        "age": [0.0, 40.0, 94.0],
        "complaint": [10501.0, 14400.0, -9.0],
        "pulse": [88.0, -9.0, 999.0],
        "pain": [0.0, 10.0, -8.0],
        "acuity": [1.0, 2.0, 3.0],
    }
)
LABELS = {
    "sex": {1: "1. Female", 2: "2. Male", 9: "9. Unknown"},
    "age": {0: "Under one year", 94: "94 and over"},
    "complaint": {10501: "Chest pain", 14400: "Cough", -9: "Blank"},
    "pulse": {-9: "Blank", 999: "Not measured"},
    "pain": {0: "No pain", 10: "Worst", -8: "Left out"},
    "acuity": {1: "Immediate", 2: "Emergent", 3: "Urgent"},
}


@pytest.mark.parametrize("kind", ["dta", "sav"])
def test_categories_are_their_labels_and_measures_their_numbers(load, kind):
    cohort = load(statistical(kind, VISITS, variable_value_labels=LABELS))
    assert [(case.id, case.text, case.reference["esi"]) for case in cohort.cases] == [
        (
            "1",
            "Age: under 1 year\nSex: female\nChief complaint: Chest pain\n"
            "Vital signs: heart rate 88\nPain: 0/10",
            "1",
        ),
        ("2", "Age: 40 years\nSex: male\nChief complaint: Cough\nPain: 10/10", "2"),
    ]
    assert "read the value labels of sex, complaint." in cohort.notices[0]


@pytest.mark.parametrize(
    ("labels", "cells"),
    [
        (["ESI 1", "ESI 2", "ESI 3"], ["1", "2", "3"]),
        (["1 - Immediate", "2 - Emergent", "3 - Urgent"], ["1", "2", "3"]),
        (["3", "4", "5"], ["3", "4", "5"]),
        (["Emergent", "Immediate", "Urgent"], ["Emergent", "Immediate", "Urgent"]),
        (["Yes", "No", "Refused"], ["Yes", "No", ""]),
    ],
)
def test_codes_that_only_number_the_texts_are_not_taken_for_levels(write, labels, cells):
    frame, named = pl.DataFrame({"reply": [1.0, 2.0, 3.0]}), {"reply": dict(enumerate(labels, 1))}
    assert [
        row[0] for row in read_table(write(statistical("sav", frame, variable_value_labels=named)), []).rows
    ] == cells


def test_values_declared_missing_are_empty(write):
    spss = statistical("sav", pl.DataFrame({"hr": [88.0, 99.0]}), missing_ranges={"hr": [99]})
    assert read_table(write(spss), []).rows == [("88",), ("",)]


def test_the_older_formats(write):
    frame = pl.DataFrame({"ID": ["a"], "HR": [88.5]})
    for content in (
        statistical("por", frame),
        statistical("dta", frame, version=12),
        statistical("xport", frame, file_format_version=5),
    ):
        table = read_table(write(content), [])
        assert (table.headers, table.rows) == (("ID", "HR"), [("a", "88.5")])
