"""Cases and twins as rows in the extract's own columns, for a vendor whose product takes fields."""

from collections.abc import Sequence

from twinchart.cases.cohort import Cohort
from twinchart.core import Case, Twin, Twins
from twinchart.errors import InputError
from twinchart.tasks.fields import WITHHELD, Fields, as_shown


def extract_rows(
    cohort: Cohort, cases: Sequence[Case], twins: Twins
) -> dict[tuple[str | None, str], dict[str, str]]:
    """Cells by header, for each edit (None for the original) and case."""
    headers = {role: column.header for role, column in cohort.columns.items() if role not in WITHHELD}
    if taken := {"id", "reply"} & {header.lower() for header in headers.values()}:
        raise InputError(f"The sheet needs the header '{min(taken)}' for itself. Rename that column.")
    fields = Fields(cohort, headers.keys())

    def row(shown: Case) -> dict[str, str]:
        cells = fields(shown)
        return {header: cells[role] for role, header in headers.items()}

    rows: dict[tuple[str | None, str], dict[str, str]] = {(None, case.id): row(case) for case in cases}
    for edit, made in twins.items():
        for case in cases:
            if isinstance(twin := made[case.id], Twin):
                rows[edit, case.id] = row(as_shown(twin, case, edit))
                if rows[edit, case.id] == rows[None, case.id]:
                    raise InputError(
                        f"No column of the extract can show {edit}. Leave it out, or export prompts."
                    )
    return rows
