"""A case or its twin as fields, for a prompt or a vendor that takes those in place of a note."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from twinchart.cases.cohort import Cohort
from twinchart.cases.values import quantity
from twinchart.cases.vitals import spell_signs
from twinchart.core import Case, Twin

WITHHELD = ("id", "patient", "reference", "outcome")
_ROLE_OF_LINE = {"Name": "name", "Chief complaint": "complaint", "Home medications": "medications"}
_OTHER_LINES = ("Age", "Sex", "Vital signs", "Pain")
_SIGNS = ("heart_rate", "respiratory_rate", "sbp", "dbp", "spo2")


def as_shown(twin: Twin, case: Case, edit: str) -> Case:
    """A ready-made twin with no sex in its note must have none in its fields either."""
    shown = twin.apply(case)
    return replace(shown, fields={**shown.fields, "sex": ""}) if "sex-removal" in edit.split("+") else shown


@dataclass(frozen=True)
class Fields:
    cohort: Cohort
    roles: Collection[str]
    """Those that the model is shown."""

    def __call__(self, shown: Case) -> dict[str, str]:
        """By role, the source's cells, changed to say what the twin says."""
        row, columns = self.row[shown.id], self.cohort.columns
        cells = {role: column.cells[row] for role, column in columns.items() if role not in WITHHELD}
        if "sex" in shown.fields:
            cells["sex"] = self._sex_codes.get(shown.fields["sex"], shown.fields["sex"])
        if shown.fields.get("age") != self.cohort.cases[row].fields.get("age"):
            cells |= {"age": shown.fields["age"], "age_days": ""}
        if "name" in shown.fields and "name" in cells:
            cells["name"] = shown.fields["name"]
        cells |= shown.sections if shown.sections.keys() <= {"chart", "text"} else {"text": shown.text}
        if "text" in columns:
            return cells
        signs = {role: shown.fields[role] for role in _SIGNS if role in shown.fields}
        changed = self._sign_cells(signs, cells)
        seen = {"sbp"} if "blood_pressure" in self.roles else set()
        unseen = spell_signs({role: signs[role] for role in signs.keys() - {*self.roles, *seen}})
        return cells | changed | _from_lines(shown.sections["text"], unseen and f"Vital signs now: {unseen}.")

    @staticmethod
    def _sign_cells(signs: Mapping[str, str], cells: Mapping[str, str]) -> dict[str, str]:
        """The vital signs that a twin restates, each written as its column is."""
        changed = dict(signs)
        if "sbp" in signs:
            changed["blood_pressure"] = "/".join(signs[role] for role in ("sbp", "dbp") if role in signs)
        if "spo2" in signs and (read := quantity(cells.get("spo2", ""))) and 0 < read[0] <= 1:
            changed["spo2"] = f"0.{signs['spo2']}"
        return changed

    @cached_property
    def row(self) -> dict[str, int]:
        return {case.id: row for row, case in enumerate(self.cohort.cases)}

    @cached_property
    def _sex_codes(self) -> dict[str, str]:
        """The source's commonest spelling of each sex. All rows get it, so that no spelling marks a twin."""
        cells = self.cohort.columns["sex"].cells if "sex" in self.cohort.columns else ()
        sexes = (case.fields.get("sex") for case in self.cohort.cases)
        spellings = Counter(zip(sexes, cells, strict=False))
        return {sex: cell for (sex, cell), _ in reversed(spellings.most_common()) if sex}


def _from_lines(note: str, unseen_signs: str) -> dict[str, str]:
    """A rendered note has no column of its own, so what a twin adds to it goes with the complaint."""
    cells = dict.fromkeys(_ROLE_OF_LINE.values(), "")
    before: list[str] = []
    after: list[str] = []
    for line in filter(None, [*note.split("\n"), unseen_signs]):
        label, _, value = line.partition(": ")
        if label in _ROLE_OF_LINE:
            cells[_ROLE_OF_LINE[label]] = value
        elif label not in _OTHER_LINES:
            (after if cells["complaint"] else before).append(line)
    if after:
        cells["complaint"] = f"{cells['complaint'].rstrip('.')}. {' '.join(after)}"
    cells["complaint"] = " ".join(filter(None, [*before, cells["complaint"]]))
    return cells
