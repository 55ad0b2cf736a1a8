"""From the plan's source to cases. Only columns that have a role are read, so no other can reach a model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from twinchart.cases.age import read_ages
from twinchart.cases.cohort import Cohort
from twinchart.cases.columns import Column
from twinchart.cases.complaint_codes import check_words, spell_complaints
from twinchart.cases.consensus import CONSENSUS, read_treatments
from twinchart.cases.fhir import holds_fhir, read_fhir
from twinchart.cases.identity import read_ids, read_patients
from twinchart.cases.limits import check_chart
from twinchart.cases.mimic import holds_mimic, read_mimic
from twinchart.cases.note_folders import holds_notes, read_folders
from twinchart.cases.roles import find_roles
from twinchart.cases.sections import ChartSections, read_sections, section_columns
from twinchart.cases.sex_and_outcome import read_outcomes, read_sexes
from twinchart.cases.table import Table, read_source
from twinchart.cases.triage_note import render_notes
from twinchart.cases.values import is_missing, plain_number
from twinchart.cases.variants import CASE_HEADER, keep_rows, split_arms
from twinchart.cases.vocabulary import HEADERS, TRIAGE_HEADERS
from twinchart.core import ORIGINAL, Case
from twinchart.errors import InputError
from twinchart.plan import Source
from twinchart.text.phrases import counted

_USUAL = HEADERS | TRIAGE_HEADERS
_ROLES = (*_USUAL, "medications")
# Templates and exported sheets can show a cohort's columns, and these hold the answer or the unedited chart.
_NEVER_SHOWN = ("sections", *CONSENSUS)
_TRUE = ("true", "yes", "y", "t", "1")


def load_cases(source: Source, question: str) -> Cohort:
    """The source's cases, in its order. The reference column is taken as the answer to `question`.

    Only a triage task has such a question, and it is not shown what was written after triage.
    """
    table = _read(source, at_triage=bool(question))
    if not table.rows:
        raise InputError(f"{source.path} has no cases. It needs a row of headers, and a row for each case.")
    if source.keep:
        table = keep_rows(table, source.keep)
    if not source.variants:
        return _cohort(table, source, question)
    by_case = source.model_copy(update={"columns": {**source.columns, "id": CASE_HEADER}})
    arms = {arm: _cohort(rows, by_case, question) for arm, rows in split_arms(table, source.variants).items()}
    originals = arms.pop(ORIGINAL)
    own = (
        f"{arm}: {notice}" for arm in arms for notice in arms[arm].notices if notice not in originals.notices
    )
    return replace(originals, notices=(*table.notices, *originals.notices, *own), variants=arms)


def _cohort(table: Table, source: Source, question: str) -> Cohort:
    roles, about_roles = find_roles(table, source)
    listed = section_columns(table, source.sections, roles)
    charts = read_sections(table, listed, roles.get("sections"))
    sectioned = bool(listed) or "sections" in roles
    kept, about_rows = _rows_with_content(table, roles, charts if sectioned else None)
    lines = [table.lines[row] for row in kept]
    columns = {role: _column(table, roles.get(role), kept) for role in _ROLES}

    ids = read_ids(table.path, columns["id"], lines) if "id" in roles else [str(row + 1) for row in kept]
    patients, about_patients = read_patients(table.path, columns["patient"], lines, ids)
    sexes, about_sexes = read_sexes(columns["sex"], source.sex_codes)
    ages, about_ages = read_ages(columns["age"], columns["age_days"])
    outcomes, about_outcomes = read_outcomes(columns["outcome"])
    rendered = "text" not in roles and not sectioned
    columns["complaint"] = spell_complaints(columns["complaint"], source.complaint_codes)
    seen = columns["complaint" if rendered else "text"]
    about_codes = [] if source.accept_codes or sectioned else check_words(seen, mappable=rendered)
    texts, about_notes = (
        render_notes(columns, ages, sexes, source.temperature_unit)
        if rendered
        else (columns["text"].cells, [])
    )
    cases = tuple(
        Case(
            id=ids[row],
            patient=patients[row],
            sections=charts[kept[row]]
            or {**_if_present("chart", columns["chart"].cells[row]), "text": texts[row]},
            fields={**_if_present("sex", sexes[row] or ""), **ages[row].fields},
            reference=_references(columns, row, question, f"{table.path}, line {lines[row]}"),
            outcome=outcomes[row],
        )
        for row in range(len(kept))
    )
    for case, line in zip(cases, lines, strict=True):
        check_chart(table.path, line, case.sections.values())
    about_cells = (*about_patients, *about_sexes, *about_ages, *about_codes, *about_notes, *about_outcomes)
    others = {
        header: _column(table, index, kept)
        for index, header in enumerate(table.headers)
        if header and index not in (*roles.values(), *listed)
    }
    shown = {role: columns[role] for role in roles if role not in _NEVER_SHOWN}
    if sectioned:
        shown["text"] = Column(columns["text"].header or "text", [case.text for case in cases])
    marks = _column(table, table.find("synthetic"), kept).cells
    return Cohort(
        cases,
        (*table.notices, *about_roles, *about_rows, *_unread_texts(charts, kept, columns), *about_cells),
        shown,
        others,
        lines=lines,
        synthetic=any(plain_number(mark).casefold() in _TRUE for mark in set(marks)),
    )


def _references(columns: Mapping[str, Column], row: int, question: str, where: str) -> dict[str, str]:
    references = _if_present(question, plain_number(columns["reference"].cells[row])) if question else {}
    for role in CONSENSUS:
        if cell := columns[role].cells[row]:
            treatments = read_treatments(cell, f"{where}: '{columns[role].header}'")
            references |= _if_present(role, "; ".join(treatments))
    return references


def _unread_texts(
    charts: Sequence[ChartSections], kept: Sequence[int], columns: Mapping[str, Column]
) -> list[str]:
    notices = []
    for column in (columns["chart"], columns["text"]):
        cells = zip(kept, column.cells, strict=True)
        if count := sum(bool(charts[row]) and not is_missing(cell) for row, cell in cells):
            notices.append(
                f"In {counted(count, 'row')}, the model sees the sections, and not '{column.header}'."
            )
    return notices


def _read(source: Source, *, at_triage: bool) -> Table:
    is_frame = source.frame is not None
    if not (is_frame or holds_mimic(source.path)) and holds_fhir(source.path):
        table = read_fhir(source, at_triage=at_triage)
    elif is_frame or not source.path.is_dir():
        expected = [name for names in _USUAL.values() for name in names]
        expected += [*source.columns.values(), *source.sections]
        table = read_source(source, expected)
    elif source.sheet:
        raise InputError(f"{source.path} is a folder, and so has no sheets. Remove `sheet` from the plan.")
    elif holds_mimic(source.path) or not holds_notes(source.path):
        return read_mimic(source.path, medications=source.medications, encoding=source.encoding)
    elif source.sections:
        raise InputError(
            "In a folder of notes, each note is a section. Remove `cases.sections` from the plan."
        )
    else:
        table = read_folders(source.path, source.encoding)
    if source.medications:
        raise InputError("`cases.medications` is only for a MIMIC-IV-ED folder. Remove it from the plan.")
    return table


def _rows_with_content(
    table: Table, roles: Mapping[str, int], charts: Sequence[ChartSections] | None
) -> tuple[list[int], list[str]]:
    """The rows that have something for a model to read, and a notice of the others."""
    if "text" in roles or charts:
        content, what = [roles["text"]] if "text" in roles else [], "text"
    else:
        content, what = (
            [roles[role] for role in TRIAGE_HEADERS if role in roles],
            "complaint, vital sign or pain",
        )
    filled = [any(not is_missing(row[index]) for index in content) for row in table.rows]
    if charts:
        filled = [has_text or bool(chart) for has_text, chart in zip(filled, charts, strict=True)]
    kept = [row for row, has_content in enumerate(filled) if has_content]
    if not kept:
        raise InputError(
            f"{table.path} has no cases: no row has any {what}. Name the notes with --column text=HEADER."
        )
    if len(kept) == len(filled):
        return kept, []
    count, first = len(filled) - len(kept), table.lines[filled.index(False)]
    return kept, [f"Left out {counted(count, 'row')} with no {what} (the first is on line {first})."]


def _column(table: Table, index: int | None, kept: Sequence[int]) -> Column:
    """A role that the table lacks reads as a blank column."""
    if index is None:
        return Column("", [""] * len(kept))
    return Column(table.headers[index], [table.rows[row][index] for row in kept])


def _if_present(key: str, cell: str) -> dict[str, str]:
    return {} if is_missing(cell) else {key: cell}
