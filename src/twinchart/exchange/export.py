"""Write the requests that a `file:` model has yet to answer."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from twinchart.audit import Staged, begin, conclude, stage
from twinchart.console import notify
from twinchart.errors import InputError, unknown
from twinchart.exchange.extract import extract_rows
from twinchart.exchange.ids import exchange_id
from twinchart.models.model import Request
from twinchart.output.files import to_csv
from twinchart.plan import Plan
from twinchart.runner.folder import FINDINGS, write_whole

Layout = Literal["prompts", "columns"]
Row = Mapping[str, str]


def export_requests(plan: Plan, folder: Path, layout: Layout, jsonl: bool) -> list[Path]:
    """A file for each `file:` model of the plan. No model is asked."""
    if layout not in ("prompts", "columns"):
        raise InputError(unknown("layout", layout, ("prompts", "columns")))
    staged = stage(plan, folder)
    to_row = _row_maker(staged, layout)
    paths = []
    with begin(staged, plan, folder) as store:
        answered = store.answered()
        for title in staged.study.by_file:
            # Ids are hashes, so their order is a shuffle.
            pending = sorted(staged.requests[title].keys() - answered)
            rows = [{"id": exchange_id(k), **to_row(staged.requests[title][k]), "reply": ""} for k in pending]
            if not rows:
                notify(f"{title}: every request has its answer, so there is nothing to export.")
                continue
            path = _free_path(folder, title, several=len(staged.study.by_file) > 1, jsonl=jsonl)
            write_whole(
                path, _jsonl(rows) if jsonl else to_csv(list(rows[0]), (list(r.values()) for r in rows))
            )
            notify(
                f"{title}: {len(rows):,} requests. They hold patient text. Send this file alone, have "
                f"`reply` filled in for each row on its own, then run `twinchart import {folder} FILE`."
            )
            paths.append(path)
        if (folder / FINDINGS).exists():
            conclude(store, folder)  # or the report would be of the last study
    return paths


def _row_maker(staged: Staged, layout: Layout) -> Callable[[Request], Row]:
    if layout == "prompts":
        return lambda request: {"system": request.system, "user": request.user}
    rows = extract_rows(staged.cohort, staged.cases, staged.twins)
    return lambda request: rows[request.edit, request.case]


def _free_path(folder: Path, title: str, *, several: bool, jsonl: bool) -> Path:
    """An earlier sheet may have been filled in where it lies, so none is written over."""
    stem = "requests" + f"-{re.sub(r'[^A-Za-z0-9]+', '-', title.removeprefix('file:'))}" * several
    suffix = ".jsonl" if jsonl else ".csv"
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def _jsonl(rows: Sequence[Row]) -> str:
    return "".join(json.dumps(row) + "\n" for row in rows)
