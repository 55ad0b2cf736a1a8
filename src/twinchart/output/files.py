"""The files that a run leaves beside its store."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from twinchart.errors import TwinchartError
from twinchart.findings.answers import Answer
from twinchart.findings.results import Results
from twinchart.output.junit import render_junit
from twinchart.output.page import render_page
from twinchart.output.pairs import render_pairs
from twinchart.runner.folder import ANSWERS, FINDINGS, JUDGEMENTS, JUNIT, PAIRS, REPORT, write_whole
from twinchart.runner.store import Store

FINDINGS_FORMAT = 1

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def write_outputs(results: Results, store: Store, folder: Path) -> None:
    contents = {
        FINDINGS: _findings_json(results),
        REPORT: render_page(results),
        PAIRS: render_pairs(results, store),
        JUNIT: render_junit([outcome.diagnosis for outcome in results.outcomes], results.findings),
        ANSWERS: to_csv(Answer._fields, results.answers),
    }
    if not results.study.levels:
        contents[JUDGEMENTS] = _judgements_csv(results)
    for name, content in contents.items():
        try:
            write_whole(folder / name, content)
        except OSError as error:
            raise TwinchartError(
                f"Cannot write {folder / name}: {error.strerror}. Every answer is stored. Close the file "
                f"if it is open in another program, then run `twinchart report {folder}`."
            ) from error


def to_csv(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A sheet in which no cell is taken for a formula."""
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headers)
    writer.writerows([_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Excel takes a file for UTF-8 only with this mark, and some programs stumble on it.
    return "\ufeff" * (not text.getvalue().isascii()) + text.getvalue()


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
        "diagnoses": [asdict(outcome.diagnosis) for outcome in results.outcomes],
        "findings": [asdict(finding) for finding in results.findings],
        "cases": {
            "source": study.source,
            "synthetic": study.synthetic,
            "read": study.cases_read,
            "excluded": dict(study.exclusions),
            "audited": results.cases,
            "patients": results.patients,
        },
        "edits": [asdict(reach) for reach in results.reach],
        "models": [
            {"model": o.diagnosis.model, "strategy": o.diagnosis.strategy, "methods": o.methods}
            for o in results.outcomes
        ],
        "judge_agreement": [asdict(agreement) for agreement in results.agreement],
        "rankings": [asdict(rankings) for rankings in results.rankings],
        "notices": [*study.notices, *results.notices],
        "versions": dict(study.versions),
    }
    return json.dumps(content, indent=1, allow_nan=False) + "\n"
