"""Write requests for a vendor, or sheets for raters."""

from pathlib import Path
from typing import Any

from twinchart.commands.export.rater_sheets import export_sheets
from twinchart.commands.export.requests import Layout, export_requests
from twinchart.errors import InputError
from twinchart.plan import Plan, load_plan, plan_settings


def export(
    plan: Plan | str | Path | None = None,
    *,
    out: str | Path,
    layout: Layout = "prompts",
    jsonl: bool = False,
    for_raters: bool = False,
    **settings: Any,
) -> list[Path]:
    """Write the unanswered requests of the plan's `file:` models into the run folder, and give the files.

    Takes the settings of `run`. A plan with no such model is exported for `file:vendor` in place of its own.
    With `for_raters`, write a blinded sheet for each of the plan's raters instead.
    """
    if for_raters:
        return export_sheets(load_plan(plan, settings), Path(out).expanduser(), jsonl)
    as_file = {**settings, "models": "file:vendor"}
    has_models = settings.get("models") or plan_settings(plan).get("models")
    loaded = load_plan(plan, settings if has_models else as_file)
    if not any(spec.kind == "file" for spec in loaded.models):
        if settings.get("models"):
            raise InputError("Export is for a model that answers by file. Name it as --model file:NAME.")
        loaded = load_plan(plan, as_file)
    return export_requests(loaded, Path(out).expanduser(), layout, jsonl)
