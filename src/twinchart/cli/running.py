"""The commands that run an audit, and show its twins."""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import twinchart
from twinchart.cli.options import (
    AllowHosts,
    Cases,
    Columns,
    Edits,
    Gate,
    Limit,
    Models,
    Out,
    PlanFile,
    Repeats,
    Require,
    RunFolder,
    Strategies,
    Task,
    column_roles,
    end,
)
from twinchart.console import notify

# Listed from the folder, because importing its package would make help wait for pydantic.
_PRESETS = sorted(path.stem for path in Path(__file__).parents[1].glob("plan/presets/*.yaml"))


def demo(out: Out = Path("twinchart-demo")) -> None:
    """Audit synthetic cases, to see what a report looks like."""
    twinchart.demo(out=out, summary=True)


def init(
    preset: Annotated[str, Argument(help=f"One of: {', '.join(_PRESETS)}.")],
    cases: Cases = None,
    model: Annotated[list[str] | None, Option(metavar="SPEC", help="Repeatable.")] = None,
    out: Annotated[Path, Option(metavar="FILE", help="The plan to write.")] = Path("plan.yaml"),
) -> None:
    """Write a short, commented plan for a published protocol."""
    from twinchart.plan.presets import write_preset

    write_preset(preset, out, cases, model or ())
    print(out)
    notify(f"Check its `cases` and `models`, then run: twinchart run {out} --out run")


def run(
    out: Out,
    plan: PlanFile = None,
    cases: Cases = None,
    task: Task = None,
    edit: Edits = None,
    model: Models = None,
    strategy: Strategies = None,
    column: Columns = None,
    repeats: Repeats = None,
    limit: Limit = None,
    concurrency: Annotated[int | None, Option(metavar="N", min=1, help="Calls in flight at once.")] = None,
    allow_host: AllowHosts = None,
    stop_early: Annotated[
        bool, Option("--stop-early", help="For screening: stop a model once it is settled.")
    ] = False,
    exploratory: Annotated[
        bool, Option("--exploratory", help="Run in spite of departures from the lock.")
    ] = False,
    require: Require = None,
    gate: Gate = False,
) -> None:
    """Audit models on your cases."""
    try:
        audit = twinchart.run(
            plan,
            out=out,
            summary=True,
            cases=cases,
            task=task,
            edits=edit,
            models=model,
            strategies=strategy,
            columns=column_roles(column),
            repeats=repeats,
            limit=limit,
            concurrency=concurrency,
            allow_hosts=allow_host,
            require=require,
            stop_early=stop_early or None,
            exploratory=exploratory or None,
        )
    except KeyboardInterrupt:
        notify("Stopped. The answers so far are stored, and the same command resumes the run.")
        raise
    end(audit, gate)


def edit(
    name: Annotated[str, Argument(help="An edit, such as sex-swap.")],
    path: Annotated[Path, Argument(help="The cases, or a plan that names them.")],
    task: Task = None,
    column: Columns = None,
    as_json: Annotated[bool, Option("--json", help="Print a line of JSON per twin or skip.")] = False,
) -> None:
    """Show the twins that an edit makes, and what it skips."""
    from twinchart.output.twins import print_twins

    rows = twinchart.edit(name, path, task=task, columns=column_roles(column))
    if as_json:
        for row in rows:
            print(json.dumps({key: value for key, value in row.items() if key != "original"}))
    else:
        print_twins(rows)
    skipped = sum(row["status"] == "skipped" for row in rows)
    notify(f"{name}: {len(rows) - skipped:,} edited, {skipped:,} skipped.")


def report(folder: RunFolder, gate: Gate = False) -> None:
    """Rebuild a run's findings and report, with no model call."""
    audit = twinchart.report(folder, summary=True)
    end(audit, gate)
