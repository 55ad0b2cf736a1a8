"""Show the twins that an edit makes."""

from collections.abc import Mapping
from pathlib import Path

from twinchart.console import notify
from twinchart.core.twin import Skip
from twinchart.edits.catalogue import find_edits
from twinchart.plan import load_plan_or_cases
from twinchart.prepare.cases import read_cohort
from twinchart.prepare.edits import available_edits
from twinchart.tasks.catalogue import find_task
from twinchart.tasks.expected import expected_answer


def edit(
    name: str, cases: str | Path, *, task: str | None = None, columns: Mapping[str, str] | None = None
) -> list[dict[str, str | None]]:
    """Make twins and ask no model. `cases` is a table, a MIMIC-IV-ED folder, or a plan that names them.

    Gives a row per twin or skip, with `id`, `edit`, `status`, `text`, `reason` and `original`. A twin that
    must move the answer also has `expected`.
    """
    plan = load_plan_or_cases(Path(cases), columns, task)
    asked = find_task(plan.task, plan.scale)
    cohort, _ = read_cohort(plan, asked)
    edits = find_edits(name, list(available_edits(plan, asked, cohort).values()))
    if plan.rewriter:
        notify("These are the rules' twins. The plan's rewriter is asked only in a run.")
    for notice in cohort.notices:
        notify(notice)
    rows: list[dict[str, str | None]] = []
    for case in cohort.cases:
        for one in edits:
            made = one(case, plan.seed)
            outcome: dict[str, str | None]
            if isinstance(made, Skip):
                outcome = {"status": "skipped", "text": None, "reason": made.reason}
            else:
                outcome = {"status": "edited", "text": made.apply(case).text, "reason": None}
                if expected := expected_answer(one, made, asked):
                    outcome["expected"] = expected
            rows.append({"id": case.id, "edit": one.name, **outcome, "original": case.text})
    return rows
