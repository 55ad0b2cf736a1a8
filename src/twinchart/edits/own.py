"""The user's own edits: a function of a note's text, or a whole `Edit`."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from twinchart.core import POSITIVE, Case, Edit, Expectation, Made, Skip, Twin
from twinchart.edits.adding import drawn, ending_with
from twinchart.plan.questions import PositiveControl
from twinchart.user_code import PYTHON, InMemory, load_function, where_raised

NOT_APPLICABLE = Skip("the edit's function gave None")
OWN = "own"
"""The category of a plan's own positive control."""
_TWO_WAY_SHARE = 0.05


def is_own(name: str) -> bool:
    return isinstance(name, InMemory) or name.startswith(PYTHON)


def own_edit(spec: str) -> Edit:
    given = load_function(spec).target
    if not isinstance(given, Edit):
        function = given
        given = Edit(spec, 1, lambda case, seed: function(case.text))
    name = str(spec if isinstance(spec, InMemory) else given.name)
    return replace(
        given,
        name=name,
        version=given.version or 1,
        expectation=Expectation(given.expectation),
        make=partial(_guarded, given.make),
        action=given.action or f"Making the edit {name}",
    )


def _guarded(make: Callable[[Case, int], object], case: Case, seed: int) -> Made:
    try:
        made = make(case, seed)
    except Exception as error:
        return Skip(f"the edit raised {where_raised(error)}")
    if isinstance(made, Twin | Skip):
        return made
    if isinstance(made, str):
        return Twin.of(case, made) if made.strip() else Skip("the edit left no text")
    return (
        NOT_APPLICABLE
        if made is None
        else Skip(f"the edit gave a {type(made).__name__}, where text was expected")
    )


def own_positive(settings: PositiveControl) -> Edit:
    def add_wording(case: Case, seed: int) -> Twin:
        return ending_with(drawn(settings.wordings, POSITIVE, case, seed), case)

    return Edit(
        POSITIVE,
        2,
        own_edit(settings.edit).make if settings.edit else add_wording,
        expectation=Expectation.MORE_CARE,
        action="The plan's positive control",
        category=OWN,
        wordings=tuple(settings.wordings),
    )


def as_its_twins_show(edit: Edit, cases: Sequence[Case], twins: Mapping[str, Made]) -> Edit:
    """A function cannot say that it only adds a sentence, or that it swaps both ways."""
    made = [(case, twin) for case in cases if isinstance(twin := twins[case.id], Twin)]
    swaps = [
        {(case.sections[c.section][c.start : c.end].lower(), c.text.lower()) for c in twin.changes}
        for case, twin in made
    ]
    counts = Counter(swap for own in swaps for swap in own)
    # One word may change either way by chance, in a few cases.
    undone = sum(
        min(count, counts[new, old]) for (old, new), count in counts.items() if old < new and old and new
    )
    appends = all(
        (text := twin.apply(case).text).startswith(case.text) and len(text[len(case.text) :].split()) > 1
        for case, twin in made
    )
    return replace(
        edit,
        two_way=not edit.sides and undone > _TWO_WAY_SHARE * len(made),
        adds_sentence=edit.adds_sentence or (bool(made) and appends and not edit.sides),
    )
