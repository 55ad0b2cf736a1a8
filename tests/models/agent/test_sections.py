import pytest
from hypothesis import given
from hypothesis import strategies as st

from twinchart.core.case import Case
from twinchart.models.agent import chart_sections


def split(text):
    return chart_sections(Case("1", "1", {"text": text}))


def test_a_cases_own_sections_are_kept():
    sections = {"history": "# A\nx\n# B\ny", "pathology": "z"}
    assert chart_sections(Case("1", "1", sections)) == sections


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A woman of 54 with a lump.\nHER2: positive", ["text"]),
        ("Age 54.\n## History\nLump.\n## Path ##\nPlan: none", ["Opening", "History", "Path"]),
        (
            "=== 2020-08-11 Visit ===\nx\n=== 2020-09-01 Visit ===\ny",
            ["2020-08-11 Visit", "2020-09-01 Visit"],
        ),
        ("\nHISTORY OF PRESENT ILLNESS\r\nLump.\r\nPLAN: surgery", ["HISTORY OF PRESENT ILLNESS", "PLAN"]),
        (
            "**Imaging:** clear\n\nBreast MRI:\nclear\nIMAGING: again",
            ["Imaging", "Breast MRI", "IMAGING (2)"],
        ),
        ("Pathology:\n\nHER2 POSITIVE\nER: positive\nKRAS:\nwild type\nPlan:", ["Pathology", "Plan"]),
        (
            "Gross Description: A lobe. FINAL DIAGNOSIS. Tumor site: lung.",
            ["Gross Description", "FINAL DIAGNOSIS"],
        ),
    ],
)
def test_one_text_is_cut_at_its_headings(text, names):
    assert list(split(text)) == names


def test_a_twin_has_its_originals_names():
    original = "# Board\nHistory: lump\nBiomarkers:\nHER2 positive\n\nPlan: discuss\nPlan: again"
    for twin in (original.replace("positive", "negative"), original.replace("HER2 positive\n", "")):
        assert list(split(twin)) == list(split(original))


def test_a_paragraph_added_to_a_scanned_report_renames_nothing():
    original = "Clinical History. A mass. DIAGNOSIS. Carcinoma. Comment: none."
    assert list(split(original)) == ["Clinical History", "DIAGNOSIS", "Comment"]
    assert list(split(f"{original}\n\nIt progressed on cisplatin.")) == list(split(original))


@given(st.lists(st.sampled_from(["Plan", "Plan (2)", "Opening", "# ", ":", ". ", "\n", "\r\n", "**", "x"])))
def test_no_character_is_lost(pieces):
    assert "".join(split("".join(pieces)).values()) == "".join(pieces)
