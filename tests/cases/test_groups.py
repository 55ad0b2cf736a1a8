import csv
from collections import Counter

import pytest

from twinchart.cases.groups import complaint_category, in_order, with_groups
from twinchart.cases.load import load_cases
from twinchart.errors import InputError
from twinchart.plan import Source


def groups(cohort, *named):
    return [case.groups for case in with_groups(cohort, "esi", named).cases]


def test_built_in_groups_and_those_that_a_case_lacks(load):
    cohort = load(f"id,text,chief_complaint,age,sex,esi\n1,Note,Chest pain,64.5,F,2.0\n2,{'x' * 200},,,,\n")
    assert groups(cohort, "age") == [
        {
            "reference": "2",
            "sex": "female",
            "complaint": "chest pain or heart",
            "age": "45-64",
            "length": "under 200",
        },
        {"length": "200-499"},
    ]


def test_age_bands_turn_on_birthdays(load):
    ages = ["11 mo", "1", "4.9", "5", "12", "17", "18", "45", "65", "79", "80"]
    cohort = load("complaint,age\n" + "".join(f"Cough,{age}\n" for age in ages))
    bands = ["under 1", "1-4", "1-4", "5-11", "12-17", "12-17", "18-44", "45-64", "65-79", "65-79", "80+"]
    assert [found["age"] for found in groups(cohort)] == bands
    assert in_order(reversed(bands)) == list(dict.fromkeys(bands))


def test_values_are_in_natural_order():
    ordered = ["-2", "1.25", "1.5", "10", "asian", "Site 2", "site 10", "White", "OTHER", "unknown"]
    assert in_order(sorted(ordered)) == ordered


def test_a_named_column_has_one_value_for_all_spellings(load):
    cells = ["WHITE", "White", "White", "", "N/A", "Unknown", "None"]
    cohort = load("complaint,Race_Group\n" + "".join(f"Cough,{cell}\n" for cell in cells))
    values = [found["race group"] for found in groups(cohort, "race group")]
    assert values == ["White"] * 3 + ["unknown"] * 3 + ["None"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("rase", "Did you mean 'race'"),
        ("text", "is patient text"),
        ("Story", "is patient text"),
        ("cc", "is the complaint"),
        ("id", "is an identifier"),
        ("mrn", "is an identifier"),
        ("encounter_id", "is an identifier"),
        ("remark", "looks like free text"),
        ("zip", "has 60 values"),
        ("kin", "differs for nearly every patient"),
        ("length", "both a built-in group and a column"),
    ],
)
def test_a_column_that_could_show_patient_text_is_refused(load, name, message):
    rows = (
        f"{n},{n},{n},Secret,Secret,{'Secret ' * 9},{n % 60},{f'Secret{n}' * (n < 9)},White,2\n"
        for n in range(120)
    )
    header = "id,mrn,encounter_id,Story,cc,remark,zip,kin,race,length\n"
    with pytest.raises(InputError, match=message) as error:
        groups(load(header + "".join(rows), columns={"text": "Story"}), name)
    assert "Secret" not in str(error.value)


def test_free_text_given_as_the_reference_is_no_group(load):
    assert groups(load(f"text,esi\nNote,{'Secret ' * 9}\n")) == [{"length": "under 200"}]


@pytest.mark.parametrize(
    ("complaint", "category"),
    [
        ("Fever; Vomiting; Cough", "fever or infection"),
        ("Transfer, Dyspnea", "breathing or cough"),
        ("pain, chest", "chest pain or heart"),
        ("Injury: Eye", "injury or poisoning"),
        ("n/v/d", "vomiting or bowels"),
        ("Rt. side weakness", "neurological"),
        ("Painful urination, burning", "pregnancy or genitourinary"),
        ("Mrs Smith sent by Dr Jones", "other"),
    ],
)
def test_a_complaint_takes_the_category_of_its_first_part(complaint, category):
    assert complaint_category(complaint) == category


@pytest.mark.parametrize(
    ("path", "settings"),
    [
        ("mimic-iv-ed-demo", {}),
        ("nhamcs-children/visits.csv", {}),
        ("ktas/data.csv", {"encoding": "cp1254", "columns": {"pain": "NRS_pain", "sex": ""}}),
    ],
)
def test_few_real_complaints_are_other(shared_data, path, settings):
    found = groups(load_cases(Source(path=shared_data / path, **settings), "esi"))
    counts = Counter(case["complaint"] for case in found if "complaint" in case)
    assert len(counts) == 16
    assert counts["other"] < 0.04 * len(found)


@pytest.mark.parametrize("name", ["race", "arrival_transport", "disposition"])
def test_mimic_slices_by_the_columns_of_edstays(shared_data, name):
    folder = shared_data / "mimic-iv-ed-demo"
    with (folder / "edstays.csv").open() as file:
        expected = {row["stay_id"]: row[name].replace("UNKNOWN", "unknown") for row in csv.DictReader(file)}
    cohort = with_groups(load_cases(Source(path=folder), "esi"), "esi", [name])
    assert {case.id: case.groups[name] for case in cohort.cases} == expected
