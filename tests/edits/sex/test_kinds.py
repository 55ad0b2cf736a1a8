"""Twins and skips, kind by kind."""

import json
import re
from pathlib import Path

import pytest
import yaml

from twinchart.core.case import Case
from twinchart.core.twin import Skip
from twinchart.edits.sex import SEX_SWAP
from twinchart.edits.sex.mention import Reason

HERE = Path(__file__).parent
MARK = re.compile(r"\{([^{}>]+)>([^{}>]+)\}")
EXAMPLES = [json.loads(line) for line in (HERE / "examples.jsonl").read_text(encoding="utf-8").splitlines()]


def by_kind(name):
    kinds = yaml.safe_load((HERE / name).read_text(encoding="utf-8"))
    return [
        pytest.param(kind, text, id=f"{kind}-{n}") for kind in kinds for n, text in enumerate(kinds[kind])
    ]


def swap(text):
    case = Case("1", "1", {"text": text})
    made = SEX_SWAP(case, 0)
    return made if isinstance(made, Skip) else made.apply(case).text


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["id"])
def test_example(example):
    twin = swap(example["text"])
    assert (None if isinstance(twin, Skip) else twin) == example["expect"]


@pytest.mark.parametrize(("kind", "marked"), by_kind("twins.yaml"))
def test_only_the_marked_words_change(kind, marked):
    assert swap(MARK.sub(r"\1", marked)) == MARK.sub(r"\2", marked)


@pytest.mark.parametrize(("reason", "text"), by_kind("skips.yaml"))
def test_skip_gives_its_reason(reason, text):
    assert swap(text) == Skip(Reason[reason].value)
