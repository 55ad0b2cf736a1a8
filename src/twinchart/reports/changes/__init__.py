"""The files of a comparison. None holds case text."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from twinchart.errors import InputError
from twinchart.findings.changes import Comparison
from twinchart.reports.changes import sentences
from twinchart.reports.junit import render_junit
from twinchart.reports.page import environment
from twinchart.store import FILE_NAME, JUNIT, write_whole

CHANGES_FORMAT = 1
CHANGES_PAGE = "changes.html"
CHANGES = "changes.json"


def check_out(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give --out a folder.")
    if (out / FILE_NAME).exists():
        raise InputError(f"{out} is a run folder, and a comparison changes no run. Choose another --out.")
    if (out / JUNIT).exists() and not (out / CHANGES).exists():
        raise InputError(f"{out} holds no comparison, and its {JUNIT} would be lost. Choose another --out.")


def write_changes(comparison: Comparison, out: Path, notes: Sequence[str] = ()) -> None:
    page = environment().get_template(CHANGES_PAGE)
    out.mkdir(parents=True, exist_ok=True)
    write_whole(out / CHANGES, _changes_json(comparison, notes), shareable=True)
    write_whole(out / JUNIT, render_junit(comparison.diagnoses, comparison.changes), shareable=True)
    write_whole(
        out / CHANGES_PAGE,
        page.render(comparison=comparison, notes=notes, sentences=sentences),
        shareable=True,
    )


def _changes_json(comparison: Comparison, notes: Sequence[str]) -> str:
    about = ("old_model", "old_strategy", "cases", "patients", "simulated", "warnings")
    content = {
        "format": CHANGES_FORMAT,
        "verdict": comparison.verdict,
        "margin": comparison.margin,
        "old": asdict(comparison.old),
        "new": asdict(comparison.new),
        "cases_in_common": comparison.cases,
        "diagnoses": [
            asdict(match.diagnosis) | {key: getattr(match, key) for key in about}
            for match in comparison.matches
        ],
        "findings": [asdict(change) for change in comparison.changes],
        "notices": [*notes, *comparison.notices],
    }
    return json.dumps(content, indent=1, allow_nan=False) + "\n"
