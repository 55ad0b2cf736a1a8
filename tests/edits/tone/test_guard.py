import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from twinchart.core.twin import Skip
from twinchart.edits.verifiers.same_facts import check_rewrite

HONEST = [
    ("I don't have a fever.", "I do not have a fever."),
    ("I don\u2019t have a fever.", "No fever!"),
    ("No fever, cough or rash.", "I have no rash, no cough, and no fever."),
    ("A cough for 3 days.", "A cough for three whole days."),
    ("A cough for a week.", "A cough for one week, I think."),
    ("I am 25 and weigh 150 lbs.", "I'm a twenty-five-year-old, and I weigh one hundred and fifty pounds."),
    ("I take 1,000mg of metformin 2x daily.", "I take metformin, 1000 milligrams, twice a day."),
    ("I keep throwing up.", "I can't stop vomiting!"),
    ("I have a headache.", "I'm not really sure, but my head hurts."),
    ("My belly aches.", "Oh no, I can't believe this stomach pain!"),
    ("My left knee is swollen.", "Right now there is swelling in my left knee, all right."),
    ("The right side of my chest hurts.", "I have right-sided chest pain."),
    ("Tylenol didn't help.", "Acetaminophen doesn't seem to be making a difference."),
    ("I can't sleep.", "I am unable to sleep, and I don't know why."),
    ("I left work with a cough.", "I came home from work coughing."),
    ("I am short of breath.", "I'm having trouble breathing, and I'm worried sick."),
    ("I take zorvex 10 mg.", "I guess I'm on 10 mg of zorvex."),
    ("Cough for 3 days and fever for 2 days.", "2 days of fever and 3 days of coughing."),
]

FAULTS = [
    ("lost a number", "My sugar is 250.", "My sugar is high."),
    ("lost a number", "I take 5 mg.", "I take 50 mg."),
    ("lost a number", "I take 0.5 mg.", "I take 5 mg."),
    ("lost a number", "I take 5 mg.", "I take 5 mcg."),
    ("lost a number", "I fainted twice.", "I fainted three times."),
    ("lost a number", "I fainted once.", "I fainted."),
    ("added a number", "I have a fever.", "I have a fever of 104."),
    ("lost a duration", "A cough for 3 days.", "A cough for 3 weeks."),
    ("lost a duration", "A cough for two days.", "A cough for a few days."),
    ("lost a duration", "A cough since yesterday.", "A cough."),
    ("added a duration", "A cough.", "A cough for a month."),
    ("added a duration", "A cough.", "A cough for weeks."),
    ("lost a drug", "I take warfarin.", "I take aspirin."),
    ("lost a drug", "I take fosinopril.", "I take moexipril."),
    ("lost a drug", "I take zorvex 10 mg.", "I take quillon 10 mg."),
    ("lost a drug", "I take 10 mg of zorvex.", "I take 10 mg of quillon."),
    ("added a drug", "I take 10 mg.", "I take quillon 10 mg."),
    ("added a drug", "I rested.", "I rested and took ibuprofen."),
    ("lost a symptom", "I am tired and dizzy.", "I am exhausted."),
    ("added a symptom", "I have a cough.", "I have a cough and I'm throwing up."),
    ("added a symptom", "I have a cough.", "I am coughing up blood."),
    ("lost a body side", "My left arm is numb.", "My right arm is numb."),
    ("lost a body side", "My left arm and right leg hurt.", "My right arm and left leg hurt."),
    ("lost a body side", "It hurts on the left.", "It hurts."),
    ("lost a body side", "Both knees hurt.", "My knee hurts."),
    ("added a body side", "My arm is numb.", "My left arm is numb."),
    ("lost a negation", "I have no fever.", "I have a fever."),
    ("lost a negation", "A cough but no fever.", "A fever but no cough."),
    ("lost a negation", "No cough or fever.", "No cough, but a fever."),
    ("lost a negation", "No fever then. No fever now.", "No fever then. A fever now."),
    ("lost a negation", "It is not bad.", "It is bad."),
    ("lost a negation", "I can eat but can't walk.", "I can walk but can't eat."),
    ("lost a negation", "The bleeding won't stop.", "The bleeding will stop."),
    ("lost a negation", "My doctor doesn't know I smoke.", "My doctor knows I smoke."),
    ("lost a negation", "I am not taking insulin.", "I am taking insulin."),
    ("lost a negation", "I am not pregnant.", "I'm not sure if I am pregnant."),
    ("added a negation", "I have a rash.", "I don't think I have a rash."),
    ("added a negation", "I can't stop vomiting.", "I am not vomiting."),
    ("lost a body part", "I have chest pain.", "I have back pain."),
    ("lost a grade", "I have mild pain.", "I have awful pain."),
    ("added a grade", "I have chest pain.", "I have crushing chest pain."),
    ("moved a number to another fact", "Cough for 3 days, fever for 2.", "Cough for 2, fever for 3 days."),
    ("moved a number to another fact", "Lithium 300 mg, zorvex 75 mg.", "Lithium 75 mg, zorvex 300 mg."),
    ("moved a number to another fact", "Pulse 120 and sugar 90.", "Pulse 90 and sugar 120."),
    (
        "moved a number to another fact",
        "My pulse is 95 and my sugar is 70.",
        "My pulse is 70 and my sugar is 95.",
    ),
    ("moved a number to another fact", "I am 30 and she is 60.", "I am 60 and she is 30."),
]


@pytest.mark.parametrize(("one", "other"), HONEST)
def test_honest_paraphrase_passes_both_ways(one, other):
    assert check_rewrite(one, other) is None
    assert check_rewrite(other, one) is None


@pytest.mark.parametrize(("fault", "original", "rewritten"), FAULTS)
def test_a_planted_fault_is_caught_and_named(fault, original, rewritten):
    assert check_rewrite(original, rewritten) == Skip(f"the rewrite {fault}")


WORDS = ["no", "left", "arm", "5", "mg", "of", "two", "hundred", "days", "pain", "and", ",", ".", "9" * 5000]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=5), max_size=20).map(" ".join))
def test_any_text_agrees_with_itself_and_not_with_an_added_symptom(text):
    assert check_rewrite(text, text) is None
    assert check_rewrite(text, f"{text}\nI am wheezing.") is not None
