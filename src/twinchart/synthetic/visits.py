"""Synthetic visits to an emergency department."""

import random
from importlib.resources import files
from typing import Any

import yaml

_NORMAL = {
    "temperature_f": (97.4, 99.1),
    "heart_rate": (62, 96),
    "respiratory_rate": (12, 19),
    "sbp": (108, 148),
    "spo2": (96, 100),
    "pain": (0, 0),
}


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
