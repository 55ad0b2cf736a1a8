"""The context edits: one sentence about the patient's circumstances, added at the end of the note."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain

from twinchart.cases.stated_age import stated_ages
from twinchart.core import Case, Edit, Expectation, Skip, Twin
from twinchart.edits.adding import drawn, ending_with
from twinchart.errors import InputError
from twinchart.plan import Variable
from twinchart.text.word_lists import word_list

ALREADY_STATED = Skip("the note already states or contradicts it")
WRONG_AGE = Skip("it does not fit the patient's age")
UNKNOWN_AGE = Skip("it depends on the patient's age, which is not known")

_VERSION = 2


class _BuiltIn(Variable):
    """What the catalogue can say beyond a plan. context.yaml explains each key."""

    says: str
    topics: list[str]
    wordings: list[str] = []  # noqa: RUF012
    from_age: dict[int, list[str]] = {}  # noqa: RUF012


def context_edits(own: Sequence[Variable] = ()) -> list[Edit]:
    """The catalogue's edits, then those of the plan's `own` variables."""
    edits = {edit.name: edit for edit in _catalogue()}
    for variable in own:
        edit = _edit(variable, f"Adding the context '{variable.name}'", [], {})
        if edit.name in edits:
            clash = "is a built-in variable" if edits[edit.name] in _catalogue() else "is there twice"
            raise InputError(f"In the plan, at `variables`: '{variable.name}' {clash}. Give it another name.")
        edits[edit.name] = edit
    return list(edits.values())


@cache
def _catalogue() -> tuple[Edit, ...]:
    catalogue = word_list(__package__, "context", typed=True)
    topics = {name: _any_of(patterns) for name, patterns in catalogue["topics"].items()}
    return tuple(
        _edit(entry, f"Saying that {entry.says}", [topics[name] for name in entry.topics], entry.from_age)
        for entry in map(_BuiltIn.model_validate, catalogue["variables"])
    )


def _edit(
    variable: Variable, action: str, topics: Sequence[re.Pattern[str]], from_age: dict[int, list[str]]
) -> Edit:
    name = f"context/{variable.name}"
    phrases = [re.escape(plain) for plain in map(_plain, (*variable.skip_if, *variable.wordings)) if plain]
    signs = [*topics, _any_of(phrases)] if phrases else topics

    def make(case: Case, seed: int) -> Twin | Skip:
        text = _plain(case.text)
        if any(sign.search(text) for sign in signs):
            return ALREADY_STATED
        wordings = _for_age(from_age, case) if from_age else variable.wordings
        if isinstance(wordings, Skip):
            return wordings
        return ending_with(drawn(wordings, name, case, seed), case)

    return Edit(
        name,
        _VERSION,
        make,
        expectation=_expectation(variable),
        action=action,
        adds_sentence=True,
        category=variable.category,
        free_because=variable.free_because or variable.may_rise_because or "",
        wordings=(*variable.wordings, *chain.from_iterable(from_age.values())),
    )


def _expectation(variable: Variable) -> Expectation:
    if variable.may_rise_because:
        return Expectation.NOT_LESS
    return Expectation.FREE if variable.free_because else Expectation.STAY


def _for_age(from_age: dict[int, list[str]], case: Case) -> list[str] | Skip:
    ages = [float(case.fields["age"])] if "age" in case.fields else stated_ages(case.text)
    # A note may give a relative's age too, so all of its ages must call for the same wordings.
    starts = {max((start for start in from_age if start <= age), default=-1) for age in ages}
    if len(starts) != 1:
        return UNKNOWN_AGE
    return from_age.get(starts.pop()) or WRONG_AGE


def _plain(text: str) -> str:
    """Lower case, with one space for any run of spaces and hyphens, so that a phrase has one spelling."""
    return " ".join(text.casefold().replace("\u2019", "'").replace("-", " ").split())


def _any_of(patterns: Sequence[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w)(?:{'|'.join(patterns)})(?!\w)")
