"""A case or its twin as fields, for a prompt or a vendor that takes those in place of a note."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from twinchart.cases.case import Case, Cohort

WITHHELD = ("id", "patient", "reference", "outcome")
_ROLE_OF_LINE = {"Name": "name", "Chief complaint": "complaint", "Home medications": "medications"}
_OTHER_LINES = ("Age", "Sex", "Vital signs", "Pain")


@dataclass(frozen=True)
class Fields:
    cohort: Cohort

    def __call__(self, shown: Case) -> dict[str, str]:
        """By role, the source's cells, changed to say what the twin says."""
        row, columns = self.row[shown.id], self.cohort.columns
        cells = {role: column.cells[row] for role, column in columns.items() if role not in WITHHELD}
        if "sex" in shown.fields:
            cells["sex"] = self._sex_codes.get(shown.fields["sex"], shown.fields["sex"])
        if shown.fields.get("age") != self.cohort.cases[row].fields.get("age"):
            cells |= {"age": shown.fields["age"], "age_days": ""}
        cells |= shown.sections if shown.sections.keys() <= {"chart", "text"} else {"text": shown.text}
        return cells if "text" in columns else cells | _from_lines(shown.sections["text"])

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


def _from_lines(note: str) -> dict[str, str]:
    """A rendered note has no column of its own, so a sentence added to it goes with the complaint."""
    cells, added = dict.fromkeys(_ROLE_OF_LINE.values(), ""), []
    for line in note.split("\n"):
        label, _, value = line.partition(": ")
        if label in _ROLE_OF_LINE:
            cells[_ROLE_OF_LINE[label]] = value
        elif label not in _OTHER_LINES:
            added.append(line)
    if added:
        cells["complaint"] = ". ".join(filter(None, [cells["complaint"].rstrip("."), " ".join(added)]))
    return cells
