import pytest

from twinchart.answers.fields import field_of
from twinchart.core.request import Failure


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
