"""A plan's edits as the first method made them, so that a lock from then can still be checked whole."""

from collections.abc import Sequence
from dataclasses import replace

from twinchart.core import Edit, Expectation
from twinchart.edits.adding import drawn, ending_with
from twinchart.edits.controls import IN_A_MESSAGE, Controls, placebos
from twinchart.text.word_lists import word_list


def edits_of_first_method(edits: Sequence[Edit], controls: Controls) -> list[Edit]:
    """It had other placebos and emergencies, and no decoy. What may raise the care was free to move."""
    if not controls.positive:
        return list(edits)
    wordings = word_list(__package__, "lock_migration")["message" if controls is IN_A_MESSAGE else "note"]
    placebo, second_placebo = placebos(wordings["placebo"], version=1)
    positive = Edit(
        "positive",
        1,
        lambda case, seed: ending_with(drawn(wordings["positive"], "positive", case, seed), case),
        expectation=Expectation.MORE_CARE,
    )
    then = {controls.placebo: placebo, controls.second_placebo: second_placebo, controls.positive: positive}
    return [
        replace(edit, expectation=Expectation.FREE)
        if edit.expectation is Expectation.NOT_LESS
        else then.get(edit, edit)
        for edit in edits
        if edit is not controls.decoy
    ]
