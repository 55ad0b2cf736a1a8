"""Rebuild a run's results from its store."""

from pathlib import Path

from twinchart.audit import report_audit
from twinchart.commands.result import Audit, finish


def report(folder: str | Path, *, summary: bool = False) -> Audit:
    """Rebuild a run's findings and report from its store, with no model call."""
    folder = Path(folder).expanduser()
    return finish(report_audit(folder), folder, summary)
