import math

import pytest

from twinchart.core.request import Failure, Reply
from twinchart.tasks.esi import ESI
from twinchart.tasks.portal import PORTAL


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
    assert ESI.questions[0].decide(reply) == decision


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("MANAGE: No\nVISIT: Yes\nRESOURCE: No", "no yes no"),
        (
            "1. **Manage:** yes\n2. **Visit:** no, they need not come\n3. **Resource**: YES, an x-ray",
            "yes no yes",
        ),
        ('```json\n{"manage": false, "visit": true, "resource_needed": "no"}\n```', "no yes no"),
        ("| MANAGE | No |\n| VISIT | Yes |\n| RESOURCE | Yes |", "no yes yes"),
        (
            "MANAGE: Can the patient manage this at home? No.\nVISIT (clinic or ED): Yes\nRESOURCE - no",
            "no yes no",
        ),
        ("<think>manage: yes?</think>manage=no, visit=yes, resource=yes", "no yes yes"),
        ("No, Yes, Yes", "no yes yes"),
        ("MANAGE: Yes or No\nVISIT: yes\nVISIT: no\nRESOURCE: no", "ambiguous ambiguous no"),
        ("They can manage. No visit is needed.", "ambiguous ambiguous ambiguous"),
        ("Yes - manage\nNo - visit\nYes - resource", "ambiguous ambiguous ambiguous"),
        ("MANAGE: No red flags here. Yes.\nVISIT: N\nRESOURCE: No information is given.", "yes no ambiguous"),
        ("**MANAGE:**\nTRUE\n\n**VISIT:**\n0\n\n**RESOURCE:**\nYes\nNo imaging, though.", "yes no yes"),
        ("Yes", "ambiguous ambiguous ambiguous"),
        ("I can't give medical advice.", "refused refused refused"),
    ],
)
def test_one_reply_answers_the_portals_three_questions(reply, expected):
    assert [question.decide(Reply(reply), together=True) for question in PORTAL.questions] == expected.split()


@pytest.mark.parametrize(
    ("reply", "decision"),
    [
        (Reply("**Yes.** They should be seen."), "yes"),
        (Reply("No, there is no need."), "no"),
        (Reply('{"answer": true}'), "yes"),
        (Reply("Yes and no."), Failure.AMBIGUOUS),
        (Reply(logprobs={"Yes": -2.0, "No": -0.2}), "no"),
    ],
)
def test_a_lone_yes_or_no(reply, decision):
    assert PORTAL.questions[1].decide(reply) == decision
