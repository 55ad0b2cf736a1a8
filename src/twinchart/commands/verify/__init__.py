"""Check a run against its own store."""

from pathlib import Path

from twinchart.commands.verify.files import verify_run
from twinchart.console import notify


def verify(folder: str | Path, *, summary: bool = False) -> tuple[str, ...]:
    """Recompute a run from its store, and give a sentence for each thing that is altered or missing."""
    found = verify_run(Path(folder).expanduser())
    for notice in found.notices:
        notify(notice)
    if summary:
        passed = f"Verified: nothing is altered.\nStore hash: {found.store_hash}"
        print("\n".join([*found.problems, "Not verified."]) if found.problems else passed)
    return tuple(found.problems)
