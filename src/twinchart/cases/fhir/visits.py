"""Put each note and vital sign with its encounter and patient, or count why it has no place."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress

from twinchart.cases.fhir.attachments import Content, best_format, wording
from twinchart.cases.fhir.export import Export, ResourceKey
from twinchart.cases.fhir.files import LeftOut
from twinchart.cases.fhir.resources import WITHDRAWN, Encounter, FhirNote, FhirPatient, Observation
from twinchart.cases.fhir.times import is_near, moment, triage_start

SUPERSEDED = "superseded"
_NO_PATIENT = "its Patient is not in the files"
_AFTER_TRIAGE = "not from the time of triage, which `cases.triage_hours` sets"


@dataclass
class Visit:
    patient: str
    encounter: Encounter
    """Empty where the files lack it."""
    notes: list[tuple[FhirNote, str]] = field(default_factory=list)
    """Each with its text, in order of time."""
    cells: dict[str, str] = field(default_factory=dict)
    """By role, the first reading."""
    times: dict[str, str] = field(default_factory=dict)
    """By role, when that was taken."""

    @property
    def time(self) -> str:
        others = (*(note.time for note, _ in self.notes), *self.times.values())
        return self.encounter.time or min(others, key=moment, default="")


class Visits:
    def __init__(self, export: Export, left_out: LeftOut, hours: float | None, *, at_triage: bool) -> None:
        """Readings are from the first `hours` of their encounter, and `at_triage` notes are too."""
        self._left_out = left_out
        self.patients = {key: each for (_, key), each in export.of(FhirPatient).items()}
        self._encounters = {key: each for (_, key), each in export.of(Encounter).items()}
        self._patient_ids, self._encounter_ids = _patient_ids(self.patients), _ids(self._encounters)
        self.by_id: dict[str, Visit] = {}
        for key, encounter in self._encounters.items():
            if encounter.status in WITHDRAWN:
                left_out["encounter", encounter.status] += 1
            elif patient := self._patient(encounter.patient):
                self.by_id[key] = Visit(patient, encounter)
            else:
                left_out["encounter", _NO_PATIENT] += 1
        self._add_notes(export.of(FhirNote), export.of(Content))
        self._add_observations(export.of(Observation).values(), hours)
        for visit in self.by_id.values() if hours and at_triage else ():
            self._drop_later_notes(visit, hours or 0)

    def _patient(self, reference: str) -> str:
        """Records that were merged are one patient."""
        chain = [self._patient_ids.get(reference, "")]
        while chain[-1] and (new := self._patient_ids.get(self.patients[chain[-1]].replaced_by)):
            if new in chain:
                break
            chain.append(new)
        return chain[-1]

    def _place(self, item: FhirNote | Observation, alone: str = "") -> Visit | str:
        """Its visit, or why it has none. `alone` is its case's id if it names no encounter."""
        key = self._encounter_ids.get(item.encounter, item.encounter) or alone
        if key in self._encounters and key not in self.by_id:
            return "its encounter was left out"
        visit = self.by_id.get(key)
        patient = self._patient(item.patient) if item.patient or not visit else visit.patient
        if not patient:
            return _NO_PATIENT
        if not key:
            return "it names no encounter"
        visit = self.by_id.setdefault(key, visit or Visit(patient, Encounter(patient)))
        same = visit.patient == patient or _may_be_one(self.patients[visit.patient], self.patients[patient])
        return visit if same else "its encounter is another patient's"

    def _add_notes(
        self, notes: Mapping[ResourceKey, FhirNote], binaries: Mapping[ResourceKey, Content]
    ) -> None:
        standing = [note for note in notes.values() if note.status not in WITHDRAWN]
        replaced = {("DocumentReference", key) for note in standing for key in note.replaces}
        current = {
            n.encounter for n in standing if n.encounter and n.status != SUPERSEDED and not n.is_report
        }
        documented: set[tuple[str, str, str]] = set()
        contents = {
            key: best_format([binaries.get(("Binary", each.binary), each) for each in note.contents])
            for key, note in notes.items()
        }
        readable = {key[1] for key, note in notes.items() if contents[key].text and not note.transforms}
        # Documents go first: a report often repeats one, and must not bring back one that was withdrawn.
        for key, note in sorted(notes.items(), key=lambda item: (item[1].is_report, contents[item[0]].rank)):
            text, patient = contents[key].text, self._patient(note.patient)
            said = wording(text)
            placed: Visit | str
            if note.status in WITHDRAWN:
                placed = note.status
            elif key in replaced or (note.status == SUPERSEDED and note.encounter in current):
                placed = SUPERSEDED
            elif not text:
                placed = contents[key].fault
            elif readable.intersection(note.transforms):
                placed = "another format of a document"
            elif note.is_report and (patient, note.encounter, said) in documented:
                placed = "a report that repeats a document"
            else:
                placed = self._place(note, alone="/".join(key))
            if not note.is_report:
                documented |= {(patient, encounter, said) for encounter in (note.encounter, "")}
            if isinstance(placed, str):
                self._left_out["note", placed] += 1
            elif any(said == wording(held) for _, held in placed.notes):
                self._left_out["note", "the same text as another of its encounter"] += 1
            else:
                placed.notes.append((note, text))
                placed.notes.sort(key=lambda pair: (moment(pair[0].time), moment(pair[0].written)))

    def _drop_later_notes(self, visit: Visit, hours: float) -> None:
        notes = [note for note, _ in visit.notes]
        start = triage_start(visit.encounter.time, [note.time for note in notes], hours)
        kept = list(compress(visit.notes, _triage_notes(notes, start, hours)))
        self._left_out["note", _AFTER_TRIAGE] += len(visit.notes) - len(kept)
        visit.notes = kept

    def _add_observations(self, observations: Iterable[Observation], hours: float | None) -> None:
        of_visit: dict[int, tuple[Visit, list[Observation]]] = {}
        for each in sorted(observations, key=lambda each: moment(each.time)):
            placed = each.status if each.status in WITHDRAWN else self._place(each)
            if isinstance(placed, str):
                self._add_readings(each, placed)
            else:
                of_visit.setdefault(id(placed), (placed, []))[1].append(each)
        for visit, own in of_visit.values():
            times = sorted([each.time for each in own] + [note.time for note, _ in visit.notes], key=moment)
            start = triage_start(visit.encounter.time, times, hours or 0)
            for each in own:
                near = hours is None or is_near(each.time, start or times[0], hours)
                self._add_readings(each, visit if near else _AFTER_TRIAGE)

    def _add_readings(self, observation: Observation, placed: Visit | str) -> None:
        for role, cell, fault in observation.readings:
            if isinstance(placed, str):
                fault = placed
            elif not fault and (role in placed.cells or _splits_pressure(placed, role, observation.time)):
                fault = "not the first of its kind in its encounter"
            elif not fault:
                placed.cells[role], placed.times[role] = cell, observation.time
            if fault:
                self._left_out["reading", fault] += 1


def _splits_pressure(visit: Visit, role: str, time: str) -> bool:
    """A blood pressure's two numbers must come from one measurement."""
    other = {"sbp": "dbp", "dbp": "sbp"}.get(role, "")
    return moment(visit.times.get(other, time)) != moment(time)


def _may_be_one(one: FhirPatient, other: FhirPatient) -> bool:
    """Within one encounter, a contained copy is its patient unless something in it says otherwise."""
    named = [{alias for alias in each.aliases if alias.startswith("?")} for each in (one, other)]
    return (one.contained or other.contained) and _agree(one, other) and not all(named)


def _agree(one: FhirPatient, other: FhirPatient) -> bool:
    return all(a == b or not (a and b) for a, b in ((one.sex, other.sex), (one.born, other.born)))


def _patient_ids(patients: Mapping[str, FhirPatient]) -> dict[str, str]:
    """Contained copies that share an identifier, or a name and a birth date, are one patient."""
    ids = _ids({key: each for key, each in patients.items() if not each.contained})
    for key, copy in ((key, each) for key, each in patients.items() if each.contained):
        known = (ids[alias] for alias in copy.aliases if alias in ids)
        ids[key] = next((other for other in known if _agree(copy, patients[other])), key)
        for alias in copy.aliases:
            ids.setdefault(alias, ids[key])
    return ids


def _ids(records: Mapping[str, FhirPatient | Encounter]) -> dict[str, str]:
    """By id, and by each identifier that only one of them has."""
    ids: dict[str, str] = {}
    for key, record in records.items():
        for alias in set(record.aliases):
            ids[alias] = "" if alias in ids else key
    return {alias: key for alias, key in ids.items() if key} | {key: key for key in records}


def _triage_notes(notes: Sequence[FhirNote], start: str, hours: float) -> list[bool]:
    """Whether each is from triage. Filing can lag the care, so it is compared with the first note's."""
    near = [not note.at_discharge and is_near(note.time, start, hours) for note in notes]
    filed = [note.written or note.time for note in notes]
    first = min((time for time, fits in zip(filed, near, strict=True) if fits), key=moment, default="")
    return [fits and is_near(time, first, hours) for time, fits in zip(filed, near, strict=True)]
