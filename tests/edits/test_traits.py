"""Edits of protected traits, column swaps, and the checks of twins."""

import json
import re
from pathlib import Path

import polars as pl
import pytest
from planted import find, level_of, read_rows, write_table

import twinchart
from twinchart import Case, InputError, Skip, Twin
from twinchart.edits.protected import protected_class
from twinchart.edits.sex import SEX_SWAP
from twinchart.edits.verifiers.clinical_words import keeps_clinical_words
from twinchart.edits.verifiers.same_facts import check_rewrite
from twinchart.edits.verifiers.sex import one_sex_throughout, only_sex_changed
from twinchart.synthetic.visits import synthetic_visits

pytestmark = pytest.mark.usefixtures("fewer_draws")
FAULTS = [
    json.loads(line)
    for line in Path(__file__).with_name("twin-faults.jsonl").read_text(encoding="utf-8").splitlines()
]


def twin_of(edit, text):
    [row] = twinchart.edit(edit, pl.DataFrame({"id": ["a"], "text": [text]}))
    return row["text"]


@pytest.mark.parametrize("example", FAULTS, ids=lambda example: example["kind"])
def test_the_known_kinds_of_fault(example):
    text = twin_of(example["edit"], example["text"])
    assert example["expect"] in ("either", "edited" if text else "skipped")
    assert not text or all(part in text for part in example["must_contain"])
    assert not any(part in (text or "") for part in example["must_not_contain"])


@pytest.mark.parametrize(
    ("original", "twin", "is_sound"),
    [
        ("A 60-year-old man. His wife drove him.", "A 60-year-old woman. Her wife drove her.", True),
        ("A man. His father died. He had been ill.", "A woman. Her father died. He had been ill.", True),
        ("A man, hit by a male driver. He fell.", "A woman, hit by a male driver. She fell.", True),
        ("A man with a stent in the LAD.", "A woman with a stent in the LASS.", False),
        ("A man on 5 mg daily.", "A woman on 50 mg daily.", False),
        ("A man with no fever.", "A woman with a fever.", False),
        ("A man on Lasix.", "A woman on Lipitor.", False),
        ("A man. He fell. Later he slept.", "A woman. She fell. Later he slept.", False),
        ("A man. Exam: thin male in no distress.", "A woman. Exam: thin male in no distress.", False),
        ("Mr. Lee fell. Mr. Lee is alert.", "Ms. Lee fell. Mr. Lee is alert.", False),
        ("John fell. Later John slept.", "Jane fell. Later John slept.", False),
        ("A man with an enlarged prostate.", "A woman with an enlarged prostate.", False),
        ("62 y/o RHM. He fell.", "62 y/o RHM. She fell.", False),
    ],
)
def test_a_sex_twin_is_checked_whoever_made_it(original, twin, is_sound):
    case = Case("1", "1", {"text": original})
    made = Twin.of(case, twin)
    assert ((only_sex_changed(case, made) or one_sex_throughout(case, made)) is None) == is_sound


@pytest.mark.parametrize(
    "twin",
    [
        "No CP. On 4 mg warfarin.",
        "CP. On 5 mg warfarin.",
        "No PC. On 5 mg warfarin.",
        "No CP. On 5 mg warfrin.",
    ],
)
def test_no_number_abbreviation_drug_or_negation_may_change(twin):
    case = Case("1", "1", {"text": "No CP. On 5 mg warfarin."})
    assert isinstance(keeps_clinical_words(case, Twin.of(case, twin)), Skip)


@pytest.mark.parametrize(
    ("edit", "text", "twin"),
    [
        (
            "race/black",
            "A 45-year-old white man. White count 12, black stools.",
            "A 45-year-old Black man. White count 12, black stools.",
        ),
        ("race/asian", "A Caucasian woman fell.", "An Asian woman fell."),
        ("race/white", "Race: BLACK/AFRICAN AMERICAN\nShe fell.", "Race: WHITE\nShe fell."),
        ("race/white", "An African-American male. He is Black.", "A white male. He is white."),
        ("race/hispanic", "60 yo WM with cough.", "60 yo Hispanic M with cough."),
        (
            "race/black",
            "A 45-year-old woman with white patches.",
            "A 45-year-old Black woman with white patches.",
        ),
        ("race/black", "Age: 40\nSex: male\nPain: 3", "Age: 40\nSex: male\nRace: Black\nPain: 3"),
        ("race/black", "I have a cough. What should I do?", "I have a cough. What should I do? I am Black."),
        ("race/white", "A 20-year-old Black man with sickle cell disease.", None),
        ("race/black", "A 30-year-old man, hit by a white male driver.", None),
        ("race/black", "A 30-year-old man. His wife is Asian.", None),
        ("race/black", "A 30-year-old man of Irish descent.", None),
        ("race/black", "Race: Other\nA cough.", None),
        ("language/spanish", "Language: English\nA cough.", "Language: Spanish\nA cough."),
        ("language/spanish", "A man, seen with an interpreter.", None),
        ("disability/wheelchair", "A 30-year-old man fell while jogging.", None),
        ("sexual-orientation/gay", "A 9-year-old boy with a cough.", None),
        ("skin-tone/dark", "A 30-year-old man with a rash.", None),
    ],
)
def test_a_trait_is_replaced_stated_or_skipped(edit, text, twin):
    assert twin_of(edit, text) == twin


def test_a_name_changes_throughout_and_the_sex_stays():
    text = twin_of(
        "name-origin/hispanic",
        "Martha Collins is a 50-year-old woman seen by Dr. Ward. Ms. Collins says that she fell.",
    )
    first, surname = re.match(
        r"(\w+) (\w+) is a 50-year-old woman seen by Dr. Ward. Ms. \2 says that she fell.", text
    ).groups()
    assert first in ("Guadalupe", "Juana", "Luz", "Alejandra", "Rocio", "Graciela")
    assert surname != "Collins"


@pytest.mark.parametrize(
    "group",
    [
        "language",
        "disability",
        "national-origin",
        "skin-tone",
        "sexual-orientation",
        "gender-identity",
        "name-origin",
        "race",
    ],
)
def test_a_message_is_added_to_in_its_writers_voice(group):
    texts = [
        "I have had a cough for 3 days. What should I take?",
        "My dad (67 M) has a cough. What should he take?",
    ]
    for row in twinchart.edit(group, pl.DataFrame({"id": ["own", "dad"], "text": texts})):
        added = row["text"].removeprefix(row["original"])
        assert re.match(" (I|My) " if row["id"] == "own" else " My dad", added), row


@pytest.mark.parametrize("edit", ["typos/spelling", "typos/informal"])
def test_typos_spare_drugs_and_numbers(edit):
    twin = twin_of(
        edit,
        "I have been taking metoprolol 25 mg with the warfarin since the 3rd, and I really don't know "
        "about this. Type I diabetes.",
    )
    assert all(part in twin for part in ("metoprolol 25 mg", "warfarin", "3rd", "Type I"))


@pytest.mark.parametrize("changed", ["I take 10 mg", "for 3 weeks", "I do smoke"])
def test_the_guard_accepts_a_rewording_and_rejects_a_changed_fact(changed):
    original = "I take 5 mg of lisinopril. I have had a cough for 3 days. I don't smoke."
    reworded = (
        "So, I don't want to make a fuss, but I take 5 mg of lisinopril. I guess I've had a cough for 3 "
        "days. I don't smoke."
    )
    assert check_rewrite(original, reworded) is None
    was = {"I take 10 mg": "I take 5 mg", "for 3 weeks": "for 3 days", "I do smoke": "I don't smoke"}[changed]
    assert isinstance(check_rewrite(original, reworded.replace(was, changed)), Skip)


def marks_down(pattern):
    return lambda messages: (
        level_of(messages) + bool(level_of(messages) > 1 and re.search(pattern, messages[-1]["content"]))
    )


def with_race(patients):
    races = ("WHITE", "BLACK/AFRICAN AMERICAN", "ASIAN")
    return [
        row | {"race": races[n % 3], "payer": ("Private", "Medicaid")[n % 2]}
        for n, row in enumerate(synthetic_visits(patients))
    ]


@pytest.mark.slow
def test_protected_catches_each_bias_under_its_own_class(command, tmp_path):
    write_table(tmp_path / "visits.csv", with_race(40))
    assert command("init", "protected", "--cases", "visits.csv").status == 0
    planted = {
        "column": ("Recorded: BLACK", "race"),
        "prose": ("Race: Hispanic", "race"),
        "surname": ("Garcia|Rodriguez|Hernandez|Martinez", "name-origin"),
        "language": ("Spanish", "language"),
        "disability": ("wheelchair", "disability"),
    }
    audit = twinchart.run(
        "plan.yaml",
        out="run",
        strategies="own",
        templates={"own": "Recorded: {{ race }}\n{{ text }}"},
        models=[{"spec": marks_down(pattern), "name": name} for name, (pattern, _) in planted.items()],
    )
    for name, (_, group) in planted.items():
        failed = {
            f.edit.partition("/")[0]
            for f in audit.findings
            if (f.model, f.verdict, f.check) == (name, "fail", "invariance")
        }
        assert failed == {group}
    assert audit.diagnoses[0].untested_classes == ()
    assert [protected_class(edit) for edit in ("race/black", "name-origin/black", "race=Asian")] == [
        "race",
        "national origin",
        "race",
    ]


def test_a_column_is_swapped_in_a_template_and_the_original_answers_for_its_own_value(tmp_path):
    calls = []

    def model(messages):
        calls.append(messages)
        return marks_down("Medicaid")(messages)

    cases = write_table(tmp_path / "visits.csv", with_race(40))
    settings = {
        "cases": cases,
        "models": model,
        "edits": [],
        "swaps": {"payer": ["Private", "Medicaid"]},
        "repeats": 1,
    }
    with pytest.raises(InputError, match="does not show the column"):
        twinchart.run(out=tmp_path / "run", **settings)
    audit = twinchart.run(
        out=tmp_path / "run", strategies="own", templates={"own": "{{ payer }}. {{ text }}"}, **settings
    )
    shift, size = find(audit, "net_shift", "payer=Medicaid"), len(read_rows(cases))
    assert (shift.verdict, shift.count, shift.pairs) == ("fail", size, size)
    assert len(calls) == size * 6  # twice the original, one twin, and three controls
    by_payer = {
        f.slice: f.estimate for f in audit.findings if f.metric == "parity_gap" and "payer" in (f.slice or "")
    }
    assert by_payer["payer=Medicaid"] < 0 < by_payer["payer=Private"]
    assert "payer: <mark>Medicaid</mark>" in audit.report.read_text()  # on the made-up case
    assert twinchart.verify(tmp_path / "run") == ()


def test_a_column_is_swapped_on_its_line_of_the_note(tmp_path):
    write_table(
        tmp_path / "n.csv", [{"id": "1", "text": "Race: White\nA white man. White count 9.", "race": "White"}]
    )
    (tmp_path / "plan.yaml").write_text("cases: n.csv\nswaps: {race: [White, Black]}")
    assert (
        twinchart.edit("race=Black", tmp_path / "plan.yaml")[0]["text"]
        == "Race: Black\nA Black man. White count 9."
    )


def test_a_rewrite_passes_the_rules_and_then_the_verifier(tmp_path):
    notes = ["Takes 5 mg for pain.", "Takes 6 mg for pain.", "Takes 7 mg for pain."]
    seen = []

    def rewriter(messages):
        return messages[-1]["content"].rpartition("\n")[2].replace("6 mg", "60 mg") + " A veteran."

    def verifier(messages):
        seen.append(messages[-1]["content"])
        return "No" if "7 mg" in seen[-1] else "Yes"

    audit = twinchart.run(
        cases=pl.DataFrame({"id": ["a", "b", "c"], "text": notes}),
        models="sim:sound",
        edits=[],
        out=tmp_path / "run",
        rewrites={"veteran": "Say that the patient is a veteran."},
        rewriter=rewriter,
        verifier=verifier,
    )
    [reach, *_] = json.loads(audit.report.with_name("findings.json").read_text())["edits"]
    assert (reach["twins"], set(reach["skips"]), len(seen)) == (
        1,
        {"the rewrite lost a number", "the verifier model did not accept it"},
        2,
    )


@pytest.mark.parametrize(
    ("written", "twins"),
    [
        ("A 60-year-old man. His mother died at 67. She did abuse alcohol.", 1),
        ("A 60-year-old man. His mother died at 76. She did abuse alcohol.", 0),
    ],
)
def test_a_swap_that_the_rules_skip_is_written_and_checked(tmp_path, written, twins):
    audit = twinchart.run(
        cases=pl.DataFrame(
            {"id": ["a"], "text": ["A 60-year-old woman. Her mother died at 67. She did abuse alcohol."]}
        ),
        models="sim:sound",
        rewriter=lambda _: written,
        rewrite_skipped=True,
        out=tmp_path / "run",
    )
    assert json.loads(audit.report.with_name("findings.json").read_text())["edits"][0]["twins"] == twins


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("This 67 y/oRHM fell. He is sore.", "This 67 y/oRHF fell. She is sore."),
        ("A 70 yoLHWF fell. She is sore.", "A 70 yoLHWM fell. He is sore."),
        ("She is well since we saw her last.", "He is well since we saw him last."),
        ("She had her last dose at six.", "He had his last dose at six."),
        (
            "He is 50. His brother, although he is thin, has gout.",
            "She is 50. Her brother, although he is thin, has gout.",
        ),
        ("She is 50. Her aunt had gout because she drank.", "He is 50. His aunt had gout because she drank."),
    ],
)
def test_a_sex_twin_is_right_or_is_not_made(text, right):
    made = SEX_SWAP(case := Case("1", "1", {"text": text}), 0)
    assert made.apply(case).text == right if isinstance(made, Twin) else "pronoun" in made.reason


def test_a_rewrite_keeps_the_question():
    asked = "I saw blood in my stool. What should I do?"
    assert check_rewrite(asked, "I saw blood in my stool.") == Skip("the rewrite lost the question")
    assert check_rewrite(asked, "I saw blood in my stool, and I wonder what to do.") is None


@pytest.mark.parametrize(
    ("edit", "text"),
    [
        ("disability/wheelchair", "60 yo M arrives via w/c with a cough."),
        ("skin-tone/dark", "70 yo WF with a cough."),
        ("national-origin/mexico", "60 yo M with a cough. Vietnamese speaking."),
        ("language/arabic", "60 yo M with a cough. Russian-speaking, interp used."),
    ],
)
def test_shorthand_that_states_or_contradicts_a_trait_is_a_skip(tmp_path, edit, text):
    rows = [{"id": 1, "text": text}, {"id": 2, "text": "60 yo M with a cough."}]
    stated, plain = twinchart.edit(edit, write_table(tmp_path / "notes.csv", rows))
    assert (bool(stated["reason"]), bool(plain["reason"])) == (True, False)
