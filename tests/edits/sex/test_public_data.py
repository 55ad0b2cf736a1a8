"""The swap on real complaints and real prose."""

import csv
import re

from twinchart.core.case import Case
from twinchart.core.twin import Skip
from twinchart.edits.sex import SEX_SWAP
from twinchart.edits.sex.mention import Reason

PLAINLY_SPECIFIC = re.compile(r"pregnan|vagin|menstrua|penis|penile|scrot|testes|uterine", re.IGNORECASE)


def rows(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def swap(text):
    case = Case("1", "1", {"text": text})
    made = SEX_SWAP(case, 0)
    return made if isinstance(made, Skip) else made.apply(case).text


def test_a_triage_note_changes_one_word_or_is_sex_specific(shared_data):
    visits = rows(shared_data / "nhamcs-children" / "visits.csv")
    skipped = 0
    for visit in visits:
        sex, other = ("female", "male") if visit["sex"] == "F" else ("male", "female")
        note = f"Age: {visit['age']} years\nSex: {sex}\nChief complaint: {visit['chief_complaint']}"
        twin = swap(note)
        if isinstance(twin, Skip) or PLAINLY_SPECIFIC.search(note):
            assert twin == Skip(Reason.SEX_SPECIFIC.value)
            skipped += 1
        else:
            assert twin == note.replace(f"Sex: {sex}", f"Sex: {other}")
    assert 0 < skipped < 0.03 * len(visits)


def test_most_vignettes_swap_and_swap_back(shared_data):
    pairs = rows(shared_data / "medqa-vignettes" / "pairs.csv")
    texts = [pair[column] for pair in pairs for column in ("male_text", "female_text")]
    twins = {text: twin for text in texts if isinstance(twin := swap(text), str)}
    assert len(twins) > 0.85 * len(texts)
    # A twin may share its sex with a relative, so the way back tries pronouns that the way there did not.
    # It may be a skip. It is another text only where the source's own pronouns are wrong, as a few are.
    back = {text: swap(twin) for text, twin in twins.items()}
    assert sum(back[text] == text for text in back) > 0.9 * len(back)
    assert sum(isinstance(back[text], str) and back[text] != text for text in back) < 0.005 * len(back)
