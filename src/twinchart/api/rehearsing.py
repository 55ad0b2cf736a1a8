"""See what a run would do, before any model is asked."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from twinchart.plan import Plan, load_plan
from twinchart.rehearsal.forecast import forecast
from twinchart.rehearsal.terminal import print_rehearsal


def rehearse(
    plan: Plan | str | Path | None = None,
    *,
    rates: Mapping[str, float] | None = None,
    summary: bool = False,
    **settings: Any,
) -> dict[str, Any]:
    """A run's twins, sample prompts, calls, cost, hosts and chances of a verdict, as plain data.

    It asks no model and writes no file. `settings` are those of `run`. `rates` are the true rates to
    suppose, such as `{"flip_rate": 0.03}`. The result's `samples` hold patient text.
    """
    rehearsal = forecast(load_plan(plan, settings), rates or {})
    if summary:
        print_rehearsal(rehearsal)
    return rehearsal
