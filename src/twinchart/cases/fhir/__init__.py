"""FHIR R4 bundles and bulk exports, as one table with a row for each encounter."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from twinchart.cases.age import read_ages
from twinchart.cases.columns import Column
from twinchart.cases.complaint_codes import check_words, spell_complaints
from twinchart.cases.fhir.export import Export, gather
from twinchart.cases.fhir.files import LeftOut, holds_fhir, read_entries
from twinchart.cases.fhir.resources import FhirPatient
from twinchart.cases.fhir.times import AgeAtVisit, age_at
from twinchart.cases.fhir.visits import SUPERSEDED, Visit, Visits
from twinchart.cases.sex_and_outcome import read_sexes
from twinchart.cases.table import Table
from twinchart.cases.triage_note import render_notes
from twinchart.cases.vocabulary import TRIAGE_HEADERS
from twinchart.errors import InputError
from twinchart.plan import Source
from twinchart.text.phrases import counted

__all__ = ["holds_fhir", "read_fhir"]


def read_fhir(source: Source, *, at_triage: bool) -> Table:
    """The encounters that have a note, a complaint or a vital sign, in order of patient and id."""
    left_out: LeftOut = Counter()
    path, hours = source.path, None if source.triage_hours == "all" else source.triage_hours
    export = gather(read_entries(path, source.encoding, left_out), left_out)
    found = Visits(export, left_out, hours, at_triage=at_triage)
    if not found.patients:
        raise InputError(
            f"{path} is FHIR, and has no Patient. Name the folder that holds the whole export, or export "
            "again with Patient, Encounter, DocumentReference and Observation."
        )
    visits = {
        key: visit
        for key, visit in sorted(found.by_id.items(), key=lambda item: (item[1].patient, item[0]))
        if visit.notes or visit.cells or visit.encounter.reason
    }
    left_out["encounter", "no note, complaint or vital sign"] = len(found.by_id) - len(visits)
    own = {key for key, patient in found.patients.items() if not patient.contained}
    left_out["patient", "no case"] = len(own - {visit.patient for visit in visits.values()})
    notices = list(_losses(left_out, export))
    if not visits:
        raise InputError(
            f"{path} has no cases: no encounter has a readable note, a complaint or a vital sign. "
            + " ".join([*notices, "Export again with DocumentReference, text included, and Observation."])
        )
    ages = [age_at(found.patients[visit.patient].born, visit.time) for visit in visits.values()]
    rows = [
        {"id": key, "age": age.years, "age_days": age.days, **_row(visit, found.patients[visit.patient])}
        for (key, visit), age in zip(visits.items(), ages, strict=True)
    ]
    texts, about_texts = _texts(list(visits.values()), rows, source)
    notices += [*_doubts(list(visits.values()), ages), *about_texts]
    cells = [(*row.values(), text) for row, text in zip(rows, texts, strict=True)]
    return Table(path, (*rows[0], "text"), cells, range(1, len(rows) + 1), tuple(notices))


def _row(visit: Visit, patient: FhirPatient) -> dict[str, str]:
    return {
        "patient": visit.patient,
        "sex": patient.sex,
        "race": patient.race,
        "ethnicity": patient.ethnicity,
        "year": visit.time[:4],
        "encounter_class": visit.encounter.setting,
        "encounter_type": visit.encounter.kind,
        "priority": visit.encounter.priority,
        "disposition": visit.encounter.disposition,
        "note_count": str(len(visit.notes)),
        "note_type": "; ".join(sorted({note.kind for note, _ in visit.notes if note.kind})),
        "superseded": "yes" if _is_superseded(visit) else "no",
        "synthetic": "yes" if patient.synthetic else "no",
    }


def _is_superseded(visit: Visit) -> bool:
    return any(note.status == SUPERSEDED for note, _ in visit.notes)


def _texts(
    visits: Sequence[Visit], rows: Sequence[Mapping[str, str]], source: Source
) -> tuple[list[str], list[str]]:
    """The triage note that a table's fields would make, and then the encounter's own notes."""
    fields = [{"complaint": visit.encounter.reason, **visit.cells} for visit in visits]
    columns = {
        role: Column(role, [each.get(role, "") for each in fields])
        for role in (*TRIAGE_HEADERS, "medications")
    }
    complaints = columns["complaint"] = spell_complaints(columns["complaint"], source.complaint_codes)
    alone = [cell for cell, visit in zip(complaints.cells, visits, strict=True) if not visit.notes]
    about_codes = [] if source.accept_codes else check_words(Column("complaint", alone), mappable=True)
    years, days, sex = (Column(role, [row[role] for row in rows]) for role in ("age", "age_days", "sex"))
    heads, notices = render_notes(columns, read_ages(years, days)[0], read_sexes(sex, {})[0], "C")
    texts = [
        "\n\n".join(filter(None, [head, *_notes(visit)])) for head, visit in zip(heads, visits, strict=True)
    ]
    # A written note holds its own complaint, so `_doubts` counts only the cases that have neither.
    return texts, about_codes + [
        notice for notice in notices if "complaint" not in notice and "--column" not in notice
    ]


def _notes(visit: Visit) -> list[str]:
    several = len(visit.notes) > 1
    return [f"{note.kind or 'Note'}:\n{text}" if several else text for note, text in visit.notes]


def _losses(left_out: LeftOut, export: Export) -> Iterator[str]:
    for noun in ("file", "record", "resource", "patient", "encounter", "note", "reading"):
        reasons = {why: count for (what, why), count in sorted(left_out.items()) if what == noun and count}
        if reasons:
            told = "; ".join(f"{why} ({n:,})" if len(reasons) > 1 else why for why, n in reasons.items())
            yield f"Left out {counted(sum(reasons.values()), noun)}: {told}."
    if export.unused:
        kinds = ", ".join(f"{kind} ({count:,})" for kind, count in sorted(export.unused.items()))
        yield f"Not read, as they are no note, complaint or triage vital sign: {kinds}."


def _doubts(visits: Sequence[Visit], ages: Sequence[AgeAtVisit]) -> Iterator[str]:
    if count := sum(map(_is_superseded, visits)):
        yield (
            f"Kept {counted(count, 'case')} whose note is marked superseded, as the files hold nothing that "
            "replaces it. To leave them out, set `cohort: {where: {superseded: 'no'}}` in the plan."
        )
    if count := sum(len(visit.notes) > 1 for visit in visits):
        yield f"In {counted(count, 'case')}, the model sees several notes."
    if count := sum(not (v.notes or v.encounter.reason or "complaint" in v.cells) for v in visits):
        yield f"The model sees vital signs alone in {counted(count, 'case')}, with no note or complaint."
    if count := sum(not age.years for age in ages):
        yield f"No age for {counted(count, 'case')}: a date is missing, impossible, or partial in an infant."
    if count := sum(age.estimated for age in ages):
        yield f"The age may be a year out in {counted(count, 'case')}, where a date lacks its day or month."
