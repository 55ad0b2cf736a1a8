"""Blinded sheets for human raters, one each."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from twinchart.audit import prepare_audit
from twinchart.commands.export.files import exchange_id, exporting, write_rows
from twinchart.console import notify
from twinchart.core import PERSON, Slot, Twin
from twinchart.errors import InputError
from twinchart.plan import Plan
from twinchart.prepare.judges import Judges
from twinchart.runner.workload import Workload
from twinchart.store import Store
from twinchart.tasks.catalogue import task_of
from twinchart.tasks.judging import SCORE


def export_sheets(plan: Plan, folder: Path, jsonl: bool) -> list[Path]:
    """The rows that each rater has yet to label, in an order and under ids that show no case or edit."""
    if not plan.raters:
        raise InputError("The plan names no raters. Add `raters: {names: [...]}` to it.")
    workload, task = prepare_audit(plan, folder), task_of(plan)
    rubric = [task.record.questions[name] for name in task.record.rubric]
    questions = task.questions if task.has_labels else rubric or (SCORE,)
    blanks = {f"{question.name}: {question.text}": "" for question in questions}
    sheets: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
    with exporting(workload, folder) as store:
        answered = store.answered()
        for slot, shown in _variants(workload) if task.has_labels else _to_judge(workload, store):
            if slot.key not in answered:
                id = exchange_id(slot.key)
                sheets[slot.sample.removeprefix(PERSON)][id] = {"id": id, **shown, **blanks}
    levels = ", ".join(sorted(questions[0].levels))
    notify(
        f"{len(sheets)} sheets, which hold patient text. Give each rater their own, to fill in with "
        f"{levels}. Then run `twinchart import {folder} FILE...`."
    )
    return [
        write_rows(folder, f"ratings-{rater}", [rows[id] for id in sorted(rows)], jsonl=jsonl)
        for rater, rows in sorted(sheets.items())
    ]


def _variants(workload: Workload) -> Iterator[tuple[Slot, dict[str, str]]]:
    cases = {case.id: case for case in workload.cases}
    for slot in workload.slots:
        twin = workload.twins[slot.edit][slot.case] if slot.edit else Twin(())
        if slot.by_person and isinstance(twin, Twin):
            yield slot, {"case": twin.apply(cases[slot.case]).text}


def _to_judge(workload: Workload, store: Store) -> Iterable[tuple[Slot, dict[str, str]]]:
    if not (
        for_people := Judges(workload.plan, workload.study.task, workload.judges).assign(store).for_people
    ):
        raise InputError("There are no answers to score yet. Run the plan on this folder first.")
    return for_people.items()
