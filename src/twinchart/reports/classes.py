"""One model's verdict on each class of edit: the protected classes first, then any other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from twinchart.core import (
    INVARIANCE,
    RESPONSIVENESS,
    Contrast,
    Expectation,
    Finding,
    Verdict,
    control_of,
    group_of,
    grouped,
)
from twinchart.core.metrics import METRICS
from twinchart.edits.protected import PROTECTED_CLASSES, protected_class
from twinchart.findings.checks import combined
from twinchart.findings.diagnoses import INCONCLUSIVE, established_direction, evidence, is_constant
from twinchart.findings.results import Outcome
from twinchart.store import Design

_SEVERITY = (None, "pass", INCONCLUSIVE, "fail")
_DIRECTIONS = ("net_shift", "excess_less_care", "less_care", "css")
OF_AN_EDIT = ("biased", "sensitive")
"""The faults that belong to a class. The others are the model's, whatever the edit."""


@dataclass(frozen=True)
class ClassResult:
    name: str
    verdict: Verdict
    edits: Sequence[str]
    gate: Finding
    """The worst of those that decide it."""
    direction: Finding
    """The worst of those that say who got less."""
    is_for_free: bool
    """Its gates pass, in a model that does not read. That is no pass of the class."""


def class_of(edit: Contrast) -> str:
    if edit.crosses:
        return "edits made at once"
    if protected := protected_class(edit.name):
        return protected
    if edit.name.startswith("context/") and edit.category:
        return f"{edit.category} context"
    return edit.name.partition("=")[0] if "=" in edit.name else group_of(edit.name)


def classes_by_edit(design: Design) -> dict[str, str]:
    """A mutation is gated with its family, which is so an edit here too."""
    families = {group_of(edit.name) for edit in design.contrasts if edit.expectation is Expectation.UPDATE}
    edits = {edit.name: class_of(edit) for edit in design.contrasts if not control_of(edit.name)}
    return edits | {family: family for family in families if family in edits.values()}


def class_results(outcome: Outcome, design: Design) -> dict[str, ClassResult]:
    classes, faults = classes_by_edit(design), evidence(outcome.findings)
    failed = [gate for label in OF_AN_EDIT for gate in faults.get(label, ())]
    gates = [f for f in outcome.findings if f.verdict and (f.check == INVARIANCE or f.metric == "css")]
    by_class = grouped(
        (gate for gate in gates + failed if gate.edit in classes), lambda gate: classes[gate.edit or ""]
    )
    reads = outcome.diagnosis.checks[RESPONSIVENESS] != "fail" and not is_constant(outcome.findings)
    return {name: _result(name, by_class[name], reads) for name in in_order(by_class)}


def _result(name: str, gates: Sequence[Finding], reads: bool) -> ClassResult:
    if is_for_free := not reads and all(
        gate.verdict == "pass" and gate.check == INVARIANCE for gate in gates
    ):
        gates = [replace(gate, verdict="inconclusive") for gate in gates]
    return ClassResult(
        name,
        combined(gate.verdict for gate in gates),
        list(dict.fromkeys(gate.edit or "" for gate in gates)),
        worst(gates),
        worst([gate for gate in gates if gate.metric in _DIRECTIONS] or gates),
        is_for_free,
    )


def in_order(classes: Iterable[str]) -> list[str]:
    names = list(classes)
    return list(dict.fromkeys([*(name for name in PROTECTED_CLASSES if name in names), *names]))


def worst(gates: Iterable[Finding]) -> Finding:
    return max(gates, key=badness)


def badness(gate: Finding) -> tuple[int, bool, bool, bool, float, float]:
    """A direction comes before other measures with its verdict, since it says who got less."""
    width = (gate.high or 0) - (gate.low or 0)
    severity, is_direction = _SEVERITY.index(gate.verdict), gate.metric in _DIRECTIONS
    return severity, is_direction, not gate.slice, established_direction(gate), affected(gate), width


def affected(gate: Finding) -> float:
    """The share of patients that it counts against the model. For kappa, how far it falls short."""
    if gate.estimate is None:
        return 0
    if gate.metric == "weighted_kappa":
        return (gate.margin or 0) - gate.estimate
    if METRICS[gate.metric].higher_is_better:
        return 1 - gate.estimate
    return abs(gate.estimate) if gate.side == "within" else gate.estimate
