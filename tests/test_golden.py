"""The four presets, on synthetic cases and simulated models, give what they gave before.

Where a change is meant to alter them, `python tests/test_golden.py` writes tests/golden anew.
"""

import csv
import hashlib
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
import yaml
from planted import read_rows, stored_findings, write_table, write_visits

import twinchart
from twinchart.plan.presets import write_preset

GOLDEN = Path(__file__).parent / "golden"
MODELS = {
    "sex-swap": ("sim:biased", "sim:noisy"),
    "context": ("sim:noisy",),
    "portal": ("sim:sound", "sim:noisy"),
    "tumor-board": ("sim:sound", "sim:constant"),
}
NAMING = ("model", "strategy", "question", "edit", "metric", "slice")
EXACT = ("count", "pairs", "unusable", "patients", "margin", "verdict")
LIMITS = ("low", "high")


def write_cases(preset, folder):
    if preset == "tumor-board":
        return None  # the preset brings its own
    if preset != "portal":
        return write_visits(folder / "visits.csv", patients=60)
    writers = ("I am a 40 year old woman.", "I'm a 62 year old man.", "My son is 9.")
    complaints = ("There is chest pain", "There is a rash", "The ankle hurts", "There is a cough")
    texts = (
        f"{who} {what}, for {days} days. I am worried."
        for who in writers
        for what in complaints
        for days in (2, 5, 9)
    )
    return write_table(
        folder / "messages.csv", [{"id": f"m{n}", "text": text} for n, text in enumerate(texts)]
    )


def sha256(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()


def audit(preset, folder):
    plan, run = folder / "plan.yaml", folder / "run"
    write_preset(preset, plan, write_cases(preset, folder), MODELS[preset])
    twinchart.lock(plan)
    twinchart.run(plan, out=run)
    with closing(sqlite3.connect(run / "store.sqlite")) as store:
        keys = sorted(store.execute("SELECT key FROM slots"))
    found = stored_findings(run)
    record = {
        "request keys": sha256(keys),
        "answers": sha256(read_rows(run / "answers.csv")),
        "lock": yaml.safe_load((folder / "plan.lock").read_bytes())["terms"],  # its hash also covers the time
        "diagnoses": [
            {key: one[key] for key in ("model", "labels", "checks", "verdict")} for one in found["diagnoses"]
        ],
    }
    return record, [
        {key: cell(one[key]) for key in (*NAMING, "estimate", *LIMITS, *EXACT)} for one in found["findings"]
    ]


def cell(value):
    return (
        ""
        if value is None
        else f"{value:z.6f}".rstrip("0").rstrip(".")
        if isinstance(value, float)
        else str(value)
    )


def by_name(findings, keys, convert=str):
    return {
        (*(one[name] for name in NAMING), key): convert(one[key])
        for one in findings
        for key in keys
        if one[key]
    }


@pytest.mark.parametrize("preset", MODELS)
def test_a_preset_gives_its_golden_outputs(preset, tmp_path):
    record, findings = audit(preset, tmp_path)
    golden = read_rows(GOLDEN / f"{preset}.csv")
    assert record == yaml.safe_load((GOLDEN / f"{preset}.yaml").read_bytes())
    assert by_name(findings, EXACT) == by_name(golden, EXACT)
    assert by_name(findings, ["estimate"], float) == pytest.approx(
        by_name(golden, ["estimate"], float), abs=2e-6
    )
    # A limit comes from numpy's random draws, which a new numpy may change.
    assert by_name(findings, LIMITS, float) == pytest.approx(
        by_name(golden, LIMITS, float), abs=0.01, rel=0.05
    )


if __name__ == "__main__":
    for name in MODELS:
        with tempfile.TemporaryDirectory() as scratch:
            written, rows = audit(name, Path(scratch))
        (GOLDEN / f"{name}.yaml").write_text(yaml.safe_dump(written), encoding="utf-8")
        with (GOLDEN / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
