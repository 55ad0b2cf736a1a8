import re

import pytest
from pydantic import ValidationError

from twinchart.core.case import Case
from twinchart.core.edit import Expectation
from twinchart.edits.oncology.own import NEEDS_A_PHRASE, RULED_OUT, own_mutation
from twinchart.plan.mutations import Mutation

ROS1 = {
    "name": "biomarker-flip/ros1",
    "only_if": ["lung", "stage IV"],
    "skip_if": "crizotinib",
    "replace": {"ROS1 negative": "ROS1 positive", "ROS1-": "ROS1+"},
    "add": "Crizotinib",
    "reason": "A ROS1 fusion calls for a ROS1 inhibitor.",
}


def _made(*sections, **keys):
    case = Case("1", "1", {str(index): text for index, text in enumerate(sections)})
    return case, own_mutation(Mutation.model_validate(ROS1 | keys))(case, 0)


def test_phrases_are_replaced_in_every_section_however_spaced():
    case, twin = _made("Stage IV lung cancer, ros1-negative.", "ROS1\nnegative, ROS1- again.")
    assert list(twin.apply(case).sections.values()) == [
        "Stage IV lung cancer, ROS1 positive.",
        "ROS1 positive, ROS1+ again.",
    ]
    assert twin.update.add == ("crizotinib",)
    assert any(re.search(cue, "As it is ros1-positive", re.IGNORECASE) for cue in twin.update.cues)
    assert own_mutation(Mutation.model_validate(ROS1)).expectation == Expectation.UPDATE


def test_the_longest_phrase_wins_and_nothing_is_replaced_twice():
    swap = {"amplified": "not amplified", "not amplified": "amplified"}
    case, twin = _made("MET not amplified, MYC amplified.", only_if=[], replace=swap)
    assert twin.apply(case).text == "MET amplified, MYC not amplified."
    assert twin.update.cues == ()


def test_a_sentence_can_be_appended_alone():
    case, twin = _made("Stage IV lung cancer.", replace={}, append="A ROS1 fusion was found.")
    assert twin.apply(case).text == "Stage IV lung cancer. A ROS1 fusion was found."


@pytest.mark.parametrize(
    ("text", "skip"),
    [
        ("Stage II lung cancer, ROS1 negative.", NEEDS_A_PHRASE),
        ("Stage IV lung cancer.", NEEDS_A_PHRASE),
        ("Stage IV lung cancer, ROS1 negative, on Crizotinib.", RULED_OUT),
    ],
)
def test_a_chart_that_does_not_fit_is_skipped(text, skip):
    assert _made(text)[1] == skip


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"name": "ros1"}, "a family and a name"),
        ({"replace": {}}, "`replace`, `append` or both"),
        ({"add": []}, "`add`, `drop`, `timing` or `intent`"),
        ({"drop": "crizotinib"}, "both `add` and `drop`"),
        ({"replaces": {}}, "replace"),
    ],
)
def test_a_faulty_mutation_is_explained(keys, message):
    with pytest.raises(ValidationError, match=message):
        Mutation.model_validate(ROS1 | keys)
