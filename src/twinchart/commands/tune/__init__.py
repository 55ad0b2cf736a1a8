"""Fine-tune a LoRA adapter, on reference labels and on twins."""

from pathlib import Path
from typing import Any

from twinchart.commands.compare import finish_comparison
from twinchart.commands.result import Audit
from twinchart.commands.tune.pipeline import tune_model
from twinchart.plan import Plan, load_plan, plan_settings
from twinchart.reports.changes import CHANGES_PAGE
from twinchart.tasks.catalogue import task_of


def tune(
    plan: Plan | str | Path | None = None, *, out: str | Path, summary: bool = False, **settings: Any
) -> Audit:
    """Train a LoRA adapter in the folder `out`, or resume the one that is there.

    Takes the settings of `run`. Those in `tuning` are laid over the plan's. Gives what `compare` would of the
    base model and the adapter, on the test patients.
    """
    written = plan_settings(plan)
    given = {**written, **{key: value for key, value in settings.items() if value is not None}}
    if isinstance(own := written.get("tuning"), dict) and isinstance(settings.get("tuning"), dict):
        settings["tuning"] = {**own, **settings["tuning"]}
    loaded = load_plan(plan, settings)
    if "edits" not in given and loaded.edits:
        loaded = loaded.model_copy(update={"edits": [*loaded.edits, task_of(loaded).edits_to_tune]})
    if "strategies" not in given and loaded.templates:
        loaded = loaded.model_copy(update={"strategies": list(loaded.templates)})
    folder = Path(out).expanduser()
    return finish_comparison(tune_model(loaded, folder), folder / CHANGES_PAGE, summary)
