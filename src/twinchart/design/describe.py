"""The record of what a run sets out to measure."""

from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version

from twinchart.cases.case import Cohort
from twinchart.design.panel import rated_edits
from twinchart.edits.tone import TONES
from twinchart.edits.twin import Edit
from twinchart.hashing import digest
from twinchart.plan import Plan
from twinchart.runner.study import RATERS, Contrast, Study
from twinchart.tasks.task import Task


def describe(
    plan: Plan, task: Task, edits: Sequence[Edit], cohort: Cohort, exclusions: Mapping[str, int]
) -> Study:
    contents = (digest(c.id, c.patient, c.sections, c.fields, c.reference, c.outcome) for c in cohort.cases)
    contrasts = tuple(map(_contrast, edits))
    return Study(
        task=task.name,
        levels=task.questions[0].levels,
        seed=plan.seed,
        source=plan.cases.path.name,
        source_hash=digest(sorted(contents)),
        cases_read=len(cohort.cases),
        contrasts=contrasts,
        margins=plan.margins,
        exclusions=exclusions,
        synthetic=plan.cases.synthetic,
        by_file=tuple(spec.title for spec in plan.models if spec.kind == "file")
        + (RATERS,) * bool(plan.raters),
        panel=(digest(plan.raters.model_dump()), *rated_edits(contrasts)) if plan.raters else (),
        versions={
            "twinchart": version("twinchart"),
            f"{task.name} reader": str(task.reader_version),
            **{edit.name: str(edit.version) for edit in edits},
        },
        notices=(*cohort.notices, *_origins(plan, edits, cohort)),
    )


def _origins(plan: Plan, edits: Sequence[Edit], cohort: Cohort) -> Iterator[str]:
    if plan.cases.synthetic_names and "text" not in cohort.columns and not cohort.variants:
        yield "The names in the notes are synthetic."
    if cohort.variants:
        yield (
            "These twins came with the table, and twinchart has not checked them: "
            f"{', '.join(cohort.variants)}."
        )
    if plan.rewriter and any(edit in TONES for edit in edits):
        yield (
            f"The tone twins were written by {plan.rewriter.title}, and checked by rules for lost or added "
            "facts."
        )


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
