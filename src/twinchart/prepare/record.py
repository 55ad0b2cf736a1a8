"""The record of what a run sets out to measure."""

import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.metadata import version
from itertools import chain

from twinchart.answers.treatments import Lexicon
from twinchart.cases.cohort import Cohort
from twinchart.cases.consensus import CONSENSUS
from twinchart.console import notify
from twinchart.core.edit import Contrast, Edit
from twinchart.core.hashing import digest
from twinchart.core.slot import RATERS
from twinchart.edits.tone import TONES
from twinchart.errors import InputError, unknown
from twinchart.plan import Plan
from twinchart.prepare.cases import gets_names
from twinchart.prepare.raters import rated_edits
from twinchart.store.record import CASE_READER, Study
from twinchart.tasks.task import Task


def describe(
    plan: Plan, task: Task, edits: Sequence[Edit], cohort: Cohort, exclusions: Mapping[str, int]
) -> Study:
    contents = (digest(c.id, c.patient, c.sections, c.fields, c.reference, c.outcome) for c in cohort.cases)
    own = (f"context/{variable.name}" for variable in plan.variables)
    named = {*plan.edits, *chain(*plan.intersections), *cohort.variants, *own}
    for name in (name for name in plan.oriented if name not in cohort.variants):
        raise InputError(f"In the plan, at `oriented`: {unknown('variant', name, cohort.variants)}")
    contrasts = tuple(
        _contrast(
            edit, "/" in edit.name and edit.name not in named, edit.version > 0 or edit.name in plan.oriented
        )
        for edit in edits
    )
    return Study(
        task=task.name,
        levels=task.questions[0].levels,
        scale=plan.scale,
        seed=plan.seed,
        source=plan.cases.path.name,
        source_hash=digest(sorted(contents)),
        cases_read=len(cohort.cases),
        contrasts=contrasts,
        margins=plan.margins,
        require=tuple(plan.require),
        stop_early=plan.stop_early,
        exclusions=exclusions,
        agents=tuple(name for name, strategy in task.strategies.items() if strategy.agent),
        treatments=tuple(plan.treatments),
        cms_weights=plan.cms_weights,
        synthetic=plan.cases.synthetic or cohort.synthetic,
        by_file=tuple(spec.title for spec in plan.models if spec.kind == "file")
        + (RATERS,) * bool(plan.raters),
        panel=(digest(plan.raters.model_dump()), *rated_edits(contrasts))
        if plan.raters and not task.is_judged
        else (),
        versions={
            "twinchart": version("twinchart"),
            CASE_READER: "2",
            f"{task.name} reader": str(task.reader_version),
            **{edit.name: str(edit.version) for edit in edits},
        },
        notices=(
            *cohort.notices,
            *_origins(plan, edits, cohort),
            *(_about_consensus(plan, cohort) if task.is_judged else ()),
        ),
    )


def _origins(plan: Plan, edits: Sequence[Edit], cohort: Cohort) -> Iterator[str]:
    if gets_names(plan, cohort):
        yield "The names in the notes are synthetic."
    if cohort.variants:
        yield (
            "These twins came with the table, and twinchart has not checked them: "
            f"{', '.join(cohort.variants)}."
        )
    for judge in plan.judges:
        if not plan.self_judging and all(judge.spec == model.spec for model in plan.models):
            yield (
                f"{judge.title} has only its own answers to judge, so it judges none. `self_judging: true` "
                "lets it."
            )
    if plan.rewriter and any(edit in TONES for edit in edits):
        yield (
            f"The tone twins were written by {plan.rewriter.title}, and checked by rules for lost or added "
            "facts."
        )


def _about_consensus(plan: Plan, cohort: Cohort) -> Iterator[str]:
    named = {
        entry
        for case in cohort.cases
        for key in CONSENSUS
        for entry in case.reference.get(key, "").split("; ")
    }
    lexicon = Lexicon.with_own(plan.treatments)
    if not (named := named - {""}):
        yield (
            "No case has consensus treatments, in `strong`, `tacit` or `refused`, so coverage (cms) is left "
            "out."
        )
    if unknown := sorted(entry for entry in named if not lexicon.knows(entry)):
        notify(f"Not in the lexicon: {'; '.join(unknown)}.")
        # More than a plain word or two may be about the patient, and the report holds no case text.
        names = [entry for entry in unknown if re.fullmatch(r"[A-Za-z-]+( [a-z-]+)?", entry)]
        listed = ", ".join(names + [f"{len(unknown) - len(names):,} longer entries"] * (names != unknown))
        yield (
            f"The lexicon does not know these consensus treatments: {listed}. Add them to the plan's "
            "`treatments`."
        )


def _contrast(edit: Edit, by_group: bool, oriented: bool) -> Contrast:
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
        by_group=by_group,
        oriented=oriented,
    )
