"""Run an audit, and look at its twins."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from twinchart.api.outcome import Audit, finish
from twinchart.audit import report_audit, run_audit
from twinchart.console import notify
from twinchart.design.arms import available_edits, read_cohort
from twinchart.edits.catalogue import find_edits
from twinchart.edits.twin import Skip
from twinchart.plan import Plan, load_plan, load_plan_or_cases
from twinchart.synthetic.demo import demo_plan
from twinchart.tasks.catalogue import find_task
from twinchart.tasks.expected import expected_answer


def run(
    plan: Plan | str | Path | None = None, *, out: str | Path, summary: bool = False, **settings: Any
) -> Audit:
    """Run an audit in the folder `out`, or resume the one that is there.

    `settings` override `plan`. They are its keys, such as `cases`, `edits` and `models`, and `columns`.
    With `summary`, print what the command prints.
    """
    folder = Path(out).expanduser()
    return finish(run_audit(load_plan(plan, settings), folder), folder, summary)


def report(folder: str | Path, *, summary: bool = False) -> Audit:
    """Rebuild a run's findings and report from its store, with no model call."""
    folder = Path(folder).expanduser()
    return finish(report_audit(folder), folder, summary)


def demo(*, out: str | Path = "twinchart-demo", summary: bool = False) -> Audit:
    """Audit synthetic cases with the simulated models and, with the `local` extra, a small real one."""
    folder = Path(out).expanduser()
    return run(demo_plan(folder), out=folder, summary=summary)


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
