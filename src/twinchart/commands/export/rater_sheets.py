"""Blinded sheets for human raters, one each."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from twinchart.audit import Staged, stage
from twinchart.commands.export.files import exchange_id, exporting, write_rows
from twinchart.console import notify
from twinchart.core.slot import PERSON, Slot
from twinchart.core.twin import Twin
from twinchart.errors import InputError
from twinchart.plan import Plan
from twinchart.prepare.judges import assign_judges
from twinchart.store.database import Store
from twinchart.tasks.catalogue import find_task
from twinchart.tasks.judging import SCORE


def export_sheets(plan: Plan, folder: Path, jsonl: bool) -> list[Path]:
    """The rows that each rater has yet to label, in an order and under ids that show no case or edit."""
    if not plan.raters:
        raise InputError("The plan names no raters. Add `raters: {names: [...]}` to it.")
    staged, task = stage(plan, folder), find_task(plan.task, plan.scale)
    questions = (SCORE,) if task.is_judged else task.questions
    blanks = {f"{question.name}: {question.text}": "" for question in questions}
    sheets: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
    with exporting(staged, plan, folder) as store:
        answered = store.answered()
        for slot, shown in _updates(staged, plan, store) if task.is_judged else _variants(staged):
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


def _variants(staged: Staged) -> Iterator[tuple[Slot, dict[str, str]]]:
    cases = {case.id: case for case in staged.cases}
    for slot in staged.slots:
        twin = staged.twins[slot.edit][slot.case] if slot.edit else Twin(())
        if slot.by_person and isinstance(twin, Twin):
            yield slot, {"case": twin.apply(cases[slot.case]).text}


def _updates(staged: Staged, plan: Plan, store: Store) -> Iterator[tuple[Slot, dict[str, str]]]:
    judging = assign_judges(plan, staged.judges, staged.twins, store)
    if not judging.for_people:
        raise InputError("There are no answers to score yet. Run the plan on this folder first.")
    return ((slot, judging.for_people[slot.key]) for slot in judging.slots if slot.by_person)
