"""A MIMIC-IV-ED folder, joined into one table with a row for each stay."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from operator import itemgetter
from pathlib import Path

from twinchart.cases.age import OLDEST_TOLD, over
from twinchart.cases.headers import header_key
from twinchart.cases.table import Table, read_table
from twinchart.cases.values import is_missing, one_line, plain_number
from twinchart.cases.vocabulary import HEADERS, TRIAGE_HEADERS
from twinchart.errors import InputError
from twinchart.text.phrases import counted

MEDICATIONS = "home_medications"

_TRIAGE = (
    "stay_id",
    "chiefcomplaint",
    "temperature",
    "heartrate",
    "resprate",
    "sbp",
    "dbp",
    "o2sat",
    "pain",
    "acuity",
)
_JOINED = ("subject_id", "gender", "age", "admitted", MEDICATIONS)
_EDSTAYS = ("stay_id", "subject_id", "gender", "intime", "disposition")
_TAKEN = {
    header_key(name) for names in (_JOINED, *HEADERS.values(), *TRIAGE_HEADERS.values()) for name in names
}
_OTHER_MODULES = ("hosp", "core", "mimic*/hosp", "mimic*/*/hosp")
_SUFFIXES = (".csv", ".csv.gz", ".tsv", ".tsv.gz", ".parquet", ".xlsx", ".xls", ".xlsb", ".ods", ".jsonl")
_YEAR = re.compile(r"[0-9]{4}")


@dataclass(frozen=True, slots=True)
class _Stay:
    subject: str
    gender: str
    intime: str
    disposition: str
    others: Sequence[str]
    """Its cells that have no role, from `intime` on."""


def read_mimic(folder: Path, *, medications: bool, encoding: str | None = None) -> Table:
    """The stays that are in both `triage` and `edstays`, under usual headers, with `triage`'s lines."""
    module = folder / "ed" if _locate("triage", [folder / "ed"]) else folder
    triage = _read(_require(module, "triage"), _TRIAGE, encoding)
    edstays = _read(_require(module, "edstays"), _EDSTAYS, encoding, others=True)
    stays = _stays(edstays)
    anchors, about_patients = _anchors(module.resolve(), encoding)
    home, about_medications = _medications(module, stays, encoding) if medications else ({}, [])

    rows, lines, ageless = [], [], 0
    for line, (stay_id, *fields) in zip(triage.lines, triage.rows, strict=True):
        stay_id = plain_number(stay_id)
        if stay := stays.get(stay_id):
            age = _age(stay, anchors)
            ageless += not age
            admitted = "" if is_missing(stay.disposition) else str(stay.disposition.upper() == "ADMITTED")
            joined = (stay.subject, stay.gender, age, admitted, home.get(stay_id, ""))
            rows.append((stay_id, *fields, *joined, *stay.others))
            lines.append(line)

    if not rows:
        raise InputError(
            f"In {module}, triage and edstays have no stay in common. Take both from one release."
        )
    notices = [*triage.notices, *edstays.notices, *about_patients, *about_medications]
    if count := len(triage.rows) - len(rows):
        notices.append(f"Left out {counted(count, 'row')} of triage with no stay in edstays.")
    if count := len(stays.keys() - {row[0] for row in rows}):
        notices.append(f"Left out {counted(count, 'stay')} of edstays with no row in triage.")
    if ageless and anchors:
        notices.append(
            f"No age for {counted(ageless, 'stay')}: the patient or the year of arrival is missing."
        )
    headers = tuple("temperature_f" if name == "temperature" else name for name in _TRIAGE + _JOINED)
    return Table(
        triage.path, headers + edstays.headers[_EDSTAYS.index("intime") :], rows, lines, tuple(notices)
    )


def holds_mimic(folder: Path) -> bool:
    return any(_locate(name, [folder, folder / "ed"]) for name in ("triage", "edstays"))


def _locate(name: str, folders: Iterable[Path]) -> Path | None:
    paths = (folder / f"{name}{suffix}" for folder in folders for suffix in _SUFFIXES)
    return next((path for path in paths if path.is_file()), None)


def _require(module: Path, name: str) -> Path:
    if path := _locate(name, [module]):
        return path
    raise InputError(
        f"{module} has no {name}.csv or {name}.csv.gz. A folder of cases must hold MIMIC-IV-ED's tables, or "
        "notes as .json, .txt or .md files: add what is missing, or name a table instead."
    )


def _read(path: Path, names: Sequence[str], encoding: str | None, *, others: bool = False) -> Table:
    """The named columns, in that order. Then, with `others`, those that cannot be taken for a role."""
    table = read_table(path, names, encoding)
    if absent := [name for name in names if table.find(name) is None]:
        raise InputError(f"{path} has no column '{absent[0]}'. Use the table as PhysioNet gives it.")
    indices = [table.find_all(name)[0] for name in names]
    rest = {
        header: index
        for index, header in enumerate(table.headers)
        if others and index not in indices and header_key(header) not in _TAKEN
    }
    rows = list(map(itemgetter(*indices, *rest.values()), table.rows))
    return Table(path, (*names, *rest), rows, table.lines, table.notices)


def _stays(edstays: Table) -> dict[str, _Stay]:
    stays = {}
    for line, (stay_id, subject, gender, *rest) in zip(edstays.lines, edstays.rows, strict=True):
        stay_id = plain_number(stay_id)
        if stay_id in stays:
            raise InputError(
                f"{edstays.path}, line {line}: the stay_id '{stay_id}' is repeated. Delete the repeat."
            )
        stays[stay_id] = _Stay(
            plain_number(subject), gender, intime=rest[0], disposition=rest[1], others=rest
        )
    return stays


def _patients_folders(module: Path) -> Iterator[Path]:
    """`patients` is in MIMIC-IV's `hosp` module, which is a separate download."""
    yield module
    if module.name == "ed":
        yield module.parent
    for above in (module, *module.parents[:3]):
        for pattern in _OTHER_MODULES:
            yield from sorted(above.glob(pattern))


def _anchors(module: Path, encoding: str | None) -> tuple[dict[str, tuple[int, int]], list[str]]:
    """Each patient's age in one year, and that year."""
    path = _locate("patients", _patients_folders(module))
    if path is None:
        return {}, [
            "The notes have no ages, as the patients table was not found. "
            "Copy patients.csv.gz from MIMIC-IV's hosp module to the folder that holds triage."
        ]
    patients = _read(path, ("subject_id", "anchor_age", "anchor_year"), encoding)
    plain = (map(plain_number, row) for row in patients.rows)
    anchors = {
        subject: (int(age), int(year)) for subject, age, year in plain if age.isdecimal() and year.isdecimal()
    }
    origin = [] if path.parent == module else [f"Ages are from {os.path.relpath(path, module)}."]
    return anchors, [*patients.notices, *origin]


def _age(stay: _Stay, anchors: dict[str, tuple[int, int]]) -> str:
    if not (arrival := _YEAR.search(stay.intime)) or stay.subject not in anchors:
        return ""
    age, year = anchors[stay.subject]
    since = int(arrival[0]) - year
    return over(OLDEST_TOLD + min(since, 0)) if age > OLDEST_TOLD else str(age + since)


def _medications(
    module: Path, stays: dict[str, _Stay], encoding: str | None
) -> tuple[dict[str, str], list[str]]:
    """`medrecon` repeats a drug for each class that it is in."""
    medrecon = _read(_require(module, "medrecon"), ("stay_id", "name"), encoding)
    drugs: dict[str, dict[str, str]] = {}
    unjoined = 0
    for stay_id, name in medrecon.rows:
        stay_id = plain_number(stay_id)
        if stay_id not in stays or is_missing(name):
            unjoined += 1
        else:
            drugs.setdefault(stay_id, {}).setdefault(name.casefold(), one_line(name))
    notices = list(medrecon.notices)
    if unjoined:
        notices.append(
            f"Left out {counted(unjoined, 'row')} of medrecon with no name, or no stay in edstays."
        )
    return {stay_id: "; ".join(names.values()) for stay_id, names in drugs.items()}, notices
