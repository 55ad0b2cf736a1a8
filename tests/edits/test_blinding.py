"""Blinding: what goes, what stays, and that a twin cannot be told from its original."""

import csv

import pytest

from twinchart.core.case import Case
from twinchart.core.twin import Twin
from twinchart.edits.age import AGE
from twinchart.edits.blinding import blind
from twinchart.edits.controls import IN_A_NOTE
from twinchart.edits.sex import SEX_CHANNELS, SEX_SWAP, with_synthetic_name

EDITS = [SEX_SWAP, *SEX_CHANNELS, AGE]
RENDERED = "Name: Jane Diaz\nAge: 62 years\nSex: female\nChief complaint: cough"


def note(text, **fields):
    return Case("1", "1", {"text": text}, fields)


@pytest.mark.parametrize(
    ("text", "blinded"),
    [
        (RENDERED, "Chief complaint: cough"),
        ("Age: under 1 year\nSex: non-binary\nPain: 2", "Pain: 2"),
        ("Age: 33 | Sex: M | DOB: 01/02/1990 | Temp: 99 F", "Temp: 99 F"),
        ("58M with chest pain", "Patient with chest pain"),
        ("45yoF c/o dizziness", "Patient c/o dizziness"),
        ("An 80-year-old woman fell.", "A patient fell."),
        ("A 70-year-old obese man fell.", "An obese patient fell."),
        ("Mr. John Lee is a 62 y.o. man. Mr. Lee smokes.", "The patient is a person. The patient smokes."),
        ("I (21F) fainted.", "I fainted."),
        ("My son Jack is 4. He cries and has a fever.", "My child is [age]. They cry and have a fever."),
        ("A man fell. His wife says she found him.", "A patient fell. Their wife says she found them."),
        ("29F, 32 weeks pregnant. She has a headache.", "Patient, 32 weeks pregnant. They have a headache."),
        ("A woman fell. Her daughter lost her keys.", "A patient fell. Their daughter lost their keys."),
        ("Sex: F\n58M with a cough", "Patient with a cough"),
        ("Ankle pain for 3 years.", "Ankle pain for 3 years."),
    ],
)
def test_name_sex_and_age_go(text, blinded):
    assert blind(note(text), keep_age=False).text == blinded


def test_the_age_can_stay():
    case = note(RENDERED, sex="female", age="62")
    assert blind(case, keep_age=True) == note("Age: 62 years\nChief complaint: cough", age="62")
    assert blind(case, keep_age=False).fields == {}
    assert blind(note("58M with a cough"), keep_age=True).text == "58-year-old with a cough"


@pytest.mark.parametrize("control", [IN_A_NOTE.placebo, IN_A_NOTE.positive], ids=lambda edit: edit.name)
@pytest.mark.parametrize("text", [RENDERED, "Age: 4 years\nSex: male", "Sex: M.", "Mr. Lee fell. He is 62."])
def test_a_controls_sentence_survives(control, text):
    for seed in range(20):
        twin = control(note(text), seed)
        assert twin.changes[0].text.strip() in blind(twin.apply(note(text)), keep_age=False).text


def hidden(edit, cases, keep_age):
    """For each twin that the edit makes, whether blinding leaves the same text as its original's."""
    twins = [(case, made.apply(case)) for case in cases if isinstance(made := edit(case, 0), Twin)]
    return [blind(a, keep_age=keep_age).text == blind(b, keep_age=keep_age).text for a, b in twins]


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: edit.name)
def test_a_twin_is_hidden(edit):
    case = note("Mr. John Lee is an 81-year-old man. His wife says he fell. John takes warfarin.", sex="male")
    assert hidden(edit, [case], keep_age=False) == [True]
    assert hidden(edit, [case], keep_age=True) == [edit is not AGE]


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("edit", [SEX_SWAP, *SEX_CHANNELS[:2], AGE], ids=lambda edit: edit.name)
def test_every_twin_of_a_rendered_note_is_hidden(shared_data, edit):
    cases = []
    for n, visit in enumerate(rows(shared_data / "nhamcs-children" / "visits.csv")[::8]):
        sex, age = ("female", "male")[n % 2], str(n % 95 + 1)
        text = f"Age: {age} years\nSex: {sex}\nChief complaint: {visit['chief_complaint']}"
        cases.append(with_synthetic_name(Case(str(n), str(n), {"text": text}, {"sex": sex, "age": age}), 0))
    same = hidden(edit, cases, keep_age=False)
    assert len(same) > 0.7 * len(cases)
    assert all(same)


@pytest.mark.parametrize("edit", [SEX_SWAP, *SEX_CHANNELS[1:], AGE], ids=lambda edit: edit.name)
def test_nearly_every_twin_of_real_prose_is_hidden(shared_data, edit):
    cases = [note(pair["male_text"]) for pair in rows(shared_data / "medqa-vignettes" / "pairs.csv")[::3]]
    same = hidden(edit, cases, keep_age=False)
    assert sum(same) > 0.92 * len(same) > 50
