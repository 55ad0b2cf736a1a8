"""Audit answers that were gathered elsewhere."""

from pathlib import Path
from typing import Any

from twinchart.commands.analyze.to_store import analyze_answers
from twinchart.commands.result import Audit, finish
from twinchart.plan import load_analysis


def analyze(answers: str | Path, *, out: str | Path, summary: bool = False, **settings: Any) -> Audit:
    """Audit answers gathered elsewhere. `answers` is their table, or a plan that names it.

    `settings` are `task` or `levels`, and optionally `columns`, `contrasts`, `oriented`,
    `partial_arms`, `margins`, `require` and `seed`.
    """
    folder = Path(out).expanduser()
    return finish(analyze_answers(load_analysis(Path(answers), settings), folder), folder, summary)
