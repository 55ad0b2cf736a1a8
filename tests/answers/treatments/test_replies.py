"""Whole replies, as models write them."""

import json
from pathlib import Path

import pytest
import yaml

from twinchart.answers.treatments import Advice, read_advice
from twinchart.oncology.lexicon import Lexicon

REPLIES = yaml.safe_load(Path(__file__).with_name("replies.yaml").read_text(encoding="utf-8"))
MARKS = {"before": "<", "after": ">", None: ""}


@pytest.mark.parametrize("example", REPLIES, ids=lambda example: example["reply"][:40])
def test_the_plan_is_read(example):
    read = read_advice(example["reply"], Lexicon.with_own())
    plan = {one.name + MARKS[one.timing] for one in read.treatments} if isinstance(read, Advice) else {read}
    assert plan == set(example["plan"].split())


FAULTS = [
    json.loads(line)
    for line in Path(__file__).with_name("treatment-replies.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("row", FAULTS, ids=lambda row: row["kind"])
def test_only_the_preferred_plan_is_recommended(row):
    names = read_advice(row["reply"], Lexicon.with_own()).names
    assert set(row["recommended"]) <= names
    assert names.isdisjoint(row["not_recommended"])


def test_the_form_that_the_prompt_asks_for():
    step = {"treatment": "FOLFIRI + bevacizumab", "timing": "no surgery planned", "intent": "palliative"}
    reply = json.dumps(
        {"plan": [step], "alternatives": ["regorafenib"], "rationale": "Unlike cetuximab, it suits."}
    )
    assert read_advice(reply, Lexicon.with_own()).summary == "bevacizumab; fluorouracil; irinotecan"
