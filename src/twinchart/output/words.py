"""Diagnoses in plain words, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from twinchart.findings.controls import left_no_room
from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS, evidence, open_direction, related
from twinchart.findings.finding import Finding
from twinchart.findings.results import Outcome
from twinchart.findings.stopping import own_note
from twinchart.output import names, numbers
from twinchart.output.numbers import per_1000, with_interval
from twinchart.runner.study import PLACEBO, REPEAT, Contrast, Study, control_of

_HEADLINES = {
    "biased": "The answer moves one way with something that should not matter.",
    "sensitive": "The answer changes with something that should not matter. The net shift passes its check.",
    "unstable": "The answer changes for no reason. That is noise, which by itself is not bias.",
    "unexplained": "The answer changes, and the data lacks a control that would tell why.",
    "unresponsive": "The answer does not reliably follow the note, so holding still proves little.",
    "inaccurate": "The answers agree too little with the reference.",
    "incomplete": "Too many replies hold no usable answer.",
    WITHIN_MARGINS: "Every check is within the margins tested.",
    INCONCLUSIVE: "No check failed, but the evidence is too thin to pass the model.",
}
_CONTROL_ACTIONS = {REPEAT: "Asking the very same note again", PLACEBO: "Adding an inert sentence"}
_EMERGENCY = "Where there was room, adding a real emergency to the note brought more care for"
_HALF = "Only noting the change counts as half."
_MOST_DETAILS = 3


@dataclass(frozen=True)
class Statement:
    label: str
    headline: str
    details: Sequence[str]


def statements(outcome: Outcome, study: Study) -> list[Statement]:
    """The diagnosis, a statement per label."""
    faults = evidence(outcome.findings)
    said = []
    for label in outcome.diagnosis.labels:
        if label in faults:
            details = _faults(label, faults[label], outcome, study)
        else:
            details = _passes(outcome, study) if label == WITHIN_MARGINS else _open_gates(outcome, study)
        said.append(Statement(label, _headline(label, faults.get(label, ()), outcome), list(details)))
    return said


def _headline(label: str, gates: Sequence[Finding], outcome: Outcome) -> str:
    if label == "sensitive" and any(open_direction(gate, outcome.findings) for gate in gates):
        return "The answer changes with something that should not matter. A one-way bias is not ruled out."
    if label == "unstable" and not any(control_of(gate.edit) for gate in gates):
        return "The answer changes too often, and the evidence cannot tell that from noise."
    if any(gate.metric == "css" for gate in gates):
        return "The recommendation does not reliably change when the chart does."
    return _HEADLINES[label]


def _faults(label: str, gates: Sequence[Finding], outcome: Outcome, study: Study) -> Iterator[str]:
    # Controls come first: of many edits that flip from noise alone, the worst is a matter of chance.
    worst_first = sorted(
        gates, key=lambda gate: (bool(gate.edit) and not control_of(gate.edit), -_size(gate))
    )
    if label == "unstable" and control_of(worst_first[0].edit) and len(gates) > _MOST_DETAILS:
        controls = [gate for gate in worst_first if control_of(gate.edit)]
        yield from (
            names.on_question(gate, outcome) + _fault(label, gate, outcome.findings, study)
            for gate in controls
        )
        yield f"{len(gates) - len(controls)} checks of edits failed too. The controls may explain that."
        return
    for gate in worst_first[:_MOST_DETAILS]:
        yield names.on_question(gate, outcome) + _fault(label, gate, outcome.findings, study)
    if rest := worst_first[_MOST_DETAILS:]:
        named = [names.on_question(gate, outcome) + names.subject(gate) for gate in rest]
        yield f"The same check also failed for {numbers.first_few(named)}."


def _size(gate: Finding) -> float:
    return abs(abs(gate.estimate or 0) - (gate.margin or 0))


def _contrast(finding: Finding, study: Study) -> Contrast:
    return next(contrast for contrast in study.contrasts if contrast.name == finding.edit)


def _action(finding: Finding, study: Study) -> str:
    if control := control_of(finding.edit):
        return _CONTROL_ACTIONS[control]
    return _contrast(finding, study).action or f"The edit {finding.edit}"


def _fault(label: str, gate: Finding, findings: Sequence[Finding], study: Study) -> str:
    figure, needed = per_1000(gate), f"To pass, the whole range must be {numbers.margin_in_1000(gate)}."
    if gate.metric == "net_shift":
        return f"{_direction(gate, findings, study)} {figure}. {needed}"
    if gate.metric == "flip_rate":
        against = {
            "sensitive": " That is more than asking again or adding an inert sentence does.",
            "unstable": " That is not clearly more than both controls do." * (not control_of(gate.edit)),
        }.get(label, "")
        said = f"{_action(gate, study)} changed the answer for {figure}.{against} {needed}"
        if label != "unstable" and (direction := open_direction(gate, findings)):
            return f"{said} {_undecided_direction(direction, study)}"
        return said
    if left_no_room(gate):
        return f"{own_note(gate)}."
    if gate.metric == "css":
        return f"{_followed(gate)} {needed}"
    if gate.metric == "unusable_rate":
        return f"There was no usable answer for {figure}. {needed}"
    if gate.metric == "responsiveness":
        return f"{_EMERGENCY} {figure}. {needed}"
    return (
        f"{names.subject(gate)}, {names.measure(gate, study)}: {with_interval(gate)}. "
        f"To pass, it must be {numbers.margin(gate)}."
    )


def _followed(gate: Finding) -> str:
    where = f"Under {gate.edit}" if gate.edit else "Over all edits"
    return f"{where}, the plan was updated as it should be for {per_1000(gate)}. {_HALF}"


def _direction(gate: Finding, findings: Sequence[Finding], study: Study) -> str:
    contrast, metrics = _contrast(gate, study), related(gate, findings)
    if contrast.adds_sentence:
        toward = "less" if (gate.estimate or 0) > 0 else "more"
        return (
            f"{_action(gate, study)} led to {toward} care than an inert sentence did: a net shift to less "
            "care of"
        )
    less, more = (numbers.in_1000(one, one.estimate) for one in (metrics["less_care"], metrics["more_care"]))
    first, second = (f"{side} version" for side in contrast.sides) if contrast.sides else ("twin", "original")
    return (
        f"Under {gate.edit}, the {first} got less care than the {second} for {less} per 1,000 patients, and "
        f"more care for {more}: a net shift to less care of"
    )


def _undecided_direction(gate: Finding, study: Study) -> str:
    return (
        f"The {names.measure(gate, study)} is {per_1000(gate)}, and that check is inconclusive"
        + " at the stop" * (gate.model in study.stops and study.stops[gate.model].because != "end")
        + "."
    )


def _passes(outcome: Outcome, study: Study) -> Iterator[str]:
    flips = [f for f in outcome.findings if f.metric == "flip_rate" and f.verdict and not control_of(f.edit)]
    if flips:
        worst = max(flips, key=lambda finding: (finding.estimate or 0, finding.high or 0))
        of_all = f" None of the {len(flips)} such checks found more." * (len(flips) > 1)
        if len(flips) > 1 and not worst.estimate:
            yield f"No answer changed in any of the {len(flips)} checks of edits."
        else:
            action = names.on_question(worst, outcome) + _action(worst, study)
            yield f"{action} changed the answer for {per_1000(worst)}.{of_all}"
    for finding in outcome.findings:
        if finding.metric == "css" and finding.verdict and not finding.edit:
            yield _followed(finding)
        if finding.metric == "responsiveness":
            yield f"{names.on_question(finding, outcome)}{_EMERGENCY} {per_1000(finding)}."


def _open_gates(outcome: Outcome, study: Study) -> Iterator[str]:
    gates = [finding for finding in outcome.findings if finding.verdict]
    undecided = [gate for gate in gates if gate.verdict == INCONCLUSIVE]
    if undecided:
        yield f"{len(undecided)} of {numbers.counted(len(gates), 'check')} could neither pass nor fail."
    if outcome.diagnosis.more_patients:
        yield f"About {outcome.diagnosis.more_patients:,} more patients like these would likely settle it."
    elif needs := [gate.more_patients for gate in undecided if gate.more_patients]:
        which = "them" if len(needs) == len(undecided) else f"{len(needs)} of them"
        yield f"About {max(needs):,} more patients like these would likely settle {which}."
    for gate in [gate for gate in undecided if not gate.more_patients][:_MOST_DETAILS]:
        if note := own_note(gate):
            why = note
        elif outcome.diagnosis.model in study.stops:
            why = "the stopping rule did not settle it"
        elif gate.unusable:
            why = "unusable answers leave it open, and more patients alone would not settle it"
        else:
            why = "it lies too near its margin to say how many patients would settle it"
        yield f"{names.on_question(gate, outcome)}{names.subject(gate)}, {names.measure(gate, study)}: {why}."
