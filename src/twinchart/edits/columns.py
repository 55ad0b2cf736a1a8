"""Swaps of any column, wherever a prompt shows it: in a template, as a section, or on a line of the note."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from twinchart.cases.cohort import Cohort
from twinchart.cases.headers import header_key
from twinchart.core import Case, Change, Edit, Skip, Twin
from twinchart.core.edit import COLUMN
from twinchart.core.twin import ALREADY_SO
from twinchart.edits.sex.rewrite import Rewrite, as_changes
from twinchart.edits.traits.race import RACES, race_of, stated_races
from twinchart.edits.traits.values import against
from twinchart.edits.verifiers.race import no_other_race
from twinchart.errors import InputError, unknown
from twinchart.text.prose import words

SWAPPED_COLUMN = "column"
"""The category of these edits."""
ALSO_IN_THE_NOTE = Skip("the note also states the column's old value")


def column_swaps(swaps: Mapping[str, Sequence[str]], cohort: Cohort) -> Iterator[Edit]:
    for name, values in swaps.items():
        header, cells = _column(name, cohort)
        if len({value.casefold() for value in values}) < len(values):
            raise InputError(f"In the plan, at `swaps.{name}`: give each value once.")
        by_case = {case.id: cell for case, cell in zip(cohort.cases, cells, strict=True)}
        base = None
        for value in values:
            edit = Edit(
                f"{name}={value}".replace("/", "-").replace("+", " plus "),
                1,
                partial(_swap, header, by_case, value),
                action=f"Setting {name} to {value}",
                category=SWAPPED_COLUMN,
            )
            yield against(base, edit, (value, values[0]))
            base = base or edit


def _column(name: str, cohort: Cohort) -> tuple[str, Sequence[str]]:
    key = header_key(name)
    for role, column in cohort.columns.items():
        if key in (header_key(role), header_key(column.header)):
            remedy = {"sex": "Use the edit sex-swap.", "age": "Use the edit age."}.get(
                role, f"Pass `--column {role}=` to free it."
            )
            raise InputError(f"Cannot swap '{name}', which is read as the case's {role}. {remedy}")
    columns = {
        header: column.cells for header, column in cohort.others.items() if header not in cohort.withheld
    }
    for section in dict.fromkeys(section for case in cohort.cases for section in case.sections):
        columns.setdefault(section, [case.sections.get(section, "") for case in cohort.cases])
    for header, cells in columns.items():
        if header_key(header) == key:
            return header, cells
    raise InputError(f"In the plan, at `swaps`: {unknown('column', name, columns)}")


def _swap(header: str, cells: Mapping[str, str], value: str, case: Case, seed: int) -> Twin | Skip:
    old, text = cells.get(case.id, ""), case.text  # the report's made-up case has no cell
    label = "[ _-]".join(map(re.escape, re.split("[ _-]", header)))
    lines = [
        Rewrite(*found.span(1), value)
        for found in re.finditer(
            rf"(?i)\b{label}\**[ ]?[:=][ *]*({re.escape(old)}(?!\w)|[^\n;,|.]+)"
            if old
            else rf"(?i)\b{label}\**[ ]?[:=][ *]*([^\n;,|.]+)",
            text,
        )
    ]
    if (race := race_of(value)) and re.search("(?i)race|ethnic", header):
        spans = (stated for stated in stated_races(text) if stated[2] != race)
        lines += [
            Rewrite(start, end, RACES[race][0])
            for start, end, _ in spans
            if not any(one.start <= start < one.end for one in lines)
        ]
    changes = [change for change in as_changes(case, lines) if change.section != header]
    changes += [Change(header, 0, len(old), value)] * (header in case.sections)
    twin = Twin(tuple(changes), {COLUMN + header: value})
    changed = twin.apply(case).text
    if old == value and changed == text:
        return ALREADY_SO
    if race and re.search("(?i)race|ethnic", header):
        return no_other_race(race, case, twin) or twin
    is_left = len(old) > 3 and old.lower() not in value.lower() and words(re.escape(old)).search(changed)
    return ALSO_IN_THE_NOTE if is_left else twin
