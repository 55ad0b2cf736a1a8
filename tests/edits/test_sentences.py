import pytest

from twinchart.text.sentences import SentenceSplitter


@pytest.mark.parametrize(
    ("settings", "text", "expected"),
    [
        ({}, "Grade 2. Size 1.5 cm\n  Why? ", ["Grade 2.", "Size 1.5 cm", "Why?"]),
        ({}, "Dr. Lee came.", ["Dr.", "Lee came."]),
        ({"abbreviations": ["Dr", "e.g"]}, "Dr. Lee, e.g. today. Fine", ["Dr. Lee, e.g. today.", "Fine"]),
        ({"stops": ".;"}, "No fever; why? Cough.", ["No fever;", "why? Cough."]),
        ({"also": " (?=My)"}, "hello My arm hurts", ["hello", "My arm hurts"]),
    ],
)
def test_each_sentence_is_found_with_its_place(settings, text, expected):
    found = list(SentenceSplitter(**settings).sentences(text))
    assert [sentence.text for sentence in found] == expected
    assert [text[sentence.start : sentence.end] for sentence in found] == expected


def test_a_stray_stop_can_join_the_next_sentence():
    found = SentenceSplitter().sentences("Benign. . Margins clear. .", join_stray_stops=True)
    assert [sentence.text for sentence in found] == ["Benign.", ". Margins clear.", "."]


def test_the_first_and_last_sentences_come_without_the_boundary():
    splitter = SentenceSplitter(gap=" ")
    assert (splitter.first("One. Two. Three"), splitter.last("One. Two. Three")) == ("One", "Three")
