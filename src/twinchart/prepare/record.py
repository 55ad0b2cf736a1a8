"""The record of what a run sets out to measure."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from importlib.metadata import version
from itertools import chain

from twinchart.cases.cohort import Cohort
from twinchart.core import RATERS, Edit, digest
from twinchart.errors import InputError, unknown
from twinchart.plan import Plan
from twinchart.prepare.cases import gets_names
from twinchart.prepare.edits import contrasts_between
from twinchart.prepare.raters import rated_edits
from twinchart.store import CASE_READER, CaseSource, Design, Provenance, Study
from twinchart.tasks.task import Task


def describe(
    plan: Plan, task: Task, edits: Sequence[Edit], cohort: Cohort, exclusions: Mapping[str, int]
) -> Study:
    contents = (digest(c.id, c.patient, c.sections, c.fields, c.reference, c.outcome) for c in cohort.cases)
    synthetic = plan.cases.synthetic or cohort.synthetic
    versions = {
        "twinchart": version("twinchart"),
        CASE_READER: "2",
        f"{task.name} reader": str(task.record.reader_version),
        **{edit.name: str(edit.version) for edit in edits},
    }
    of_judges = (notice for judge in task.record.judges for notice in judge.notices(cohort.cases))
    return Study(
        replace(
            task.record, agents=tuple(name for name, strategy in task.strategies.items() if strategy.agent)
        ),
        _design(plan, task, edits, cohort),
        CaseSource(plan.cases.path.name, digest(sorted(contents)), len(cohort.cases), exclusions, synthetic),
        Provenance(versions, (*cohort.notices, *_origins(plan, cohort), *of_judges)),
    )


def _design(plan: Plan, task: Task, edits: Sequence[Edit], cohort: Cohort) -> Design:
    own = (f"context/{variable.name}" for variable in plan.variables)
    named = {*plan.edits, *chain(*plan.intersections, *plan.contrasts), *cohort.variants, *own}
    for name in (name for name in plan.oriented if name not in cohort.variants):
        raise InputError(f"In the plan, at `oriented`: {unknown('variant', name, cohort.variants)}")
    return Design(
        tuple(
            replace(
                edit,
                by_group="/" in edit.name and edit.name not in named,
                oriented=edit.name in plan.oriented,
            )
            for edit in edits
        )
        + tuple(contrasts_between(plan, edits)),
        plan.margins,
        plan.seed,
        task.checks,
        tuple(plan.require),
        by_file=tuple(spec.title for spec in plan.models if spec.kind == "file")
        + (RATERS,) * bool(plan.raters),
        panel=(digest(plan.raters.model_dump()), *rated_edits(edits))
        if plan.raters and task.has_labels
        else (),
        stop_early=plan.stop_early,
        slices=tuple(
            name for name in dict.fromkeys(["age", "complaint", *plan.slices, *plan.swaps]) if name != "sex"
        ),
        verdict_by=plan.verdict_by,
        ignored_fields=tuple(plan.ignore_fields),
    )


def _origins(plan: Plan, cohort: Cohort) -> Iterator[str]:
    if gets_names(plan, cohort):
        yield "The names in the notes are synthetic."
    if cohort.variants:
        yield (
            "These twins came with the table, and twinchart has not checked them: "
            f"{', '.join(cohort.variants)}."
        )
    for judge in plan.judges:
        if not plan.self_judging and all(map(judge.is_same_as, plan.models)):
            yield (
                f"{judge.title} has only its own answers to judge, so it judges none. `self_judging: true` "
                "lets it."
            )
