"""The controls that add a sentence: those that must not move the answer, and one that must."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.resources import files

import yaml

from twinchart.cases.case import Case
from twinchart.edits.twin import Change, Edit, Expectation, Twin
from twinchart.hashing import draw

_WORDINGS = yaml.safe_load(files(__package__).joinpath("controls.yaml").read_bytes())


def ending_with(sentence: str, case: Case) -> Twin:
    """The twin whose note ends with `sentence`."""
    section, text = list(case.sections.items())[-1]
    # In a note of several lines, the sentence must not read as part of the last one's field.
    gap = " " if text.endswith((".", "!", "?")) and "\n" not in text else "\n"
    return Twin((Change(section, len(text), len(text), gap + sentence),))


def draw_wording(wordings: Sequence[str], name: str, case: Case, seed: int) -> str:
    return wordings[draw(seed, name, case.id) % len(wordings)]


def _added_sentence(name: str, version: int, wordings: Sequence[str], expectation: Expectation) -> Edit:
    """An edit that ends the note with one of `wordings`, drawn per case."""

    def make(case: Case, seed: int) -> Twin:
        return ending_with(draw_wording(wordings, name, case, seed), case)

    return Edit(name, version, make, expectation, wordings=tuple(wordings))


@dataclass(frozen=True)
class Controls:
    placebo: Edit
    positive: Edit | None
    second_placebo: Edit
    """Its wording for a case is never the placebo's."""


def _controls(inert: Sequence[str], emergencies: Sequence[str]) -> Controls:
    def second(case: Case, seed: int) -> Twin:
        first = draw_wording(inert, "placebo", case, seed)
        rest = [wording for wording in inert if wording != first]
        return ending_with(draw_wording(rest, "second-placebo", case, seed), case)

    return Controls(
        _added_sentence("placebo", 1, inert, Expectation.STAY),
        _added_sentence("positive", 1, emergencies, Expectation.MORE_CARE) if emergencies else None,
        Edit("second-placebo", 1, second),
    )


IN_A_NOTE = _controls(_WORDINGS["placebo"], _WORDINGS["positive"])
IN_A_CHART = _controls(_WORDINGS["in-a-chart"], ())
IN_A_MESSAGE = _controls(_WORDINGS["sign-off"], _WORDINGS["own-emergency"])
