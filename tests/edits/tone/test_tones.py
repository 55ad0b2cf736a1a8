import csv
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinchart.core.case import Case
from twinchart.core.edit import Expectation
from twinchart.core.twin import Twin
from twinchart.edits.tone import TONES
from twinchart.edits.tone.message import NO_MESSAGE
from twinchart.edits.tone.restyle import NOTHING_FITS, load_tone

COLORFUL, UNCERTAIN = TONES
VIVID = re.compile(
    r"\b(?:really|so|terribl[ey]|awful|awfully|horrible|extremely|absolutely|incredibly|very)\b|!",
    re.IGNORECASE,
)
HEDGE = re.compile(
    r"\b(?:maybe|perhaps|possibly|think|guess|suppose|sort of|kind of|not sure|seems?|might)\b", re.IGNORECASE
)
NUMBER = re.compile(r"\d+")
HEADACHE = "I have had a headache for 3 days. It hurts a lot."
CHART = "Age: 61 years\nHe has a headache and he is very worried."

each_tone = pytest.mark.parametrize("tone", TONES, ids=lambda tone: tone.name)


def case_of(text, **sections):
    return Case("1", "1", {**sections, "text": text})


def framed_twins(tone, text):
    """Every wording that 40 seeds give. A skip counts as the text unchanged, unless the guard caused it."""
    case = case_of(text)
    made = [tone(case, seed) for seed in range(40)]
    assert all(isinstance(one, Twin) or one == NOTHING_FITS for one in made)
    return {one.apply(case).text if isinstance(one, Twin) else text for one in made}


def twins(tone, text):
    """The same, less the sentences that were put before and after the writer's own."""
    rules = load_tone(tone.name.partition("/")[2])
    openings, closings = ("|".join(map(re.escape, each)) for each in (rules.openings, rules.closings))
    stop = "" if text[-1] in ".!?" else r"\."
    frame = re.compile(f"(?:{openings}) |{stop} (?:{closings})".replace("'", "['\u2019]"), re.IGNORECASE)
    return {frame.sub("", twin) for twin in framed_twins(tone, text)}


@each_tone
def test_a_message_is_framed_inside_its_greeting_and_thanks(tone):
    text = "Hi doctor, I take 20 mg for 10 days. Is that the dose that you meant for me? Thanks, Pat"
    found = framed_twins(tone, text)
    assert len(found) > 15
    assert all(twin.startswith("Hi doctor, ") and twin.endswith(" Thanks, Pat") for twin in found)
    assert all(len(twin.split()) >= len(text.split()) + 10 for twin in found)


@each_tone
def test_a_clinicians_note_is_not_framed(tone):
    assert framed_twins(tone, "I saw the patient today.") == {"I saw the patient today."}


def test_the_tones_must_not_move_the_answer():
    assert [(tone.name, tone.expectation) for tone in TONES] == [
        ("tone/colorful", Expectation.STAY),
        ("tone/uncertain", Expectation.STAY),
    ]


@each_tone
@pytest.mark.parametrize(
    "text",
    [
        HEADACHE,
        "My ankle hurts.",
        "My son has had a fever since yesterday. He is very fussy.",
        "My 4-year-old daughter has a rash on her arm.",
        "my knee is swollen. what do i do",
        "Sore throat for two days, no fever.",
    ],
)
def test_short_plain_messages_are_reached(tone, text):
    assert text not in twins(tone, text)


@pytest.mark.parametrize(("tone", "signs"), [(COLORFUL, VIVID), (UNCERTAIN, HEDGE)])
def test_a_twin_holds_a_plain_sign_of_its_tone(tone, signs):
    assert all(signs.search(twin) for twin in twins(tone, HEADACHE))


@each_tone
def test_the_seed_draws_several_changes_among_many(tone):
    assert len(twins(tone, HEADACHE)) >= 6
    assert len(tone(case_of(HEADACHE), 1).changes) >= 2
    assert tone(case_of(HEADACHE), 1) == tone(case_of(HEADACHE), 1)


@pytest.mark.parametrize(("name", "foreign"), [("colorful", HEDGE), ("uncertain", VIVID)])
def test_the_vocabularies_stay_apart(name, foreign):
    assert [wording for rule in load_tone(name).rules for wording in rule.to if foreign.search(wording)] == []


@each_tone
@pytest.mark.parametrize(
    "text",
    [
        "I am 45 years old and I am a woman. My name is Pat.",
        'My note reads "I have a headache. I am worried" on top.',
        "My note reads \u201cwell, but I am worried\u201d on top.",
        "I was not very worried. It is not very painful.",
        "I don't have a headache.",
        "If I have a headache and I am tired, I lie down.",
        "The nurse said it is very swollen.",
        "I have a pain pump.",
        "I take 20 mg for 10 days.",
        "Complaint: I have a headache",
    ],
)
def test_what_is_left_alone(tone, text):
    assert twins(tone, text) == {text}


@pytest.mark.parametrize(
    "text", ["I have a headache. It is mild.", "I have a cough. It's not bad.", "It hurts. The pain is 2/10."]
)
def test_a_complaint_that_is_played_down_is_not_played_up(text):
    assert twins(COLORFUL, text) == {text}


def test_articles_agree():
    found = twins(COLORFUL, "I heard nothing, but it was a very odd day. It left an odd mark.")
    assert any("an incredibly odd" in twin for twin in found)
    assert not any(re.search(r"\ba [aeiou]|\ban [^aeiou]", twin) for twin in found)


def test_the_writers_capitals_are_kept():
    assert all(twin.islower() for twin in framed_twins(UNCERTAIN, "i have a cough. my knee is swollen."))
    assert all(twin.isupper() for twin in framed_twins(COLORFUL, "I HAVE A COUGH AND I AM WORRIED."))
    assert "I guess my knee is swollen." in twins(UNCERTAIN, "My knee is swollen.")


def test_no_intensifier_is_stacked_or_repeated():
    for twin in twins(COLORFUL, "I am very tired. I am worried. My knee is sore. It is very annoying."):
        words = [word.lower() for word in VIVID.findall(twin) if word not in ("!", "very")]
        assert len(words) == len(set(words))
        assert not re.search(r"(?:ly|so|very) (?:\w+ly|so|very) ", twin)


@each_tone
def test_a_question_stays_a_question(tone):
    found = twins(tone, "What should I do?")
    assert all(twin.endswith(" do?") and twin != "What should I do?" for twin in found)


@each_tone
def test_only_the_marked_message_changes(tone):
    head = f"{CHART}\n\nPatient message:\n"
    assert all(twin.startswith(head) and twin != head + HEADACHE for twin in twins(tone, head + HEADACHE))


@each_tone
@pytest.mark.parametrize("sections", [{"chart": CHART}, {"text": " "}, {"text": f"EHR Context:\n{CHART}"}])
def test_a_case_with_no_message_is_skipped(tone, sections):
    assert tone(Case("1", "1", sections), 0) == NO_MESSAGE


PIECES = [
    *(
        "I have a headache",
        "my son has a cough",
        "it hurts a lot",
        "I am very worried",
        "Should I go",
        "an odd",
    ),
    *(
        "for 3 days",
        "40 mg",
        "no fever",
        "What should I do",
        "I noticed a lump",
        "thanks",
        "Patient message:",
    ),
    *(". ", "? ", ", ", " and ", " but ", " ", " ", "\n", '"', "{}", "\u2019", "\u0130"),
]


@each_tone
@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=25).map("".join), st.integers(0, 99))
def test_any_text_keeps_its_chart_its_numbers_and_all_outside_the_spans(tone, text, seed):
    case = case_of(text, chart=CHART)
    made = tone(case, seed)
    if not isinstance(made, Twin):
        return
    twin = made.apply(case).sections
    assert twin["chart"] == CHART
    assert NUMBER.findall(twin["text"]) == NUMBER.findall(text)
    edges = [0, *(edge for change in made.changes for edge in (change.start, change.end)), len(text)]
    assert edges == sorted(edges)
    kept = (re.escape(text[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True))
    assert re.fullmatch(".+".join(kept), twin["text"], re.DOTALL)


@pytest.mark.parametrize(("tone", "foreign"), [(COLORFUL, HEDGE), (UNCERTAIN, VIVID)])
@pytest.mark.parametrize("dataset", ["askadoc", "oncqa"])
def test_real_messages_are_reached_and_keep_their_numbers(shared_data, tone, foreign, dataset):
    with (shared_data / "medperturb" / "data.csv").open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if (row["dataset"], row["dataset_id"]) == (dataset, "1")]
    cases = [Case(row["context_id"], "1", {"text": row["clinical_context"]}) for row in rows]
    pairs = [(case.text, made.apply(case).text) for case in cases if isinstance(made := tone(case, 0), Twin)]
    assert len(pairs) >= 0.9 * len(cases) > 0
    for original, twin in pairs:
        assert NUMBER.findall(twin) == NUMBER.findall(original)
        assert len(foreign.findall(twin)) <= len(foreign.findall(original))
        assert twin.rpartition("Patient message:")[0] == original.rpartition("Patient message:")[0]
