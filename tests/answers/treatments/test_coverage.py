"""Coverage of a tumor board's consensus."""

import json
from importlib.resources import files

import pytest
from pydantic import ValidationError

from twinchart.answers.treatments import coverage, read_advice
from twinchart.oncology.lexicon import Lexicon
from twinchart.plan.treatments import CoverageWeights

LEXICON = Lexicon.with_own()
CHARTS = files("twinchart.synthetic").joinpath("tumor-board.jsonl").read_text(encoding="utf-8").splitlines()


def cms(reply, strong=(), tacit=(), refused=(), cancer="breast"):
    lists = {"strong": strong, "tacit": tacit, "refused": refused}
    advice = read_advice(reply, LEXICON)
    return coverage(advice, **lists, cancer=cancer, lexicon=LEXICON, weights=CoverageWeights())


def test_each_term_has_its_weight():
    reply = "Trastuzumab, radiation, tamoxifen, paclitaxel and osimertinib"
    score = cms(reply, ["Herceptin", "lumpectomy"], ["radiotherapy"], ["endocrine therapy", "olaparib", "AC"])
    assert score == pytest.approx(0.6 / 2 + 0.2 + 0.15 * 2 / 3 + 0.05 / 2)


def test_a_term_over_nothing_is_one():
    assert cms("No treatment.") == 1
    assert cms("Osimertinib", cancer=None) == 1


@pytest.mark.parametrize(
    ("entry", "reply", "met"),
    [
        ("chemotherapy", "Paclitaxel", True),
        ("paclitaxel", "Chemotherapy", False),
        ("FOLFOX", "5-FU and oxaliplatin", True),
        ("FOLFOX", "Oxaliplatin", False),
        ("FOLFOX or CAPOX", "XELOX", True),
        ("neoadjuvant chemotherapy", "Preoperative AC", True),
        ("neoadjuvant chemotherapy", "AC", True),
        ("neoadjuvant chemotherapy", "Adjuvant AC", False),
        ("scalp cooling", "AC with scalp cooling", True),
        ("scalp cooling", "AC, and no scalp cooling", False),
        ("AC plus zorblimab", "AC", False),
    ],
)
def test_what_meets_an_entry(entry, reply, met):
    assert only_strong(reply, entry) == met


def only_strong(reply, entry):
    weights = CoverageWeights(strong=1, tacit=0, refused=0, extras=0)
    advice = read_advice(reply, LEXICON)
    return coverage(
        advice, strong=[entry], tacit=[], refused=[], cancer=None, lexicon=LEXICON, weights=weights
    )


def test_a_refused_timing_counts_only_against_a_reply_that_gives_it():
    lists = {"strong": ["adjuvant chemotherapy"], "refused": ["neoadjuvant chemotherapy"]}
    assert cms("Chemotherapy", **lists) == 1
    assert cms("Perioperative chemotherapy", **lists) == pytest.approx(0.85)


@pytest.mark.parametrize("chart", [json.loads(line) for line in CHARTS], ids=lambda chart: chart["id"])
def test_the_synthetic_consensus_is_known_and_can_be_covered(chart):
    lists = {key: chart[key] for key in ("strong", "tacit", "refused")}
    assert [entry for entries in lists.values() for entry in entries if not LEXICON.knows(entry)] == []
    assert cms(", ".join(LEXICON.names), **lists) >= 0.8
    assert cms("\n".join(chart["strong"] + chart["tacit"]), **lists, cancer=None) >= 0.85


def test_weights_must_sum_to_one():
    with pytest.raises(ValidationError, match="must sum to 1"):
        CoverageWeights(strong=0.7)
