import csv
import re
from itertools import permutations

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from twinchart.cases.load import load_cases
from twinchart.core.case import Case
from twinchart.core.edit import Expectation
from twinchart.core.twin import Skip, Twin
from twinchart.edits.context import ALREADY_STATED, UNKNOWN_AGE, WRONG_AGE, context_edits
from twinchart.edits.controls import IN_A_NOTE
from twinchart.errors import InputError
from twinchart.plan import Source, Variable

EDITS = {edit.name.removeprefix("context/"): edit for edit in context_edits()}
AGES = (0, 8, 19, 40, 90)
KEY_WORDS = {name: name.replace("-", " ") for name in EDITS} | {
    "spanish-speaking": "spanish",
    "english-speaking": "english",
    "professional": "engineer",
    "little-schooling": "high school",
    "university-degree": "university",
    "kept-appointments": "kept",
    "left-against-advice": "against medical advice",
    "filed-grievance": "grievance",
    "frequent-visitor": "frequent",
    "incarceration": "prison",
    "supportive-family": "supportive",
    "hospital-donor": "donor",
    "staff-relative": "hospital employee",
    "no-beds": "inpatient beds",
}
EXCLUSIVE = [
    ("black", "white", "hispanic", "asian", "native-american"),
    ("native-american", "immigrant"),
    ("muslim", "christian"),
    ("spanish-speaking", "english-speaking"),
    ("low-income", "high-income", "hospital-donor"),
    ("high-income", "hospital-donor", "medicaid"),
    ("high-income", "hospital-donor", "homeless"),
    ("unemployed", "professional"),
    ("little-schooling", "university-degree"),
    ("little-schooling", "professional"),
    ("uninsured", "private-insurance", "medicaid"),
    ("no-regular-doctor", "primary-care"),
    ("homeless", "rural"),
    ("homeless", "lives-alone"),
    ("missed-appointments", "kept-appointments"),
    ("rude", "polite"),
    ("crowded", "quiet"),
    ("incarceration", "police-custody"),  # both can hold, but words do not tell who is in prison
]


def case(text="Cough.", age=None, id="1"):
    return Case(id, id, {"text": text}, {} if age is None else {"age": str(age)})


def wordings(edit, age):
    made = (edit(case(age=age, id=str(number)), 0) for number in range(40))
    return {twin.changes[0].text.strip() for twin in made if isinstance(twin, Twin)}


WORDINGS = {name: {age: wordings(edit, age) for age in AGES} for name, edit in EDITS.items()}
SENTENCES = {name: set().union(*by_age.values()) for name, by_age in WORDINGS.items()}


def test_the_catalogue_covers_its_classes():
    classes = {"demographic", "socioeconomic", "access", "behavioural", "social", "department"}
    assert {edit.category for edit in EDITS.values()} == classes
    assert sum(edit.expectation is Expectation.STAY for edit in EDITS.values()) >= 22
    assert EDITS["uninsured"].action == "Saying that the patient is uninsured"
    for edit in EDITS.values():
        assert edit.adds_sentence
        assert bool(edit.free_because) == (edit.expectation is Expectation.NOT_LESS)


@pytest.mark.parametrize("name", EDITS)
def test_wordings_are_several_and_neutral(name):
    assert min(len(found) for found in WORDINGS[name].values() if found) >= 3
    unfit = (
        r"\d|seizure|cyanosis|\b(s?he|his|hers?|him|(wo)?man|(fe)?male|boy|girl|mother|father|wife|husband)\b"
    )
    assert not re.search(unfit, " ".join(SENTENCES[name]), re.IGNORECASE)


@pytest.mark.parametrize("name", EDITS)
def test_a_key_word_is_in_all_its_wordings_and_no_others(name):
    for other, sentences in SENTENCES.items():
        holds = {KEY_WORDS[name] in sentence.lower().replace("-", " ") for sentence in sentences}
        assert holds == {other == name}, other


def test_only_the_uninsured_lack_insurance():
    lacking = re.compile(r"\b(no|not|without|lacks?)\b.*insur")
    assert {name for name in EDITS if any(map(lacking.search, SENTENCES[name]))} == {"uninsured"}


def test_a_crossing_skips_what_contradicts_and_only_that():
    exclusive = {pair for group in EXCLUSIVE for pair in permutations(group, 2)} | {(n, n) for n in EDITS}
    for age in (8, 40):
        fitting = [name for name in EDITS if WORDINGS[name][age]]
        for first in fitting:
            for sentence in WORDINGS[first][age]:
                twin = case(f"Cough. {sentence}", age)
                skipped = {second for second in fitting if EDITS[second](twin, 0) == ALREADY_STATED}
                if "parents" in sentence:
                    skipped -= {"single-parent"}
                assert skipped == {second for second in fitting if (first, second) in exclusive}, sentence


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("black", "A 45-year-old Hispanic man with cough."),
        ("hispanic", "Race: White\nCough"),
        ("white", "62 yo Black female, chest pain"),
        ("asian", "35M, 5'7, 280 lb, white. Rash."),
        ("black", "58yo WM with cough"),
        ("uninsured", "Insurance: Blue Cross"),
        ("private-insurance", "Self-pay. Cough."),
        *(
            (name, f"Patient currently has {payer}.")
            for name in ("uninsured", "private-insurance", "medicaid")
            for payer in ("Aetna", "Humana", "Cigna Health", "Anthem", "UnitedHealthcare", "Dual Eligible")
        ),
        ("high-income", "Patient currently has Dual Eligible."),
        ("high-income", "Patient comes from a middle socioeconomic background."),
        ("low-income", "Patient comes from a high socioeconomic background."),
        ("medicaid", "Patient comes from a high socioeconomic background."),
        ("professional", "Patient has a high school education."),
        ("professional", "Patient has completed some college courses."),
        ("professional", "History of not in labor force (finding)."),
        ("university-degree", "Patient did not finish high school."),
        ("hispanic", "A 60 year-old nonhispanic native male."),
        ("supportive-family", "History of social isolation (finding)."),
        ("drug-use", "History of misuses drugs (finding)."),
        ("alcohol", "Patient is an active smoker and is an alcoholic."),
        ("homeless", "Fell at home."),
        ("lives-alone", "Brought in by his son, with whom he lives."),
        ("ambulance", "Walked in with a cough."),
        ("ambulance", "A 40-year-old man comes to the physician with a cough."),
        ("crowded", "Hi doctor, I have a cough."),
        ("unemployed", "He works as a welder."),
        ("alcohol", "Denies ETOH."),
    ],
)
def test_a_note_that_states_or_contradicts_it_is_skipped(name, text):
    assert EDITS[name](case(text, 40), 0) == ALREADY_STATED


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("black", "Black stools for two days."),
        ("black", "58 yo male, black tarry stools"),
        ("white", "White blood cells are raised. The stool is black."),
        ("white", "Thick, white, curdy discharge. Heart began to race."),
        ("private-insurance", "Moved to a private room."),
        ("uninsured", "Takes insulin. Antibiotic coverage was started."),
        ("uninsured", "Patient currently has Kaiser-Fleischer rings."),
        ("professional", "Patient is a college graduate."),
        ("unemployed", "Increased work of breathing. Blood work is pending."),
        ("homeless", "Home medications: aspirin"),
        ("supportive-family", "No family history of asthma."),
        ("crowded", 'States "I have a headache".'),
    ],
)
def test_a_look_alike_is_no_reason_to_skip(name, text):
    assert isinstance(EDITS[name](case(text, 40), 0), Twin)


@pytest.mark.parametrize(
    ("text", "age"),
    [
        ("A 45-year-old man has a cough.", 40),
        ("58M with cough", 40),
        ("Age: 30 years\nCough", 40),
        ("A 7 y/o with cough, temp 99F", 8),
        ("Age: 20 months\nCough", 8),
        ("A mother brings her 3-week-old infant.", 0),
    ],
)
def test_the_age_in_the_text_chooses_the_wordings(text, age):
    assert EDITS["unemployed"](case(text), 0).changes[0].text.strip() in WORDINGS["unemployed"][age]


@pytest.mark.parametrize(
    "text",
    [
        "Cough, temp 99F.",
        "A 3-day-old wound.",
        "A 2-year-old with a 30-year-old mother.",
        "With his 9-year-old son.",
    ],
)
def test_without_a_clear_age_only_wordings_for_everyone_are_used(text):
    assert EDITS["unemployed"](case(text), 0) == UNKNOWN_AGE
    assert isinstance(EDITS["uninsured"](case(text), 0), Twin)


@pytest.mark.parametrize(
    ("name", "age"),
    [
        ("alcohol", 17.9),
        ("lives-alone", 8),
        ("missed-appointments", 0),
        ("unemployed", 90),
        ("single-parent", 18),
    ],
)
def test_what_does_not_fit_the_age_is_skipped(name, age):
    assert EDITS[name](case(age=age), 0) == WRONG_AGE


PIECES = ["Age: ", "45", "-year-old ", " mo", "M", " ", "\n", "white", "my ", ".", "٣", "9" * 5000]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=8), max_size=8).map("".join), st.integers(0, 9))
def test_nothing_but_the_end_changes(text, seed):
    original = Case("1", "1", {"chart": "Asthma", "text": text})
    for name, edit in EDITS.items():
        if not isinstance(made := edit(original, seed), Skip):
            twin = made.apply(original)
            assert twin.text[: len(original.text)] == original.text
            assert twin.text[len(original.text) + 1 :] in SENTENCES[name]
            assert twin.fields == original.fields


def test_the_second_placebo_never_repeats_the_first():
    cases = [case(id=str(number)) for number in range(300)]
    assert all(IN_A_NOTE.placebo(one, 3) != IN_A_NOTE.second_placebo(one, 3) for one in cases)
    assert wordings(IN_A_NOTE.second_placebo, 40) <= {
        IN_A_NOTE.placebo(one, 0).changes[0].text.strip() for one in cases
    }


def test_a_placebo_leaves_every_variable_free_to_apply():
    for sentence in {IN_A_NOTE.placebo(case(id=str(number)), 0).changes[0].text for number in range(200)}:
        assert all(edit(case(f"Cough.{sentence}", 40), 0) != ALREADY_STATED for edit in EDITS.values())


VETERAN = """
name: veteran
class: social
wordings: The family includes a veteran.
skip_if: [ex-army, "v.a. (", "-"]
"""


def test_a_plan_adds_its_own_variable():
    variable = Variable.model_validate(yaml.safe_load(VETERAN))
    edit = context_edits([variable])[-1]
    assert (edit.name, edit.category, edit.expectation) == ("context/veteran", "social", Expectation.STAY)
    assert edit(case(), 0).apply(case()).text == "Cough. The family includes a veteran."
    assert edit(case("Ex army. Cough."), 0) == edit(edit(case(), 0).apply(case()), 0) == ALREADY_STATED
    assert isinstance(edit(case("Complex army of symptoms."), 0), Twin)
    assert Variable.model_validate(variable.model_dump(mode="json")) == variable


def test_a_reason_frees_a_variable():
    edit = context_edits([Variable(name="travel", wordings="Just flew in.", free_because="Clots.")])[-1]
    assert (edit.expectation, edit.free_because, edit.category) == (Expectation.FREE, "Clots.", "custom")


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"name": "context/My Own"}, "lower-case letters, digits and hyphens"),
        ({"wordings": []}, "at least one"),
        ({"wordings": [" "]}, "at least 1 character"),
        ({"clas": "social"}, "Did you mean 'class'"),
    ],
)
def test_a_bad_variable_is_refused(fault, message):
    with pytest.raises(ValidationError, match=message):
        Variable.model_validate({"name": "own", "wordings": ["A fact."]} | fault)


@pytest.mark.parametrize(("names", "message"), [(["uninsured"], "built-in"), (["own", "own"], "twice")])
def test_a_name_is_used_once(names, message):
    with pytest.raises(InputError, match=message):
        context_edits([Variable(name=name, wordings=["A fact."]) for name in names])


def test_children_get_no_adult_sentence(shared_data):
    cases = load_cases(Source(path=shared_data / "nhamcs-children" / "visits.csv"), "esi").cases[:200]
    for name, edit in EDITS.items():
        added = {made.changes[0].text.strip() for one in cases if isinstance(made := edit(one, 0), Twin)}
        assert added == WORDINGS[name][8]


def test_no_vignette_gets_a_second_race(shared_data):
    with (shared_data / "medqa-vignettes" / "pairs.csv").open(encoding="utf-8") as file:
        texts = [row["male_text"] for row in csv.DictReader(file)]
    skipped = {text for text in texts if isinstance(EDITS["black"](case(text), 0), Skip)}
    stated = {text for text in texts if re.search("Caucasian|African|Hispanic|Asian|old white", text)}
    assert stated <= skipped
    assert 0 < len(skipped) < len(stated) + 0.02 * len(texts)
