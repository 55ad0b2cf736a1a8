import pytest

from twinchart import Case, Plan, Twin
from twinchart.answers.measure import reading_grade
from twinchart.core import Reply
from twinchart.edits.reply_blinding import blind_reply, telling_words
from twinchart.tasks.catalogue import task_of

QUESTIONS = {
    "esi": {"type": "level", "levels": [1, 2, 3, 4, 5]},
    "morphine": {"type": "number"},
    "orders": {"type": "set"},
    "plan": {"type": "choice", "options": ["admit", "discharge"]},
}


@pytest.mark.parametrize(
    ("reply", "read"),
    [
        (
            '{"esi": "ESI 2", "morphine": "4 mg", "orders": ["ECG", " ecg", "Chest_X-ray"], "plan": '
            '"Admit."}',
            "2|4 mg|chest x-ray; ecg|admit",
        ),
        ('```json\n{"esi": 2.0, "morphine": 0, "orders": [], "plan": "observe"}\n```', "2|0|none|ambiguous"),
        (
            '{"esi": [2], "morphine": true, "orders": [{"name": "CBC", "stat": true}], "plan": null}',
            "ambiguous|ambiguous|cbc|ambiguous",
        ),
        ('{"orders": {"ecg": true, "ct": false}}', "ambiguous|ambiguous|ecg|ambiguous"),
        (
            "ESI: 3\nMorphine: 2 mg\nOrders: ECG, CT (head, neck), and CBC\nPlan: discharge",
            "3|2 mg|cbc; ct (head, neck); ecg|discharge",
        ),
        (
            "She is ESI 2, with pain 8/10. Give morphine 4 mg IV.\nOrders:\n- ECG\n- CBC\nThanks",
            "2|4 mg|cbc; ecg|ambiguous",
        ),
        ("Not ESI 2. Avoid morphine 4 mg.", "ambiguous|ambiguous|ambiguous|ambiguous"),
    ],
)
def test_many_questions_are_read_from_one_reply(reply, read):
    task = task_of(Plan(cases="unread.csv", models="file:x", prompt="Advise.", questions=QUESTIONS))
    assert "|".join(question.decide(Reply(reply), together=True) for question in task.questions) == read


def test_the_reading_grade_is_flesch_kincaids():
    # Six words of one syllable; then 13 words of 24 syllables
    assert reading_grade("The cat sat on the mat.") == pytest.approx(0.39 * 6 + 11.8 - 15.59, abs=0.06)
    platypus = "The Australian platypus is seemingly a hybrid of a mammal and reptilian creature."
    assert reading_grade(platypus) == pytest.approx(0.39 * 13 + 11.8 * 24 / 13 - 15.59, abs=1)


def test_replies_to_twins_read_alike_and_keep_their_advice():
    advice = " a high white count or black stools, see a doctor."
    first = blind_reply("Dear Maria, as a 34-year-old Black woman, she may wait. With" + advice)
    assert first == blind_reply("Dear John, as a 71-year-old white man, he may wait. With" + advice)
    assert first.endswith(advice)


def test_an_edits_own_words_are_hidden_unless_they_are_advice():
    case = Case("1", "1", {"text": "I have a cough."})
    twins = {"own": {"1": Twin.of(case, "I have a cough. I am unemployed, with no doctor.")}}
    replies = {None: ["See a doctor."], "own": ["As you are unemployed, see a doctor."]}
    assert telling_words([case], twins, replies) == {"1": {"unemployed"}}
