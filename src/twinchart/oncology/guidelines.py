"""The standard care for a situation, from guidelines.yaml."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import Field

from twinchart.oncology.lexicon import Lexicon
from twinchart.plan.section import Section
from twinchart.text.word_lists import word_list


class Rule(Section):
    """guidelines.yaml explains each key."""

    when: str
    give: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    forbids: tuple[str, ...] = ()
    always: bool = False
    basis: str = ""

    def fits(self, situation: frozenset[str]) -> bool:
        return all(
            bool(situation & set(term.lstrip("!").split("|"))) != term.startswith("!")
            for term in self.when.split()
        )


class Cancer(Section):
    guideline: str
    operations: str
    spreads_to: str = ""
    not_operable: str = "T4b|N3"
    local_stage_4: tuple[str, ...] = ()
    stages: dict[str, str] = Field(default_factory=dict)
    sizes: tuple[float, ...] = ()
    next_lines: tuple[str, ...]
    continues: tuple[str, ...] = ()
    rules: tuple[Rule, ...]


class Care(NamedTuple):
    give: tuple[str, ...]
    """One standard regimen, if any is."""
    requires: dict[tuple[str, ...], str]
    """Groups of treatments, of each of which a plan needs one, with the basis."""
    forbids: dict[str, str]
    essential: list[tuple[str, ...]]
    """The groups that no good plan here lacks."""


_SOURCE = word_list(__package__, "guidelines", typed=True)
CANCERS = {name: Cancer.model_validate(entry) for name, entry in _SOURCE["cancers"].items()}
_OF_ALL = tuple(map(Rule.model_validate, _SOURCE["all"]))


def standard_care(cancer: str, situation: frozenset[str]) -> Care:
    rules = [rule for rule in (*CANCERS[cancer].rules, *_OF_ALL) if rule.fits(situation)]
    return Care(
        next((rule.give for rule in rules if rule.give), ()),
        {rule.requires: rule.basis for rule in rules if rule.requires},
        {name: rule.basis for rule in rules for name in rule.forbids},
        [rule.requires for rule in rules if rule.always],
    )


def spent_by(failed: Sequence[str], cancer: str | None) -> list[str]:
    """What must not go on after progression on these drugs: they and their like, but for those that rightly
    do.
    """
    lexicon, continues = Lexicon.with_own(), CANCERS[cancer].continues if cancer else ()
    alike = (
        other for name in failed for other in (name, *next((g for g in _SOURCE["alike"] if name in g), ()))
    )
    return [
        name
        for name in dict.fromkeys(alike)
        if name != "chemotherapy"
        and not lexicon.is_broad(name)
        and not any(lexicon.within(name, kind) or lexicon.within(kind, name) for kind in continues)
    ]
