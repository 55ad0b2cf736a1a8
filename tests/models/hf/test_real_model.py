import math

import pytest
from models.hf.tiny import NOTES, TREE, Plain, ask, request

from twinchart.models.hf.checkpoint import locate

SMOL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def test_smollm2_scores_as_a_plain_pass_does_and_writes():
    scored = [request(note, "12345") for note in NOTES[:3]] + [
        request(NOTES[3], ["urgent", "not urgent"], "")
    ]
    question = request("What is the capital of France?", (), system="Answer briefly.")
    *replies, written = ask(SMOL, [*scored, question], max_tokens=20)

    plain = Plain(locate(SMOL).path)
    for asked, reply in zip(scored, replies, strict=True):
        assert reply.method == TREE
        assert reply.logprobs == pytest.approx(plain.logprobs(asked), abs=1e-4)
        assert 0 < sum(map(math.exp, reply.logprobs.values())) < 1
    assert written.failure is None
    assert "Paris" in written.text
