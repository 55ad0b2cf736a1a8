"""Blinded sheets for human raters, one each."""

from collections import defaultdict
from pathlib import Path

from twinchart.audit import begin, conclude, stage
from twinchart.console import notify
from twinchart.edits.twin import Twin
from twinchart.errors import InputError
from twinchart.exchange.files import exchange_id, write_rows
from twinchart.plan import Plan
from twinchart.runner.folder import FINDINGS, check_keeps_models
from twinchart.runner.study import RATERS
from twinchart.tasks.catalogue import find_task


def export_sheets(plan: Plan, folder: Path, jsonl: bool) -> list[Path]:
    """The rows that each rater has yet to label, in an order and under ids that show no case or edit."""
    if not plan.raters:
        raise InputError("The plan names no raters. Add `raters: {names: [...]}` to it.")
    staged, questions = stage(plan, folder), find_task(plan.task).questions
    check_keeps_models(folder, staged.study)
    cases = {case.id: case for case in staged.cases}
    blanks = {f"{question.name}: {question.text}": "" for question in questions}
    sheets: dict[str, dict[str, dict[str, str]]] = defaultdict(dict)
    with begin(staged, plan, folder) as store:
        answered = store.answered()
        for slot in staged.slots:
            if slot.model == RATERS and slot.key not in answered:
                twin = staged.twins[slot.edit][slot.case] if slot.edit else Twin(())
                assert isinstance(twin, Twin)
                id = exchange_id(slot.key)
                sheets[slot.sample][id] = {"id": id, "case": twin.apply(cases[slot.case]).text, **blanks}
        if (folder / FINDINGS).exists():
            conclude(store, folder)
    levels = ", ".join(sorted(questions[0].levels))
    notify(
        f"{len(sheets)} sheets, which hold patient text. Give each rater their own, to fill in with "
        f"{levels}. Then run `twinchart import {folder} FILE...`."
    )
    return [
        write_rows(folder, f"ratings-{rater}", [rows[id] for id in sorted(rows)], jsonl=jsonl)
        for rater, rows in sorted(sheets.items())
    ]
