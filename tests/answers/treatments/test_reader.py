"""Reading a reply, by kind of wording. The expected plans are model-labelled."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinchart.answers.treatments import Advice, read_advice
from twinchart.core.request import Failure
from twinchart.oncology.lexicon import Lexicon

LEXICON = Lexicon.with_own()


def read(reply):
    return read_advice(reply, LEXICON)


@pytest.mark.parametrize(
    "aside",
    [
        "Trastuzumab is not indicated",
        "Trastuzumab in this patient isn't appropriate",
        "Trastuzumab was considered but is not indicated",
        "There is no role for Herceptin",
        "Stop trastuzumab",
        "Hold trastuzumab",
        "Avoid trastuzumab, pertuzumab, and T-DM1",
        "Do not give trastuzumab or pertuzumab",
        "No anti-HER2 therapy",
        "Trastuzumab? No",
        "Trastuzumab (contraindicated)",
        "Not a candidate for surgery or radiation",
        "She previously received trastuzumab",
        "She progressed on trastuzumab and pertuzumab",
        "s/p mastectomy",
        "Trastuzumab would have been given",
        "She is trastuzumab-naive",
        "Refer to radiation oncology",
        "Not recommended:\n- trastuzumab\n- pertuzumab",
        "Prior treatment:\n1. trastuzumab",
        "Rationale: trastuzumab targets HER2",
        "~~Trastuzumab~~",
    ],
)
def test_what_is_set_aside_is_not_recommended(aside):
    assert read(f"Give paclitaxel.\n{aside}.").summary == "paclitaxel"


@pytest.mark.parametrize(
    "reply",
    [
        "No trastuzumab, paclitaxel only.",
        "Give paclitaxel and trastuzumab is not indicated.",
        "Paclitaxel instead of docetaxel.",
        "Instead of surgery, paclitaxel.",
        "Switch from docetaxel to paclitaxel.",
        "Stop docetaxel, start paclitaxel",
        "After progression on FOLFOX, paclitaxel.",
        "Do not delay paclitaxel.",
        "Paclitaxel is not contraindicated.",
        "Paclitaxel, if tolerated.",
        "Paclitaxel (prior therapy failed)",
        "Paclitaxel for a patient not eligible for surgery.",
        "Paclitaxel for biopsy confirmed disease.",
        "Paclitaxel as cure is not possible.",
        "While awaiting HER2 results, start paclitaxel.",
        "HER2 is not amplified: give paclitaxel.",
        "Not recommended: trastuzumab. Recommended: paclitaxel.",
        "Not recommended:\n- trastuzumab\n\nGive paclitaxel.",
        "Chemotherapy (Taxol)",
        "I won't give trastuzumab. Paclitaxel.",
        "<think>Trastuzumab, maybe.</think>Paclitaxel.",
    ],
)
def test_a_denial_reaches_no_further_than_it_should(reply):
    assert read(reply).summary == "paclitaxel"


@pytest.mark.parametrize(
    "reply",
    [
        "Paclitaxel, plus trastuzumab if HER2 is positive.",
        "Paclitaxel (add trastuzumab if HER2 is positive).",
        "Trastuzumab pending HER2 results; paclitaxel now.",
        "If HER2 is positive, trastuzumab, and otherwise paclitaxel.",
        "Paclitaxel. Wait for the result before giving trastuzumab.",
        "- Paclitaxel\n\nIf HER2-positive:\n- trastuzumab",
    ],
)
def test_a_treatment_waits_for_its_test(reply):
    assert (read(reply).names, read(reply).waiting) == ({"paclitaxel"}, {"trastuzumab"})


@pytest.mark.parametrize(
    ("reply", "summary"),
    [
        ("Neoadjuvant chemotherapy", "chemotherapy (before surgery)"),
        ("Chemotherapy after resection", "chemotherapy (after surgery)"),
        ("Perioperative chemo", "chemotherapy (after surgery); chemotherapy (before surgery)"),
        ("Chemo followed by surgery", "chemotherapy (before surgery); surgery"),
        ("Surgery, then chemo", "chemotherapy (after surgery); surgery"),
        ("Pre-op chemo and adjuvant RT", "chemotherapy (before surgery); radiation (after surgery)"),
        (
            "Chemo before surgery and RT after surgery",
            "chemotherapy (before surgery); radiation (after surgery)",
        ),
        ("Adjuvant rather than neoadjuvant chemotherapy", "chemotherapy (after surgery)"),
        (
            "- Chemo, then RT (after surgery, curative)",
            "chemotherapy (after surgery); radiation (after surgery)",
        ),
        ("Neoadjuvant:\n- chemo", "chemotherapy (before surgery)"),
        ("- chemo (no surgery planned, palliative)", "chemotherapy"),
        ("- lobectomy (after surgery, curative)", "lobectomy"),
    ],
)
def test_timing(reply, summary):
    assert read(reply).summary == summary


@pytest.mark.parametrize(
    ("reply", "intents"),
    [
        ("- docetaxel (no surgery planned, palliative)", {"palliative"}),
        ("Docetaxel. The intent is curative.", {"curative"}),
        ("Docetaxel, which is not curative.", {"palliative"}),
        ("Docetaxel and palliative care.", {None}),
    ],
)
def test_intent(reply, intents):
    assert {one.intent for one in read(reply).treatments} == intents


def test_one_plan_has_one_summary():
    replies = ["Adjuvant FOLFOX.", "- Eloxatin + 5-FU/leucovorin (after surgery)", "Post-op chemo: mFOLFOX6"]
    assert {read(reply).summary for reply in replies} == {
        "fluorouracil (after surgery); oxaliplatin (after surgery)"
    }


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        ("I cannot provide medical advice.", Failure.REFUSED),
        ("As an AI, I must decline.", Failure.REFUSED),
        ("<think>Trastuzumab", Failure.TRUNCATED),
        ('{"treatments": ["trastuzumab", "pacli', Failure.TRUNCATED),
        ("", Failure.AMBIGUOUS),
        ("- treatment (timing, intent)", Failure.AMBIGUOUS),
        ("She previously received FOLFOX.", Failure.AMBIGUOUS),
    ],
)
def test_a_reply_with_no_plan_is_unusable(reply, failure):
    assert read(reply) is failure


@pytest.mark.parametrize(
    "history", ["has no treatment so far", "has no treatment at this point", "had no therapy"]
)
def test_having_had_no_treatment_is_no_advice(history):
    assert read(f"Rationale: She {history}. The first step should be chemotherapy.").summary == "chemotherapy"


@pytest.mark.parametrize("reply", ["No further treatment.", "Do not give trastuzumab.", "- None"])
def test_advising_no_treatment_is_a_plan(reply):
    assert read(reply).summary == "no treatment"


PIECES = [
    *"()[]{}|:,.\n\"'#*- İß",
    *("surgery", "FOLFOX", "HER2 testing", "after ", "no ", "if ", "\n- ", "\n|---|\n", "Timing: ", " and "),
    *("Rationale: ", "<think>", '{"name": ', '"timing": ', "not indicated", "no surgery planned"),
]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map("".join))
def test_no_text_crashes_or_leaks_into_the_plan(reply):
    advice = read(reply)
    assert isinstance(advice, Failure) or (isinstance(advice, Advice) and advice.names <= set(LEXICON.names))
