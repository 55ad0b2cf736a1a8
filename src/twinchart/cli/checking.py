"""The commands that check a finished run."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import twinchart
from twinchart.cli.options import Gate, RunFolder, end
from twinchart.errors import InputError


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
