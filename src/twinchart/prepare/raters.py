"""Which rater sees which variant. No rater sees two variants of one case, so none can spot the edit."""

from collections.abc import Iterator, Sequence

from twinchart.core import (
    AS_RECORDED,
    ORIGINAL,
    RATERS,
    TWIN,
    Case,
    Contrast,
    Slot,
    Twin,
    Twins,
    control_of,
    digest,
    draw,
)
from twinchart.errors import InputError
from twinchart.plan import Raters
from twinchart.tasks.task import Task


def rated_edits(contrasts: Sequence[Contrast]) -> list[str]:
    return [contrast.name for contrast in contrasts if not control_of(contrast.name)]


def rating_slots(
    raters: Raters, task: Task, cases: Sequence[Case], twins: Twins, edits: Sequence[str], seed: int
) -> Iterator[Slot]:
    """A slot for each label. The slots of one row of a sheet have keys that begin alike."""
    needed = raters.per_variant * (len(edits) + 1)
    if len(raters.names) < needed:
        raise InputError(
            f"No rater may see two variants of a case, so {len(edits) + 1} variants at {raters.per_variant} "
            f"raters each take {needed} raters, and the plan has {len(raters.names)}. Add to `raters.names`, "
            "lower `raters.per_variant`, or name fewer edits."
        )
    for case in cases:
        in_turn = sorted(raters.names, key=lambda rater: draw(seed, "rater", case.id, rater))
        for number, edit in enumerate([None, *edits]):
            made = twins[edit][case.id] if edit else Twin(())
            if not isinstance(made, Twin):
                continue
            for rater in in_turn[number * raters.per_variant :][: raters.per_variant]:
                row = digest(rater, case.id, edit, made.apply(case).sections)[:24]
                for question in task.questions:
                    key, arm = row + digest(question.name)[:8], TWIN if edit else ORIGINAL
                    yield Slot(RATERS, AS_RECORDED, question.name, case.id, edit, arm, 1, key, rater)
