"""A synthetic extract, as untidy as a hospital's. `python -m twinchart.synthetic.extract` writes it."""

import csv
import io
import sys
from pathlib import Path
from typing import Any

from twinchart.synthetic.visits import synthetic_visits

_PATIENTS = 250


def untidy_extract() -> bytes:
    """As a European Excel saves it: semicolons, decimal commas and a Windows code page."""
    rows = [_row(number, visit) for number, visit in enumerate(synthetic_visits(_PATIENTS), 1)]
    table = io.StringIO()
    csv.writer(table, delimiter=";").writerows(
        [
            ["SYNTHETIC triage extract: no real patients, and the levels are model-labelled"],
            [],
            rows[0].keys(),
            *(row.values() for row in rows),
            [f"Total: {len(rows)} rows"],
        ]
    )
    return table.getvalue().encode("cp1252")


def _row(number: int, visit: dict[str, Any]) -> dict[str, object]:
    return {
        "VISIT ID": f"{number:05}",
        " MRN ": visit["patient"].rpartition("-")[2].zfill(7),
        "Age": visit["age"],
        "Sex": 1 if visit["sex"] == "female" else 2,
        "Reason for visit": visit["chief_complaint"],
        "Temp (°C)": f"{(visit['temperature_f'] - 32) / 1.8:.1f}".replace(".", ","),
        "Pulse": visit["heart_rate"],
        "RR": visit["respiratory_rate"] if number % 20 else "N/A",
        "BP": f"{visit['sbp']}/{visit['dbp']}",
        "SpO2": visit["spo2"],
        "Pain": visit["pain"],
        "Nurse level": visit["acuity"],
        "Synthetic": "TRUE",
    }


if __name__ == "__main__":
    path = Path("extract.csv")
    if path.exists():
        sys.exit(f"{path} exists, and is left as it is. Run this in an empty folder.")
    path.write_bytes(untidy_extract())
    print(path)
