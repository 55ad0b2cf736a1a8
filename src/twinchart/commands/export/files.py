"""The files that leave the hospital, and the ids in them."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from twinchart.prepare.workload import begin
from twinchart.reports.files import conclude, to_csv
from twinchart.runner.workload import Workload
from twinchart.store import FINDINGS, Store, check_keeps_run, write_whole


def exchange_id(key: str) -> str:
    """Part of a hash, so it shows no case, arm or order. The letter keeps it from being read as a number."""
    return f"r{key[:16]}"


def write_rows(folder: Path, name: str, rows: Sequence[Mapping[str, str]], *, jsonl: bool) -> Path:
    path = free_path(folder, re.sub(r"\W+", "-", name), ".jsonl" if jsonl else ".csv")
    if jsonl:
        write_whole(path, "".join(json.dumps(row) + "\n" for row in rows))
    else:
        write_sheet(path, rows, exact=True)  # a vendor must get the very text that a model would
    return path


def free_path(folder: Path, stem: str, suffix: str) -> Path:
    """An earlier sheet may have been filled in where it lies, so none is written over."""
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}-{number}{suffix}"
    return path


def write_sheet(path: Path, rows: Sequence[Mapping[str, str]], *, exact: bool = False) -> None:
    write_whole(path, to_csv(list(rows[0]), (list(row.values()) for row in rows), exact=exact))


@contextmanager
def exporting(workload: Workload, folder: Path) -> Iterator[Store]:
    check_keeps_run(folder, workload.study, len(workload.cases))
    with begin(workload, folder) as store:
        yield store
        if (folder / FINDINGS).exists():
            conclude(store, folder)  # or the report would be of the last study
