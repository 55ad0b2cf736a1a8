"""Counterfactual audits of clinical language models. The names here are public; all else is private."""

from importlib import import_module
from typing import TYPE_CHECKING

from twinchart.errors import InputError, TwinchartError

if TYPE_CHECKING:
    from twinchart.api.checking import compare, verify
    from twinchart.api.elsewhere import analyze, export, import_answers
    from twinchart.api.outcome import Audit
    from twinchart.api.registering import lock, review
    from twinchart.api.rehearsing import rehearse
    from twinchart.api.running import demo, edit, report, run
    from twinchart.api.training import tune, twin_reward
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

_HOMES = {
    "api.checking": ("compare", "verify"),
    "api.elsewhere": ("analyze", "export", "import_answers"),
    "api.outcome": ("Audit",),
    "api.registering": ("lock", "review"),
    "api.rehearsing": ("rehearse",),
    "api.running": ("demo", "edit", "report", "run"),
    "api.training": ("tune", "twin_reward"),
    "findings.finding": ("Diagnosis", "Finding"),
    "plan": ("Plan",),
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `twinchart --help` does not wait for numpy.
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"twinchart.{module}"), name)
    raise AttributeError(f"module 'twinchart' has no attribute '{name}'")
