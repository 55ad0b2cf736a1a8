"""The cases that a series of dated notes gives: one for each day on which a board could meet."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date

from twinchart.cases.cohort import Cohort
from twinchart.cases.columns import Column
from twinchart.core import Case
from twinchart.edits.oncology import suitable_days
from twinchart.errors import InputError
from twinchart.oncology.decision_points import as_of, days_of
from twinchart.oncology.notes import iso_day
from twinchart.text.phrases import counted


def at_decision_points(cohort: Cohort, points: str | Sequence[date]) -> Cohort:
    if points == "none":
        return cohort
    rows, cases = [], []
    for row, case in enumerate(cohort.cases):
        days = days_of(case)
        for day in _chosen(case, days, points) if days else [None]:
            shown = as_of(case, day) if day else case
            # The consensus is of the chart as a whole, so an earlier day has none.
            earlier = replace(shown, id=f"{case.id}@{day}", reference={})
            rows.append(row)
            cases.append(shown if day is None or day == days[-1] else earlier)
    if not cases:
        raise InputError("No chart has a note on or before any date in `decision_points`. Give a later one.")
    if not (series := sum(bool(days_of(case)) for case in cohort.cases)):
        return cohort

    def repeated(columns: Mapping[str, Column]) -> dict[str, Column]:
        return {name: replace(one, cells=[one.cells[row] for row in rows]) for name, one in columns.items()}

    notice = (
        f"{counted(series, 'chart')} of dated notes gave "
        f"{counted(len(cases) - len(cohort.cases) + series, 'case')}, each cut "
        "at a decision point and without that day's plan."
    )
    return replace(
        cohort,
        cases=tuple(cases),
        notices=(*cohort.notices, notice),
        columns=repeated(cohort.columns),
        others=repeated(cohort.others),
        lines=[cohort.lines[row] for row in rows] if cohort.lines else (),
    )


def _chosen(case: Case, days: Sequence[str], points: str | Sequence[date]) -> Sequence[str]:
    if isinstance(points, str):
        return suitable_days(case) if points == "auto" else days[-1:]
    if not all(map(iso_day, days)):
        raise InputError("`decision_points` names dates, so every note's date must be written as 2024-03-31.")
    latest = (max((day for day in days if day <= point.isoformat()), default="") for point in points)
    return sorted(set(filter(None, latest)))
