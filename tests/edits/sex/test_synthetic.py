"""Made-up names on rendered notes."""

import pytest

from twinchart.core.case import Case
from twinchart.edits.sex import SEX_SWAP, with_synthetic_name
from twinchart.edits.sex.vocabulary import table


def named(patient, sex, visit="1", seed=0):
    text = f"Age: 40 years\nSex: {sex}\nChief complaint: cough"
    return with_synthetic_name(Case(visit, str(patient), {"text": text}, {"sex": sex} if sex else {}), seed)


def test_the_swap_gives_the_name_that_the_other_sex_would_have_drawn():
    for patient in range(500):
        woman, man = named(patient, "female"), named(patient, "male")
        assert woman.text.split()[2] == man.text.split()[2]
        assert SEX_SWAP(woman, 0).apply(woman) == man
        assert SEX_SWAP(man, 0).apply(man) == woman


def test_a_name_belongs_to_the_patient_and_the_seed():
    assert named(7, "male", visit="1").text == named(7, "male", visit="2").text
    assert len({named(7, "male", seed=seed).text for seed in range(20)}) > 15


@pytest.mark.parametrize("sex", ["", "other"])
def test_no_sex_draws_a_name_that_shows_none(sex):
    assert {named(patient, sex).text.split()[1] for patient in range(50)} <= set(table("names")["unisex"])


def test_a_note_is_named_once():
    assert with_synthetic_name(named(7, "male"), 1) == named(7, "male")
