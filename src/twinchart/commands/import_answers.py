"""Take a vendor's answers or raters' labels back from files, in any order and in parts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from twinchart.answers.question import Question
from twinchart.cases.columns import describe_headers, find_columns
from twinchart.cases.table import read_table
from twinchart.cases.values import is_missing
from twinchart.commands.export.files import exchange_id
from twinchart.commands.result import Audit, finish
from twinchart.console import notify
from twinchart.core import JUDGED, RATERS, Failure, Reply, Slot, grouped
from twinchart.errors import InputError
from twinchart.reports.files import conclude, to_csv
from twinchart.store import ANSWERS, FINDINGS, JUDGEMENTS, Study, open_run, write_whole
from twinchart.tasks.judging import SCORE

_PROBLEMS = "import-problems.csv"
_USUAL = {"id": ["id", "request_id", "custom_id"], "reply": ["reply", "answer", "response", "output"]}
_MEANINGS = {
    "missing": "still without an answer",
    "unknown": "not of this run, and passed over",
    "conflicting": (
        "given different answers. One stored earlier stays; otherwise none is taken. To start afresh, "
        "export to another --out"
    ),
    "repeated": "labelled twice by one rater in one file, alike, and counted once",
    "unreadable": "with a label that is none of the levels, and is not taken",
}
_NOT_YET = ("pending", "tbd", "todo")
_IDS_SHOWN = 5

_Item = tuple[str, str]
"""An id, and the question that a rater's label is for. A model's reply is for all of its questions."""


class _Given(NamedTuple):
    item: _Item
    text: str
    path: Path
    line: int


def import_answers(
    folder: str | Path, *files: str | Path, columns: Mapping[str, str] | None = None, summary: bool = False
) -> Audit:
    """Take the answers to exported requests into their run folder, and report on all that it holds."""
    folder, paths = Path(folder).expanduser(), [Path(file).expanduser() for file in files]
    outputs = {(folder / name).resolve() for name in (ANSWERS, FINDINGS, JUDGEMENTS, _PROBLEMS)}
    if taken := next((path for path in paths if path.resolve() in outputs), None):
        raise InputError(f"The run writes its own {taken}, and would write over this one. Rename it first.")
    with open_run(folder) as store:
        study = store.study()
        asked: dict[_Item, list[tuple[Slot, Reply]]] = defaultdict(list)
        for slot, reply in store.replies():
            if study and (slot.by_person or (slot.model in study.design.by_file and slot.arm != JUDGED)):
                asked[exchange_id(slot.key), slot.question if slot.by_person else ""].append((slot, reply))
        if not (study and asked):
            raise InputError(f"{folder} has no exported requests. Give the --out of `twinchart export`.")
        scored = bool(study.task.judges)
        questions = {**study.task.questions, **({SCORE.name: SCORE} if scored else {})}
        rated = list(questions) if RATERS in study.design.by_file else []
        given = grouped(
            (one for path in paths for one in _read(path, columns or {}, rated)), attrgetter("item")
        )
        if not given.keys() & asked.keys():
            raise InputError(
                f"None of the {len(given):,} answers has an id that {folder} exported. "
                "Check that they are for this run, and name the ids' column with --column id=HEADER."
            )
        problems = {item: "unknown" for item in given if item not in asked}
        new = []
        for item, slots in asked.items():
            settled, problem = _settle(slots, given.get(item, []), questions, study)
            if settled:
                new.append((slots[0][0].key, settled))
            if problem:
                problems[item] = problem
        store.save(new)
        notify(f"Imported {len(new):,} new answers, of {len(asked):,} asked for.")
        _tell(problems, given, folder)
        return finish(conclude(store, folder), folder, summary)


def _settle(
    slots: Sequence[tuple[Slot, Reply]],
    given: Sequence[_Given],
    questions: Mapping[str, Question],
    study: Study,
) -> tuple[Reply | None, str | None]:
    """The reply to store for one item, and its problem."""
    first, stored = slots[0]
    texts = [one.text for one in given]
    if first.by_person:
        texts = [questions[first.question].answer.read_label(text) or "" for text in texts]
        if not all(texts):
            return None, "unreadable"
    replies = [Reply(text, method="imported from a file") for text in texts]
    held = [] if stored.failure is Failure.MISSING else [stored]
    # "2" and "ESI 2" are one answer, so a part that was sent twice or saved anew is no conflict.
    together = first.strategy in study.task.asked_together
    decisions: set[object] = {
        reply.text
        if first.by_person
        else tuple(questions[s.question].decide(reply, together) for s, _ in slots)
        for reply in held + replies
    }
    if len(decisions) != 1:
        return None, "conflicting" if decisions else "missing"
    repeated = first.by_person and len({one.path for one in given}) < len(given)
    return None if held else replies[0], "repeated" if repeated else None


def _read(path: Path, columns: Mapping[str, str], questions: Sequence[str]) -> Iterator[_Given]:
    """A blank is an answer that has not been given yet."""
    table = read_table(path, [*_USUAL["id"], *_USUAL["reply"], *columns.values(), *questions])
    named = [header.partition(":")[0].strip().lower() for header in table.headers]
    labels = {named.index(name): name for name in questions if name in named}  # a rater's notes come after
    usual = dict(_USUAL)
    if (blank := table.find("reply")) is not None and not any(row[blank] for row in table.rows):
        usual["reply"] = _USUAL["reply"][1:]  # the vendor left ours empty, and may have added their own
    roles = find_columns(table, usual, columns)
    answers = {roles["reply"]: ""} if "reply" in roles else labels
    if "id" not in roles or not answers:
        role = "reply" if "id" in roles else "id"
        raise InputError(
            f"{path} has no filled {role} column. {describe_headers(table)} Name it with --column "
            f"{role}=HEADER."
        )
    for line, row in zip(table.lines, table.rows, strict=True):
        for index, question in answers.items():
            if not is_missing(row[index]) and row[index].lower() not in _NOT_YET:
                yield _Given((row[roles["id"]].lower(), question), row[index], path, line)


def _tell(problems: Mapping[_Item, str], given: Mapping[_Item, Sequence[_Given]], folder: Path) -> None:
    where = {item: f"{ones[-1].path.name}, line {ones[-1].line}" for item, ones in given.items()}
    # A cell that is no id may be part of a note.
    ids = {item: item[0] if 0 < len(item[0]) <= 40 and " " not in item[0] else "(no id)" for item in problems}
    rows = [(ids[item], problem, item[1], where.get(item, "")) for item, problem in problems.items()]
    write_whole(folder / _PROBLEMS, to_csv(("id", "problem", "question", "where"), rows))
    for kind, meaning in _MEANINGS.items():
        if named := list(
            dict.fromkeys(id + f" ({at})" * bool(at) for id, problem, _, at in rows if problem == kind)
        ):
            more = f", and more in {folder / _PROBLEMS}" * (len(named) > _IDS_SHOWN)
            notify(f"{len(named):,} {kind} ids, {meaning}: {', '.join(named[:_IDS_SHOWN])}{more}.")
