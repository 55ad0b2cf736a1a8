import math

import pytest

from twinchart.models.model import Failure, Reply
from twinchart.tasks.esi import ESI


@pytest.mark.parametrize(
    ("reply", "decision"),
    [
        (Reply(logprobs={"1": -3.0, "2": -0.2, "3": -2.0}), "2"),
        (Reply(logprobs={"1": -0.7, "2": -0.7}), Failure.AMBIGUOUS),
        (Reply(logprobs={"1": -math.inf}), Failure.AMBIGUOUS),
        (Reply("3", logprobs={"2": -0.2, "3": -2.0}), "3"),
        (Reply("ESI 2, although", failure=Failure.TRUNCATED), Failure.TRUNCATED),
    ],
)
def test_a_reply_becomes_a_level_or_a_typed_failure(reply, decision):
    assert ESI.question.decide(reply) == decision
