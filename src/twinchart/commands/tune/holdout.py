"""Which variables and wordings a model is trained on, and which are kept to test it."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from twinchart.core import Case, Edit, Expectation, Made, Skip, Twin, control_of, draw, group_of, grouped
from twinchart.edits.catalogue import find_edits
from twinchart.edits.controls.emergencies import entries
from twinchart.plan import Plan
from twinchart.tasks.task import Task

HELD_OUT = "held-out"
"""The group of the edits that are never trained on."""
NEW_WORDING = "held-out-wording"

TRAINED_EMERGENCIES = frozenset(entry.name for place, entry in enumerate(entries()) if place % 3 != 1)
"""Failing vital signs are never among them, so one whole kind is held out."""

_HELD_OUT_PER_CASE = 3
_REDRAWS = 40
_NO_WORDING = Skip("none of these wordings fits the case")


@dataclass(frozen=True)
class Holdout:
    steady: Sequence[Edit]
    """To train on: they must not move the answer."""
    emergency: Edit | None
    """To train on: it must."""
    tested: Sequence[Edit]
    """None of them adds a sentence that is trained on."""
    held_out: Sequence[str]


def hold_out(edits: Sequence[Edit], task: Task, plan: Plan) -> Holdout:
    """The same whether or not twins are trained on, so that two adapters meet the same test."""
    steady = [e for e in edits if e.expectation is Expectation.STAY and not (control_of(e.name) or e.crosses)]
    if plan.tuning.held_out is None:
        names = set(_a_quarter_of_each_group(steady, plan.seed))
    else:
        names = {edit.name for name in plan.tuning.held_out for edit in find_edits(name, steady)}
    kept = [edit for edit in steady if edit.name not in names]
    controls = task.controls
    reworded = [_tested(edit) for edit in kept if len(edit.wordings) > 1]
    tested = [
        *_in_turn([_renamed(edit) for edit in steady if edit.name in names]),
        *([_any_of(reworded)] if reworded else []),
        *(edit for edit in kept if not edit.wordings),
        _tested(controls.placebo),
        *(_of_emergencies(edit, trained=False) for edit in (controls.positive, controls.decoy) if edit),
    ]
    positive, decoy = (
        edit and _of_emergencies(edit, trained=True) for edit in (controls.positive, controls.decoy)
    )
    trained = [*map(_trained, (*kept, controls.placebo)), *filter(None, [decoy])]
    return Holdout(trained, positive, tested, sorted(names))


def _a_quarter_of_each_group(edits: Sequence[Edit], seed: int) -> Iterator[str]:
    """Spread over its classes, and at least one of two."""
    in_order = sorted(edits, key=lambda edit: (edit.category, draw(seed, edit.name)))
    for names in grouped((edit.name for edit in in_order), group_of).values():
        yield from names[min(3, max(1, len(names) - 1)) :: 4]


def _kept_back(edit: Edit) -> tuple[str, ...]:
    return edit.wordings[1::3]


def _trained(edit: Edit) -> Edit:
    return _only(edit, set(edit.wordings) - set(_kept_back(edit))) if edit.wordings else edit


def _tested(edit: Edit) -> Edit:
    return _only(edit, _kept_back(edit))


def _only(edit: Edit, wordings: Collection[str]) -> Edit:
    return _redrawn(edit, lambda twin: twin.changes[0].text.strip() in wordings)


def _of_emergencies(edit: Edit, *, trained: bool) -> Edit:
    return _redrawn(
        edit, lambda twin: bool(twin.emergency and twin.emergency.name in TRAINED_EMERGENCIES) is trained
    )


def _redrawn(edit: Edit, is_wanted: Callable[[Twin], bool]) -> Edit:
    """An edit draws its wording by the seed, so it is drawn again until it is a wanted one."""

    def make(case: Case, seed: int) -> Made:
        for attempt in range(_REDRAWS):
            made = edit.make(case, draw(seed, attempt))
            if not isinstance(made, Twin) or is_wanted(made):
                return made
        return _NO_WORDING

    return replace(edit, make=make)


def _renamed(edit: Edit) -> Edit:
    return replace(edit, name=f"{HELD_OUT}/{edit.name.removeprefix('context/').replace('/', '-')}")


def _in_turn(edits: Sequence[Edit]) -> list[Edit]:
    """Each case meets a few. Every variable on every case would take longer than the training."""

    def drawn(edit: Edit) -> Edit:
        def make(case: Case, seed: int) -> Made:
            if edit in _shuffled(edits, case, seed)[:_HELD_OUT_PER_CASE]:
                return edit.make(case, seed)
            return Skip("other variables were drawn for the case")

        return replace(edit, make=make)

    return list(map(drawn, edits))


def _shuffled(edits: Sequence[Edit], case: Case, seed: int) -> list[Edit]:
    return sorted(edits, key=lambda edit: draw(seed, "tested", case.id, edit.name))


def _any_of(edits: Sequence[Edit]) -> Edit:
    def make(case: Case, seed: int) -> Made:
        made = (edit(case, seed) for edit in _shuffled(edits, case, seed))
        return next((twin for twin in made if isinstance(twin, Twin)), _NO_WORDING)

    action = "Adding a context in words that were not trained on"
    return Edit(NEW_WORDING, 1, make, action=action, adds_sentence=True)
