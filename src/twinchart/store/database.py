"""The run's SQLite store. The study, cases, twins and slots follow the last command; replies only grow."""

import hashlib
import json
import os
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from pydantic import TypeAdapter

from twinchart.core import JUDGED, Case, Reply, Skip, Slot, Twin, Twins
from twinchart.errors import InputError, TwinchartError
from twinchart.models.model import Job
from twinchart.store.migration import upgraded_study
from twinchart.store.record import AskingRecord, Study
from twinchart.store.rows import case_of, case_row, reply_of, reply_row, slot_and_reply, twin_of, twin_row
from twinchart.store.seal import Hashes, Seal
from twinchart.store.spending import Spending

FORMAT = 4
FILE_NAME = "store.sqlite"
OWNER_ONLY = 0o600


_SCHEMA = """
CREATE TABLE study (json TEXT NOT NULL);
CREATE TABLE cases (
    id TEXT PRIMARY KEY, patient TEXT NOT NULL,
    sections TEXT NOT NULL, fields TEXT NOT NULL, reference TEXT NOT NULL, outcome INTEGER,
    slices TEXT NOT NULL
);
CREATE TABLE twins (
    edit TEXT NOT NULL, case_id TEXT NOT NULL, changes TEXT, fields TEXT, sign INTEGER,
    expected_update TEXT, skip_reason TEXT
);
CREATE TABLE slots (
    model TEXT NOT NULL, strategy TEXT NOT NULL, question TEXT NOT NULL, case_id TEXT NOT NULL,
    edit TEXT, arm TEXT NOT NULL, repeat INTEGER NOT NULL, key TEXT NOT NULL, sample TEXT NOT NULL
);
CREATE TABLE replies (
    key TEXT PRIMARY KEY, text TEXT NOT NULL, logprobs TEXT, failure TEXT, detail TEXT NOT NULL,
    method TEXT NOT NULL, served_by TEXT NOT NULL,
    input_tokens INTEGER NOT NULL, output_tokens INTEGER NOT NULL, trajectory TEXT
);
CREATE TABLE jobs (tag TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, json TEXT NOT NULL);
CREATE TABLE spending (calls INTEGER NOT NULL, tokens INTEGER NOT NULL, cost REAL NOT NULL);
INSERT INTO spending VALUES (0, 0, 0);
"""
_UPGRADES = (
    _SCHEMA,
    "CREATE TABLE IF NOT EXISTS seal (json TEXT NOT NULL);",
    "CREATE TABLE IF NOT EXISTS askings (fingerprint TEXT PRIMARY KEY, json TEXT NOT NULL);",
    "",  # only the study's JSON changed, and `migration` reads the old
)
"""What brings a store of each format to the next."""
_OUR_DRAFT = re.compile(r"\.(pairs|answers|judgements|requests|ratings|import-problems)\b.*")
_JOINED = "SELECT s.*, r.* FROM slots s LEFT JOIN replies r ON r.key = s.key"
_SLOTS_WITH_REPLIES = f"{_JOINED} ORDER BY s.rowid"
_CONTENT = {
    **{table: f"SELECT * FROM {table} ORDER BY rowid" for table in ("study", "cases", "twins")},
    "replies": _SLOTS_WITH_REPLIES,
}
_BESIDE_CONTENT = {
    "spare replies": "SELECT * FROM replies WHERE key NOT IN (SELECT key FROM slots) ORDER BY key",
    "spending": "SELECT * FROM spending",
    "askings": "SELECT * FROM askings ORDER BY fingerprint",
}
_SEAL = TypeAdapter(Seal)
_STUDY = TypeAdapter(Study)
_ASKING = TypeAdapter(AskingRecord)
_JOB = TypeAdapter(Job)


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self._is_unsealed = False
        self._hashes: tuple[str, Hashes] | None = None

    def begin(self, study: Study, cases: Iterable[Case], twins: Twins, slots: Iterable[Slot]) -> None:
        """Record what is about to be asked, all at once, so that a kill leaves the old study or the new."""
        with self._changing():
            if seal := self.seal():
                self._write_seal(replace(seal, plan=None))
            for table in ("study", "cases", "twins", "slots"):
                self._db.execute(f"DELETE FROM {table}")
            self._db.execute("INSERT INTO study VALUES (?)", (_STUDY.dump_json(study).decode(),))
            self._db.executemany("INSERT INTO cases VALUES (?,?,?,?,?,?,?)", map(case_row, cases))
            rows = ((edit, case, *twin_row(made)) for edit in twins for case, made in twins[edit].items())
            self._db.executemany("INSERT INTO twins VALUES (?,?,?,?,?,?,?)", rows)
            self._db.executemany("INSERT INTO slots VALUES (?,?,?,?,?,?,?,?,?)", slots)

    def set_judged(self, slots: Iterable[Slot]) -> None:
        """What the judges are asked depends on the answers, so it is recorded after them."""
        with self._changing():
            self._db.execute("DELETE FROM slots WHERE arm = ?", (JUDGED,))
            self._db.executemany("INSERT INTO slots VALUES (?,?,?,?,?,?,?,?,?)", slots)

    def save(self, replies: Iterable[tuple[str, Reply]], spent: Spending | None = None) -> None:
        """Keep replies by key, with what they cost. Only an error is ever written over."""
        rows = [(key, *reply_row(reply)) for key, reply in replies]
        with self._changing():
            if spent:
                add = "UPDATE spending SET calls = calls + ?, tokens = tokens + ?, cost = cost + ?"
                self._db.execute(add, (spent.calls, spent.tokens, spent.cost))
            keys = [row[:1] for row in rows]
            self._db.executemany("DELETE FROM replies WHERE key = ? AND failure = 'error'", keys)
            self._db.executemany("INSERT OR IGNORE INTO replies VALUES (?,?,?,?,?,?,?,?,?,?)", rows)

    def spending(self) -> Spending:
        return Spending(*self._db.execute("SELECT * FROM spending").fetchone())

    def keep_job(
        self,
        fingerprint: str,
        job: Job,
        replies: Iterable[tuple[str, Reply]] = (),
        spent: Spending | None = None,
    ) -> None:
        """Record a batch as it now stands, in one transaction with what it brought."""
        with self._db:
            row = (job.tag, fingerprint, _JOB.dump_json(job).decode())
            self._db.execute("INSERT OR REPLACE INTO jobs VALUES (?,?,?)", row)
            self.save(replies, spent)

    def jobs(self, fingerprint: str) -> list[Job]:
        rows = self._db.execute("SELECT json FROM jobs WHERE fingerprint = ? ORDER BY rowid", (fingerprint,))
        return [_JOB.validate_json(text) for (text,) in rows]

    def drop_job(self, job: Job) -> None:
        with self._db:
            self._db.execute("DELETE FROM jobs WHERE tag = ?", (job.tag,))

    def askings(self) -> dict[str, AskingRecord]:
        """By fingerprint."""
        rows = self._db.execute("SELECT * FROM askings") if self._has_table("askings") else ()
        return {fingerprint: _ASKING.validate_json(text) for fingerprint, text in rows}

    def keep_asking(self, fingerprint: str, asking: AskingRecord) -> None:
        with self._changing():
            row = (fingerprint, _ASKING.dump_json(asking).decode())
            self._db.execute("INSERT OR REPLACE INTO askings VALUES (?,?)", row)

    def errors(self) -> set[str]:
        return {key for (key,) in self._db.execute("SELECT key FROM replies WHERE failure = 'error'")}

    def study(self) -> Study | None:
        row = self._db.execute("SELECT json FROM study").fetchone()
        if not row:
            return None
        stored = json.loads(row[0])
        return _STUDY.validate_python(
            stored if "design" in stored else upgraded_study(stored, self._questions())
        )

    def cases(self) -> list[Case]:
        return [case_of(*row) for row in self._db.execute("SELECT * FROM cases ORDER BY rowid")]

    def twins(self) -> Twins:
        twins: dict[str, dict[str, Twin | Skip]] = {}
        for edit, case, *row in self._db.execute("SELECT * FROM twins ORDER BY rowid"):
            twins.setdefault(edit, {})[case] = twin_of(*row)
        return twins

    def _questions(self) -> list[str]:
        query = "SELECT question FROM slots GROUP BY question ORDER BY min(rowid)"
        return [name for (name,) in self._db.execute(query)]

    def answered(self) -> set[str]:
        """The keys that need no asking. An error does: its cause may have passed."""
        return {key for (key,) in self._db.execute("SELECT key FROM replies WHERE failure IS NOT 'error'")}

    def slots(self) -> Iterator[Slot]:
        return map(Slot._make, self._db.execute("SELECT * FROM slots ORDER BY rowid"))

    def replies(self) -> Iterator[tuple[Slot, Reply]]:
        """Every slot of the study, with its reply."""
        return map(slot_and_reply, self._db.execute(_SLOTS_WITH_REPLIES))

    def replies_of(self, model: str, strategy: str) -> Iterator[tuple[Slot, Reply]]:
        query = f"{_JOINED} WHERE model = ? AND strategy = ? ORDER BY s.rowid"
        return map(slot_and_reply, self._db.execute(query, (model, strategy)))

    def subjects(self) -> list[tuple[str, str]]:
        """Each model with each strategy that it was asked under."""
        query = "SELECT model, strategy FROM slots GROUP BY model, strategy ORDER BY min(rowid)"
        return self._db.execute(query).fetchall()

    def content_hash(self) -> str:
        """SHA-256 of the study, its cases, twins and slots, and the replies that fill those."""
        return self._hashed()[0]

    def part_hashes(self) -> Hashes:
        return self._hashed()[1]

    def _hashed(self) -> tuple[str, Hashes]:
        """One pass serves the whole and its parts, until the store changes."""
        if self._hashes is None:
            content, parts = hashlib.sha256(), {}
            for name, query in (_CONTENT | _BESIDE_CONTENT).items():
                if name == "askings" and not self._has_table(name):
                    continue
                part, rows = hashlib.sha256(), self._db.execute(query)
                while chunk := "".join(map(json.dumps, rows.fetchmany(1000))).encode():
                    part.update(chunk)
                    content.update(chunk if name in _CONTENT else b"")
                parts[name] = part.hexdigest()
            self._hashes = (content.hexdigest(), parts)
        return self._hashes

    def seal(self) -> Seal | None:
        """None until results are written, and in a store of format 1."""
        row = self._db.execute("SELECT json FROM seal").fetchone() if self._has_table("seal") else None
        return _SEAL.validate_json(row[0]) if row else None

    def _has_table(self, name: str) -> bool:
        """A store that is only read is not brought up to date."""
        return bool(self._db.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())

    def keep_seal(self, seal: Seal) -> None:
        self._is_unsealed = False
        with self._db:
            self._write_seal(seal)

    def open_seal(self) -> Seal | None:
        with self._db:
            return self._open_seal()

    def _open_seal(self) -> Seal | None:
        """An edit made since the sealing is noted first, or the next seal would cover it up."""
        if (seal := self.seal()) and not seal.is_open:
            seal = replace(seal, is_open=True, before_edit=seal.edited(self.part_hashes()))
            self._write_seal(seal)
        return seal

    def _write_seal(self, seal: Seal) -> None:
        self._db.execute("DELETE FROM seal")
        self._db.execute("INSERT INTO seal VALUES (?)", (_SEAL.dump_json(seal).decode(),))

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """A transaction that changes what is sealed."""
        with self._db:
            if not self._is_unsealed:
                self._open_seal()
            self._hashes = None
            yield
        self._is_unsealed = True

    def reply(self, key: str) -> Reply:
        return reply_of(self._db.execute("SELECT * FROM replies WHERE key = ?", (key,)).fetchone())


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    """Open or create a folder's store, and hold it against other processes until leaving."""
    path = folder / FILE_NAME
    _make_private(path)
    try:
        with closing(sqlite3.connect(path, timeout=0, check_same_thread=False)) as db:
            # The system drops this lock when its process dies, so a kill leaves no stale one.
            db.execute("PRAGMA locking_mode = EXCLUSIVE")
            version = _format_of(db, folder)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = NORMAL")
            db.execute("PRAGMA temp_store = MEMORY")
            # Keys are hashes, so each reply lands on another page. These keep a large run's pace even.
            db.execute("PRAGMA cache_size = -65536")
            db.execute("PRAGMA wal_autocheckpoint = 16384")
            upgrade = "".join(_UPGRADES[version:]) + f"PRAGMA user_version = {FORMAT};" * (version < FORMAT)
            db.executescript(f"BEGIN EXCLUSIVE; {upgrade} COMMIT;")
            for draft in folder.glob(".*.*.part"):  # left by a kill, and they can hold patient text
                if _OUR_DRAFT.fullmatch(draft.name):
                    draft.unlink(missing_ok=True)
            yield Store(db)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            raise TwinchartError(
                f"Another process is using {folder}. Wait for it to end, or give this run another --out."
            ) from None
        raise TwinchartError(
            f"Cannot use the store {path}: {error}. Check the disk's space and the folder's permissions; "
            "if the file is damaged, restore it from a copy or choose another --out."
        ) from error


@contextmanager
def read_store(folder: Path) -> Iterator[Store]:
    """Open a store at rest, with no write to its folder: not even a lock."""
    path, log = folder / FILE_NAME, folder / f"{FILE_NAME}-wal"
    if log.exists() and log.stat().st_size:
        raise TwinchartError(
            f"{path} has changes in {log.name} that are not yet written in: a program is using it, or was "
            "cut off. Wait for it to end, or resume the run."
        )
    address = f"file:{quote(os.fsencode(path.resolve()))}?immutable=1"
    try:
        with closing(sqlite3.connect(address, uri=True)) as db:
            _format_of(db, folder)
            yield Store(db)
    except sqlite3.DatabaseError as error:
        cause = getattr(error, "sqlite_errorname", "text that is not UTF-8")  # its message may quote a cell
        raise TwinchartError(f"Cannot read the store {path} ({cause}). Restore it from a copy.") from None


@contextmanager
def store_in_memory() -> Iterator[Store]:
    """For notes and replies that must reach no disk."""
    with closing(sqlite3.connect(":memory:", check_same_thread=False)) as db:
        db.executescript("PRAGMA temp_store = MEMORY;" + "".join(_UPGRADES))
        yield Store(db)


def _make_private(path: Path) -> None:
    """Before SQLite opens it, since its journals take the mode of the store."""
    with suppress(OSError):  # SQLite explains a failure to open, and only the owner may change a mode
        if not path.exists():
            path.touch(OWNER_ONLY)
        path.chmod(path.stat().st_mode & OWNER_ONLY)


def _format_of(db: sqlite3.Connection, folder: Path) -> int:
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > FORMAT:
        raise InputError(f"{folder} is from a newer twinchart. Upgrade twinchart to open it.")
    return version
