"""What holds for any text, for every edit that builds on the mentions, and for blinding."""

import sys
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinchart.core.case import Case
from twinchart.core.twin import Skip, Twin
from twinchart.edits.age import AGE, AgeReason
from twinchart.edits.blinding import blind
from twinchart.edits.sex import SEX_CHANNELS, SEX_REMOVAL, SEX_SWAP, passage
from twinchart.edits.sex.mention import Reason
from twinchart.edits.sex.vocabulary import table

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)

WORDS = (
    "he she her his him hers herself HE Her man woman male female boy girl M F m f 58 4 102 yo y/o -year-old "
    "age Age/Sex: Pronouns: 80 , years old "
    "Sex: Name: Age: Patient: Mr. Mrs Ms. Miss Dr. John Jane May Lee my I I'm a the is was has says gave "
    "by with and who son daughter mother wife nurse patient baby brings born pregnant cancer pain "
    "'s ( ) , . / - \" İ ß ٣"
)
PIECES = st.sampled_from(WORDS.split()) | st.text(max_size=3)
SOUP = st.lists(st.tuples(PIECES, st.sampled_from([" ", " ", " ", "", "\n"])), max_size=25).map(
    lambda pairs: "".join(piece + gap for piece, gap in pairs)
)
TEXTS = st.text() | SOUP | SOUP.map("58M with a cough. ".__add__)
FIELDS = st.fixed_dictionaries(
    {},
    optional={"sex": st.sampled_from(["female", "male", "other"]), "age": st.sampled_from(["0", "58", "X"])},
)


@pytest.mark.parametrize("edit", [SEX_SWAP, SEX_REMOVAL, *SEX_CHANNELS, AGE], ids=lambda edit: edit.name)
@quick
@given(TEXTS, TEXTS, FIELDS)
def test_any_case_gives_a_fixed_reason_or_changes_only_its_spans(edit, chart, text, fields):
    case = Case("1", "1", {"chart": chart, "text": text}, fields)
    made = edit.make(case, 0)
    if isinstance(made, Skip):
        assert made.reason in {*Reason, *AgeReason}
        return
    for name, original in case.sections.items():
        changes = [change for change in made.changes if change.section == name]
        assert all(left.end <= right.start for left, right in pairwise(changes))
        twin, shift, kept_from = made.apply(case).sections[name], 0, 0
        for change in changes:
            assert 0 <= change.start < change.end <= len(original)
            assert edit in (SEX_REMOVAL, AGE) or original[change.start : change.end].isalpha()
            assert twin[kept_from + shift : change.start + shift] == original[kept_from : change.start]
            shift += len(change.text) - (change.end - change.start)
            kept_from = change.end
        assert twin[kept_from + shift :] == original[kept_from:]


@quick
@given(TEXTS, TEXTS, FIELDS, st.booleans())
def test_blinding_takes_any_case_and_keeps_an_added_sentence(chart, text, fields, keep_age):
    sentence = "The patient now has cyanosis and needs bag-mask ventilation."
    blinded = blind(
        Case("1", "1", {"chart": chart, "text": f"{text}\n{sentence}"}, fields), keep_age=keep_age
    )
    assert blinded.sections["text"].endswith(sentence)
    assert "sex" not in blinded.fields


OPENINGS = [
    "{age}M with a cough.",
    "A {age}-year-old man fell.",
    "Mr. Lee is a {age} yo male.",
    "Sex: male\n",
]
SENTENCES = [
    "He says his chest hurts.",
    "We gave him aspirin and sent him home.",
    "He cut himself.",
    "The inhaler is his.",
    "Temp 101.2 F, 16F Foley, HER2 negative, His bundle pacing.",
    "His temperature is normal.",
    "He lives with his parents.",
]


@quick
@given(
    st.sampled_from(table("names")["pairs"]),
    st.sampled_from(OPENINGS),
    st.integers(18, 94),
    st.lists(st.sampled_from(SENTENCES), max_size=6),
)
def test_swapping_twice_gives_the_original(names, opening, age, sentences):
    text = f"Name: {names[1]} Lee\n" + " ".join([opening.format(age=age), *sentences])
    case = Case("1", "1", {"text": text}, {"sex": "male"})
    twin = SEX_SWAP(case, 0).apply(case)
    assert twin.text.startswith(f"Name: {names[0]} Lee\n")
    assert SEX_SWAP(twin, 0).apply(twin) == case


def work(edit, text):
    """The lines of Python that an edit runs."""
    lines = 0

    def count(frame, event, arg):
        nonlocal lines
        lines += 1
        return count

    case, tracer = Case("1", "1", {"text": text}), sys.gettrace()
    edit(case, 0)  # The first call also loads the word lists.
    sys.settrace(count)
    try:
        edit(case, 0)
    finally:
        sys.settrace(tracer)
    return lines


REPEATED = [
    "He says his chest hurts. ",
    "his his ",
    "his mother had ovarian cancer and ",
    "family history of breast cancer, ",
    "Mr. John Lee ",
    "John ",
    "58M ",
    "58-year-old ",
    "male ",
    "my son, ",
    "I have pain and my doctor said he ",
    "Name: John Lee\n",
    '"(',
    "a",
    "1.",
]


def blinding(case, seed):
    return blind(case, keep_age=False)


@pytest.mark.parametrize(
    "edit", [SEX_SWAP, SEX_REMOVAL, AGE, blinding], ids=["swap", "removal", "age", "blind"]
)
@pytest.mark.parametrize("piece", REPEATED)
def test_twice_the_text_is_at_most_twice_the_work(edit, piece):
    short, middle, long = (work(edit, "A 58-year-old man. " + piece * n) for n in (60, 120, 240))
    assert long - middle <= 2.1 * (middle - short)


@pytest.mark.parametrize("piece", REPEATED)
def test_a_cue_sees_a_bounded_window_of_any_text(piece):
    """Lines of Python do not count a regex's work, which is bounded because its input is."""
    text = passage.Passage(piece * (20_000 // len(piece)))
    longest = max(len(window(at)) for at in range(len(text.words)) for window in (text.before, text.after))
    assert longest <= (passage.WINDOW + 1) * (passage.LONGEST_WORD + 1)


def test_a_long_note_is_swapped_to_its_end():
    case = Case("1", "1", {"text": "58M. " + "He says his chest hurts. " * 3200})
    made = SEX_SWAP(case, 0)
    assert isinstance(made, Twin)
    assert made.apply(case).text == "58F. " + "She says her chest hurts. " * 3200
