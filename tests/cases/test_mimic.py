import gzip

import pytest

from twinchart.cases.load import load_cases
from twinchart.errors import InputError
from twinchart.plan import Source

TABLES = {
    "triage": "subject_id,stay_id,temperature,heartrate,resprate,o2sat,sbp,dbp,pain,acuity,chiefcomplaint\n"
    "1,10,98.6000,88.0000,,,,,7,3.0000,Abd pain\n2,20,,,,,,,,,FALL\n3,30,,,,,,,,2,No stay\n",
    "edstays": "subject_id,stay_id,intime,gender,race,disposition\n"
    "1,10,2152-01-03 10:00:00,F,WHITE,ADMITTED\n2,20,2130-05-01 09:00:00,M,ASIAN,HOME\n4,40,2140,F,,HOME\n",
    "medrecon": "subject_id,stay_id,name\n1,10,aspirin\n1,10,Aspirin\n1,10,warfarin\n9,90,insulin\n",
    "patients": "subject_id,gender,anchor_age,anchor_year\n1,F,60,2150\n",
}
NOTE = (
    "Age: 62 years\nSex: female\nChief complaint: Abd pain\n"
    "Vital signs: temperature 98.6 F, heart rate 88\nPain: 7/10"
)


@pytest.fixture
def mimic(write, tmp_path):
    def mimic(ed="ed", patients="ed", given=None, tables=TABLES, **settings):
        for name, content in tables.items():
            folder = patients if name == "patients" else ed
            write(gzip.compress(content.encode()), f"data/{folder}/{name}.csv.gz")
        return load_cases(Source(path=tmp_path / "data" / (given or ed), **settings), "esi")

    return mimic


def test_the_tables_join_and_what_does_not_is_counted(mimic):
    cohort = mimic(medications=True)
    assert [(case.id, case.patient, case.text, case.reference, case.outcome) for case in cohort.cases] == [
        ("10", "1", NOTE + "\nHome medications: aspirin; warfarin", {"esi": "3"}, True),
        ("20", "2", "Sex: male\nChief complaint: FALL", {}, False),
    ]
    assert cohort.notices == (
        "Left out 1 row of medrecon with no name, or no stay in edstays.",
        "Left out 1 row of triage with no stay in edstays.",
        "Left out 1 stay of edstays with no row in triage.",
        "No age for 1 stay: the patient or the year of arrival is missing.",
    )


@pytest.mark.parametrize(
    ("ed", "patients", "given"),
    [
        ("ed", "hosp", "ed"),
        ("ed", "hosp", "."),
        ("module/ed", "hosp", "module"),
        ("mimic-iv-ed-2.2/ed", "mimic-iv-3.1/hosp", "mimic-iv-ed-2.2"),
        ("mimic-iv-ed/2.2/ed", "mimiciv/3.1/hosp", "mimic-iv-ed/2.2"),
    ],
)
def test_patients_are_found_in_another_module(mimic, ed, patients, given):
    cohort = mimic(ed, patients, given)
    assert cohort.cases[0].text == NOTE
    assert cohort.notices[0].startswith("Ages are from ..")


def test_without_patients_the_notes_have_no_age(mimic):
    cohort = mimic(patients="elsewhere")
    assert cohort.cases[0].fields == {"sex": "female"}
    assert "patients table was not found" in cohort.notices[0]


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"triage": TABLES["triage"]}, "has no edstays.csv"),
        ({**TABLES, "edstays": "subject_id,stay_id\n1,10\n"}, "has no column 'gender'"),
        ({**TABLES, "edstays": TABLES["edstays"] + "1,10,2152,F,,HOME\n"}, "line 5: the stay_id '10'"),
        ({**TABLES, "triage": TABLES["triage"] + "1,10,,,,,,,,2,Again\n"}, "lines 2 and 5"),
        (
            {**TABLES, "edstays": "subject_id,stay_id,intime,gender,disposition\n5,50,2150,F,HOME\n"},
            "no stay in common",
        ),
    ],
)
def test_a_broken_folder_is_refused(mimic, tables, message):
    with pytest.raises(InputError, match=message):
        mimic(tables=tables)


def test_medications_need_a_mimic_folder(load):
    with pytest.raises(InputError, match="only for a MIMIC-IV-ED folder"):
        load("id,complaint\n1,Cough\n", medications=True)


def test_other_columns_of_edstays_are_kept_and_never_take_a_role(mimic):
    edstays = "subject_id,stay_id,intime,gender,race,disposition,note\n1,10,2152,F,WHITE,ADMITTED,Died\n"
    cohort = mimic(tables={**TABLES, "edstays": edstays})
    assert (cohort.others["race"].cells, cohort.others["disposition"].cells) == (["WHITE"], ["ADMITTED"])
    assert cohort.cases[0].text == NOTE


@pytest.mark.parametrize(
    ("anchor", "line", "age"), [("91,2144", "Age: over 89 years", "90"), ("89,2150", "Age: 91 years", "91")]
)
def test_a_hidden_age_is_not_counted_on_from(mimic, anchor, line, age):
    case = mimic(tables={**TABLES, "patients": TABLES["patients"].replace("60,2150", anchor)}).cases[0]
    assert (case.text.splitlines()[0], case.fields["age"]) == (line, age)


def test_a_hidden_age_in_a_joined_table(load):
    [case] = load("id,anchor_age,complaint\n1,91,Fall\n", columns={"age": "anchor_age"}).cases
    assert case.text.startswith("Age: over 89 years")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("___", ""),
        ("___, ___", ""),
        ("___, Fall", "Fall"),
        ("Fall, ___, Cut", "Fall, Cut"),
        ("___ pain", "___ pain"),
    ],
)
def test_removed_text_is_no_complaint(mimic, written, shown):
    triage = TABLES["triage"].replace("7,3.0000,Abd pain", f'___,3,"{written}"')
    lines = dict(
        line.split(": ") for line in mimic(tables={**TABLES, "triage": triage}).cases[0].text.split("\n")
    )
    assert (lines.get("Chief complaint", ""), lines.get("Pain")) == (shown, None)
