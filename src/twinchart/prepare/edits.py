"""Which edits a plan makes, and their twins."""

from collections.abc import Sequence

from twinchart.answers.treatments import Lexicon
from twinchart.cases.cohort import Cohort
from twinchart.core.case import Case
from twinchart.core.edit import Edit, Expectation, control_of
from twinchart.core.twin import Twins
from twinchart.edits.catalogue import built_in_edits, find_edits
from twinchart.edits.crossing import crossed
from twinchart.edits.imported import imported_edit
from twinchart.errors import InputError
from twinchart.plan import Plan
from twinchart.tasks.task import Task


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
    _check_fit(plan, task, cohort, edits)
    if plan.models:  # recorded answers and raters have none
        edits += [edit for edit in known if control_of(edit.name)]
        if len({edit.name for edit in edits if edit.adds_sentence}) > 1:
            edits.append(task.controls.second_placebo)  # shows how far noise alone correlates them
    return list({edit.name: edit for edit in edits}.values())


def _check_fit(plan: Plan, task: Task, cohort: Cohort, edits: Sequence[Edit]) -> None:
    """Refuse what the task could not measure, which would otherwise pass unseen."""
    for edit in edits:
        if not control_of(edit.name) and (edit.expectation is Expectation.UPDATE) != task.is_judged:
            remedy = "Its edits are mutations" if task.is_judged else "Use it with --task tumor-board"
            raise InputError(f"The task {task.name} cannot measure {edit.name}. {remedy}.")
    labels = plan.cases.labels
    unfit: dict[str, object] = {"judges": plan.judges}
    if task.is_judged:
        unfit = {
            "votes": plan.votes > 1,
            "cases.variants": cohort.variants,
            "cases.labels": any(dict(labels).values()),
        }
    for key in (key for key, is_set in unfit.items() if is_set):
        raise InputError(f"The task {task.name} has no use for `{key}`. Remove it from the plan.")
    if task.is_judged and not plan.models:
        raise InputError("Raters of the tumor board score a model's answers. Name one with --model SPEC.")


def make_twins(cases: Sequence[Case], edits: Sequence[Edit], seed: int) -> Twins:
    return {edit.name: {case.id: edit(case, seed) for case in cases} for edit in edits}
