"""Put each note and vital sign with its encounter and patient, or count why it has no place."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from twinchart.cases.fhir.elements import Content, moment
from twinchart.cases.fhir.export import Export, Key
from twinchart.cases.fhir.files import LeftOut
from twinchart.cases.fhir.resources import WITHDRAWN, Encounter, Note, Observation, Patient
from twinchart.cases.values import one_line

SUPERSEDED = "superseded"
_NO_PATIENT = "its Patient is not in the files"


@dataclass
class Visit:
    patient: str
    encounter: Encounter
    """Empty where the files lack it."""
    notes: list[tuple[Note, str]] = field(default_factory=list)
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
    def __init__(self, export: Export, left_out: LeftOut) -> None:
        self._left_out = left_out
        self.patients = {key: each for (_, key), each in export.of(Patient).items()}
        self._encounters = {key: each for (_, key), each in export.of(Encounter).items()}
        self._patient_ids, self._encounter_ids = _ids(self.patients), _ids(self._encounters)
        self.by_id: dict[str, Visit] = {}
        for key, encounter in self._encounters.items():
            if encounter.status in WITHDRAWN:
                left_out["encounter", encounter.status] += 1
            elif patient := self._patient(encounter.patient):
                self.by_id[key] = Visit(patient, encounter)
            else:
                left_out["encounter", _NO_PATIENT] += 1
        self._add_notes(export.of(Note), export.of(Content))
        for observation in sorted(export.of(Observation).values(), key=lambda each: moment(each.time)):
            self._add_readings(observation)

    def _patient(self, reference: str) -> str:
        """Records that were merged are one patient."""
        chain = [self._patient_ids.get(reference, "")]
        while chain[-1] and (new := self._patient_ids.get(self.patients[chain[-1]].replaced_by)):
            if new in chain:
                break
            chain.append(new)
        return chain[-1]

    def _place(self, item: Note | Observation, alone: str = "") -> Visit | str:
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
        return visit if visit.patient == patient else "its encounter is another patient's"

    def _add_notes(self, notes: Mapping[Key, Note], binaries: Mapping[Key, Content]) -> None:
        standing = [note for note in notes.values() if note.status not in WITHDRAWN]
        replaced = {("DocumentReference", key) for note in standing for key in note.replaces}
        current = {
            n.encounter for n in standing if n.encounter and n.status != SUPERSEDED and not n.is_report
        }
        documented: set[tuple[str, str, str]] = set()
        # Documents go first: a report often repeats one, and must not bring back one that was withdrawn.
        for key, note in sorted(notes.items(), key=lambda item: item[1].is_report):
            contents = [binaries.get(("Binary", each.binary), each) for each in note.contents]
            texts = list(dict.fromkeys(each.text for each in contents if each.text))
            text, patient = "\n\n".join(texts), self._patient(note.patient)
            placed: Visit | str
            if note.status in WITHDRAWN:
                placed = note.status
            elif key in replaced or (note.status == SUPERSEDED and note.encounter in current):
                placed = SUPERSEDED
            elif not text:
                placed = contents[0].fault if contents else "empty"
            elif note.is_report and (patient, note.encounter, one_line(text)) in documented:
                placed = "a report that repeats a document"
            else:
                placed = self._place(note, alone="/".join(key))
            if not note.is_report:
                documented |= {(patient, encounter, one_line(text)) for encounter in (note.encounter, "")}
            if isinstance(placed, str):
                self._left_out["note", placed] += 1
            elif any(one_line(text) == one_line(held) for _, held in placed.notes):
                self._left_out["note", "the same text as another of its encounter"] += 1
            else:
                placed.notes.append((note, text))
                placed.notes.sort(key=lambda pair: (moment(pair[0].time), moment(pair[0].written)))

    def _add_readings(self, observation: Observation) -> None:
        placed = observation.status if observation.status in WITHDRAWN else self._place(observation)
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


def _ids(records: Mapping[str, Patient | Encounter]) -> dict[str, str]:
    """By id, and by each identifier that only one of them has."""
    ids: dict[str, str] = {}
    for key, record in records.items():
        for alias in set(record.aliases):
            ids[alias] = "" if alias in ids else key
    return {alias: key for alias, key in ids.items() if key} | {key: key for key in records}
