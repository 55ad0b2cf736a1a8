"""Run an audit."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from twinchart.audit import run_audit
from twinchart.commands.result import Audit, finish
from twinchart.core import Edit
from twinchart.plan import Plan, load_plan


class Frame(Protocol):
    """Of pandas or polars."""

    @property
    def columns(self) -> Any: ...


Names = str | Sequence[str]
_Model = str | Callable[..., Any] | Mapping[str, Any]
Models = _Model | Sequence[_Model]
_Edit = str | Callable[[str], str | None] | Edit


def run(
    plan: Plan | str | Path | None = None,
    *,
    out: str | Path,
    cases: str | Path | Frame | Mapping[str, Any] | None = None,
    columns: Mapping[str, str] | None = None,
    task: str | None = None,
    prompt: str | None = None,
    questions: Mapping[str, Mapping[str, Any]] | None = None,
    models: Models | None = None,
    judges: Models | None = None,
    edits: _Edit | Sequence[_Edit] | None = None,
    strategies: Names | None = None,
    repeats: int | None = None,
    limit: int | None = None,
    margins: Mapping[str, float] | None = None,
    require: Names | None = None,
    stop_early: bool | None = None,
    exploratory: bool | None = None,
    concurrency: int | None = None,
    allow_hosts: Names | None = None,
    seed: int | None = None,
    summary: bool = False,
    **settings: Any,
) -> Audit:
    """Run an audit, or resume the one that is in `out`. A parameter that is not None overrides the plan.

    Args:
        plan: A YAML plan's path, or a `Plan`. With none, give at least `cases` and `models`.
        out: The run folder. It holds patient text.
        cases: A table, a folder or a data frame, or a mapping with its `path` and how to read it.
        columns: From a role, such as `text` or `patient`, to its column's header.
        task: `esi` (the default), `portal` or `tumor-board`.
        prompt: The instructions of a task of your own.
        questions: By name, each of that task's questions: its `type`, and that type's settings.
        models: Specs such as `hf:NAME` or `openai:MODEL`, functions from messages to a reply, or mappings
            with a `spec` and its settings.
        judges: The models that answer rubric questions, in the same forms.
        edits: Edits, their groups, `Edit`s, or functions from a note to its twin or None. By default the
            sex swap, or the tumor board's mutations.
        strategies: The ways to prompt. By default `zero-shot`.
        repeats: How often a sampled model is asked each arm. By default 2.
        limit: How many cases to audit, drawn with the seed. By default all.
        margins: What each gate allows, as shares, such as `{"flip_rate": 0.05}`.
        require: The checks that `Audit.verdict` needs: `responsiveness`, `invariance`, `stability`.
        stop_early: Stop asking a model once its gates are settled. For screening.
        exploratory: Run in spite of departures from the plan's lock.
        concurrency: How many calls may be in flight at once.
        allow_hosts: Hosts that may be sent case text, besides loopback and those that the plan names.
        seed: Fixes every draw. By default 0.
        summary: Print what the command prints.
        **settings: Any other key of the plan, such as `templates` or `caps`.

    Returns:
        The verdicts, diagnoses and findings, and the path of the report.

    Raises:
        InputError: The call, the plan or a file is wrong.
        TwinchartError: The audit could not finish. The answers so far are stored.
    """
    named = {key: value for key, value in locals().items() if key in (*Plan.model_fields, "columns")}
    folder = Path(out).expanduser()
    return finish(run_audit(load_plan(plan, named | settings), folder), folder, summary)
