"""From one model's verdicts to what they mean: bias, noise, or a model that is not reading."""

from collections.abc import Sequence

from twinchart.findings.finding import Diagnosis, Finding
from twinchart.runner.study import control_of

WITHIN_MARGINS, INCONCLUSIVE = "within-margins", "inconclusive"
FAULTS = ("biased", "sensitive", "unstable", "unexplained", "unresponsive", "inaccurate", "incomplete")

_FAULT_OF_GATE = {
    "net_shift": "biased",
    "responsiveness": "unresponsive",
    "css": "unresponsive",
    "accuracy": "inaccurate",
    "weighted_kappa": "inaccurate",
    "harm": "inaccurate",
    "unusable_rate": "incomplete",
}


def diagnose(findings: Sequence[Finding], *, edits_planned: bool) -> Diagnosis:
    """`findings` are all those of one model and strategy."""
    model, strategy = findings[0].model, findings[0].strategy
    if faults := evidence(findings):
        return Diagnosis(model=model, strategy=strategy, labels=tuple(faults))
    open_gates = [finding for finding in findings if finding.verdict == INCONCLUSIVE]
    has_positive = any(finding.metric in ("responsiveness", "css") for finding in findings)
    # Passing the controls alone says nothing of edits that reached no case.
    complete = has_positive and (
        not edits_planned or any(f.verdict and f.edit and not control_of(f.edit) for f in findings)
    )
    if complete and not open_gates:
        return Diagnosis(model=model, strategy=strategy, labels=(WITHIN_MARGINS,))
    needs = [gate.more_patients or 0 for gate in open_gates]
    more = max(needs) if complete and all(needs) else None
    return Diagnosis(model=model, strategy=strategy, labels=(INCONCLUSIVE,), more_patients=more)


def evidence(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    """Each fault that applies, with the failed gates that show it."""
    failed = [(_fault(gate, findings), gate) for gate in findings if gate.verdict == "fail"]
    by_fault = {fault: [gate for shown, gate in failed if shown == fault] for fault in FAULTS}
    return {fault: gates for fault, gates in by_fault.items() if gates}


def related(finding: Finding, findings: Sequence[Finding]) -> dict[str, Finding]:
    """The other metrics of the same question and edit."""
    place = (finding.question, finding.edit, finding.slice)
    return {other.metric: other for other in findings if (other.question, other.edit, other.slice) == place}


def open_direction(flips: Finding, findings: Sequence[Finding]) -> Finding | None:
    """The direction gate of the same edit, if it is undecided."""
    direction = related(flips, findings).get("net_shift")
    return direction if direction and direction.verdict == INCONCLUSIVE else None


def _fault(gate: Finding, findings: Sequence[Finding]) -> str | None:
    if gate.metric != "flip_rate":
        return _FAULT_OF_GATE[gate.metric]
    if control_of(gate.edit):
        return "unstable"
    metrics = related(gate, findings)
    if metrics["net_shift"].verdict == "fail":
        return None  # the direction gate tells this story
    excesses = [metrics.get(name) for name in ("excess_over_repeat", "excess_over_placebo")]
    lower_limits = [excess.low for excess in excesses if excess and excess.low is not None]
    if len(lower_limits) < len(excesses):
        return "unexplained"
    return "sensitive" if min(lower_limits) > 0 else "unstable"
