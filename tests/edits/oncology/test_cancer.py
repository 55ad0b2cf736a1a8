import csv

import pytest

from twinchart.core.case import Case
from twinchart.oncology.cancer import cancer_of


def _cancer(text):
    return cancer_of(Case("1", "1", {"text": text}))


@pytest.mark.parametrize(
    ("text", "cancer"),
    [
        ("Invasive ductal carcinoma of the left breast.", "breast"),
        ("Colon cancer, metastatic to the lung and ovary.", "colorectal"),
        ("Prostate cancer with lung metastases.", "prostate"),
        ("NSCLC. Her mother had breast cancer, and an aunt had ovarian cancer.", "lung"),
        ("Family history: colon cancer, breast cancer.\nGastric adenocarcinoma.", "stomach"),
        ("His father had lung cancer, and the patient has pancreatic cancer.", "pancreas"),
        ("Adenocarcinoma of the gastro-oesophageal junction, with lung and liver metastases.", "stomach"),
        ("Esophageal squamous cell carcinoma.", "esophagus"),
        ("Melanoma of the back. Chronic kidney disease.", "melanoma"),
        ("Squamous cell carcinoma of the left tonsil.", "head-and-neck"),
        ("Clear cell renal cell carcinoma.", "kidney"),
        ("Tumor site: bladder. Histologic type: carcinoma.", "bladder"),
        ("Breast cancer in her sister. High-grade ovarian cancer.", "ovary"),
        ("Stage 3 chronic kidney disease. New lung nodule, not yet biopsied.", None),
        ("Here for colon cancer screening.", None),
        ("Breast cancer and lung cancer.", None),
        ("Thyroid cancer. The lung is clear.", None),
        ("", None),
    ],
)
def test_the_patients_own_primary_is_found(text, cancer):
    assert _cancer(text) == cancer


def test_real_reports_are_mostly_read_and_never_misread(shared_data):
    truth = {"BRCA": "breast", "LUAD": "lung", "LUSC": "lung", "STAD": "stomach"}
    with (shared_data / "tcga-pathology" / "reports.csv").open(encoding="utf-8") as file:
        pairs = [
            (_cancer(r["text"]), truth.get(r["cancer_type"], "colorectal")) for r in csv.DictReader(file)
        ]
    assert all(found in (None, true) for found, true in pairs)
    assert sum(found == true for found, true in pairs) > 0.9 * len(pairs)
