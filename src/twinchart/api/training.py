"""Train a fault away."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from twinchart.api.checking import finish_comparison
from twinchart.api.outcome import Audit
from twinchart.output.changes import CHANGES_PAGE
from twinchart.plan import Plan, load_plan, plan_settings
from twinchart.tuning.pipeline import tune_model
from twinchart.tuning.reward import dataset_and_reward

if TYPE_CHECKING:
    from datasets import Dataset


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
        also = "tone" if loaded.task == "portal" else "context"
        loaded = loaded.model_copy(update={"edits": [*loaded.edits, also]})
    if "strategies" not in given and loaded.templates:
        loaded = loaded.model_copy(update={"strategies": list(loaded.templates)})
    folder = Path(out).expanduser()
    return finish_comparison(tune_model(loaded, folder), folder / CHANGES_PAGE, summary)


def twin_reward(
    plan: Plan | str | Path | None = None, *, answers: str | Path | None = None, **settings: Any
) -> "tuple[Dataset, Callable[..., list[float]]]":
    """A dataset of tumor-board twins, and its reward, for trl's `GRPOTrainer`.

    Takes the settings of `run`. A twin's reply is scored against a plan for its original: the case's `strong`
    consensus or, with `answers`, what the one model in that run folder advised.
    """
    loaded = load_plan(plan, {"task": "tumor-board", **settings, "models": "sim:sound", "judges": []})
    return dataset_and_reward(loaded, None if answers is None else Path(answers).expanduser())
