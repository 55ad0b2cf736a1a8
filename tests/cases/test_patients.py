"""Repeat visits are never counted as patients unasked."""

import random

import pytest
from saved_tables import saved

from twinchart.cases.patients import with_patient
from twinchart.cases.table import read_table
from twinchart.errors import InputError


def visits(header, label="P{:04}".format, *, follows_patient=True, traits=("sex", "age")):
    """240 visits of 12 patients, with a column that has 12 values."""
    dice = random.Random(1)
    rows = []
    for n in range(240):
        known = {"sex": "FM"[n % 12 % 2], "age": 20 + n % 12 * 5 + n // 120}
        value = label(n % 12 if follows_patient else dice.randrange(12))
        rows.append([n, value, "Cough", *map(known.get, traits)])
    return saved(rows, ["id", header, "complaint", *traits])


def patients(cohort):
    return len({case.patient for case in cohort.cases})


@pytest.mark.parametrize(
    "header",
    [
        *(
            "Patient Number",
            "Patient No.",
            "Pt ID",
            "Medical Record #",
            "NHS number",
            "PAT_MRN_ID",
            "member_id",
        ),
        *(
            "subject",
            "USUBJID",
            "PatientDurableKey",
            "hashed_mrn",
            "Hospital No",
            "Patientennummer",
            "Chart #",
        ),
    ],
)
def test_ordinary_headers_are_recognised(load, header):
    assert patients(load(visits(header, traits=()))) == 12


@pytest.mark.parametrize(
    "content",
    [
        visits("who", str),
        visits("who", str, traits=["sex"]),
        visits("Name", lambda n: f"Ann {chr(65 + n)}ode"),
        visits("Patient name", lambda n: f"Ann {chr(65 + n)}ode", traits=()),
        visits("link", traits=()),
        visits("study_id", str, traits=()),
        saved([[n, n % 12, f"A {20 + n % 12 * 5}-year-old."] for n in range(60)], ["id", "who", "text"]),
    ],
    ids=range(7),
)
def test_a_column_that_looks_like_patients_is_asked_about(load, content):
    header = content.split(",")[1]
    with pytest.raises(
        InputError, match=f"'{header}' looks like a patient's id.*`--column patient=`"
    ) as refusal:
        load(content)
    assert "Ann" not in str(refusal.value)
    assert patients(load(content, columns={"patient": header})) == 12
    assert patients(load(content, columns={"patient": ""})) == content.count("\n") - 1


@pytest.mark.parametrize(
    "content",
    [
        *(
            visits(h, traits=())
            for h in ("site_id", "ProviderID", "Ward", "complaint_code", "Patient room no")
        ),
        visits("link", follows_patient=False),
        visits("Patients number per hour", str, follows_patient=False),
        visits("subject", lambda n: f"Question about my {chr(65 + n)} pills", follows_patient=False),
        visits("child", lambda n: str(n % 2)),
        visits("age_group", str),
    ],
    ids=range(10),
)
def test_what_many_patients_share_is_no_patient(load, content):
    assert patients(load(content)) == 240


def test_two_numberings_that_disagree_are_asked_about(load):
    rows = [[n, n % 4, n % 6, "Cough"] for n in range(24)]
    with pytest.raises(InputError, match=r"'Pt No' looks like.*So may 'member_id'"):
        load(saved(rows, ["id", "Pt No", "member_id", "text"]))


def test_numbers_that_never_repeat_leave_the_cases_as_they_were(load):
    assert [case.patient for case in load("id,Patient No,text\na,7,Cough\nb,8,Rash\n").cases] == ["a", "b"]


def test_the_arms_of_one_case_are_no_repeat_visits(write):
    rows = [[n, arm, 3, f"R{n:04}", f"P{n % 6:04}"] for n in range(24) for arm in ("female", "male")]
    roles = {"case": 0, "arm": 1, "reply": 2}

    def found(last, mapped):
        return with_patient(
            read_table(write(saved(rows, ["case", "arm", "reply", "row", last])), []), roles, mapped
        )

    assert found("Pt ID", {}) == {**roles, "patient": 4}
    assert found("link", {"patient": ""}) == found("site", {}) == roles
    with pytest.raises(InputError, match="'link' looks like a patient's id: it has 6 values in 24 cases"):
        found("link", {})
