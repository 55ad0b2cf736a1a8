"""Run an audit."""

from pathlib import Path
from typing import Any

from twinchart.audit import run_audit
from twinchart.commands.result import Audit, finish
from twinchart.plan import Plan, load_plan


def run(
    plan: Plan | str | Path | None = None, *, out: str | Path, summary: bool = False, **settings: Any
) -> Audit:
    """Run an audit in the folder `out`, or resume the one that is there.

    `settings` override `plan`. They are its keys, such as `cases`, `edits` and `models`, and `columns`.
    With `summary`, print what the command prints.
    """
    folder = Path(out).expanduser()
    return finish(run_audit(load_plan(plan, settings), folder), folder, summary)
