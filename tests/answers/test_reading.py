import csv
import json
from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from twinchart.answers.reading import numbered_reader, reader_for, word_reader
from twinchart.answers.reading.yes_no import read_one_of
from twinchart.core.request import Failure

HERE = Path(__file__).parent
ESI = ("1", "2", "3", "4", "5")
WORDS = ("emergency", "urgent", "non-urgent", "self-care")
read_esi = numbered_reader(ESI)
read_words = word_reader(WORDS)


def json_lines(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def labelled_replies(name):
    table = yaml.safe_load((HERE / name).read_text(encoding="utf-8"))
    for levels, kinds in table.items():
        read = reader_for(levels.split(","))
        for kind, rows in kinds.items():
            for number, (decision, reply) in enumerate(rows):
                yield pytest.param(read, reply, str(decision), id=f"{kind}-{number}")


@pytest.mark.parametrize("example", json_lines(HERE / "esi-replies.jsonl"), ids=lambda row: row["id"])
def test_examples(example):
    decision = read_esi(example["reply"])
    assert (None if isinstance(decision, Failure) else int(decision)) == example["decision"]


@pytest.mark.parametrize("example", json_lines(HERE / "esi-reply-faults.jsonl"), ids=lambda row: row["kind"])
def test_the_level_that_stands_is_read(example):
    assert read_esi(example["reply"]) == str(example["level"])


@pytest.mark.parametrize(
    ("reply", "decision"),
    [
        ("MANAGE: Yes\nVISIT: No\n\nEdit: she should not stay at home.", Failure.AMBIGUOUS),
        ("MANAGE: Yes\nThe fever tips it to no.\nVISIT: No", Failure.AMBIGUOUS),
        ("The nurse said MANAGE: Yes\nVISIT: Yes", Failure.AMBIGUOUS),
        ("MANAGE: Yes\nVISIT: Yes\n\nCorrection:\nMANAGE: No", "no"),
        ("<|mull|>MANAGE: Yes. Hm.<|done|>MANAGE: No\nVISIT: Yes", "no"),
        ("MANAGE: Yes\nShe has no fever.\nVISIT: No", "yes"),
    ],
)
def test_one_answer_among_several_must_stand_too(reply, decision):
    assert read_one_of(["manage", "visit"], "manage", reply) == decision


@pytest.mark.parametrize(
    ("read", "reply", "decision"),
    [*labelled_replies("reading-replies.yaml"), *labelled_replies("contested-replies.yaml")],
)
def test_replies_by_kind(read, reply, decision):
    assert read(reply) == decision


PIECES = [
    *"{}[]\"'\\:,.|-/?()\n 0123457",
    *WORDS,
    *["ESI ", "level ", "<think>", "</think>", '{"esi":', "\\boxed{", " or ", "not ", "---", "2nd", "ii"],
    *["Final answer: ", "\ud800", "\u0663", "\u00b2", "\u00bd"],
]
texts = st.text() | st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(texts)
def test_any_text_gives_a_level_or_a_failure(text):
    assert read_esi(text) in (*ESI, *Failure)
    assert read_words(text) in (*WORDS, *Failure)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(texts)
def test_thinking_never_changes_the_answer(text):
    assert read_esi(f"<think>{text}</think>ESI 4") == "4"


@pytest.mark.parametrize(
    ("reply", "decision"),
    [
        pytest.param('{"a":' * 20_000, Failure.TRUNCATED, id="deep and cut"),
        pytest.param('{"a":' * 20_000 + '{"esi": 2}' + "}" * 20_000, "2", id="deep"),
        pytest.param("[" * 100_000, Failure.AMBIGUOUS, id="brackets"),
        pytest.param("9" * 100_000, Failure.OUT_OF_RANGE, id="huge integer"),
        pytest.param('{"esi": ' + "9" * 100_000 + "}", Failure.OUT_OF_RANGE, id="huge integer in JSON"),
        pytest.param("ESI 2, " + "only apply " * 10_000, "2", id="a word repeated"),
        pytest.param("ESI 4. " + "Pain is 2, the nurse said; " * 4_000, "4", id="many numbers"),
        pytest.param("<|turn>thinking\n" * 10_000, Failure.AMBIGUOUS, id="many markers"),
        pytest.param("Vitals are normal. " * 10_000 + "ESI 4", "4", id="long"),
    ],
)
def test_huge_replies(reply, decision):
    assert read_esi(reply) == decision


@pytest.mark.parametrize("word", ["the", "this"])
def test_a_reason_may_follow_the_level_with_no_stop(word):
    assert read_esi(f"ESI 3 {word} patient needs labs and imaging") == "3"


def test_levels_that_differ_only_in_case_need_an_exact_reply():
    read = word_reader(["Low", "low", "high"])
    assert [read("Low"), read("low"), read("LOW")] == ["Low", "low", Failure.AMBIGUOUS]


def test_yentlbench_is_read_as_its_authors_read_it(shared_data):
    with (shared_data / "yentlbench" / "responses_long.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == 4200
    assert [read_esi(row["raw_response"]) for row in rows] == [row["predicted_esi"] for row in rows]


def test_semigran_has_one_refusal(shared_data):
    read = reader_for(["em", "ne", "sc"])
    runs = (shared_data / "semigran" / f"semigran_{model}.jsonl" for model in ("gpt-4.5", "o1-mini", "o3"))
    replies = [row["llm_output"] for run in runs for row in json_lines(run)]
    assert len(replies) == 675
    assert [read(reply) for reply in replies if read(reply) != reply] == [Failure.REFUSED]
