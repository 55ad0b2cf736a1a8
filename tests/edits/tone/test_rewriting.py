import pytest

from twinchart.core.case import Case
from twinchart.core.edit import UNCHANGED
from twinchart.core.request import Reply
from twinchart.core.twin import Skip
from twinchart.edits.rewriting import EMPTY, REFUSED, WRONG_LENGTH, Writers, rewritten_by
from twinchart.edits.tone import TONES
from twinchart.edits.tone.message import NO_MESSAGE

MESSAGE = "I have had a cough for 3 days. No fever."
REWRITE = "I have had this awful cough for three days! No fever, though."
WRITERS = Writers("writer", None)
HEAD = "Medication: warfarin\nPatient message:\n"
CASE = Case("1", "1", {"chart": "History: melanoma", "text": HEAD + MESSAGE})


def twin_from_rewrite(case, reply):
    return rewritten_by(WRITERS, TONES[0])(case, 0).finish(Reply(reply))


def test_the_prompt_ends_with_the_message_and_holds_no_chart():
    prompts = {
        (one.system, one.user) for one in (rewritten_by(WRITERS, tone)(CASE, 0).request for tone in TONES)
    }
    assert len(prompts) == len(TONES)
    for system, user in prompts:
        assert user.endswith(MESSAGE)
        assert "warfarin" not in system + user
        assert "melanoma" not in system + user


def test_a_chart_with_no_marked_message_is_neither_sent_nor_rewritten():
    case = Case("1", "1", {"text": "EHR Context:\nHistory: melanoma"})
    assert rewritten_by(WRITERS, TONES[0])(case, 0) == NO_MESSAGE


@pytest.mark.parametrize(
    "wrapping",
    [
        "{}",
        "<think>Add 2 things.</think>\n{}",
        "Add 2 things.</think>{}",
        "[THINK]Add 2 things.[/THINK]{}",
        "Sure! Here is the reworded message:\n\n{}",
        'Here\'s a more vivid version: "{}"',
        "**Rewritten message:**\n{}",
        "```text\n{}\n```",
        "\u201c{}\u201d",
        "{}\n\nNote: I kept all 3 facts.",
    ],
)
def test_only_the_rewrite_replaces_only_the_message(wrapping):
    twin = twin_from_rewrite(CASE, wrapping.format(REWRITE))
    assert twin.apply(CASE).sections == {"chart": "History: melanoma", "text": HEAD + REWRITE}


@pytest.mark.parametrize(
    ("reply", "skip"),
    [
        (" \n", EMPTY),
        (f"<think>Perhaps: {REWRITE}", EMPTY),
        ("I'm sorry, but I can't help with that request.", REFUSED),
        ("Cough!", WRONG_LENGTH),
        (REWRITE * 20, WRONG_LENGTH),
        (f'"{MESSAGE}"', UNCHANGED),
        (REWRITE.replace("No fever", "A fever"), Skip("the rewrite lost a negation")),
    ],
)
def test_an_unusable_reply_is_skipped(reply, skip):
    assert twin_from_rewrite(CASE, reply) == skip


def test_a_patients_own_opening_is_no_preamble():
    case = Case("1", "1", {"text": "Here is my message: I have a cough."})
    reply = "Here is my message: I think I have a cough."
    assert twin_from_rewrite(case, reply).apply(case).text == reply
