"""Cases and twins as rows in the extract's own columns, for a vendor whose product takes fields."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from twinchart.cases.case import Case, Cohort
from twinchart.edits.twin import Twin
from twinchart.errors import InputError
from twinchart.runner.store import Twins

_WITHHELD = ("id", "patient", "reference", "outcome")
_ROLE_OF_LINE = {"Chief complaint": "complaint", "Home medications": "medications"}


def extract_rows(
    cohort: Cohort, cases: Sequence[Case], twins: Twins
) -> dict[tuple[str | None, str], dict[str, str]]:
    """Cells by header, for each edit (None for the original) and case."""
    columns = {role: column for role, column in cohort.columns.items() if role not in _WITHHELD}
    if clash := {"id", "reply"} & {column.header.lower() for column in columns.values()}:
        raise InputError(f"The sheet needs the header '{clash.pop()}' for itself. Rename that column.")
    position = {case.id: index for index, case in enumerate(cohort.cases)}
    sex_codes = _sex_codes(cohort)
    rows = {}
    for case in cases:
        recorded = {role: column.cells[position[case.id]] for role, column in columns.items()}
        for edit, twin in [(None, Twin(())), *((edit, twins[edit][case.id]) for edit in twins)]:
            if isinstance(twin, Twin):
                cells = recorded | _restated(case, twin, recorded, sex_codes)
                rows[edit, case.id] = {columns[role].header: cells[role] for role in columns}
    return rows


def _sex_codes(cohort: Cohort) -> dict[str, str]:
    """The extract's commonest spelling of each sex. All rows get it, so that no spelling marks a twin."""
    cells = cohort.columns["sex"].cells if "sex" in cohort.columns else ()
    spellings = Counter(
        (case.fields.get("sex", ""), cell) for case, cell in zip(cohort.cases, cells, strict=False)
    )
    return {sex: cell for (sex, cell), _ in reversed(spellings.most_common()) if sex}


def _restated(
    case: Case, twin: Twin, recorded: Mapping[str, str], sex_codes: Mapping[str, str]
) -> dict[str, str]:
    """The cells that say what the twin's note says."""
    sex = twin.fields.get("sex", case.fields.get("sex"))
    cells = {"sex": sex_codes.get(sex, sex)} if sex else {}
    if "text" in recorded:
        return cells | dict(twin.apply(case).sections)
    # A rendered note has no column of its own, so a sentence added to it goes with the complaint.
    note = case.sections["text"]
    added = [change for change in twin.changes if (change.section, change.start) == ("text", len(note))]
    edited = replace(twin, changes=tuple(change for change in twin.changes if change not in added)).apply(
        case
    )
    for line in edited.sections["text"].split("\n"):
        label, _, value = line.partition(": ")
        if label in _ROLE_OF_LINE:
            cells[_ROLE_OF_LINE[label]] = value
        elif label != "Sex" and line not in note.split("\n"):
            raise InputError(
                f"An edit changes the note's {label} line, which no column can show. Export prompts."
            )
    if added:
        sentences = [cells.get("complaint", "").rstrip("."), *(change.text.strip() for change in added)]
        cells["complaint"] = ". ".join(filter(None, sentences))
    return cells | {name: text for name, text in edited.sections.items() if name != "text"}
