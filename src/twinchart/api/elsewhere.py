"""Audit answers that were gathered elsewhere."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from twinchart.analysis.analyze import analyze_answers
from twinchart.api.outcome import Audit, finish
from twinchart.errors import InputError
from twinchart.exchange.collect import collect_answers
from twinchart.exchange.export import Layout, export_requests
from twinchart.exchange.sheets import export_sheets
from twinchart.plan import Plan, load_analysis, load_plan, plan_settings


def analyze(answers: str | Path, *, out: str | Path, summary: bool = False, **settings: Any) -> Audit:
    """Audit answers gathered elsewhere. `answers` is their table, or a plan that names it.

    `settings` are `task` or `levels`, and optionally `columns`, `contrasts`, `oriented`,
    `partial_arms`, `margins`, `require` and `seed`.
    """
    folder = Path(out).expanduser()
    return finish(analyze_answers(load_analysis(Path(answers), settings), folder), folder, summary)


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


def import_answers(
    folder: str | Path, *files: str | Path, columns: Mapping[str, str] | None = None, summary: bool = False
) -> Audit:
    """Take the answers to exported requests into their run folder, and report on all that it holds."""
    folder = Path(folder).expanduser()
    return finish(
        collect_answers(folder, [Path(file).expanduser() for file in files], columns or {}), folder, summary
    )
