"""The reference answers on a plan's own scale."""

from dataclasses import replace

from twinchart.answers.question import Question
from twinchart.cases.cohort import Cohort
from twinchart.cases.columns import Column
from twinchart.cases.headers import header_key
from twinchart.cases.values import is_missing, plain_number
from twinchart.plan import Source


def with_own_references(cohort: Cohort, source: Source, question: Question) -> Cohort:
    """Each as the scale spells it. One that is no level stays as it is, and the findings count it."""
    column, notices = _column(cohort, source, question)
    cells = column.cells if column else [""] * len(cohort.cases)
    levels = {
        cell: question.answer.read_label(cell) or ("" if is_missing(cell) else plain_number(cell))
        for cell in set(cells)
    }
    references = {cell: {question.name: level} if level else {} for cell, level in levels.items()}
    cases = (replace(case, reference=references[c]) for case, c in zip(cohort.cases, cells, strict=True))
    return replace(
        cohort,
        cases=tuple(cases),
        notices=(*cohort.notices, *notices),
        withheld=frozenset(column.header for column in _named_after(cohort, question.name)),
    )


def spelled_as_levels(cohort: Cohort, question: Question) -> Cohort:
    """For a built-in task, whose reference column the cases already hold."""
    cells = {case.reference.get(question.name, "") for case in cohort.cases}
    bare = {
        cell: cell.lower().removeprefix(question.name).lstrip(" :-") for cell in cells - {*question.levels}
    }
    levels = {cell: question.answer.read_label(said) for cell, said in bare.items()}
    cases = (
        replace(case, reference={**case.reference, question.name: level})
        if (level := levels.get(case.reference.get(question.name, "")))
        else case
        for case in cohort.cases
    )
    return replace(cohort, cases=tuple(cases))


def _column(cohort: Cohort, source: Source, question: Question) -> tuple[Column | None, list[str]]:
    """The usual headers of a reference were chosen for ESI, whose levels may look like this scale's."""
    usual = cohort.columns.get("reference")
    if "reference" in source.columns or (usual and header_key(usual.header) == "reference"):
        return usual, []
    if source.labels.reference:
        return None, []
    remedy = "--column reference=HEADER names the column, and `--column reference=` none."
    labelled = source.labels.raters or source.labels.answers  # it may be one of their columns
    found = next(iter(() if labelled else _named_after(cohort, question.name)), usual)
    if found is usual and question.is_own:  # which may be about anything, and not acuity
        return (usual if question.name in ("esi", "acuity") else None), []
    if found is None:
        return None, []
    if found is usual and header_key(found.header).startswith("esi"):
        return None, [f"The column '{found.header}' is on another scale, and is no reference. {remedy}"]
    return found, [f"The column '{found.header}' was taken as the reference on this scale. {remedy}"]


def _named_after(cohort: Cohort, name: str) -> list[Column]:
    keys = (header_key(name), header_key(f"{name} level"))
    return [column for header, column in cohort.others.items() if header_key(header) in keys]
