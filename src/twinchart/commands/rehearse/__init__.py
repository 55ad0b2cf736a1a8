"""What a run would ask, cost and be able to settle, worked out with no model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from twinchart.commands.rehearse.forecast import forecast
from twinchart.commands.rehearse.terminal import print_rehearsal
from twinchart.plan import Plan, load_plan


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
