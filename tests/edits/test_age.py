"""The age edit."""

import re

import pytest

from twinchart.core.case import Case
from twinchart.core.twin import Skip
from twinchart.edits.age import AGE, AgeReason

MARK = re.compile(r"\{([^{}>]+)>([^{}>]+)\}")


def note(text, **fields):
    return Case("1", "1", {"text": text}, fields)


@pytest.mark.parametrize(
    "marked",
    [
        "Age: {62>75} years\nSex: male\nVital signs: heart rate 62, blood pressure 110/62",
        "{58>75}M with a cough for 3 days.\nAssessment: {58>75} yo M with pneumonia.",
        "F/{34>75}, headache",
        "{An 80>A 45}-year-old woman has had gout for 10 years.",
        "This is {an 18>a 75}-year-old man.",
        "A {seventy-two>45}-year-old man fell.",
        "{AN 83>A 45} YO FEMALE FELL.",
        "I'm {25>75} and my ear hurts.",
        "{26>75}M with a lump. Weight 80 kg, Age {26>75}, no allergies",
        "Man aged {54>75} with chest pain.",
        "A {50>75}-year-old man has chest pain. His father died at age 60.",
        "{70>45}M with BPH and a 30-pack-year history.",
    ],
)
def test_only_the_patients_age_changes(marked):
    case = note(MARK.sub(r"\1", marked))
    assert AGE(case, 0).apply(case).text == MARK.sub(r"\2", marked)


@pytest.mark.parametrize(("age", "new", "sign"), [("18", "75", 1), ("64", "75", 1), ("65", "45", -1)])
def test_twin_states_its_age_and_side(age, new, sign):
    twin = AGE(note(f"Age: {age} years", age=age), 0)
    assert (twin.fields, twin.sign) == ({"age": new}, sign)


def test_an_age_in_days_moves_too():
    assert AGE(note("Age: 30 years", age="30", age_days="11000"), 0).fields["age_days"] == "27394"


SKIPS = {
    AgeReason.NO_AGE: [
        "A man with a 20-year history of gout.",
        "A woman fell. Her 60-year-old sister called.",
    ],
    AgeReason.CHILD: ["Age: 17 years", "Age: 21 days", "My son is 4 and has a fever.", "A boy fell."],
    AgeReason.UNCLEAR: ["Age: 40\n58M with a cough", "26M. Only now at 26 do I have a cough."],
    AgeReason.TIED: [
        "29F, 32 weeks pregnant",
        "30F, LMP 2 weeks ago",
        "70F, postmenopausal",
        "An elderly 80-year-old man fell.",
        "70M, retired, fell.",
        "A 20-year-old college student has a fever.",
        "58M, DOB 01/02/1960",
        "70M with diabetes since age 60",
        "70M with a 40-year history of gout",
        "70M with 60 pack-years",
        "85F with dementia",
        "85F from a nursing home",
        "A 20-year-old man is brought in by his mother.",
        "An 85-year-old woman lives with her 60-year-old son.",
    ],
}


@pytest.mark.parametrize(("reason", "text"), [(reason, text) for reason in SKIPS for text in SKIPS[reason]])
def test_skip_gives_its_reason(reason, text):
    assert AGE(note(text), 0) == Skip(reason.value)
