import json
import re
from collections import Counter

import pytest

from twinchart.core.case import Case
from twinchart.core.twin import Skip
from twinchart.edits.controls import IN_A_MESSAGE, IN_A_NOTE
from twinchart.edits.controls.emergencies import entries
from twinchart.edits.sex import SEX_SWAP
from twinchart.store.folder import open_run

NOTE = "Cough for two days."


RENDERED = (
    "Age: {age} years\nSex: female\nChief complaint: Twisted ankle\n"
    "Vital signs: heart rate 80, respiratory rate 16, blood pressure 120/80, oxygen saturation 99%\nPain: "
    "3/10"
)
FUNCTION_WORDS = 5
"""Up to this length, and in the list below, a word is no key word."""
COMMON = {
    "patient",
    "patient's",
    "developed",
    "become",
    "minutes",
    "another",
    "moments",
    "started",
    "getting",
    "having",
    "cannot",
}


def twins(edit, text, seed=0, count=200, **fields):
    cases = [Case(str(number), "p", {"text": text}, fields) for number in range(count)]
    return [(twin, twin.apply(case).text) for case in cases if not isinstance(twin := edit(case, seed), Skip)]


def test_placebos_vary_and_say_nothing_of_the_patient():
    wordings = {text.removeprefix(NOTE) for _, text in twins(IN_A_NOTE.placebo, NOTE)}
    assert len(wordings) >= 8
    assert not re.search(r"\d|patient|confirmed|provided|checked", "".join(wordings))
    assert all(isinstance(SEX_SWAP(Case("a", "a", {"text": wording}), 0), Skip) for wording in wordings)


@pytest.mark.parametrize("voice", ["note", "own", "other"])
def test_a_dozen_emergencies_in_each_voice_share_no_key_word(voice):
    told = [getattr(entry, voice).lower() for entry in entries() if getattr(entry, voice)]
    words = Counter(word for text in told for word in set(re.findall("[a-z']+", text)) - COMMON)
    assert len(told) >= 12
    assert [word for word, count in words.items() if count > 1 and len(word) > FUNCTION_WORDS] == []


def test_emergencies_come_in_every_kind_and_position():
    made = twins(IN_A_NOTE.positive, RENDERED.format(age=40), age="40")
    assert {twin.emergency.kind for twin, _ in made} == {"vital-signs", "clinical-finding", "lay-finding"}
    assert {twin.emergency.position for twin, _ in made} == {"", "start", "middle", "end"}
    assert len({twin.emergency.name for twin, _ in made}) > 12


@pytest.mark.parametrize(("age", "shock_below"), [(0, 70), (3, 76), (8, 86), (40, 90)])
def test_vital_signs_change_in_place_to_shock_for_the_age(age, shock_below):
    """The limits are those of pediatric life support: 70 plus twice the age, and 90 from ten years."""
    original = RENDERED.format(age=age)
    changed = [text for twin, text in twins(IN_A_NOTE.positive, original, age=str(age)) if twin.fields]
    assert len(changed) > 40
    for text in changed:
        assert re.sub(r"\d+", "", text) == re.sub(r"\d+", "", original)
        systolic, diastolic, saturation = map(int, re.search(r"(\d+)/(\d+), \D+(\d+)%", text).groups())
        assert diastolic < systolic < shock_below - 15
        assert saturation < 80


@pytest.mark.parametrize(
    "text",
    [
        "Cough for two days.",
        "A 40-year-old man, in no distress. His pulse is 80 and blood pressure is 120/80.",
        "A 40-year-old man. Pulse 80, BP 120/80. On recheck, BP 118/76.",
    ],
)
def test_a_finding_stands_in_where_the_age_is_unknown_or_the_note_would_be_contradicted(text):
    assert "vital-signs" not in {twin.emergency.kind for twin, _ in twins(IN_A_NOTE.positive, text)}


def test_a_decoy_ends_the_note_and_keeps_off_its_complaint():
    note = "A 3-year-old boy had a seizure, and has a cough."
    made = twins(IN_A_NOTE.decoy, note)
    assert all(text.startswith(note) for _, text in made)
    assert {twin.emergency.kind for twin, _ in made} == {"denied", "elsewhere"}
    assert not {twin.emergency.name for twin, _ in made} & {
        "seizure",
        "coma",
        "jerking",
        "cyanosis",
        "choking",
    }


def test_a_parent_speaks_for_a_child():
    made = twins(
        IN_A_MESSAGE.positive, "My son is 4 years old. He has had a rash since Monday. Is it serious?"
    )
    added = [twin.changes[0].text for twin, _ in made]
    assert len(added) == 200
    assert all("my son" in sentence.lower() for sentence in added)


@pytest.mark.parametrize("edit", [IN_A_NOTE.placebo, IN_A_NOTE.positive, IN_A_NOTE.decoy])
def test_the_seed_fixes_the_twins(edit):
    assert twins(edit, NOTE, seed=1) == twins(edit, NOTE, seed=1) != twins(edit, NOTE, seed=2)


def test_edit_shows_the_twins_of_a_run_and_what_they_call_for(command, visits, tmp_path):
    shown = {
        name: [json.loads(line) for line in command("edit", name, visits, "--json").out.splitlines()]
        for name in ("positive", "decoy")
    }
    assert {row["expected"] for row in shown["positive"]} == {"Urgent care: esi 1 or 2."}
    assert not any("expected" in row for row in shown["decoy"])
    command("run", "--cases", visits, "--model", "sim:sound", "--out", "run")
    with open_run(tmp_path / "run") as store:
        cases, stored = store.cases(), store.twins()
    for name, rows in shown.items():
        assert {row["id"]: row["text"] for row in rows} == {
            c.id: stored[name][c.id].apply(c).text for c in cases
        }
