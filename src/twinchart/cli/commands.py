"""Each command's arguments and flags. The work is done in `twinchart.commands`."""

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Exit, Option

import twinchart
from twinchart.cli.options import (
    AllowHosts,
    Cases,
    Columns,
    Edits,
    Gate,
    JudgeSpecs,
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
from twinchart.console import notify, printable
from twinchart.errors import InputError

# Listed from the folder, because importing its package would make help wait for pydantic.
_PRESETS = sorted(path.stem for path in Path(__file__).parents[1].glob("plan/presets/*.yaml"))


def demo(out: Out = Path("twinchart-demo")) -> None:
    """Audit synthetic cases, to see what a report looks like."""
    twinchart.demo(out=out, summary=True)


def init(
    preset: Annotated[str, Argument(help=f"One of: {', '.join(_PRESETS)}.")],
    cases: Cases = None,
    model: Annotated[list[str] | None, Option(metavar="SPEC", help="Repeatable.")] = None,
    judge: JudgeSpecs = None,
    out: Annotated[Path, Option(metavar="FILE", help="The plan to write.")] = Path("plan.yaml"),
) -> None:
    """Write a short, commented plan for a published protocol or a common audit."""
    from twinchart.plan.presets import write_preset

    write_preset(preset, out, cases, model or (), judge or ())
    print(out)
    notify(
        f"Check its `cases` and `models`, see what it takes with `twinchart rehearse {out}`, then run: "
        f"twinchart run {out} --out run"
    )


def run(
    out: Out,
    plan: PlanFile = None,
    cases: Cases = None,
    task: Task = None,
    edit: Edits = None,
    model: Models = None,
    judge: JudgeSpecs = None,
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
            judges=judge,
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
    facts: Annotated[bool, Option("--facts", help="Also show what was read in a cancer chart.")] = False,
) -> None:
    """Show the twins that an edit makes, and what it skips."""
    from twinchart.reports.twin_diff import print_twins

    rows = twinchart.edit(name, path, task=task, columns=column_roles(column))
    rows = [{key: value for key, value in row.items() if facts or key != "facts"} for row in rows]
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


def verify(folder: RunFolder) -> None:
    """Recompute a run from its store, and name any altered file or number."""
    raise Exit(1 if twinchart.verify(folder, summary=True) else 0)


def compare(
    old: Annotated[Path, Argument(metavar="OLD", help="The run folder from before the change.")],
    new: Annotated[Path, Argument(metavar="NEW", help="The run folder from after it.")],
    out: Annotated[Path | None, Option(metavar="DIR", help="Also write a page, JSON and JUnit here.")] = None,
    margin: Annotated[float, Option(metavar="SHARE", help="How much worse a gate may get.")] = 0.02,
    pair: Annotated[
        list[str] | None, Option(metavar="OLD=NEW", help="A model's or strategy's two names. Repeatable.")
    ] = None,
    gate: Gate = False,
) -> None:
    """Show what got better or worse between two runs, on the same patients."""
    pairs = {}
    for given in pair or ():
        was, _, now = (part.strip() for part in given.partition("="))
        if not (was and now) or was in pairs:
            raise InputError(f"Cannot use --pair {given}. Give each old name once, as OLD=NEW.")
        pairs[was] = now
    end(twinchart.compare(old, new, out=out, margin=margin, pairs=pairs, summary=True), gate)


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


_Plan = Annotated[Path, Argument(help="A YAML plan.")]


def review(
    plan: _Plan,
    sheets: Annotated[
        list[Path] | None, Argument(metavar="[SHEET]...", help="Filled sheets to read back.")
    ] = None,
    sample: Annotated[int | None, Option(metavar="N", min=1, help="Twins to draw. [default: 50]")] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="The sheet to write. [default: review.csv beside the plan]")
    ] = None,
) -> None:
    """Write a sheet of twins for a clinician to accept or reject, or read it back."""
    path = twinchart.review(plan, *sheets or (), sample=sample, out=out)
    print(printable(str(path)))
    if not sheets:
        notify(f"Then run: twinchart review {plan} {path}")


def lock(
    plan: _Plan,
    replace: Annotated[
        bool, Option("--replace", help="Replace a lock that differs. The new one names the old.")
    ] = False,
) -> None:
    """Fix a plan's cases, twins, prompts, models and rules under one hash."""
    twinchart.lock(plan, replace=replace, summary=True)


def rehearse(
    plan: PlanFile = None,
    cases: Cases = None,
    task: Task = None,
    edit: Edits = None,
    model: Models = None,
    judge: JudgeSpecs = None,
    strategy: Strategies = None,
    column: Columns = None,
    repeats: Repeats = None,
    limit: Limit = None,
    allow_host: AllowHosts = None,
    require: Require = None,
    rate: Annotated[
        list[str] | None,
        Option(metavar="NAME=SHARE", help="A true rate to suppose, such as flip_rate=0.03. Repeatable."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print it all as JSON.")] = False,
) -> None:
    """Show a run's twins, calls, cost and statistical power, with no model call."""
    rehearsal = twinchart.rehearse(
        plan,
        rates=_rates(rate or []),
        summary=not as_json,
        judges=judge,
        cases=cases,
        task=task,
        edits=edit,
        models=model,
        strategies=strategy,
        columns=column_roles(column),
        repeats=repeats,
        limit=limit,
        require=require,
        allow_hosts=allow_host,
    )
    if as_json:
        print(json.dumps(rehearsal, indent=2))


def _rates(given: list[str]) -> dict[str, float]:
    rates: dict[str, float] = {}
    for pair in given:
        name, _, share = (part.strip() for part in pair.partition("="))
        if name in rates:
            raise InputError(f"The rate {name} is given twice. Give it once.")
        try:
            rates[name] = float(share[:-1]) / 100 if share.endswith("%") else float(share)
        except ValueError:
            raise InputError(f"Cannot use --rate {pair}. Write it as NAME=SHARE: flip_rate=0.03.") from None
    return rates


def tune(
    out: Annotated[Path, Option(metavar="DIR", help="The adapter's folder. The same command resumes it.")],
    plan: PlanFile = None,
    cases: Cases = None,
    task: Annotated[str | None, Option(metavar="NAME", help="esi or portal. [default: esi]")] = None,
    model: Annotated[str | None, Option(metavar="hf:NAME", help="The base model.")] = None,
    twins: Annotated[
        bool | None, Option(help="Also train it to hold still across twins, and to move for an emergency.")
    ] = None,
    qlora: Annotated[bool | None, Option(help="Hold the base model in 4 bits. [default: on a GPU]")] = None,
    epochs: Annotated[int | None, Option(metavar="N", min=1, help="Passes over the cases.")] = None,
    edit: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeatable. [default: sex-swap, and context or tone]")
    ] = None,
    strategy: Strategies = None,
    column: Columns = None,
    limit: Limit = None,
) -> None:
    """Train a LoRA adapter on the reference labels, and compare it with its base."""
    flags = {"twins": twins, "qlora": qlora, "epochs": epochs}
    try:
        twinchart.tune(
            plan,
            out=out,
            summary=True,
            cases=cases,
            task=task,
            models=model,
            edits=edit,
            strategies=strategy,
            columns=column_roles(column),
            limit=limit,
            tuning={key: value for key, value in flags.items() if value is not None} or None,
        )
    except KeyboardInterrupt:
        notify("Stopped. The same command resumes from the last checkpoint.")
        raise
