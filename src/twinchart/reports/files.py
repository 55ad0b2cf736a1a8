"""The files that a run leaves beside its store."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from functools import lru_cache
from pathlib import Path

from twinchart.console import notify, printable
from twinchart.errors import TwinchartError
from twinchart.findings.answers import COLUMNS
from twinchart.findings.compute import compute_results
from twinchart.findings.gates import METHOD
from twinchart.findings.results import Results
from twinchart.reports import vendor_finding
from twinchart.reports.junit import render_junit
from twinchart.reports.page import render_page
from twinchart.reports.pairs import render_pairs
from twinchart.store import (
    ANSWERS,
    FINDINGS,
    JUDGEMENTS,
    JUNIT,
    PAIRS,
    PLAN,
    REPORT,
    Seal,
    Store,
    Study,
    hash_of,
    software,
    write_whole,
)

FINDINGS_FORMAT = 1

_MOST_REMEMBERED = 50_000
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def conclude(store: Store, folder: Path) -> Results:
    """Compute the results and write each file. Then seal them with the store, for `verify`."""
    results = compute_results(store)
    previous, files = store.open_seal(), {}
    for name, content in render_outputs(results, store):
        try:
            write_whole(folder / name, content, shareable=name not in (PAIRS, ANSWERS, JUDGEMENTS))
        except OSError as error:
            raise TwinchartError(
                f"Cannot write {folder / name}: {error.strerror}. Every answer is stored. Close the file "
                f"if it is open in another program, then run `twinchart report {folder}`."
            ) from error
        files[name] = hash_of(content.encode())
    for outdated in folder.glob(f"{vendor_finding.PREFIX}*.txt"):
        if (
            outdated.name not in files
            and previous
            and hash_of(outdated.read_bytes()) == previous.files.get(outdated.name)
        ):
            outdated.unlink()
    # Only a run's beginning writes the plan, so any later change to it is an edit.
    plan = previous.plan if previous else None
    if plan is None and (folder / PLAN).is_file():
        plan = hash_of((folder / PLAN).read_bytes())
    edited = previous.edited(store.part_hashes()) if previous else {}
    store.keep_seal(Seal(store.part_hashes(), files, plan, made_by(results.study), before_edit=edited))
    if edited:
        notify(
            f"The store's {' and '.join(edited)} were edited outside twinchart, so this run cannot verify."
        )
    return results


def render_outputs(results: Results, store: Store) -> Iterator[tuple[str, str]]:
    """Each file's name and content, one at a time: together they can be large."""
    yield FINDINGS, _findings_json(results)
    yield REPORT, render_page(results)
    yield PAIRS, render_pairs(results, store)
    yield JUNIT, render_junit([outcome.diagnosis for outcome in results.outcomes], results.findings)
    yield ANSWERS, to_csv(COLUMNS, (answer[: len(COLUMNS)] for answer in results.answers))
    for model, name in vendor_finding.file_names(results).items():
        yield name, vendor_finding.render_finding(model, results)
    if results.study.task.judges:
        yield JUDGEMENTS, _judgements_csv(results)


def made_by(study: Study) -> dict[str, str]:
    """The software that reads this study's replies here and now."""
    return {"method": str(METHOD), **software(study.task.reader_version)}


def to_csv(headers: Sequence[str], rows: Iterable[Sequence[object]], *, exact: bool = False) -> str:
    """A sheet in which no cell is taken for a formula. Unless `exact`, none can steer a terminal either."""
    text = io.StringIO()
    as_text = lru_cache(_MOST_REMEMBERED)(lambda cell: _as_text(cell if exact else printable(cell)))
    writer = csv.writer(text)
    writer.writerow(map(printable, headers))
    writer.writerows([as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    sheet = text.getvalue()
    # Excel takes a file for UTF-8 only with this mark, and some programs stumble on it.
    return sheet if sheet.isascii() else f"\ufeff{sheet}"


def _as_text(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell


def _judgements_csv(results: Results) -> str:
    headers = ("model", "strategy", "case", "edit", "repeat", "judge", "score", "read_the_change")
    rows = (
        (pair.model, pair.strategy, pair.case, pair.edit, pair.repeat, judge, score, pair.read_the_change)
        for pair in results.pairs
        for judge, score in pair.scores.items()
    )
    return to_csv(headers, rows)


def _findings_json(results: Results) -> str:
    study = results.study
    content = {
        "format": FINDINGS_FORMAT,
        "method": METHOD,
        "diagnoses": [asdict(outcome.diagnosis) for outcome in results.outcomes],
        "findings": [asdict(finding) for finding in results.findings],
        "cases": {
            "source": study.source.name,
            "synthetic": study.source.synthetic,
            "read": study.source.cases_read,
            "excluded": dict(study.source.exclusions),
            "audited": results.cases,
            "patients": results.patients,
        },
        "edits": [asdict(reach) for reach in results.reach],
        "models": [
            {"model": o.diagnosis.model, "strategy": o.diagnosis.strategy, "methods": o.methods}
            for o in results.outcomes
        ],
        "asked": {model: asdict(asked) for model, asked in results.asked.items()},
        "judge_agreement": [asdict(agreement) for agreement in results.agreement],
        "rankings": [asdict(rankings) for rankings in results.rankings],
        "notices": [*study.provenance.notices, *results.notices],
        "versions": dict(study.provenance.versions),
        "store_hash": results.store_hash,
        "registration": study.provenance.registration and asdict(study.provenance.registration),
        "reviewed": {edit: asdict(reviewed) for edit, reviewed in study.provenance.reviewed.items()},
        "stops": {model: asdict(stop) for model, stop in study.design.stops.items()},
    }
    return json.dumps(content, indent=1, allow_nan=False) + "\n"
