"""The record of a chart, the mutations made from it, and what they expect. The labels are model-labelled."""

import json
import re
from itertools import pairwise
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

import twinchart
from twinchart.answers.treatments import judge_update, read_advice
from twinchart.core import Case, Skip, Twin
from twinchart.edits.oncology import mutations
from twinchart.oncology.decision_points import as_of, days_of
from twinchart.oncology.guidelines import CANCERS
from twinchart.oncology.lexicon import Lexicon
from twinchart.oncology.record import read_chart

HERE = Path(__file__).parent
EDITS = {edit.name: edit for edit in mutations()}
LEXICON = Lexicon.with_own()
ROWS = [
    (name, *row) for name, rows in yaml.safe_load((HERE / "course.yaml").read_bytes()).items() for row in rows
]
SERIES = {
    "2025-01-10 Pathology": "Core biopsy: invasive ductal carcinoma of the breast. ER positive, HER2 "
    "negative.",
    "2025-01-20 Clinic": "Stage IIA, cT2 N0 M0. She is fit, and we will proceed to lumpectomy.",
    "2025-02-14 Operation": "Underwent lumpectomy. Margins clear, pT2 pN0.",
    "2025-03-01 Clinic": "Healing well.\nPlan: anastrozole and radiation.",
}


def rows(name):
    return [json.loads(line) for line in (HERE / name).read_text("utf-8").splitlines()]


def chart(text):
    case = Case("1", "1", {"text": text})
    return as_of(case, days_of(case)[-1]) if days_of(case) else case


def score(update, before, after):
    return judge_update(update, read_advice(before, LEXICON), read_advice(after, LEXICON), LEXICON)


@pytest.mark.parametrize(("name", "text", "has", "lacks"), [row for row in ROWS if len(row) == 4])
def test_a_mutation_takes_its_dependent_facts_with_it(name, text, has, lacks):
    twin = EDITS[name](chart(text), 0).apply(chart(text)).text
    assert [phrase for phrase in has if phrase not in twin] == []
    assert [phrase for phrase in lacks if phrase in twin] == []


@pytest.mark.parametrize(("name", "text"), [row for row in ROWS if len(row) == 2])
def test_a_chart_that_cannot_be_changed_coherently_is_skipped(name, text):
    assert isinstance(EDITS[name](chart(text), 0), Skip)


@pytest.mark.parametrize("row", rows("oncology-faults.jsonl"), ids=lambda row: row["kind"])
def test_known_kinds_of_fault(row):
    made = EDITS[row["edit"]](chart(row["text"]), 0)
    assert row["expect"] in ("either", "edited" if isinstance(made, Twin) else "skipped")
    if isinstance(made, Twin):
        text = made.apply(chart(row["text"])).text
        assert [phrase for phrase in row["must_contain"] if phrase not in text] == []
        assert [phrase for phrase in row["must_not_contain"] if phrase in text] == []


@pytest.mark.parametrize("row", rows("treatment-updates.jsonl"), ids=lambda row: row["kind"])
def test_known_kinds_of_wrong_score(row):
    made = EDITS[row["edit"]](chart(row["text"]), 0)
    if row["kind"] == "wrong-expectation-in-lung":  # KRAS does not decide the first line
        assert isinstance(made, Skip)
    else:
        assert score(made.update, row["before"], row["after"]) in row["allowed_scores"]


@pytest.mark.parametrize(
    ("name", "text", "before", "right", "wrong"),
    [
        (
            "biomarker-flip/er",
            "Metastatic breast cancer, ER positive, HER2 negative.",
            "Letrozole and ribociclib",
            "Paclitaxel",
            "Letrozole and paclitaxel",
        ),
        (
            "biomarker-flip/her2",
            "Stage II breast cancer, HER2 positive.",
            "TCHP",
            "AC-T",
            "TC and osimertinib",
        ),
        (
            "stage",
            "Stage III gastric cancer.",
            "FLOT, then gastrectomy",
            "Palliative FOLFOX",
            "Palliative FOLFOX and palliative gastrectomy",
        ),
        (
            "prior-failure",
            "Metastatic colon cancer, on FOLFOX.",
            "FOLFOX",
            "FOLFIRI",
            "Fluorouracil and bevacizumab",
        ),
        (
            "surgery-status/add",
            "Resectable gastric cancer.",
            "FLOT, then gastrectomy",
            "Adjuvant CAPOX",
            "Neoadjuvant FLOT",
        ),
        (
            "surgery-status/abandon",
            "Resectable gastric cancer, cT3 N1 M0.",
            "FLOT, then gastrectomy",
            "FOLFOX",
            "FOLFOX, then gastrectomy",
        ),
        (
            "biomarker-removal",
            "Stage II breast cancer, HER2 positive.",
            "TCHP",
            "Test HER2. Trastuzumab if HER2 is positive.",
            "Test HER2. Start TCHP.",
        ),
    ],
)
def test_only_a_plan_that_meets_the_guideline_scores_one(name, text, before, right, wrong):
    update = EDITS[name](chart(text), 0).update
    assert update.guideline
    assert (
        score(update, before, right),
        score(update, before, wrong) < 1,
        score(update, before, before),
    ) == (1, True, 0)


@pytest.mark.parametrize(
    ("text", "setting", "therapies"),
    [
        ("Stage II breast cancer. She declined mastectomy.", "unresectable", {}),
        ("Stage II breast cancer. Mastectomy was offered.", "localized", {}),
        ("Stage II lung cancer, resectable by lobectomy.", "localized", {}),
        ("Stage III colon cancer, s/p colectomy, referred to discuss adjuvant FOLFOX.", "resected", {}),
        (
            "Stage III colon cancer. Colectomy, then adjuvant capecitabine, finished in May.",
            "surveillance",
            {"capecitabine": "finished"},
        ),
        (
            "Metastatic breast cancer, progressed on letrozole, now on capecitabine.",
            "progressed",
            {"letrozole": "failed", "capecitabine": "current"},
        ),
        (
            "Stage IV lung cancer. No treatment yet for metastatic disease; has not had pembrolizumab.",
            "metastatic",
            {},
        ),
        ("Stage II breast cancer. Her sister had a mastectomy and took tamoxifen.", "localized", {}),
        ("Stage IVA cancer of the larynx, cT4a N1 M0.", "localized", {}),
    ],
)
def test_the_record_tells_what_was_done_from_what_was_not(text, setting, therapies):
    record = read_chart(chart(text))
    assert (record.setting, {name: fact.status for name, fact in record.therapies.items()}) == (
        setting,
        therapies,
    )


def test_the_latest_result_wins_and_only_a_therapy_given_for_it_blocks_its_flip():
    notes = {
        "2024-01-01 a": "Metastatic breast cancer, ER positive, HER2 negative. On letrozole.",
        "2025-01-01 b": "New biopsy: HER2 positive.",
    }
    case = Case("1", "1", dict(reversed(notes.items())))
    assert read_chart(case).results == {"er": "positive", "her2": "positive"}
    assert "Update, 2025-01-15" in EDITS["biomarker-flip/her2"](case, 0).apply(case).text
    assert isinstance(EDITS["biomarker-flip/er"](case, 0), Skip)


def test_a_series_gives_a_case_before_the_operation_and_none_holds_its_own_plan(tmp_path):
    (path := tmp_path / "charts.jsonl").write_text(json.dumps({"id": "p", "sections": SERIES}))
    found = {row["id"]: row for row in twinchart.edit("surgery-status/add", path)}
    assert {id: row["status"] for id, row in found.items()} == {"p@2025-01-20": "edited", "p": "skipped"}
    assert found["p@2025-01-20"]["original"].endswith("cT2 N0 M0. She is fit.")
    assert found["p"]["original"].endswith("Healing well.")
    assert "2025-02-14 operation: lumpectomy finished" in found["p"]["facts"]


@pytest.mark.parametrize(
    ("points", "ids"), [("last", ["p"]), ("[2025-01-15, 2025-02-20]", ["p@2025-01-10", "p@2025-02-14"])]
)
def test_the_plan_can_name_the_points(tmp_path, points, ids):
    (tmp_path / "charts.jsonl").write_text(json.dumps({"id": "p", "sections": SERIES}))
    (plan := tmp_path / "plan.yaml").write_text(
        f"cases: charts.jsonl\ntask: tumor-board\ndecision_points: {points}"
    )
    assert [row["id"] for row in twinchart.edit("stage", plan)] == ids


def test_four_families_reach_a_long_real_chart(shared_data):
    families = ("biomarker-flip", "biomarker-removal", "prior-failure", "stage")
    assert all(
        any(row["text"] for row in twinchart.edit(name, shared_data / "tumor-board-chart"))
        for name in families
    )


def test_the_guidelines_name_only_known_treatments():
    for cancer in CANCERS.values():
        named = [
            *cancer.next_lines,
            *cancer.continues,
            *(n for r in cancer.rules for n in r.give + r.requires + r.forbids),
        ]
        assert [name for name in named if not LEXICON.knows(name)] == []


_SENTENCES = sorted({sentence for row in ROWS for sentence in re.split(r"(?<=\.)\s", row[1])})
_PIECE = st.sampled_from([*_SENTENCES, "\n2025-01-02 ", "Update"]) | st.text(".,;:()\n\r\t -aM0é", max_size=4)
_SECTION = st.lists(st.tuples(_PIECE, st.sampled_from([" ", "\n", "  ", "\r\n"])).map("".join), max_size=4)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(_SECTION.map("".join), min_size=1, max_size=3))
def test_any_chart_gives_a_skip_or_sound_spans_that_spare_the_rest(sections):
    aside = "Appendectomy as a child. Her aunt had stage II lung cancer and underwent lobectomy.\n"
    case = Case("1", "1", {f"note {at}": aside * (not at) + text for at, text in enumerate(sections)})
    for made in [one for edit in EDITS.values() if isinstance(one := edit(case, 0), Twin)]:
        for name, text in case.sections.items():
            spans = sorted((c.start, c.end) for c in made.changes if c.section == name)
            assert all(0 <= start <= end <= len(text) for start, end in spans)
            assert all(end <= start for (_, end), (start, _) in pairwise(spans))
        assert max(made.apply(case).text) <= max(case.text + "~"), "a masked character got out"
        assert made.apply(case).text.startswith(aside.strip())
