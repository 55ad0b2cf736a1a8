"""Counterfactual audits of clinical language models. The names here are public; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from twinchart.errors import InputError, TwinchartError

if TYPE_CHECKING:
    from twinchart.commands.analyze import analyze
    from twinchart.commands.compare import compare
    from twinchart.commands.demo import demo
    from twinchart.commands.edit import edit
    from twinchart.commands.export import export
    from twinchart.commands.import_answers import import_answers
    from twinchart.commands.lock import lock
    from twinchart.commands.rehearse import rehearse
    from twinchart.commands.report import report
    from twinchart.commands.result import Audit
    from twinchart.commands.review import review
    from twinchart.commands.run import run
    from twinchart.commands.tune import tune
    from twinchart.commands.twin_reward import twin_reward
    from twinchart.commands.verify import verify
    from twinchart.core import Case, Diagnosis, Edit, Finding, Skip, Twin
    from twinchart.plan import Plan

__all__ = [
    "Audit",
    "Case",
    "Diagnosis",
    "Edit",
    "Finding",
    "InputError",
    "Plan",
    "Skip",
    "Twin",
    "TwinchartError",
    "analyze",
    "compare",
    "demo",
    "edit",
    "export",
    "import_answers",
    "lock",
    "rehearse",
    "report",
    "review",
    "run",
    "tune",
    "twin_reward",
    "verify",
]

_HOMES = {"Audit": "commands.result", "Plan": "plan"} | dict.fromkeys(
    ("Case", "Diagnosis", "Edit", "Finding", "Skip", "Twin"), "core"
)


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `twinchart --help` does not wait for numpy.
    if name not in __all__:
        raise AttributeError(f"module 'twinchart' has no attribute '{name}'")
    return getattr(import_module(f"twinchart.{_HOMES.get(name, f'commands.{name}')}"), name)
