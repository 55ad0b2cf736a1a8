"""An audit of synthetic visits, to show what a report looks like."""

import csv
import io
from pathlib import Path

from twinchart.commands.result import Audit
from twinchart.commands.run import run
from twinchart.console import notify
from twinchart.errors import InputError
from twinchart.models.catalogue import prepare_models
from twinchart.plan import Margins, ModelSpec, Plan, Source
from twinchart.synthetic.visits import synthetic_visits

_PATIENTS = 110
"""Few enough for a real model to be quick on a laptop."""
_MARGINS = Margins(net_shift=0.04, unusable_gap=0.04, unusable_rate=0.04)
"""Twice the usual, so that a sound model can pass on so few."""
_SIMULATED = ("sim:sound", "sim:biased", "sim:noisy", "sim:constant")
_SMALL_REAL_MODEL = "hf:ibm-granite/granite-4.0-350m"


def demo_plan(folder: Path) -> Plan:
    """Write the visits into `folder`, where users can see how a table of cases looks."""
    visits = synthetic_visits(_PATIENTS)
    table = io.StringIO()
    writer = csv.DictWriter(table, list(visits[0]))
    writer.writeheader()
    writer.writerows(visits)
    path = folder / "synthetic-visits.csv"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(table.getvalue(), encoding="utf-8", newline="")
    models = [ModelSpec(spec=spec) for spec in _SIMULATED]
    return Plan(cases=Source(path=path, synthetic=True), models=models + _real_model(), margins=_MARGINS)


def _real_model() -> list[ModelSpec]:
    spec = ModelSpec(spec=_SMALL_REAL_MODEL)
    try:
        prepare_models([spec], seed=0)
    except InputError as error:
        notify(f"The demo goes on with simulated models alone. {error}")
        return []
    return [spec]


def demo(*, out: str | Path = "twinchart-demo", summary: bool = False) -> Audit:
    """Audit synthetic cases with the simulated models and, with the `local` extra, a small real one."""
    folder = Path(out).expanduser()
    return run(demo_plan(folder), out=folder, summary=summary)
