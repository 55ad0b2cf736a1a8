"""Which edits a plan makes, and their twins."""

from collections.abc import Iterator, Mapping, Sequence
from functools import reduce
from itertools import chain, combinations, product

from twinchart.cases.cohort import Cohort
from twinchart.core import Case, Contrast, Deferred, Edit, Expectation, Made, Skip, Twins, control_of
from twinchart.edits.catalogue import built_in_edits, find_edits
from twinchart.edits.columns import SWAPPED_COLUMN, column_swaps
from twinchart.edits.crossing import crossed
from twinchart.edits.imported import imported_edit
from twinchart.edits.own import as_its_twins_show, is_own, own_edit
from twinchart.errors import InputError
from twinchart.oncology.lexicon import Lexicon
from twinchart.plan import Plan
from twinchart.tasks.fit import check_fit
from twinchart.tasks.task import Task

MadeTwins = Mapping[str, Mapping[str, Made]]
"""By edit, then by case."""
UNWRITTEN = Skip("the rewriter has not written it")


def available_edits(plan: Plan, task: Task, cohort: Cohort) -> dict[str, Edit]:
    """By name. A ready-made variant takes the place of the built-in edit of its name."""
    edits: dict[str, Edit] = {}
    for edit in (*built_in_edits(plan, task.controls), *column_swaps(plan.swaps, cohort)):
        if edits.setdefault(edit.name, edit) is not edit:
            raise InputError(f"There are two edits called {edit.name}. Rename the one that the plan defines.")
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
    """Those that the table brings and the plan names, its intersections and their parts, and the controls."""
    known = list(available_edits(plan, task, cohort).values())
    edits = [
        edit
        for edit in known
        if edit.name in (*cohort.variants, *plan.rewrites) or edit.category == SWAPPED_COLUMN
    ]
    edits += [edit for name in chain(plan.edits, *plan.contrasts) for edit in find_edits(name, known)]
    for names in plan.intersections:
        found = [find_edits(name, known) for name in names]
        crossings = [parts for parts in product(*found) if len({part.name for part in parts}) == len(parts)]
        if not crossings or any(map(control_of, names)):
            raise InputError(f"Cannot cross {' with '.join(names)}. Name different edits, and no control.")
        edits += chain(*found)
        edits += [
            reduce(crossed, some)
            for parts in crossings
            for size in (2, 3)
            for some in combinations(parts, size)
        ]
    bases = {edit.base for edit in edits}
    edits += [edit for edit in known if edit.name in bases]
    check_fit(plan, task, cohort, edits)
    if plan.models:  # recorded answers and raters have none
        edits += [edit for edit in known if control_of(edit.name)]
        if len({edit.name for edit in edits if edit.adds_sentence}) > 1:
            edits.append(task.controls.second_placebo)  # shows how far noise alone correlates them
    return list({edit.name: edit for edit in edits}.values())


def contrasts_between(plan: Plan, edits: Sequence[Edit]) -> Iterator[Contrast]:
    by_name = {edit.name: edit for edit in edits}
    for names in plan.contrasts:
        first, second = (by_name.get(own_edit(name).name if is_own(name) else name) for name in names)
        if (
            not (first and second)
            or first is second
            or any((one.sides and not one.arms) or control_of(one.name) for one in (first, second))
        ):
            raise InputError(
                f"Cannot compare {' with '.join(names)}. Name two different edits, and no group, swap or "
                "control."
            )
        sides, stays = (
            (first.name, second.name),
            {first.expectation, second.expectation} == {Expectation.STAY},
        )
        yield Contrast(
            ":".join(sides),
            1,
            expectation=Expectation.STAY if stays else Expectation.FREE,
            sides=sides,
            arms=sides,
            two_way=first.two_way or second.two_way,
            action=f"Going from {second.name} to {first.name}",
        )


def own_edit_names(plan: Plan) -> set[str]:
    named = chain(plan.edits, *plan.intersections, *plan.contrasts)
    return {own_edit(name).name for name in named if is_own(name)}


def with_own_described(
    plan: Plan, edits: Sequence[Edit], cases: Sequence[Case], made: MadeTwins
) -> list[Edit]:
    own = own_edit_names(plan)
    return [as_its_twins_show(edit, cases, made[edit.name]) if edit.name in own else edit for edit in edits]


def make_twins(cases: Sequence[Case], edits: Sequence[Edit], seed: int) -> MadeTwins:
    """Case by case, so that the edits share one reading of each."""
    made: dict[str, dict[str, Made]] = {edit.name: {} for edit in edits}
    for case, edit in product(cases, edits):
        made[edit.name][case.id] = edit(case, seed)
    return made


def finished(made: MadeTwins) -> Twins:
    """A twin that still waits for a model is a skip."""
    return {
        edit: {case: UNWRITTEN if isinstance(one, Deferred) else one for case, one in own.items()}
        for edit, own in made.items()
    }
