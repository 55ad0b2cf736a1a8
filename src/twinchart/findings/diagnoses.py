"""What one model's failed gates mean: bias, noise, or a model that is not reading."""

from collections.abc import Sequence
from enum import Enum, auto

from twinchart.core import REPEAT, Finding, control_of
from twinchart.core.metrics import BEYOND_NOISE, GATE_RULES

WITHIN_MARGINS, INCONCLUSIVE = "within-margins", "inconclusive"
FAULTS = ("biased", "sensitive", "unstable", "unexplained", "unresponsive", "inaccurate", "incomplete")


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


def established_direction(gate: Finding) -> bool:
    """Whether it is a direction gate whose interval excludes zero, on a side that the gate forbids."""
    if gate.metric != "net_shift" or not gate.verdict or gate.low is None or gate.high is None:
        return False
    return gate.low > 0 or (gate.high < 0 and gate.side == "within")


def is_constant(findings: Sequence[Finding]) -> bool:
    """Whether nearly every original got one answer, with no reference to show that it is right."""
    return any(finding.metric == "commonest_answer" and finding.verdict for finding in findings)


class Instability(Enum):
    SAMPLING = auto()
    """The very same note gets another answer."""
    WORDING = auto()
    """Any change to the note moves the answer, and asking again does not."""
    BOTH = auto()
    UNTOLD = auto()


def instability(findings: Sequence[Finding]) -> Instability:
    """What lies behind the label `unstable`."""
    repeats = {f.question: f for f in findings if f.edit == REPEAT and f.metric == "flip_rate" and f.pairs}
    failed = evidence(findings).get("unstable", [])

    def exceeds_repeats(gate: Finding) -> bool:
        if not (again := repeats.get(gate.question)):
            return False
        return ((gate.low if again.count else gate.estimate) or 0) > (again.high or 1)

    by_wording = any(map(exceeds_repeats, failed))
    if any(gate.edit == REPEAT for gate in failed):
        return Instability.BOTH if by_wording else Instability.SAMPLING
    return Instability.WORDING if by_wording else Instability.UNTOLD


def _clearly_beyond_noise(over_placebo: Finding, over_repeat: Finding) -> bool:
    """A placebo that flips no more than asking again needs no test, whose interval may be wider."""
    placebo_adds_nothing = (over_placebo.estimate or 0) >= (over_repeat.estimate or 0)
    return (over_repeat.low or 0) > 0 and ((over_placebo.low or 0) > 0 or placebo_adds_nothing)


def _fault(gate: Finding, findings: Sequence[Finding]) -> str | None:
    if diagnosis := GATE_RULES[gate.metric].diagnosis:
        return diagnosis
    if control_of(gate.edit):
        return "unstable"
    of_edit = (f for f in findings if (f.question, f.edit) == (gate.question, gate.edit))
    if any(f.metric == "net_shift" and f.verdict == "fail" for f in of_edit):
        return None  # the direction gate tells this story
    metrics = related(gate, findings)
    excesses = [metrics[name] for name in BEYOND_NOISE[:2] if name in metrics]
    if any(excess.verdict == "fail" for excess in excesses):
        return "sensitive" if gate.metric in BEYOND_NOISE else None
    if len([excess for excess in excesses if excess.low is not None]) == 2:
        return "sensitive" if _clearly_beyond_noise(*excesses) else "unstable"
    told_by_flips = gate.metric != "flip_rate" and metrics["flip_rate"].verdict == "fail"
    return None if told_by_flips else "unexplained"
