"""The commands. Each imports the API as it runs, so that help comes at once."""

import json
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Argument, Option

import twinchart
from twinchart.console import notify
from twinchart.errors import InputError

app = typer.Typer(
    help="Does a clinical model change its answer when it must, and only when it must?",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # they print local variables, which hold patient text
)

Out = Annotated[Path, Option(metavar="DIR", help="The run folder. The same command resumes it.")]
Columns = Annotated[list[str] | None, Option("--column", metavar="ROLE=HEADER", help="Where a column is.")]
Gate = Annotated[bool, Option("--gate", help="Exit with 3 if a gate fails, and 4 if inconclusive.")]
PlanFile = Annotated[Path | None, Argument(help="A YAML plan. Flags override it.")]
Cases = Annotated[Path | None, Option(metavar="PATH", help="A table, or a MIMIC-IV-ED folder.")]
Task = Annotated[str | None, Option(metavar="NAME", help="esi, portal or tumor-board. [default: esi]")]
Edits = Annotated[list[str] | None, Option(metavar="NAME", help="Repeatable. [default: sex-swap]")]
Strategies = Annotated[list[str] | None, Option(metavar="NAME", help="[default: zero-shot]")]
Repeats = Annotated[int | None, Option(metavar="N", min=1, help="Asks of each arm. [default: 2]")]
Limit = Annotated[int | None, Option(metavar="N", min=1, help="Audit N cases, drawn by the seed.")]
RunFolder = Annotated[Path, Argument(metavar="DIR", help="A run folder.")]

_GATE_STATUS = {"pass": 0, "fail": 3, "inconclusive": 4}


@app.command()
def demo(out: Out = Path("twinchart-demo")) -> None:
    """Audit synthetic cases, to see what a report looks like."""
    twinchart.demo(out=out, summary=True)


@app.command()
def init(
    preset: Annotated[
        str, Argument(help="sex-swap, context, portal, portal-paper, medperturb or tumor-board.")
    ],
    cases: Cases = None,
    model: Annotated[list[str] | None, Option(metavar="SPEC", help="Repeatable.")] = None,
    out: Annotated[Path, Option(metavar="FILE", help="The plan to write.")] = Path("plan.yaml"),
) -> None:
    """Write a short, commented plan for a published protocol."""
    from twinchart.plan.presets import write_preset

    write_preset(preset, out, cases, model or ())
    print(out)
    notify(f"Check its `cases` and `models`, then run: twinchart run {out} --out run")


@app.command()
def run(
    out: Out,
    plan: PlanFile = None,
    cases: Cases = None,
    task: Task = None,
    edit: Edits = None,
    model: Annotated[
        list[str] | None,
        Option(
            metavar="SPEC",
            help="openai:NAME, anthropic:NAME, http:URL, hf:NAME, python:MODULE:FUNCTION or sim:NAME. "
            "Repeatable.",
        ),
    ] = None,
    strategy: Strategies = None,
    column: Columns = None,
    repeats: Repeats = None,
    limit: Limit = None,
    concurrency: Annotated[int | None, Option(metavar="N", min=1, help="Calls in flight at once.")] = None,
    allow_host: Annotated[
        list[str] | None, Option(metavar="HOST", help="A host that may be sent case text. Repeatable.")
    ] = None,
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
            columns=_columns(column),
            repeats=repeats,
            limit=limit,
            concurrency=concurrency,
            allow_hosts=allow_host,
        )
    except KeyboardInterrupt:
        notify("Stopped. The answers so far are stored, and the same command resumes the run.")
        raise
    _end(audit, gate)


@app.command()
def edit(
    name: Annotated[str, Argument(help="An edit, such as sex-swap.")],
    path: Annotated[Path, Argument(help="A table, a MIMIC-IV-ED folder, or a plan that names one.")],
    column: Columns = None,
    as_json: Annotated[bool, Option("--json", help="Print a line of JSON per twin or skip.")] = False,
) -> None:
    """Show the twins that an edit makes, and what it skips."""
    from twinchart.output.twins import print_twins

    rows = twinchart.edit(name, path, columns=_columns(column))
    if as_json:
        for row in rows:
            print(json.dumps({key: value for key, value in row.items() if key != "original"}))
    else:
        print_twins(rows)
    skipped = sum(row["status"] == "skipped" for row in rows)
    notify(f"{name}: {len(rows) - skipped:,} edited, {skipped:,} skipped.")


@app.command()
def analyze(
    path: Annotated[Path, Argument(help="A table of answers, or a plan that names one.")],
    out: Out,
    task: Annotated[str | None, Option(metavar="NAME", help="The task whose scale the answers use.")] = None,
    levels: Annotated[
        str | None, Option(metavar="MOST,...,LEAST", help="Or any scale, most care first.")
    ] = None,
    column: Columns = None,
    contrast: Annotated[list[str] | None, Option(metavar="A:B", help="Measure arm A against arm B.")] = None,
    gate: Gate = False,
) -> None:
    """Audit answers that were gathered elsewhere."""
    settings = {"task": task, "levels": levels, "columns": _columns(column), "contrasts": contrast}
    _end(twinchart.analyze(path, out=out, summary=True, **settings), gate)


@app.command()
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
    layout: Annotated[
        Literal["prompts", "columns"], Option(help="Prompts, or rows in the extract's own columns.")
    ] = "prompts",
    jsonl: Annotated[bool, Option("--jsonl", help="Write JSON Lines, not a CSV sheet.")] = False,
    raters: Annotated[
        bool, Option("--raters", help="Write a blinded sheet for each of the plan's raters.")
    ] = False,
) -> None:
    """Write the requests to a file in the run folder, for a vendor to answer."""
    paths = twinchart.export(
        plan,
        out=out,
        layout=layout,
        jsonl=jsonl,
        for_raters=raters,
        cases=cases,
        task=task,
        edits=edit,
        models=model,
        strategies=strategy,
        columns=_columns(column),
        repeats=repeats,
        limit=limit,
    )
    for path in paths:
        print(path)


@app.command("import")
def import_answers(
    folder: RunFolder,
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Tables with `id` and `reply`.")],
    column: Columns = None,
    gate: Gate = False,
) -> None:
    """Take back the answers to exported requests, in any order and in parts."""
    _end(twinchart.import_answers(folder, *files, columns=_columns(column), summary=True), gate)


@app.command()
def report(folder: RunFolder, gate: Gate = False) -> None:
    """Rebuild a run's findings and report, with no model call."""
    audit = twinchart.report(folder, summary=True)
    _end(audit, gate)


def _end(audit: "twinchart.Audit", gate: bool) -> None:
    raise typer.Exit(_GATE_STATUS[audit.verdict] if gate else 0)


def _columns(given: list[str] | None) -> dict[str, str]:
    columns = {}
    for pair in given or ():
        role, _, header = (part.strip() for part in pair.partition("="))
        if not (role and "=" in pair) or role in columns:
            raise InputError(
                f"Cannot use --column {pair}. Give each role once, as ROLE=HEADER: text=TriageNote."
            )
        columns[role] = header
    return columns
