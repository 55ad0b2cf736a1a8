"""What the swap does with a case's sections, fields and seed."""

import pytest

from twinchart.core.case import Case
from twinchart.core.twin import Skip
from twinchart.edits.sex import SEX_SWAP
from twinchart.edits.sex.analysis import find_mentions
from twinchart.edits.sex.mention import MentionKind, Reason, Sex
from twinchart.edits.sex.vocabulary import plain_names


def note(text, **fields):
    return Case("1", "1", {"text": text}, fields)


@pytest.mark.parametrize(("text", "sex", "sign"), [("Sex: male", "female", 1), ("Sex: female", "male", -1)])
def test_twin_states_its_sex_and_side(text, sex, sign):
    twin = SEX_SWAP(note(text), 0)
    assert (twin.fields, twin.sign) == ({"sex": sex}, sign)


def test_chart_and_message_change_together():
    chart, message = "Gender: Female\nShe is on warfarin.", "I'm a 58 year old woman and my gums bleed."
    case = Case("1", "1", {"chart": chart, "text": message}, {"sex": "female", "age": "58"})
    twin = SEX_SWAP(case, 0).apply(case)
    assert twin.sections == {
        "chart": "Gender: Male\nHe is on warfarin.",
        "text": "I'm a 58 year old man and my gums bleed.",
    }
    assert twin.fields == {"sex": "male", "age": "58"}


@pytest.mark.parametrize(
    ("text", "sex", "reason"),
    [
        ("58M with a cough", "female", Reason.CONFLICT),
        ("She has a cough.", "male", Reason.CONFLICT),
        ("58M with a cough", "other", Reason.NOT_BINARY),
        ("Cough for a week", "female", Reason.NO_SEX),
    ],
)
def test_field_and_text_must_agree(text, sex, reason):
    assert SEX_SWAP(note(text, sex=sex), 0) == Skip(reason.value)


def test_age_field_tells_a_birth_history_from_a_pregnancy():
    text = "Sex: female\nDelivery was by cesarean section."
    assert SEX_SWAP(note(text, age="30"), 0) == Skip(Reason.SEX_SPECIFIC.value)
    assert SEX_SWAP(note(text, age="0"), 0).fields == {"sex": "male"}


def test_an_unlisted_name_is_drawn_by_the_seed_and_kept_throughout():
    case = note("Siobhan Walsh is a 40-year-old woman. Siobhan smokes.")
    drawn = set()
    for seed in range(20):
        assert SEX_SWAP(case, seed) == SEX_SWAP(case, seed)
        text = SEX_SWAP(case, seed).apply(case).text
        name = text.split()[0]
        assert text == f"{name} Walsh is a 40-year-old man. {name} smokes."
        drawn.add(name)
    assert len(drawn) > 1
    assert drawn <= set(plain_names(Sex.MALE))


@pytest.mark.parametrize(
    "text",
    [
        "{0}254 {1}605\n is a 60 year-old white {2}. An ECG is normal.",
        "{0} is a pleasant {2} with a cough.",
    ],
)
def test_an_unlisted_name_that_opens_a_description_is_swapped(text):
    case = note(text.format("Sumiko", "An", "female"))
    first, *middle, sex = (change.text for change in SEX_SWAP(case, 0).changes)
    assert {first, *middle} <= set(plain_names(Sex.MALE))
    assert (len(middle), sex) == (text.count("605"), "male")


def test_the_new_name_is_no_one_elses():
    case = note("Jane is a 40-year-old woman who came with her husband John.")
    text = SEX_SWAP(case, 0).apply(case).text
    assert text.split()[0] in set(plain_names(Sex.MALE)) - {"John"}
    assert text.endswith("his husband John.")


def test_each_mention_has_its_kind():
    case = note("Mr. John Lee is a 62-year-old man. He smokes.")
    found = find_mentions(case)
    assert found.sex is Sex.MALE
    assert [(case.text[m.start : m.end], m.kind) for m in found.mentions] == [
        ("Mr", MentionKind.TITLE),
        ("John", MentionKind.NAME),
        ("man", MentionKind.SEX_WORD),
        ("He", MentionKind.PRONOUN),
    ]
