"""Take answers back from files, in any order and in parts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from twinchart.audit import conclude
from twinchart.cases.columns import describe_headers, find_columns
from twinchart.cases.table import read_table
from twinchart.console import notify
from twinchart.errors import InputError
from twinchart.exchange.ids import exchange_id
from twinchart.findings.results import Results
from twinchart.models.model import Failure, Reply
from twinchart.output.files import to_csv
from twinchart.runner.folder import open_run, write_whole
from twinchart.tasks.catalogue import find_question

_PROBLEMS = "import-problems.csv"
_USUAL = {"id": ["id", "request_id", "custom_id"], "reply": ["reply", "answer", "response", "output"]}
_MEANINGS = {
    "missing": "still without an answer",
    "unknown": "not of this run, and passed over",
    "conflicting": "given different answers. One stored earlier stays; otherwise none is taken",
}
_IDS_SHOWN = 5


def collect_answers(folder: Path, paths: Sequence[Path], columns: Mapping[str, str]) -> Results:
    given: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        for id, reply in _read(path, columns):
            given[id].append(reply)
    with open_run(folder) as store:
        study = store.study()
        asked = {
            exchange_id(slot.key): (slot, reply)
            for slot, reply in store.replies()
            if study and slot.model in study.by_file
        }
        if not (study and asked):
            raise InputError(f"{folder} has no exported requests. Give the --out of `twinchart export`.")
        if not given.keys() & asked.keys():
            raise InputError(
                f"None of the {len(given):,} answers has an id that {folder} exported. "
                "Check that they are for this run, and name the ids' column with --column id=HEADER."
            )
        questions = {name: find_question(name, study.task, study.levels) for name in store.questions()}
        problems = {"missing": [], "unknown": [id for id in given if id not in asked], "conflicting": []}
        new = []
        for id, (slot, stored) in asked.items():
            replies = [Reply(text, method="imported from a file") for text in given.get(id, ())]
            held = [] if stored.failure is Failure.MISSING else [stored]
            # "2" and "ESI 2" are one answer, so a part that was sent twice or saved anew is no conflict.
            decisions = set(map(questions[slot.question].decide, held + replies))
            if len(decisions) != 1:
                problems["conflicting" if decisions else "missing"].append(id)
            elif not held:
                new.append((slot.key, replies[0]))
        store.save(new)
        notify(f"Imported {len(new):,} new answers, of {len(asked):,} requests.")
        _tell(problems, folder)
        return conclude(store, folder)


def _read(path: Path, columns: Mapping[str, str]) -> Iterator[tuple[str, str]]:
    """Ids and replies. A blank reply is one that has not been given yet."""
    table = read_table(path, [*_USUAL["id"], *_USUAL["reply"], *columns.values()])
    usual = dict(_USUAL)
    if (blank := table.find("reply")) is not None and not any(row[blank] for row in table.rows):
        usual["reply"] = _USUAL["reply"][1:]  # the vendor left ours empty, and may have added their own
    roles = find_columns(table, usual, columns)
    for role in (role for role in _USUAL if role not in roles):
        raise InputError(
            f"{path} has no filled {role} column. {describe_headers(table)} "
            f"Name it with --column {role}=HEADER."
        )
    for row in table.rows:
        if row[roles["reply"]]:
            yield row[roles["id"]].lower(), row[roles["reply"]]


def _tell(problems: Mapping[str, Sequence[str]], folder: Path) -> None:
    rows = [(id, problem) for problem, ids in problems.items() for id in ids]
    write_whole(folder / _PROBLEMS, to_csv(("id", "problem"), rows))
    for problem, ids in problems.items():
        if ids:
            # A cell that is no id may be part of a note.
            shown = ", ".join(
                id if 0 < len(id) <= 40 and " " not in id else "(no id)" for id in ids[:_IDS_SHOWN]
            )
            more = f", and more in {folder / _PROBLEMS}" * (len(ids) > _IDS_SHOWN)
            notify(f"{len(ids):,} {problem} ids, {_MEANINGS[problem]}: {shown}{more}.")
