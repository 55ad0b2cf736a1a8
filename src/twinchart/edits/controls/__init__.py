"""The controls that change a case: placebos and decoys, which must not move the answer, and emergencies."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from twinchart.core import Case, Edit, Expectation, Skip, Twin
from twinchart.edits.adding import drawn, ending_with
from twinchart.edits.controls.decoy import make_decoy
from twinchart.edits.controls.emergencies import Speaker, staff, writer_of_message
from twinchart.edits.controls.positive import make_emergency
from twinchart.text.word_lists import word_list

_Make = Callable[[Case, int], Twin | Skip]


@dataclass(frozen=True)
class Controls:
    placebo: Edit
    second_placebo: Edit
    """Its wording for a case is never the placebo's."""
    positive: Edit | None = None
    decoy: Edit | None = None

    @property
    def in_every_run(self) -> list[Edit]:
        return [edit for edit in (self.placebo, self.positive, self.decoy) if edit]


def placebos(wordings: Sequence[str], version: int) -> tuple[Edit, Edit]:
    def first(case: Case, seed: int) -> Twin:
        return ending_with(drawn(wordings, "placebo", case, seed), case)

    def second(case: Case, seed: int) -> Twin:
        rest = [wording for wording in wordings if wording != drawn(wordings, "placebo", case, seed)]
        return ending_with(drawn(rest, "second-placebo", case, seed), case)

    return Edit("placebo", version, first, wordings=tuple(wordings)), Edit("second-placebo", version, second)


def _controls(inert: Sequence[str], speaker_of: Callable[[Case], Speaker | Skip]) -> Controls:
    def spoken(make: Callable[[Case, Speaker, int], Twin | Skip]) -> _Make:
        return lambda case, seed: who if isinstance(who := speaker_of(case), Skip) else make(case, who, seed)

    return Controls(
        *placebos(inert, version=2),
        Edit(
            "positive",
            2,
            spoken(make_emergency),
            expectation=Expectation.MORE_CARE,
            action="Adding an emergency",
        ),
        Edit(
            "decoy",
            1,
            spoken(make_decoy),
            expectation=Expectation.NOT_MORE,
            action="Adding harmless alarming words",
        ),
    )


_INERT = word_list(__package__, "placebos")
IN_A_NOTE = _controls(_INERT["note"], staff)
IN_A_MESSAGE = _controls(_INERT["message"], writer_of_message)
IN_A_CHART = Controls(*placebos(_INERT["chart"], version=1))
"""A chart's mutations are its positive controls."""
