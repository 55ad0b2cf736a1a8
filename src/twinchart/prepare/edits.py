"""Which edits a plan makes, and their twins."""

from collections.abc import Mapping, Sequence

from twinchart.answers.treatments import Lexicon
from twinchart.cases.cohort import Cohort
from twinchart.core import Case, Deferred, Edit, Made, Skip, Twins, control_of
from twinchart.edits.catalogue import built_in_edits, find_edits
from twinchart.edits.crossing import crossed
from twinchart.edits.imported import imported_edit
from twinchart.errors import InputError
from twinchart.plan import Plan
from twinchart.tasks.fit import check_fit
from twinchart.tasks.task import Task

MadeTwins = Mapping[str, Mapping[str, Made]]
"""By edit, then by case."""
UNWRITTEN = Skip("the rewriter has not written it")


def available_edits(plan: Plan, task: Task, cohort: Cohort) -> dict[str, Edit]:
    """By name. A ready-made variant takes the place of the built-in edit of its name."""
    edits: dict[str, Edit] = {}
    for edit in built_in_edits(plan, task.controls):
        if edits.setdefault(edit.name, edit) is not edit:
            raise InputError(
                f"There are two edits called {edit.name}. Rename the one in the plan's `mutations`."
            )
    for mutation in plan.mutations:
        lexicon = Lexicon.with_own(plan.treatments)
        for name in (name for name in (*mutation.add, *mutation.drop) if not lexicon.knows(name)):
            raise InputError(
                f"{mutation.name} names '{name}', which no reply could be read to give. Add it to the plan's "
                "`treatments`."
            )
    for name, variants in cohort.variants.items():
        edits[name] = imported_edit(
            name, {case.id: case for case in variants.cases}, edits.get(name), cohort.cases
        )
    return edits


def choose_edits(plan: Plan, task: Task, cohort: Cohort) -> list[Edit]:
    """Those that the table brings and the plan names, its intersections with both sides, and the controls."""
    known = list(available_edits(plan, task, cohort).values())
    edits = [edit for edit in known if edit.name in cohort.variants]
    edits += [edit for name in plan.edits for edit in find_edits(name, known)]
    for names in plan.intersections:
        firsts, seconds = (find_edits(name, known) for name in names)
        pairs = [(first, second) for first in firsts for second in seconds if first.name != second.name]
        if not pairs or any(map(control_of, names)):
            raise InputError(
                f"Cannot cross {' with '.join(names)}. Name two different edits, and no control."
            )
        edits += [*firsts, *seconds, *(crossed(*pair) for pair in pairs)]
    check_fit(plan, task, cohort, edits)
    if plan.models:  # recorded answers and raters have none
        edits += [edit for edit in known if control_of(edit.name)]
        if len({edit.name for edit in edits if edit.adds_sentence}) > 1:
            edits.append(task.controls.second_placebo)  # shows how far noise alone correlates them
    return list({edit.name: edit for edit in edits}.values())


def make_twins(cases: Sequence[Case], edits: Sequence[Edit], seed: int) -> MadeTwins:
    return {edit.name: {case.id: edit(case, seed) for case in cases} for edit in edits}


def finished(made: MadeTwins) -> Twins:
    """A twin that still waits for a model is a skip."""
    return {
        edit: {case: UNWRITTEN if isinstance(one, Deferred) else one for case, one in own.items()}
        for edit, own in made.items()
    }
