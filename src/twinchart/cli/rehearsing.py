"""The command that shows what a run would do."""

import json
from typing import Annotated

from typer import Option

import twinchart
from twinchart.cli import options
from twinchart.errors import InputError


def rehearse(
    plan: options.PlanFile = None,
    cases: options.Cases = None,
    task: options.Task = None,
    edit: options.Edits = None,
    model: options.Models = None,
    strategy: options.Strategies = None,
    column: options.Columns = None,
    repeats: options.Repeats = None,
    limit: options.Limit = None,
    allow_host: options.AllowHosts = None,
    require: options.Require = None,
    rate: Annotated[
        list[str] | None,
        Option(metavar="NAME=SHARE", help="A true rate to suppose, such as flip_rate=0.03. Repeatable."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print it all as JSON.")] = False,
) -> None:
    """Show a run's twins, calls, cost and chances, with no model call."""
    rehearsal = twinchart.rehearse(
        plan,
        rates=_rates(rate or []),
        summary=not as_json,
        cases=cases,
        task=task,
        edits=edit,
        models=model,
        strategies=strategy,
        columns=options.column_roles(column),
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
