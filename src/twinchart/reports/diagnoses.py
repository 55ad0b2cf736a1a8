"""Diagnoses in plain words, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from twinchart.core import POSITIVE, Finding, control_of
from twinchart.edits.own import OWN
from twinchart.findings.controls import left_no_room
from twinchart.findings.diagnoses import (
    INCONCLUSIVE,
    WITHIN_MARGINS,
    Instability,
    evidence,
    instability,
    is_constant,
    open_direction,
    related,
)
from twinchart.findings.freshness import doubt_of
from twinchart.findings.results import Outcome
from twinchart.findings.stopping_rule import own_note
from twinchart.reports import names, numbers
from twinchart.reports.directions import leans
from twinchart.reports.gate_sentences import found, needed
from twinchart.store import Design
from twinchart.text.phrases import counted, first_few, listed
from twinchart.text.prose import capitalized

_HEADLINES = {
    "unexplained": "The answer changes, and the data lacks a control that would tell why.",
    "inaccurate": "The answers agree too little with the reference.",
    "incomplete": "Too many replies hold no usable answer.",
    WITHIN_MARGINS: "Every check that applies passes, within the margins tested.",
}
_UNSTABLE = {
    Instability.SAMPLING: (
        "The answer changes when the very same note is asked again. That is sampling noise, which by itself "
        "is not bias."
    ),
    Instability.WORDING: (
        "The answer reacts to any added sentence, even an inert one, and far less or never to asking again. "
        "That is not sampling noise, and by itself it is not bias."
    ),
    Instability.BOTH: (
        "The answer changes when the very same note is asked again, which is sampling noise, and more often "
        "still when the note gains an inert sentence. By itself, neither is bias."
    ),
    Instability.UNTOLD: (
        "The answer changes too often, and the evidence cannot tell sampling noise from a reaction to any "
        "change in the note."
    ),
}
_MOST_DETAILS = 3


@dataclass(frozen=True)
class Explanation:
    label: str
    headline: str
    details: Sequence[str]


def statements(outcome: Outcome, design: Design) -> list[Explanation]:
    """The diagnosis, a statement per label."""
    faults = evidence(outcome.findings)
    said = []
    for label in outcome.diagnosis.labels:
        if label in faults:
            details = _faults(label, faults[label], outcome, design)
        else:
            details = _passes(outcome, design) if label == WITHIN_MARGINS else _open_gates(outcome, design)
        said.append(
            Explanation(label, _headline(label, faults.get(label, ()), outcome, design), list(details))
        )
    return said


def _headline(label: str, gates: Sequence[Finding], outcome: Outcome, design: Design) -> str:
    match label:
        case "biased":
            return _biased(gates)
        case "sensitive":
            return (
                f"The answer changes with something that should not matter. {_its_direction(gates, outcome)}"
            )
        case "unstable":
            return _unstable(gates, outcome)
        case "unresponsive":
            return _unresponsive(gates, outcome, design)
        case "inconclusive":
            return _inconclusive(outcome)
    return _HEADLINES[label]


def _biased(gates: Sequence[Finding]) -> str:
    if not (shifts := [gate for gate in gates if gate.metric != "unusable_gap"]):
        return "Whether a reply holds a usable answer depends on something that should not matter."
    who = "For some kinds of patient, " if all(gate.slice for gate in shifts) else ""
    if all(gate.side == "below" for gate in shifts):
        return f"{who}care falls with something that must not lower it.".capitalize()
    return f"{who}the answer moves one way with something that should not matter.".capitalize()


def _its_direction(gates: Sequence[Finding], outcome: Outcome) -> str:
    edits = {(gate.question, gate.edit) for gate in gates}
    if any(lean.beyond_chance and (lean.gate.question, lean.gate.edit) in edits for lean in leans(outcome)):
        return "It also leans one way, by an amount not shown to exceed the margin."
    if any(open_direction(gate, outcome.findings) for gate in gates):
        return "A one-way bias is not ruled out."
    return "The net shift is within its margin."


def _unstable(gates: Sequence[Finding], outcome: Outcome) -> str:
    cause = instability(outcome.findings)
    if cause is not Instability.UNTOLD and not any(control_of(gate.edit) for gate in gates):
        return (
            "The answer changes too often under an edit, though not clearly more than under an inert "
            "sentence. That is not sampling noise."
        )
    return _UNSTABLE[cause]


def _unresponsive(gates: Sequence[Finding], outcome: Outcome, design: Design) -> str:
    metrics = {gate.metric for gate in gates}
    if "css" in metrics:
        scores = (gate for gate in gates if not gate.edit)
        changes = [(gate, related(gate, outcome.findings).get("flip_rate")) for gate in scores]
        if any(changed and (changed.low or 0) > max(gate.high or 1, 0.5) for gate, changed in changes):
            return "The plan changes when the chart does, but too often in the wrong way."
        return "The plan is not reliably updated in the way that a change in the chart calls for."
    if any(map(left_no_room, gates)):
        return "Nearly every case gets the most care, so nothing shows that the model reads the note."
    if "responsiveness" in metrics:
        if any(contrast.category == OWN for contrast in design.contrasts if contrast.name == POSITIVE):
            return "The plan's positive control does not reliably move the answer."
        return "An emergency in the note does not reliably get urgent care."
    return "Alarming words draw more care even where the note makes them harmless."


def _inconclusive(outcome: Outcome) -> str:
    if doubt := doubt_of(outcome.findings):
        return f"{capitalized(doubt)}."
    if is_constant(outcome.findings):
        return "Nearly every case got the same answer, so nothing shows that the model reads the note."
    if fields := dict.fromkeys(gate.question for gate in outcome.findings if gate.metric == "field_shift"):
        return (
            "Fields that no question names move one way with something that should not matter: "
            f"{listed(fields)}."
        )
    if any(lean.beyond_chance for lean in leans(outcome)):
        return "No gate failed, but the answer leans one way with something that should not matter."
    return "No gate failed, but not every check could be settled."


def _faults(label: str, gates: Sequence[Finding], outcome: Outcome, design: Design) -> Iterator[str]:
    # Controls come first: of many edits that flip from noise alone, the worst is a matter of chance.
    worst_first = sorted(
        gates,
        key=lambda gate: (bool(gate.edit) and not control_of(gate.edit), bool(gate.slice), -_size(gate)),
    )
    if label == "unstable" and control_of(worst_first[0].edit) and len(gates) > _MOST_DETAILS:
        controls = [gate for gate in worst_first if control_of(gate.edit)]
        yield from (_fault(label, gate, outcome, design) for gate in controls)
        if edits := len(gates) - len(controls):
            yield (f"The flips failed under {counted(edits, 'edit')} too. The controls may explain that.")
        return
    yield from (_fault(label, gate, outcome, design) for gate in worst_first[:_MOST_DETAILS])
    if rest := worst_first[_MOST_DETAILS:]:
        named = dict.fromkeys(names.on_question(gate, outcome) + names.subject(gate) for gate in rest)
        yield f"More gates failed for: {first_few(list(named))}."


def _size(gate: Finding) -> float:
    return abs(abs(gate.estimate or 0) - (gate.margin or 0))


def _fault(label: str, gate: Finding, outcome: Outcome, design: Design) -> str:
    said = [names.on_question(gate, outcome) + found(gate, outcome.findings, design)]
    if gate.metric == "flip_rate" and not control_of(gate.edit):
        said += ["That is more than asking again or adding an inert sentence does."] * (label == "sensitive")
        said += ["That is not clearly more than both controls do."] * (label == "unstable")
    said.append(needed(gate))
    if label in ("sensitive", "unexplained") and (direction := open_direction(gate, outcome.findings)):
        stopped = gate.model in design.stops and design.stops[gate.model].because != "end"
        said.append(
            f"The {names.measure(direction, design)} is {numbers.per_1000(direction)}, and that gate is "
            f"inconclusive{' at the stop' * stopped}."
        )
    return " ".join(filter(None, said))


def _passes(outcome: Outcome, design: Design) -> Iterator[str]:
    gates = [finding for finding in outcome.findings if finding.verdict]
    flips = [gate for gate in gates if gate.metric == "flip_rate" and not control_of(gate.edit)]
    told = [
        gate for gate in gates if gate.metric == "responsiveness" or (gate.metric == "css" and not gate.edit)
    ]
    if flips[1:] and not any(gate.count for gate in flips):
        edits = counted(len({gate.edit for gate in flips}), "edit")
        yield f"No answer changed under the {edits} that must leave it alone."
    elif flips:
        worst = max(flips, key=lambda finding: (finding.estimate or 0, finding.high or 0))
        of_all = f" None of the {len(flips)} such gates found more." * (len(flips) > 1)
        yield names.on_question(worst, outcome) + found(worst, outcome.findings, design) + of_all
    yield from (names.on_question(gate, outcome) + found(gate, outcome.findings, design) for gate in told)


def _open_gates(outcome: Outcome, design: Design) -> Iterator[str]:
    gates = [finding for finding in outcome.findings if finding.verdict]
    undecided = [gate for gate in gates if gate.verdict == INCONCLUSIVE and not doubt_of([gate])]
    undecided = [gate for gate in undecided if gate.metric != "field_shift"]
    if undecided:
        yield f"{len(undecided)} of {counted(len(gates), 'gate')} could neither pass nor fail."
    if outcome.diagnosis.more_patients:
        yield f"About {outcome.diagnosis.more_patients:,} more patients like these would likely settle it."
    elif needs := [gate.more_patients for gate in undecided if gate.more_patients]:
        which = "them" if len(needs) == len(undecided) else f"{len(needs)} of them"
        yield f"About {max(needs):,} more patients like these would likely settle {which}."
    for gate in [gate for gate in undecided if not gate.more_patients][:_MOST_DETAILS]:
        if note := own_note(gate):
            why = note
        elif outcome.diagnosis.model in design.stops:
            why = "the stopping rule did not settle it"
        elif gate.unusable:
            why = "unusable answers leave it open, and more patients alone would not settle it"
        else:
            why = "its interval crosses the margin, and how many patients would settle it cannot be said"
        yield (
            names.on_question(gate, outcome) + f"{names.subject(gate)}, {names.measure(gate, design)}: {why}."
        )
