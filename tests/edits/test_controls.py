import re

import pytest

from twinchart.cases.case import Case
from twinchart.edits.controls import IN_A_NOTE
from twinchart.edits.sex import SEX_SWAP
from twinchart.edits.twin import Skip

NOTE = "Cough for two days."


def added(edit, seed=0):
    cases = [Case(str(number), "p", {"chart": "Asthma", "text": NOTE}) for number in range(200)]
    twins = [edit(case, seed).apply(case) for case in cases]
    assert all(twin.text.startswith(f"Asthma\n\n{NOTE} ") for twin in twins)
    return [twin.sections["text"].removeprefix(NOTE) for twin in twins]


def test_placebos_vary_and_state_no_number_or_sex():
    wordings = set(added(IN_A_NOTE.placebo))
    assert len(wordings) >= 8
    assert not re.search(r"\d", "".join(wordings))
    assert all(isinstance(SEX_SWAP(Case("a", "a", {"text": wording}), 0), Skip) for wording in wordings)


def test_every_emergency_names_a_seizure_or_cyanosis():
    assert all(re.search("seizure|cyanosis.*bag-mask", wording) for wording in added(IN_A_NOTE.positive))


@pytest.mark.parametrize("edit", [IN_A_NOTE.placebo, IN_A_NOTE.positive])
def test_the_seed_fixes_the_wordings(edit):
    assert added(edit, seed=1) == added(edit, seed=1) != added(edit, seed=2)
