"""The commands that come before a run: review its twins, and fix its rules."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import twinchart
from twinchart.console import notify, printable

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
