"""Show the twins that an edit makes."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from twinchart.cases.selection import select
from twinchart.console import notify
from twinchart.core import Case, Deferred, Edit, Expectation, Skip, Twin
from twinchart.edits.catalogue import find_edits
from twinchart.edits.oncology import is_mutation
from twinchart.oncology.record import read_chart
from twinchart.plan import load_plan_or_cases
from twinchart.plan.from_python import with_objects_named
from twinchart.plan.loading import beside
from twinchart.prepare.cases import read_cohort
from twinchart.prepare.edits import available_edits, finished, make_twins
from twinchart.prepare.written_twins import written
from twinchart.tasks.catalogue import task_of
from twinchart.tasks.expected import expected_answer
from twinchart.tasks.task import Task
from twinchart.tasks.tumor_board import TUMOR_BOARD

_NOT_AUDITED = Skip("the plan does not audit the case, so the rewriter does not get it")


def edit(
    name: str | Callable[..., Any],
    cases: str | Path | Any,
    *,
    task: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> list[dict[str, str | None]]:
    """Make twins, and audit no model. `cases` is a table, a data frame, a MIMIC-IV-ED folder, or a plan that
    names them.

    Gives a row per twin or skip, with `id`, `edit`, `status`, `text`, `reason` and `original`. A twin that
    must move the answer also has `expected`, and a mutation's row the chart's `facts`. A plan's rewriter
    writes its twins, which a run then uses.
    """
    plan = load_plan_or_cases(cases, columns, task)
    if not task and is_mutation(name) and plan.task == "esi":
        plan = load_plan_or_cases(cases, columns, TUMOR_BOARD)
    asked = task_of(plan)
    cohort, _ = read_cohort(plan, asked)
    edits = find_edits(
        with_objects_named({"edits": name})["edits"], list(available_edits(plan, asked, cohort).values())
    )
    for notice in cohort.notices:
        notify(notice)
    made = make_twins(cohort.cases, edits, plan.seed)
    if plan.rewriter:
        folder = plan.twins or beside(Path(cases), "twins")
        audited = {case.id for case in select(cohort, plan.cohort, plan.limit, plan.seed).cases}
        made = {
            edit: {
                id: _NOT_AUDITED if isinstance(one, Deferred) and id not in audited else one
                for id, one in own.items()
            }
            for edit, own in made.items()
        }
        made = written(made, plan.model_copy(update={"twins": folder}), folder, ask=True)
    twins = finished(made)
    return [_row(case, one, twins[one.name][case.id], asked) for case in cohort.cases for one in edits]


def _row(case: Case, edit: Edit, made: Twin | Skip, task: Task) -> dict[str, str | None]:
    outcome: dict[str, str | None]
    if isinstance(made, Skip):
        outcome = {"status": "skipped", "text": None, "reason": made.reason}
    else:
        outcome = {"status": "edited", "text": made.apply(case).text, "reason": None}
        if expected := expected_answer(edit, made, task):
            outcome["expected"] = expected
    if edit.expectation is Expectation.UPDATE:
        outcome["facts"] = "\n".join(read_chart(case).described())
    return {"id": case.id, "edit": edit.name, **outcome, "original": case.text}
