"""What got better or worse from one run to another."""

from collections.abc import Mapping
from pathlib import Path

from twinchart.commands.compare.overlap import Run
from twinchart.commands.compare.remeasure import compare_stores
from twinchart.commands.result import Audit
from twinchart.errors import InputError
from twinchart.findings.changes import DEFAULT_MARGIN, Comparison
from twinchart.reports.changes import CHANGES_PAGE, check_out, write_changes
from twinchart.reports.changes.terminal import print_changes
from twinchart.store import REPORT, read_run


def compare(
    old: str | Path,
    new: str | Path,
    *,
    out: str | Path | None = None,
    margin: float = DEFAULT_MARGIN,
    pairs: Mapping[str, str] | None = None,
    summary: bool = False,
) -> Audit:
    """What got better or worse from the run in `old` to that in `new`, on the same patients.

    Each finding is a change, new minus old, and also has `old`, `new` and `trend`. `margin` is how much worse
    a gate may get. `pairs` gives an old model's or strategy's new name. `report` is the page in `out`, and
    with no `out` the new run's own.
    """
    before, after = Path(old).expanduser(), Path(new).expanduser()
    folder = None if out is None else Path(out).expanduser()
    if not 0 < margin < 1:
        raise InputError(f"Cannot use a margin of {margin:g}. Give a share: 0.02 is 2 points.")
    if folder:
        check_out(folder)
    with read_run(before) as old_store, read_run(after) as new_store:
        comparison = compare_stores(Run.of(old_store, before), Run.of(new_store, after), margin, pairs)
    if folder:
        write_changes(comparison, folder)
    return finish_comparison(comparison, folder / CHANGES_PAGE if folder else after / REPORT, summary)


def finish_comparison(comparison: Comparison, page: Path, summary: bool) -> Audit:
    if summary:
        print_changes(comparison, page if page.name == CHANGES_PAGE else None)
    return Audit(
        diagnoses=tuple(comparison.diagnoses),
        findings=tuple(comparison.changes),
        notices=(*comparison.notices, *(one for match in comparison.matches for one in match.warnings)),
        report=page,
    )
