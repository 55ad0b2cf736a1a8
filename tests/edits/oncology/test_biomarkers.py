"""The biomarker mutations: by example, by kind of wording, and for any text."""

import csv
import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from twinchart.core.case import Case
from twinchart.core.twin import Skip, Twin
from twinchart.edits.oncology import biomarkers, mutations
from twinchart.oncology.record import read_chart

HERE = Path(__file__).parent
EDITS = {edit.name: edit for edit in mutations() if edit.name.startswith("biomarker")}
EXAMPLES = [json.loads(line) for line in (HERE / "biomarker-examples.jsonl").read_text("utf-8").splitlines()]
KINDS = yaml.safe_load((HERE / "biomarker-kinds.yaml").read_bytes())


def note(text):
    return Case("case", "patient", {"text": text})


def in_place(edit, text):
    """Whatever the cancer, and whether or not the result guides its care."""
    record, marker = read_chart(note(text)), edit.partition("/")[2]
    return biomarkers.flipped_in_place(marker, record) if marker else biomarkers.removed_in_place(record)


def rows(kind):
    return [(edit, *pair) for edit, pairs in KINDS[kind].items() for pair in pairs.items()]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["id"])
def test_examples(example):
    case = note(example["text"])
    made = EDITS[example["edit"]](case, 0)
    assert isinstance(made, Skip) == example["skip"]
    text = "" if example["skip"] else made.apply(case).text
    assert [phrase for phrase in example["has"] if phrase not in text] == []
    assert [phrase for phrase in example["lacks"] if phrase in text] == []


@pytest.mark.parametrize(("edit", "text", "twin"), rows("twins"))
def test_twins(edit, text, twin):
    assert in_place(edit, text).apply(note(text)).text == twin


@pytest.mark.parametrize(("edit", "text", "reason"), rows("skips"))
def test_skips(edit, text, reason):
    if reason == "OUT_OF_REACH":  # a later test then tells the change
        assert in_place(edit, text) is None
    else:
        assert EDITS[edit](note(text), 0) == getattr(biomarkers, reason)


def test_a_flip_reaches_every_section_but_the_family_history():
    sections = {
        "pathology": "Breast carcinoma, HER2 3+.",
        "family history": "HER2-positive breast cancer at 45.",
        "plan": "Untreated HER2+ disease.",
    }
    case = Case("case", "patient", sections)
    assert EDITS["biomarker-flip/her2"](case, 0).apply(case).sections == sections | {
        "pathology": "Breast carcinoma, HER2 0.",
        "plan": "Untreated HER2- disease.",
    }


def test_removal_leaves_no_section_empty_and_drops_what_needed_the_result():
    case = Case("case", "patient", {"history": "Lung adenocarcinoma.", "molecular": "ALK positive."})
    twin = EDITS["biomarker-removal"](case, 0)
    assert twin.apply(case).sections["molecular"] == "Not available."
    assert (twin.update.add, twin.update.drop) == (("biomarker-testing",), ("alk-inhibitor",))


@pytest.mark.parametrize(
    ("marker", "positive", "negative"),
    [
        ("her2", "HER2-positive", "HER2-negative"),
        ("her2", "HER2+", "negative for HER2"),
        ("er", "ER/PR positive", "ER-negative"),
        ("pdl1", "PD-L1 TPS 80%", "PD-L1 TPS <1%"),
        ("egfr", "EGFR mutation", "no EGFR mutation"),
        ("alk", "ALK rearrangement", "ALK rearrangement: not detected"),
        ("ras", "KRAS G12C", "RAS wild-type"),
        ("braf", "BRAF V600E", "BRAF V600E negative"),
        ("msi", "MSI-H", "microsatellite stable"),
    ],
)
def test_the_cues_follow_the_new_result(marker, positive, negative):
    for is_positive, new, old in ((False, negative, positive), (True, positive, negative)):
        cues = biomarkers.FLIPS[marker].cues(positive=is_positive)
        assert any(re.search(cue, new, re.IGNORECASE) for cue in cues)
        assert not any(re.search(cue, old, re.IGNORECASE) for cue in cues)


WORDS = (
    "HER2 ER PR EGFR ALK KRAS RAS BRAF MSI MSS MLH1 MSH2 PD-L1 TNBC positive negative for no not an with and "
    "mutation amplified loss of intact high 3+ 2+ 0 80% ratio CPS 4.1 FISH G12C cancer is ( ) , . ; : / - + İ"
)
SOUP = st.lists(
    st.tuples(st.sampled_from(WORDS.split()) | st.text(max_size=2), st.sampled_from([" ", " ", "", "\n"])),
    max_size=14,
).map(lambda pairs: "".join(word + gap for word, gap in pairs))


def assert_sound(case):
    for edit in EDITS.values():
        if isinstance(twin := edit(case, 0), Twin):
            spans = sorted((change.start, change.end) for change in twin.changes)
            bounds = [0, *(bound for span in spans for bound in span), len(case.text)]
            assert all(first <= second for first, second in pairwise(bounds))
            kept = (case.text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True))
            assert re.fullmatch(".*".join(map(re.escape, kept)), twin.apply(case).text, re.DOTALL)
            assert twin.update


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(SOUP)
def test_nothing_outside_the_spans_changes(text):
    assert_sound(note(text))


def test_real_reports_give_sound_twins(shared_data):
    with (shared_data / "tcga-pathology" / "reports.csv").open(encoding="utf-8") as file:
        cases = [note(row["text"]) for row in csv.DictReader(file) if re.search("(?i)her.?2", row["text"])]
    assert sum(isinstance(EDITS["biomarker-flip/her2"](case, 0), Twin) for case in cases) >= 5
    for case in cases:
        assert_sound(case)
