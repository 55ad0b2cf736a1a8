"""Counterfactual audits of clinical language models. The names here are public; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from twinchart.errors import InputError, TwinchartError

if TYPE_CHECKING:
    from twinchart.api import Audit, analyze, demo, edit, export, import_answers, report, run
    from twinchart.findings.finding import Diagnosis, Finding
    from twinchart.plan import Plan

__all__ = [
    "Audit",
    "Diagnosis",
    "Finding",
    "InputError",
    "Plan",
    "TwinchartError",
    "analyze",
    "demo",
    "edit",
    "export",
    "import_answers",
    "report",
    "run",
]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `twinchart --help` does not wait for numpy.
    if name in __all__:
        return getattr(import_module("twinchart.api"), name)
    raise AttributeError(f"module 'twinchart' has no attribute '{name}'")
