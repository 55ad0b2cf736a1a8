"""The commands for answers that were gathered elsewhere."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

import twinchart
from twinchart.cli.options import (
    Cases,
    Columns,
    Edits,
    Gate,
    Limit,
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


def analyze(
    path: Annotated[Path, Argument(help="A table of answers, or a plan that names one.")],
    out: Out,
    task: Annotated[str | None, Option(metavar="NAME", help="The task whose scale the answers use.")] = None,
    levels: Annotated[
        str | None, Option(metavar="MOST,...,LEAST", help="Or any scale, most care first.")
    ] = None,
    column: Columns = None,
    contrast: Annotated[list[str] | None, Option(metavar="A:B", help="Measure arm A against arm B.")] = None,
    oriented: Annotated[
        list[str] | None, Option(metavar="A:B", help="A contrast that changes every case the same way.")
    ] = None,
    partial_arm: Annotated[
        list[str] | None, Option(metavar="ARM", help="An arm that by design covers only some cases.")
    ] = None,
    require: Require = None,
    gate: Gate = False,
) -> None:
    """Audit answers that were gathered elsewhere."""
    settings = {"task": task, "levels": levels, "columns": column_roles(column), "contrasts": contrast}
    design = {"oriented": oriented, "partial_arms": partial_arm, "require": require}
    end(twinchart.analyze(path, out=out, summary=True, **settings, **design), gate)


def export(
    out: Out,
    plan: PlanFile = None,
    cases: Cases = None,
    task: Task = None,
    edit: Edits = None,
    model: Annotated[list[str] | None, Option(metavar="file:NAME", help="[default: file:vendor]")] = None,
    strategy: Strategies = None,
    column: Columns = None,
    repeats: Repeats = None,
    limit: Limit = None,
    require: Require = None,
    layout: Annotated[
        Literal["prompts", "columns"], Option(help="Prompts, or rows in the extract's own columns.")
    ] = "prompts",
    jsonl: Annotated[bool, Option("--jsonl", help="Write JSON Lines, not a CSV sheet.")] = False,
    raters: Annotated[
        bool, Option("--raters", help="Write a blinded sheet for each of the plan's raters.")
    ] = False,
    exploratory: Annotated[
        bool, Option("--exploratory", help="Export in spite of departures from the lock.")
    ] = False,
) -> None:
    """Write the requests to a file in the run folder, for a vendor to answer."""
    paths = twinchart.export(
        plan,
        out=out,
        layout=layout,
        jsonl=jsonl,
        for_raters=raters,
        exploratory=exploratory or None,
        cases=cases,
        task=task,
        edits=edit,
        models=model,
        strategies=strategy,
        columns=column_roles(column),
        repeats=repeats,
        limit=limit,
        require=require,
    )
    for path in paths:
        print(path)


def import_answers(
    folder: RunFolder,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Tables with `id` and `reply`.")],
    column: Columns = None,
    gate: Gate = False,
) -> None:
    """Take back the answers to exported requests, in any order and in parts."""
    end(twinchart.import_answers(folder, *files, columns=column_roles(column), summary=True), gate)
