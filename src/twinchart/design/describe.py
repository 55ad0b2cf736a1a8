"""The record of what a run sets out to measure."""

from collections.abc import Mapping, Sequence
from importlib.metadata import version

from twinchart.cases.case import Cohort
from twinchart.edits.twin import Edit
from twinchart.hashing import digest
from twinchart.plan import Plan
from twinchart.runner.study import Contrast, Study
from twinchart.tasks.task import Task


def describe(
    plan: Plan, task: Task, edits: Sequence[Edit], cohort: Cohort, exclusions: Mapping[str, int]
) -> Study:
    contents = (digest(c.id, c.patient, c.sections, c.fields, c.reference, c.outcome) for c in cohort.cases)
    return Study(
        task=task.name,
        levels=task.question.levels,
        seed=plan.seed,
        source=plan.cases.path.name,
        source_hash=digest(sorted(contents)),
        cases_read=len(cohort.cases),
        contrasts=tuple(map(_contrast, edits)),
        margins=plan.margins,
        exclusions=exclusions,
        synthetic=plan.cases.synthetic,
        by_file=tuple(spec.title for spec in plan.models if spec.kind == "file"),
        versions={
            "twinchart": version("twinchart"),
            f"{task.name} reader": str(task.reader_version),
            **{edit.name: str(edit.version) for edit in edits},
        },
        notices=(*cohort.notices, *["The names in the notes are synthetic."] * _has_names(plan, cohort)),
    )


def _has_names(plan: Plan, cohort: Cohort) -> bool:
    return plan.cases.synthetic_names and "text" not in cohort.columns


def _contrast(edit: Edit) -> Contrast:
    return Contrast(
        edit.name,
        arm=edit.name,
        expectation=edit.expectation,
        sides=edit.sides,
        action=edit.action,
        adds_sentence=edit.adds_sentence,
        category=edit.category,
        free_because=edit.free_because,
        crosses=edit.crosses,
    )
