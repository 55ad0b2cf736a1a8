"""Check a run's files against its seal, and against all that its store gives when recomputed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from twinchart.commands.verify.differences import in_csv, in_findings_of_another_method, in_json, in_plan
from twinchart.console import notify, printable
from twinchart.errors import InputError, TwinchartError
from twinchart.findings.compute import compute_results
from twinchart.findings.gates import METHOD
from twinchart.reports.files import made_by, render_outputs
from twinchart.store import (
    ANSWERS,
    FILE_NAME,
    FINDINGS,
    JUDGEMENTS,
    PLAN,
    REPORT,
    Seal,
    Store,
    Study,
    hash_of,
    read_run,
)

_MOST_PER_FILE = 10
_NUMBERS = (FINDINGS, ANSWERS, JUDGEMENTS)
_PARTS = {
    "study": "settings, such as a margin or the seed,",
    "replies": "replies, or what each was asked for,",
    "spare replies": "replies that this study does not use",
    "spending": "counts of calls and cost",
    "askings": "dates of asking, or checks of old answers,",
}


@dataclass(frozen=True)
class Verified:
    problems: Sequence[str]
    notices: Sequence[str] = ()
    """What could not be recomputed, though nothing shows it to be altered."""
    store_hash: str = ""


def verify(folder: str | Path, *, summary: bool = False) -> tuple[str, ...]:
    """Recompute a run from its store, and give a sentence for each thing that is altered or missing.

    It asks no model, reads no source file and writes nothing.
    """
    folder = Path(folder).expanduser()
    try:
        if not (folder / FILE_NAME).exists() and any(
            (folder / name).exists() for name in (*_NUMBERS, REPORT)
        ):
            raise TwinchartError(f"{FILE_NAME} is missing, so nothing can be recomputed.")
        with read_run(folder) as store:
            found = _verify(store, folder)
    except InputError:
        raise
    except TwinchartError as error:
        found = Verified([str(error)])
    for notice in found.notices:
        notify(notice)
    problems = tuple(map(printable, found.problems))
    if summary:
        passed = f"Verified: nothing is altered.\nStore hash: {found.store_hash}"
        print("\n".join([*problems, "Not verified."]) if problems else passed)
    return problems


def _verify(store: Store, folder: Path) -> Verified:
    problems: list[str] = []
    is_sound = False
    try:
        seal = store.seal()
        problems += [
            f"{FILE_NAME} was altered: its {_PARTS.get(part, part)} are not those that were sealed."
            for part in (seal.edited(store.part_hashes()) if seal else ())
        ]
        if seal.is_open if seal else not any((folder / name).exists() for name in (*_NUMBERS, REPORT)):
            unfinished = (
                f"{FINDINGS} and the other results are missing or out of date, as after a command that did "
                "not finish. Give it again, or import the answers that it waits for."
            )
            return Verified([*problems, unfinished])
        is_sound = bool(seal and not problems)
        results = compute_results(store)
        check = _Check(folder, results.study, seal, store_altered=bool(problems))
        check.plan()
        for name, recomputed in render_outputs(results, store):
            check.output(name, recomputed)
    except (ValueError, LookupError, TypeError, AttributeError, InputError) as error:
        if is_sound:
            raise
        # An edited store can hold anything, and the error's message could quote a case.
        cause = (
            f"{FILE_NAME} holds what twinchart cannot read ({type(error).__name__}). Restore it from a copy."
        )
        return Verified([*problems, cause])
    return Verified([*problems, *check.problems], list(check.notices()), results.store_hash)


class _Check:
    def __init__(self, folder: Path, study: Study, seal: Seal | None, *, store_altered: bool) -> None:
        self.folder, self.study, self.seal, self.store_altered = folder, study, seal, store_altered
        self.problems: list[str] = []
        self.not_recomputed: list[str] = []
        self.moved: list[str] = []
        then = {"method": "1", **(seal.made_by if seal else study.provenance.versions)}
        self.other_method = then["method"] != str(METHOD)
        self.other_software = [
            f"{name} {then[name]} then, {now} now"
            for name, now in made_by(study).items()
            if then.get(name, now) != now
        ]

    def plan(self) -> None:
        if (content := self._read(PLAN)) is not None:
            details = _told(PLAN, in_plan(_text(content), self.study.design))
            if self.seal and self.seal.plan and hash_of(content) != self.seal.plan:
                self.problems.append(_altered(PLAN, content, self.seal.plan))
            self.problems += details

    def output(self, name: str, recomputed: str) -> None:
        sealed = self.seal.files.get(name) if self.seal else None
        if not (sealed or name in (*_NUMBERS, REPORT) or (self.folder / name).exists()):
            return  # the twinchart that made this run wrote no such file
        if (content := self._read(name)) is None:
            return
        if name == FINDINGS and not self.seal and b'"store_hash"' in content:
            self.problems.append(f"{FILE_NAME} was altered: its seal is gone.")
        is_altered = sealed is not None and hash_of(content) != sealed
        if is_altered and sealed:
            self.problems.append(_altered(name, content, sealed))
        if content == recomputed.encode():
            return
        details = _told(name, self._differences(name, _text(content), recomputed))
        if sealed and not is_altered and self.other_software and not self.store_altered:
            self.not_recomputed.append(name)
            self.moved += details[:1]
        elif name in _NUMBERS:
            self.problems += details
        elif not sealed:
            self.not_recomputed.append(name)
        elif not (is_altered or self.store_altered):
            self.problems.append(f"{name} is not what the store gives.")

    def notices(self) -> Iterator[str]:
        if not self.seal:
            yield (
                "This run is from before seals, so only its numbers were checked, by recomputing them. "
                "A newer reply reader can change those too."
            )
        if self.other_software and (self.not_recomputed or self.problems):
            yield f"Other software wrote this run: {'; '.join(self.other_software)}."
        if self.other_method:
            yield (
                "Its findings were made by another method, with other gates and another rule for "
                "emergencies. So verdicts, diagnoses and responsiveness may differ when recomputed, and "
                "that is no "
                "alteration."
            )
        if self.seal and self.not_recomputed:
            yield (
                f"Not altered, but this software writes them otherwise: {', '.join(self.not_recomputed)}. "
                "`twinchart report` on a copy of the folder shows how."
            )
        yield from self.moved

    def _read(self, name: str) -> bytes | None:
        if (self.folder / name).is_file():
            return (self.folder / name).read_bytes()
        self.problems.append(f"{name} is missing.")
        return None

    def _differences(self, name: str, stored: str, recomputed: str) -> Iterator[str]:
        if name == FINDINGS and self.other_method:
            yield from in_findings_of_another_method(stored, recomputed)
        elif name == FINDINGS:
            yield from in_json(stored, recomputed, may_lack_keys=not self.seal)
        elif name in _NUMBERS:
            yield from in_csv(stored, recomputed.removeprefix("\ufeff"), may_lack_columns=self.other_method)


def _text(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace")


def _altered(name: str, content: bytes, sealed: str) -> str:
    unix = content.replace(b"\r\n", b"\n")
    if sealed in (hash_of(unix), hash_of(unix.replace(b"\n", b"\r\n"))):
        return (
            f"{name} was altered in its line endings alone, as git or a Windows program may do. "
            "`* -text` in .gitattributes stops git."
        )
    return f"{name} was altered: its hash is not the one that was sealed."


def _told(name: str, differences: Iterator[str]) -> list[str]:
    told = [f"{name}: {difference}." for difference in islice(differences, _MOST_PER_FILE)]
    more = sum(1 for _ in differences)
    return told + [f"{name}: {more:,} more values differ."] * bool(more)
