"""Write the requests that a `file:` model has yet to answer."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Literal

from twinchart.audit import prepare_audit
from twinchart.commands.export.extract import extract_rows
from twinchart.commands.export.files import exchange_id, exporting, write_rows
from twinchart.console import notify
from twinchart.core import Request
from twinchart.errors import InputError, unknown
from twinchart.plan import Plan
from twinchart.runner.workload import Workload
from twinchart.tasks.catalogue import task_of

Layout = Literal["prompts", "columns"]
Row = Mapping[str, str]


def export_requests(plan: Plan, folder: Path, layout: Layout, jsonl: bool) -> list[Path]:
    """A file for each `file:` model of the plan. No model is asked."""
    if layout not in ("prompts", "columns"):
        raise InputError(unknown("layout", layout, ("prompts", "columns")))
    workload = prepare_audit(plan, folder)
    to_row = _row_maker(workload, plan, layout)
    titles = [spec.title for spec in plan.models if spec.kind == "file"]
    paths = []
    with exporting(workload, folder) as store:
        answered = store.answered()
        for title in titles:
            # Ids are hashes, so their order is a shuffle.
            pending = sorted(workload.requests[title].keys() - answered)
            rows = [
                {"id": exchange_id(k), **to_row(workload.requests[title][k]), "reply": ""} for k in pending
            ]
            if not rows:
                notify(f"{title}: every request has its answer, so there is nothing to export.")
                continue
            name = f"requests-{title.removeprefix('file:')}" if len(titles) > 1 else "requests"
            path = write_rows(folder, name, rows, jsonl=jsonl)
            notify(
                f"{title}: {len(rows):,} requests. They hold patient text. Send this file alone, have "
                f"`reply` filled in for each row on its own, then run `twinchart import {folder} FILE`."
            )
            paths.append(path)
    return paths


def _row_maker(workload: Workload, plan: Plan, layout: Layout) -> Callable[[Request], Row]:
    if layout == "prompts":
        return lambda request: {"system": request.system, "user": request.user}
    task = task_of(plan)
    plain = next(name for name, s in task.strategies.items() if s.together or len(task.questions) == 1)
    if plan.strategies != [plain]:
        raise InputError(
            f"Rows of columns carry no prompt, so they fit one strategy. Pass --strategy {plain}."
        )
    rows = extract_rows(workload.cohort, workload.cases, workload.twins)
    return lambda request: rows[request.edit, request.case]
