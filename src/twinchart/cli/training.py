"""The command that trains an adapter."""

from pathlib import Path
from typing import Annotated

from typer import Option

import twinchart
from twinchart.cli.options import Cases, Columns, Limit, PlanFile, Strategies, column_roles
from twinchart.console import notify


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
