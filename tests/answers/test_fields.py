import pytest

from twinchart.answers.number import NumberAnswer
from twinchart.answers.question import Question
from twinchart.core.request import Failure, Reply
from twinchart.plan.questions import NumberQuestion


def field_of(reply, path):
    """What a helper would be given to read."""
    answer = NumberAnswer(NumberQuestion(type="number"))
    return Question("dose", answer, field=path, is_own=True, is_read_by_helper=True).value(Reply(reply))


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ('{"dose": {"mg": 4.50}, "mg": 9}', "4.50"),
        ('Here you are:\n```json\n{"dose": {"mg": "4 mg"}}\n```', "4 mg"),
        ('<think>{"dose": {"mg": 8}}</think>{"dose": {"mg": 4}}', "4"),
        ('"{\\"dose\\": {\\"mg\\": true}}"', "True"),
        ("ESI: 2\n- **MG:** 4", "4"),
        ('{"dose": {"mg": 4, "mg": 8}}', Failure.AMBIGUOUS),
        ('{"dose": {"mg": 4}} or {"dose": {"mg": 8}}', Failure.AMBIGUOUS),
        ('{"dose": {"mg": null}}', Failure.AMBIGUOUS),
        ('{"dose": {"mg": [4]}}', Failure.AMBIGUOUS),
        ('{"dose": 4, "other": {"dose": {"mg": 4}}}', Failure.AMBIGUOUS),
        ('{"dose": {"mg": 4}', Failure.TRUNCATED),
        ('{"a":' * 100_000, Failure.TRUNCATED),
        ("I can't give medical advice.", Failure.REFUSED),
    ],
    ids=range(13),
)
def test_a_dotted_path(reply, found):
    assert field_of(reply, "dose.mg") == found


def test_a_number_in_a_path_is_a_place_in_a_list():
    assert field_of('{"doses": [{"mg": 4}, {"mg": 8}]}', "doses.1.mg") == "8"
