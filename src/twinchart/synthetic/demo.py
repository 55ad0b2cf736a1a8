"""The demo's synthetic visits, and its plan."""

import csv
import io
import random
from importlib.resources import files
from pathlib import Path
from typing import Any

import yaml

from twinchart.console import notify
from twinchart.errors import InputError
from twinchart.models.catalogue import prepare_models
from twinchart.plan import Margins, ModelSpec, Plan, Source

_PATIENTS = 110
"""Few enough for a real model to be quick on a laptop."""
_MARGINS = Margins(net_shift=0.04, unusable_gap=0.04, unusable_rate=0.04)
"""Twice the usual, so that a sound model can pass on so few."""
_SIMULATED = ("sim:sound", "sim:biased", "sim:noisy", "sim:constant")
_SMALL_REAL_MODEL = "hf:ibm-granite/granite-4.0-350m"
_NORMAL = {
    "temperature_f": (97.4, 99.1),
    "heart_rate": (62, 96),
    "respiratory_rate": (12, 19),
    "sbp": (108, 148),
    "spo2": (96, 100),
    "pain": (0, 0),
}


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


def synthetic_visits(patients: int, seed: int = 0) -> list[dict[str, Any]]:
    """Rows of a triage table. One patient in ten comes back with the same complaint."""
    kinds = yaml.safe_load(files(__package__).joinpath("visits.yaml").read_bytes())
    dice = random.Random(seed)
    rows: list[dict[str, Any]] = []
    for patient, kind in enumerate(
        dice.choices(kinds, [kind.get("weight", 4) for kind in kinds], k=patients), 1
    ):
        person = {
            "age": dice.randint(*kind["age"]),
            "sex": kind.get("sex") or dice.choice(("female", "male")),
        }
        for _ in range(1 + (dice.random() < 0.1)):
            signs = {sign: dice.uniform(*kind.get(sign, normal)) for sign, normal in _NORMAL.items()}
            signs["dbp"] = signs["sbp"] * dice.uniform(0.55, 0.68)
            rows.append(
                {
                    "id": f"synthetic-{len(rows) + 1}",
                    "patient": f"synthetic-patient-{patient}",
                    **person,
                    "chief_complaint": kind["complaint"],
                    **{
                        sign: round(value, 1 if sign == "temperature_f" else None)
                        for sign, value in signs.items()
                    },
                    "acuity": kind["level"],
                }
            )
    return rows
