import csv
import json
import re
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from twinchart.answers.treatments.lexicon import Lexicon
from twinchart.core.case import Case
from twinchart.core.twin import Skip, Twin
from twinchart.edits.oncology.course import COURSE_EDITS
from twinchart.edits.oncology.course.catalogue import CATALOGUE, generics

EDITS = {edit.name: edit for edit in COURSE_EDITS}
KINDS = yaml.safe_load(Path(__file__).with_name("course.yaml").read_bytes())
ROWS = [(name, *row) for name, rows in KINDS.items() for row in rows]
SENTENCES = sorted({sentence for row in ROWS for sentence in re.split(r"(?<=\.)\s", row[1])})


def _case(*sections):
    return Case("1", "1", {f"note {index}": text for index, text in enumerate(sections)})


@pytest.mark.parametrize(("name", "text", "has", "lacks"), [row for row in ROWS if len(row) == 4])
def test_a_mutation_takes_its_dependent_facts_with_it(name, text, has, lacks):
    case = _case(text)
    twin = EDITS[name](case, 0).apply(case).text
    assert [phrase for phrase in has if phrase not in twin] == []
    assert [phrase for phrase in lacks if phrase in twin] == []


@pytest.mark.parametrize(("name", "text"), [row for row in ROWS if len(row) == 2])
def test_a_chart_that_cannot_be_changed_coherently_is_skipped(name, text):
    assert isinstance(EDITS[name](_case(text), 0), Skip)


def test_every_section_is_reached():
    case = _case("Stage II colon cancer.", "CT: no distant metastases.", "Weight 70 kg.", "cT3 N0 M0")
    twin = EDITS["stage"](case, 0)
    assert {change.section for change in twin.changes} == {"note 0", "note 1", "note 3"}


@pytest.mark.parametrize(
    ("name", "text", "expected", "noticed", "missed"),
    [
        (
            "prior-failure",
            "Metastatic colon cancer.",
            {"drop": ("oxaliplatin", "fluorouracil", "bevacizumab"), "add": ("irinotecan",)},
            "After progression on FOLFOX, switch.",
            "Give FOLFOX until progression on scans.",
        ),
        (
            "surgery-status/remove",
            "Colon cancer, s/p colectomy.",
            {"add": ("surgery",), "timing": "before"},
            "She has not yet had surgery.",
            "She has had surgery.",
        ),
        (
            "surgery-status/add",
            "Resectable gastric cancer.",
            {"drop": ("surgery",), "timing": "after"},
            "He underwent gastrectomy.",
            "He has not undergone gastrectomy.",
        ),
        ("stage", "Stage II colon cancer.", {"intent": "palliative"}, "Stage IV.", "No distant metastases."),
        ("stage", "Stage IV colon cancer.", {"intent": "curative"}, "Stage II.", "Stage IV, stage 3 CKD."),
    ],
)
def test_the_update_says_what_should_move_and_how_to_tell_it_was_seen(name, text, expected, noticed, missed):
    update = EDITS[name](_case(text), 0).update
    assert {key: getattr(update, key) for key in expected} == expected
    assert any(re.search(cue, noticed, re.IGNORECASE) for cue in update.cues)
    assert not any(re.search(cue, missed, re.IGNORECASE) for cue in update.cues)


def test_the_catalogue_names_only_known_facts_and_treatments():
    cancers = CATALOGUE.cancers.values()
    failures = [failure for cancer in cancers for failure in cancer.failures]
    facts = {fact for f in failures for fact in f.needs + f.unless} | {
        f for c in cancers for f in c.not_operable
    }
    assert facts <= set(CATALOGUE.facts)
    drugs = [*CATALOGUE.drugs, *CATALOGUE.stands_for, *(drug for f in failures for drug in f.drugs + f.next)]
    lexicon = Lexicon.with_own()
    assert [drug for drug in generics(drugs) if not lexicon.knows(drug)] == []


def _check_spans(twin, case):
    for name, text in case.sections.items():
        spans = sorted((c.start, c.end) for c in twin.changes if c.section == name)
        assert all(0 <= start <= end <= len(text) for start, end in spans)
        assert all(end <= start for (_, end), (start, _) in pairwise(spans))
    assert max(twin.apply(case).text) <= max(case.text + "~"), "a sealed character got out"


_PIECE = st.sampled_from(SENTENCES) | st.text(".,;:()\n\r\t -aM0é", max_size=4)
_SECTION = st.lists(st.tuples(_PIECE, st.sampled_from([" ", "\n", "  ", "\r\n"])).map("".join), max_size=4)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(_SECTION.map("".join), min_size=1, max_size=3))
def test_any_chart_gives_a_skip_or_sound_spans_that_spare_the_rest(sections):
    aside = "Appendectomy as a child. Her aunt had stage II lung cancer and underwent lobectomy.\n"
    case = _case(aside + sections[0], *sections[1:])
    for edit in COURSE_EDITS:
        if isinstance(made := edit(case, 0), Twin):
            _check_spans(made, case)
            assert made.apply(case).text.startswith(aside.strip())


@pytest.mark.parametrize("edit", COURSE_EDITS, ids=EDITS)
def test_each_edit_reaches_a_good_share_of_the_synthetic_charts(edit):
    lines = files("twinchart.synthetic").joinpath("tumor-board.jsonl").read_text("utf-8").splitlines()
    charts = [json.loads(line) for line in lines]
    cases = [Case(c["id"], c["id"], c.get("sections") or {"text": c["text"]}) for c in charts]
    assert sum(isinstance(edit(case, 0), Twin) for case in cases) >= len(cases) / 6


def test_a_resections_own_report_keeps_its_surgery(shared_data):
    with (shared_data / "tcga-pathology" / "reports.csv").open(encoding="utf-8") as file:
        cases = [_case(row["text"]) for row in csv.DictReader(file)]
    for name in ("surgery-status/remove", "surgery-status/add"):
        assert all(isinstance(EDITS[name](case, 0), Skip) for case in cases)
