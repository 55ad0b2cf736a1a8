"""Removal, and the swaps of one channel."""

import re
from pathlib import Path

import pytest
import yaml

from twinchart.core.case import Case
from twinchart.core.twin import Skip
from twinchart.edits.sex import SEX_CHANNELS, SEX_REMOVAL, SEX_SWAP
from twinchart.edits.sex.mention import Reason

MARK = re.compile(r"\{([^{}>]+)>([^{}>]*)\}")
KINDS = yaml.safe_load(Path(__file__).with_name("removals.yaml").read_text(encoding="utf-8"))
NAME, WORD, PRONOUNS = SEX_CHANNELS


def note(text, **fields):
    return Case("1", "1", {"text": text}, fields)


@pytest.mark.parametrize("marked", [text for texts in KINDS.values() for text in texts])
def test_only_the_marked_words_change(marked):
    case = note(MARK.sub(r"\1", marked))
    twin = SEX_REMOVAL(case, 0).apply(case)
    assert (twin.text, twin.fields) == (MARK.sub(r"\2", marked), {"sex": ""})


@pytest.mark.parametrize("edit", [SEX_REMOVAL, *SEX_CHANNELS], ids=lambda edit: edit.name)
@pytest.mark.parametrize(
    "text", ["Jane, 29F, says she is pregnant.", "A woman fell. Her daughter lost her keys."]
)
def test_what_the_swap_skips_is_skipped(edit, text):
    assert isinstance(SEX_SWAP(note(text), 0), Skip)
    assert edit(note(text), 0) == SEX_SWAP(note(text), 0)


def test_stated_pronouns_are_not_turned_into_a_claim_of_others():
    assert SEX_REMOVAL(note("A woman. Pt uses she/her pronouns."), 0) == Skip(Reason.UNCLEAR_PRONOUN.value)


@pytest.mark.parametrize(
    ("edit", "text", "sex"),
    [
        (NAME, "Mr. Jane Lee is a 62-year-old man. He smokes.", "male"),
        (WORD, "Ms. John Lee is a 62-year-old woman. He smokes.", "female"),
        (PRONOUNS, "Mr. John Lee is a 62-year-old man. She smokes.", "male"),
    ],
)
def test_a_channel_changes_alone(edit, text, sex):
    case = note("Mr. John Lee is a 62-year-old man. He smokes.", sex="male")
    made = edit(case, 0)
    assert (made.apply(case).text, made.apply(case).fields["sex"], made.sign) == (text, sex, 1)


@pytest.mark.parametrize(
    ("edit", "text", "reason"),
    [
        (NAME, "58M", Reason.NO_NAME),
        (WORD, "He smokes.", Reason.NO_WORD),
        (PRONOUNS, "58M", Reason.NO_PRONOUN),
    ],
)
def test_a_missing_channel_is_a_skip(edit, text, reason):
    assert edit(note(text), 0) == Skip(reason.value)
