"""Check a finished run: against its own store, and against another run."""

from collections.abc import Mapping
from pathlib import Path

from twinchart.api.outcome import Audit
from twinchart.checks.compare import compare_runs
from twinchart.checks.verify import verify_run
from twinchart.console import notify
from twinchart.findings.changes import DEFAULT_MARGIN, Comparison
from twinchart.output.changes import CHANGES_PAGE
from twinchart.output.changes.terminal import print_changes
from twinchart.runner.folder import REPORT


def verify(folder: str | Path, *, summary: bool = False) -> tuple[str, ...]:
    """Recompute a run from its store, and give a sentence for each thing that is altered or missing."""
    found = verify_run(Path(folder).expanduser())
    for notice in found.notices:
        notify(notice)
    if summary:
        passed = f"Verified: nothing is altered.\nStore hash: {found.store_hash}"
        print("\n".join([*found.problems, "Not verified."]) if found.problems else passed)
    return tuple(found.problems)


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
    comparison = compare_runs(before, after, folder, margin, pairs=pairs)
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
