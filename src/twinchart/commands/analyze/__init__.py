"""Answers gathered elsewhere enter the store as a run's would, and give the same findings."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from itertools import pairwise
from pathlib import Path
from typing import Any

from twinchart.answers.question import Question
from twinchart.commands.analyze.arms import baseline, choose_contrasts, listed, spellings
from twinchart.commands.analyze.pairing import about_absent, absent_slots, usual_repeats, with_directions
from twinchart.commands.analyze.rows import Row, read_rows
from twinchart.commands.result import Audit, finish
from twinchart.console import notify
from twinchart.core import AS_RECORDED, ORIGINAL, RATERS, REPEAT, Case, Contrast, Failure, Reply, Slot, digest
from twinchart.edits.sex import SEX_SWAP
from twinchart.errors import InputError, unknown
from twinchart.models.catalogue import prepare_models
from twinchart.plan.analysis import Analysis
from twinchart.plan.loading import load_analysis
from twinchart.prepare.documentation import made_up_examples
from twinchart.prepare.judges import Judges
from twinchart.reports.files import conclude
from twinchart.store import (
    CASE_READER,
    PLAN,
    CaseSource,
    Design,
    Provenance,
    Study,
    check_folder,
    open_store,
    write_whole,
)
from twinchart.store.record import Documentation
from twinchart.tasks.catalogue import find_task, task_of_table
from twinchart.tasks.own_questions import checks_of_questions, record_of_questions
from twinchart.tasks.task import TaskRecord

_MOST_REPEATS = 100


def analyze(answers: str | Path | Any, *, out: str | Path, summary: bool = False, **settings: Any) -> Audit:
    """Audit answers gathered elsewhere. `answers` is their table or data frame, or a plan that names it.

    `settings` are `task`, `levels` or `questions`, and optionally `judges`, `columns`, `contrasts`,
    `oriented`,
    `partial_arms`, `margins`, `require` and `seed`.
    """
    plan, folder = load_analysis(answers, settings), Path(out).expanduser()
    path = plan.answers.path
    task = find_task(plan.task) if plan.task else None
    if task and not task.has_labels:
        raise InputError(
            f"A table of answers cannot say what each {plan.task} twin should change. Use `export`."
        )
    names = [question.name for question in task.questions] if task else list(plan.questions) or ["answer"]
    rows, notices = read_rows(plan.answers, plan.contrasts)
    spelled = spellings([row.arm for row in rows])
    arms = list(dict.fromkeys(spelled.values()))
    contrasts = choose_contrasts(plan.contrasts, arms)
    rows = [
        row._replace(
            arm=spelled[row.arm],
            model=row.model or path.name.partition(".")[0] or path.name,
            strategy=row.strategy or AS_RECORDED,
            question=row.question.lower() if len(names) > 1 else row.question or names[0],
        )
        for row in rows
    ]
    source_hash = digest(sorted(digest(row[1:-1]) for row in rows))
    if plan.questions:
        record, rows = _of_own_questions(plan, rows)
    else:
        record = task_of_table(
            plan.task, plan.levels or (), list(dict.fromkeys(row.question for row in rows))
        )
    judging = plan.for_judges()
    judges = Judges(judging, record, prepare_models(judging.judges, plan.seed, plan.allow_hosts))
    if any(row.model == RATERS for row in rows):
        raise InputError(f"The name '{RATERS}' is kept for people's labels. Rename that model in {path}.")
    base = baseline(contrasts, arms)
    cases = _cases(path, rows, base, record.questions)
    slots = _slots(path, rows, base, only_originals=arms == [ORIGINAL])
    absent = list(absent_slots(slots, rows, contrasts, plan.partial_arms))
    contrasts = with_directions(contrasts, rows, plan.oriented)
    notices += (*about_absent(absent, plan.partial_arms), *_about_contrasts(slots, contrasts))
    [(_, swap)] = made_up_examples([SEX_SWAP], "note")
    study = Study(
        record,
        Design(
            tuple(contrasts),
            plan.margins,
            plan.seed,
            checks_of_questions(record),
            tuple(plan.require),
            ignored_fields=tuple(plan.ignore_fields),
        ),
        CaseSource(
            path.name,
            source_hash,
            len(cases),
            synthetic=plan.answers.synthetic,
        ),
        Provenance({"twinchart": version("twinchart"), CASE_READER: "2"}, notices),
        Documentation(
            plan.about, examples={c.name: swap for c in contrasts if {c.arm, c.base} == {"female", "male"}}
        ),
    )
    check_folder(folder, study, cases)
    for notice in study.provenance.notices:
        notify(notice)
    folder.mkdir(parents=True, exist_ok=True)
    with open_store(folder) as store:
        store.save((slot.key, Reply(row.reply)) for slot, row in zip(slots, rows, strict=True))
        store.begin(study, cases, {}, [*slots, *absent])
        write_whole(folder / PLAN, plan.to_yaml(), shareable=True)
        judges.try_out(store)
        judges.judge(store)
        return finish(conclude(store, folder), folder, summary)


def _of_own_questions(plan: Analysis, rows: Sequence[Row]) -> tuple[TaskRecord, list[Row]]:
    """A reply answers every question, unless the table says which. A reference is of the only scale."""
    record = record_of_questions("custom", plan.questions, plan.positive)
    for other in {row.question for row in rows} - {"", *record.settings}:
        raise InputError(unknown("question", other[:40], record.settings))
    scales = [name for name, one in record.questions.items() if one.levels and not one.answer.is_of_free_text]
    together = tuple(dict.fromkeys(row.strategy for row in rows if not row.question))
    return replace(record, asked_together=together), [
        row._replace(
            question=name, reference=row.reference * (name in scales and bool(row.question or not scales[1:]))
        )
        for row in rows
        for name in ([row.question] if row.question else record.settings)
    ]


def _cases(path: Path, rows: Sequence[Row], base: str, asked: Mapping[str, Question]) -> list[Case]:
    """A case has one patient, and takes its reference from the base arm where that has one."""
    patients: dict[str, Row] = {}
    references: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: row.arm != base):
        if row.patient and (first := patients.setdefault(row.case, row)).patient != row.patient:
            raise _differ(path, first, row, "patient")
        first = references[row.case].setdefault(row.question, row) if row.reference else row
        if first.arm == row.arm and _level(first.reference, asked[row.question]) != _level(
            row.reference, asked[row.question]
        ):
            raise _differ(path, first, row, "reference")
    named = {row.patient for row in patients.values()}
    return [
        Case(
            id,
            patients[id].patient if id in patients else f"case {id}" if id in named else id,
            sections={},
            reference={
                question: _level(row.reference, asked[question]) for question, row in references[id].items()
            },
        )
        for id in dict.fromkeys(row.case for row in rows)
    ]


def _level(reference: str, question: Question) -> str:
    level = question.answer.read(reference)
    return reference if isinstance(level, Failure) else level


def _differ(path: Path, first: Row, second: Row, role: str) -> InputError:
    return InputError(
        f"{path}: lines {first.line} and {second.line} give one case two values of `{role}`. "
        f"Correct one, or name another column with --column case=HEADER or --column {role}=HEADER."
    )


def _slots(path: Path, rows: Sequence[Row], base: str, *, only_originals: bool) -> list[Slot]:
    """A slot for each row. In each arm, a case's repeats are numbered in the order of their labels."""
    repeats: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        repeats[
            row.model, row.strategy, row.question, row.case, base if row.arm == REPEAT else row.arm
        ].append(index)
    slots, owed = {}, usual_repeats(rows)
    for (model, strategy, question, case, arm), indexes in repeats.items():
        if len(indexes) > _MOST_REPEATS:
            raise InputError(
                f"{path} has over {_MOST_REPEATS} answers for one case and arm. Name the column of cases "
                "with --column case=HEADER, and any of models or questions likewise."
            )
        indexes.sort(
            key=lambda index: (rows[index].arm == REPEAT, len(rows[index].repeat), rows[index].repeat)
        )
        for first, second in pairwise(rows[index] for index in indexes):
            # With no arms and no labels, a case's further rows can only be its repeats.
            if (first.arm, first.repeat) == (second.arm, second.repeat) and (
                first.repeat or not only_originals
            ):
                raise InputError(
                    f"{path}: lines {first.line} and {second.line} answer one case in one arm. Delete one, "
                    "or name what tells them apart: --column repeat=HEADER, model=HEADER or question=HEADER."
                )
        repeat = 0
        for index in indexes:
            # The repeat control comes after the arm's own answers, and never stands in for an absent one.
            after = owed.get((model, strategy, question, arm), 0) if rows[index].arm == REPEAT else 0
            repeat = max(repeat, after) + 1
            place = (model, strategy, question, case, None, arm, repeat)
            slots[index] = Slot(*place, digest(place, rows[index].reply)[:32])
    return [slots[index] for index in range(len(rows))]


def _about_contrasts(slots: Sequence[Slot], contrasts: Sequence[Contrast]) -> Iterator[str]:
    for contrast in (
        contrast
        for contrast in contrasts
        if contrast.oriented and contrast.sides != (contrast.arm, contrast.base)
    ):
        yield (
            f"{contrast.name} is taken for a swap of sex, and read as female minus male by the column of "
            "sexes."
        )
    compared = {side for contrast in contrasts for side in (contrast.arm, contrast.base)}
    if contrasts and (
        unused := [arm for arm in dict.fromkeys(slot.arm for slot in slots) if arm not in compared]
    ):
        yield (
            f"No comparison uses the answers marked {listed(unused)}. "
            f'To add one, pass --contrast "{unused[0]}:{contrasts[0].base}".'
        )
