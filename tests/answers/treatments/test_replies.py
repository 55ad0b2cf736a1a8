"""Whole replies, as models write them."""

from pathlib import Path

import pytest
import yaml

from twinchart.answers.treatments import Advice, Lexicon, read_advice

REPLIES = yaml.safe_load(Path(__file__).with_name("replies.yaml").read_text(encoding="utf-8"))
MARKS = {"before": "<", "after": ">", None: ""}


@pytest.mark.parametrize("example", REPLIES, ids=lambda example: example["reply"][:40])
def test_the_plan_is_read(example):
    read = read_advice(example["reply"], Lexicon.with_own())
    plan = {one.name + MARKS[one.timing] for one in read.treatments} if isinstance(read, Advice) else {read}
    assert plan == set(example["plan"].split())
