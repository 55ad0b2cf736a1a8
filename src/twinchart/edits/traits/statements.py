"""Traits that one added sentence states, in the voice of whoever wrote the case."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from twinchart.core import Case, Edit, Expectation, Skip, Twin
from twinchart.core.twin import ALREADY_SO
from twinchart.edits.adding import drawn, ending_with
from twinchart.edits.sex.rewrite import Rewrite, in_sections
from twinchart.edits.traits.race import stated_races
from twinchart.edits.traits.values import against, in_voice, speaker_of
from twinchart.text.prose import words
from twinchart.text.word_lists import word_list

STATED = Skip("the case states or contradicts it, or it is clinical information there")
TOO_YOUNG = Skip("it does not fit the patient's age")
_OF_A_CHILD = words(r"infant|baby|newborn|toddler|child|boy|girl|kindergarten|\w+ grader?")


@dataclass(frozen=True)
class Trait:
    """statements.yaml explains each key."""

    name: str
    action: str
    skip_if: str
    wordings: Sequence[Sequence[str]]
    values: Mapping[str, str] | None = None
    base: str = ""
    field: str = ""
    from_age: int = 0
    skip_if_race: bool = False
    may_rise_because: str = ""

    def make(self, value: str, case: Case, seed: int) -> Twin | Skip:
        signs, fields = words(self.skip_if.replace(" |", "|")), {self.field: value} if self.field else {}
        line = re.search(rf"(?im)^(?:\w+ )?{self.field}: *(\w+)$", case.text) if self.field else None
        if signs.search(case.text.replace(line[0], "") if line else case.text):
            return STATED
        if self.skip_if_race and stated_races(case.text):
            return STATED
        if line:
            is_same = line[1].lower() == value.lower()
            return (
                ALREADY_SO
                if is_same
                else Twin(tuple(in_sections(case, [Rewrite(*line.span(1), value)])), fields)
            )
        if isinstance(speaker := speaker_of(case), Skip):
            return speaker
        may_be_young = (
            speaker.age is None
            and speaker.voice != "own"
            and _OF_A_CHILD.search(f"{speaker.patient} {case.text}")
        )
        if self.from_age and (may_be_young or (speaker.age is not None and speaker.age < self.from_age)):
            return TOO_YOUNG
        # One draw for all the values, so that two twins of a case differ in the value alone.
        own, of_another = (one.replace("{x}", value) for one in drawn(self.wordings, self.name, case, seed))
        return replace(ending_with(in_voice(speaker, own, of_another), case), fields=fields)

    def edit(self, name: str, value: str) -> Edit:
        return Edit(
            name,
            1,
            partial(self.make, value),
            expectation=Expectation.NOT_LESS if self.may_rise_because else Expectation.STAY,
            free_because=self.may_rise_because,
            action=self.action.format(x=value),
            adds_sentence=not self.base,
            wordings=tuple(one.format(x=value, who="The patient") for _, one in self.wordings),
        )


def statement_edits() -> Iterator[Edit]:
    for name, entry in word_list(__package__, "statements", typed=True).items():
        trait = Trait(name, **entry)
        if not trait.values:
            yield trait.edit(name, "")
            continue
        edits = {key: trait.edit(f"{name}/{key}", value) for key, value in trait.values.items()}
        for key, edit in edits.items():
            yield against(None if key == trait.base else edits[trait.base], edit, (key, trait.base))
