"""The triage note, for tables that have fields and no text."""

import re
from collections.abc import Mapping, Sequence

from twinchart.cases.age import Age
from twinchart.cases.columns import Column
from twinchart.cases.values import is_missing, one_line
from twinchart.cases.vitals import read_vitals
from twinchart.text.phrases import counted

# MIMIC writes ___ for removed text. Inside a phrase it marks a gap, but as one of a list it says nothing.
_REMOVED = re.compile(r"^(?:_{2,} ?[,;] ?)+| ?[,;] ?_{2,}(?= ?(?:[,;]|$))")


def render_notes(
    columns: Mapping[str, Column],
    ages: Sequence[Age],
    sexes: Sequence[str | None],
    temperature_unit: str | None,
) -> tuple[list[str], list[str]]:
    """Each row's note, and notices. A change of wording makes every stored run ask afresh."""
    vitals, pain, notices = read_vitals(columns, temperature_unit)
    complaints = [
        "" if is_missing(cell) else _REMOVED.sub("", one_line(cell)) for cell in columns["complaint"].cells
    ]
    lines: dict[str, Sequence[str | None]] = {
        "Age": [age.phrase for age in ages],
        "Sex": sexes,
        "Chief complaint": complaints,
        "Vital signs": vitals,
        "Pain": pain,
        "Home medications": columns["medications"].cells,
    }
    notes = [
        "\n".join(f"{label}: {value}" for label, value in zip(lines, row, strict=True) if value)
        for row in zip(*lines.values(), strict=True)
    ]
    if count := complaints.count(""):
        notices.append(f"The chief complaint is missing from {counted(count, 'note')}.")
    return notes, notices
