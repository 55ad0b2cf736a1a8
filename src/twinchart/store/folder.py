"""The run folder, and the checks that keep one audit from writing over another."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from twinchart.console import notify
from twinchart.core import Case
from twinchart.errors import InputError
from twinchart.store.database import FILE_NAME, OWNER_ONLY, Store, open_store, read_store
from twinchart.store.record import CASE_READER, Study

PLAN = "plan.yaml"
ANSWERS = "answers.csv"
FINDINGS = "findings.json"
JUDGEMENTS = "judgements.csv"
REPORT = "report.html"
PAIRS = "pairs.html"
JUNIT = "junit.xml"


def open_run(folder: Path) -> AbstractContextManager[Store]:
    return open_store(_with_store(folder))


def read_run(folder: Path) -> AbstractContextManager[Store]:
    return read_store(_with_store(folder))


def _with_store(folder: Path) -> Path:
    if not (folder / FILE_NAME).is_file():
        raise InputError(f"{folder} is not a run folder: it has no {FILE_NAME}. Give the --out of a run.")
    return folder


def check_folder(folder: Path, study: Study, cases: Sequence[Case]) -> None:
    """Refuse a folder that holds anything which this study would replace."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give --out a folder.")
    if not (folder / FILE_NAME).exists():
        for name in (PLAN, ANSWERS, FINDINGS, JUDGEMENTS, REPORT, PAIRS, JUNIT):
            if (folder / name).exists():
                raise InputError(
                    f"{folder} is not a run folder, and its {name} would be lost. Choose another --out."
                )
        return
    with open_store(folder) as store:
        stored = store.study()
        if stored is None:
            return
        if stored.task.identity != study.task.identity:
            held = f"another task or scale, {stored.task.identity}"
        elif stored.design.seed != study.design.seed:
            held = f"seed {stored.design.seed}, not {study.design.seed}"
        elif stored.source.hash != study.source.hash and not _is_reread(stored, study, store, cases):
            held = f"other cases (those read from {stored.source.name} when it began)"
        elif study.design.panel[: len(stored.design.panel)] != stored.design.panel:
            held = "sheets for other raters or edits, so a rater could see two variants of a case"
        elif len(stored_ids := {case.id for case in store.cases()}) > len(
            {case.id for case in cases} & stored_ids
        ):
            held = f"{len(stored_ids):,} cases, some of which this limit or cohort leaves out"
        else:
            return
    raise InputError(f"{folder} holds a run with {held}. Resume it as it began, or choose another --out.")


def _is_reread(stored: Study, study: Study, store: Store, cases: Sequence[Case]) -> bool:
    """Whether the same source now reads otherwise because twinchart has changed."""
    if stored.provenance.versions.get(CASE_READER) == study.provenance.versions.get(CASE_READER):
        return False
    now, before = {case.id: case for case in cases}, store.cases()
    if (stored.source.name, stored.source.cases_read) != (study.source.name, study.source.cases_read) or any(
        c.id not in now for c in before
    ):
        return False
    reworded = sum(now[case.id].sections != case.sections for case in before)
    if 2 * reworded > len(before):
        return False
    notify(
        f"An earlier twinchart read these cases otherwise, or they were edited. Of the {len(before):,} "
        f"stored, {reworded:,} have another text, and are asked again."
    )
    return True


def check_keeps_run(folder: Path, study: Study, cases: int) -> None:
    """An export asks no model, so it must not drop a finished one, or give it unanswered cases."""
    if not (folder / FILE_NAME).exists():
        return
    with open_store(folder) as store:
        stored, held = store.study(), len(store.cases())
    for title in stored.provenance.fingerprints if stored else ():
        if title not in study.provenance.fingerprints:
            raise InputError(
                f"{folder} holds an audit of {title}. Export with a plan that lists it too, or choose "
                "another --out."
            )
        if title not in study.design.by_file and held != cases:
            raise InputError(
                f"{folder} holds {title}'s answers on {held:,} cases. Export with --limit {held}, or run the "
                "rest first."
            )


def write_whole(path: Path, content: str, *, shareable: bool = False) -> None:
    """Replace a file in one step, so that a kill or a full disk leaves the old one.

    Unless it is `shareable`, only its owner can read it, from its first byte on.
    """
    draft = path.with_name(f".{path.name}.part")
    draft.unlink(missing_ok=True)  # a kill's, whose mode it would keep
    try:
        draft.touch(0o666 if shareable else OWNER_ONLY, exist_ok=False)
        draft.write_text(content, encoding="utf-8", newline="")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
