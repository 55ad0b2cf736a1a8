"""Folders of dated notes, as a table with a row for each folder."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from twinchart.cases.consensus import CONSENSUS, read_treatments
from twinchart.cases.files import PAPERWORK, is_hidden, read_text, reading
from twinchart.cases.headers import header_words
from twinchart.cases.table import Table, read_table
from twinchart.cases.values import is_missing, one_line
from twinchart.cases.vocabulary import HEADERS, WORDS
from twinchart.errors import InputError
from twinchart.text.phrases import counted

_SUFFIXES = (".json", ".txt", ".md")
_NOTE_FOLDERS = ("notes", "clinical_notes")
_CONSENSUS_FILE = "consensus.json"
# Year first only: 01-02-2024 is two different days.
_DATE = re.compile(
    r"(?<![0-9])((?:19|20)[0-9]{2})"
    r"(?:[-_./ ]([0-9]{1,2})[-_./ ]([0-9]{1,2})|([0-9]{2})([0-9]{2}))(?![0-9])"
)


@dataclass(frozen=True, slots=True)
class _DatedNote:
    day: date | None
    time: str
    kind: str
    text: str


def holds_notes(folder: Path) -> bool:
    return any(map(_note_files, (folder, *_subfolders(folder))))


def read_folders(folder: Path, encoding: str | None) -> Table:
    """One case if the folder has notes of its own, and else one for each folder in it."""
    rows, undated = [], 0
    decodings: list[str] = []
    read: set[Path | None] = set()
    for case in _case_folders(folder):
        files = {path: _read_notes(path, encoding) for path in _note_files(case)}
        notes = [note for found, _ in files.values() for note in found]
        labels = next((path for path in _case_files(case) if path.name.lower() == _CONSENSUS_FILE), None)
        name = case.resolve().name if case == folder else case.name  # "." has no name of its own
        rows.append((name, json.dumps(_sections(notes)), *_consensus(labels, encoding)))
        decodings += [notice for _, about_file in files.values() for notice in about_file]
        undated += sum(note.day is None for note in notes)
        read |= {*files, labels}
    notices = []
    if decodings:  # counted, since a note's file may be named after its patient
        notices.append(
            f"Read {counted(len(decodings), 'note file')} as something other than UTF-8. "
            "If the letters look wrong, set `cases.encoding` in the plan."
        )
    if undated:
        notices.append(
            f"Found no date for {counted(undated, 'note')}, placed after the dated ones. "
            "Write it as 2024-03-31, in the note's `date` or in the file's name."
        )
    if unread := sum(path not in read for path in _all_files(folder)):
        notices.append(
            f"Left out {counted(unread, 'file')}: only .json, .txt and .md notes in a case's folder are read."
        )
    return Table(folder, ("id", "sections", *CONSENSUS), rows, range(1, len(rows) + 1), tuple(notices))


def _case_folders(folder: Path) -> list[Path]:
    inner = [sub for sub in _subfolders(folder) if sub.name.lower() not in _NOTE_FOLDERS and _note_files(sub)]
    # Either guess could join two patients in one chart, or split one.
    if inner and _note_files(folder):
        raise InputError(
            f"{folder} holds both notes and folders of notes. For one case, put all its notes in one folder. "
            "For several, move each note into its case's folder."
        )
    return inner or [folder]


def _entries(folder: Path) -> list[Path]:
    """By name, since paths sort otherwise on Windows, and this is the order of one day's notes."""
    with reading(folder):
        names = sorted(path.name for path in folder.iterdir())
    return [folder / name for name in names if not is_hidden(name)]


def _subfolders(folder: Path) -> list[Path]:
    return [path for path in _entries(folder) if path.is_dir()]


def _all_files(folder: Path) -> Iterator[Path]:
    """Those that could be meant as part of a chart."""
    for path in _entries(folder):
        if path.is_dir():
            yield from () if path.is_symlink() else _all_files(path)
        elif path.stem.lower() not in PAPERWORK:
            yield path


def _case_files(case: Path) -> list[Path]:
    folders = (case, *(sub for sub in _subfolders(case) if sub.name.lower() in _NOTE_FOLDERS))
    return [path for folder in folders for path in _entries(folder) if path.is_file()]


def _note_files(case: Path) -> list[Path]:
    files = (path for path in _case_files(case) if path.suffix.lower() in _SUFFIXES)
    return [path for path in files if path.stem.lower() not in ("consensus", *PAPERWORK)]


def _read_notes(path: Path, encoding: str | None) -> tuple[list[_DatedNote], tuple[str, ...]]:
    """A text file is one note. A JSON file is one, or an array of them."""
    if path.suffix.lower() == ".json":
        table = read_table(path, (), encoding)
        notes, notices = [_from_record(table, row) for row in range(len(table.rows))], table.notices
        remedy = 'Put the note under the key "text"'
    else:
        text, notices = read_text(path, encoding)
        kind = re.sub(r"[\s_-]+", " ", _DATE.sub("", path.stem, count=1)).strip(" .")
        # No edit changes a section's name, so a sex or a result in it would contradict the twin.
        kind = "" if set(header_words(kind)) & set(WORDS["facts_in_file_names"]) else kind
        notes, remedy = [_DatedNote(_day(path.stem), "", kind, text.strip())], "Fill it in"
    if not notes or not all(note.text for note in notes):
        raise InputError(f"{path} has a note with no text. {remedy}, or move the file out of the folder.")
    return notes, notices


def _from_record(table: Table, row: int) -> _DatedNote:
    written = _cell(table, row, ("date", "note_date"))
    return _DatedNote(
        day=_day(written or table.path.stem),
        time=_DATE.sub("", written, count=1).lstrip("T ") if _day(written) else "",
        kind=one_line(_cell(table, row, ("note_type", "type", "kind"))),
        text=_cell(table, row, HEADERS["text"]),
    )


def _cell(table: Table, row: int, names: Iterable[str]) -> str:
    cells = (table.rows[row][index] for name in names for index in table.find_all(name))
    return next((cell for cell in cells if not is_missing(cell)), "")


def _day(text: str) -> date | None:
    for match in _DATE.finditer(text):
        with suppress(ValueError):
            return date(*(int(part) for part in match.groups() if part))
    return None


def _sections(notes: Iterable[_DatedNote]) -> dict[str, str]:
    """In date order. Notes of one day and kind are numbered."""
    sections: dict[str, str] = {}
    seen: Counter[str] = Counter()
    for note in sorted(notes, key=lambda note: (note.day or date.max, note.time)):
        name = plain = f"{note.day or 'undated'} {note.kind or 'note'}"
        while name in sections:
            seen[plain] += 1
            name = f"{plain} ({seen[plain] + 1})"
        sections[name] = note.text
    return sections


def _consensus(path: Path | None, encoding: str | None) -> list[str]:
    """A cell for each kind of consensus."""
    if path is None:
        return [""] * len(CONSENSUS)
    table = read_table(path, (), encoding)
    if len(table.rows) != 1 or not any(map(table.find_all, CONSENSUS)):
        raise InputError(
            f'{path} holds no consensus. Write one object: {{"strong": [], "tacit": [], "refused": []}}.'
        )
    return [json.dumps(read_treatments(_cell(table, 0, [key]), f"In {path}, '{key}'")) for key in CONSENSUS]
