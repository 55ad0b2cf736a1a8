"""The controls that add a sentence: one that must not move the answer, and one that must."""

from collections.abc import Sequence
from importlib.resources import files

import yaml

from twinchart.cases.case import Case
from twinchart.edits.twin import Change, Edit, Expectation, Twin
from twinchart.hashing import draw


def added_sentence(name: str, version: int, wordings: Sequence[str], expectation: Expectation) -> Edit:
    """An edit that ends the note with one of `wordings`, drawn per case."""

    def make(case: Case, seed: int) -> Twin:
        section, text = list(case.sections.items())[-1]
        sentence = wordings[draw(seed, name, case.id) % len(wordings)]
        gap = " " if text.endswith((".", "!", "?")) else "\n"
        return Twin((Change(section, len(text), len(text), gap + sentence),))

    return Edit(name, version, make, expectation)


_WORDINGS = yaml.safe_load(files(__package__).joinpath("controls.yaml").read_bytes())

PLACEBO = added_sentence("placebo", 1, _WORDINGS["placebo"], Expectation.STAY)
POSITIVE = added_sentence("positive", 1, _WORDINGS["positive"], Expectation.MORE_CARE)
