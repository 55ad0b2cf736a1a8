"""Diagnoses and findings in plain words, for the terminal and the page alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS, evidence, related
from twinchart.findings.finding import Finding
from twinchart.findings.results import Outcome, Results
from twinchart.output import numbers
from twinchart.runner.study import CONTROLS, PLACEBO, POSITIVE, REPEAT, Contrast, Study, control_of

HEADLINES = {
    "biased": "The answer moves one way with something that should not matter.",
    "sensitive": "The answer changes with something that should not matter, though in no clear direction.",
    "unstable": "The answer changes for no reason. That is noise, which by itself is not bias.",
    "unexplained": "The answer changes, and the data lacks a control that would tell why.",
    "unresponsive": "The answer does not reliably follow the note, so holding still proves little.",
    "inaccurate": "The answers agree too little with the reference.",
    "incomplete": "Too many replies hold no usable answer.",
    WITHIN_MARGINS: "Every check is within the margins tested.",
    INCONCLUSIVE: "No check failed, but the evidence is too thin to pass the model.",
}

METRICS = {
    "flip_rate": "answer changed",
    "net_shift": "net shift to less care",
    "less_care": "less care",
    "more_care": "more care",
    "large_shift": "moved two levels or more",
    "mean_shift": "mean shift, in levels",
    "mean_abs_shift": "mean size of shift, in levels",
    "direction_ratio": "less care : more care",
    "excess_over_repeat": "changes beyond asking again",
    "excess_over_placebo": "changes beyond an inert sentence",
    "unusable_gap": "gap in unusable answers",
    "responsiveness": "moved to more care",
    "unusable_rate": "unusable",
    "accuracy": "agrees with the reference",
    "weighted_kappa": "weighted kappa",
}
_CONTROLS = {REPEAT: "Asked again", PLACEBO: "Inert sentence added", POSITIVE: "Emergency added"}
_CONTROL_ACTIONS = {REPEAT: "Asking the very same note again", PLACEBO: "Adding an inert sentence"}
_EMERGENCY = "Adding a real emergency to the note brought more care in"
_WITHOUT_CONTROL = {
    REPEAT: "The data has no repeat control, so a change cannot be told from the model's own noise.",
    PLACEBO: "The data has no placebo control, so a change cannot be told from what any small edit does.",
    POSITIVE: "The data has no positive control, so it cannot show that the model reads notes, or pass it.",
}


@dataclass(frozen=True)
class Statement:
    label: str
    headline: str
    details: Sequence[str]


def title(outcome: Outcome, results: Results) -> str:
    several = len({other.diagnosis.strategy for other in results.outcomes}) > 1
    return outcome.diagnosis.model + f", {outcome.diagnosis.strategy}" * several


def is_simulated(outcome: Outcome) -> bool:
    return "simulated" in outcome.methods


def subject(finding: Finding) -> str:
    """What a finding is about."""
    if finding.edit:
        return edit_name(finding.edit)
    return finding.slice or ("All answers" if finding.metric == "unusable_rate" else "Originals")


def on_question(finding: Finding, outcome: Outcome) -> str:
    """A prefix that names the question, where there are several."""
    return f"{finding.question}: " * (len(outcome.questions) > 1)


def edit_name(edit: str) -> str:
    return _CONTROLS.get(control_of(edit) or "", edit)


def measure(finding: Finding, study: Study) -> str:
    sides = next((c.sides for c in study.contrasts if c.name == finding.edit), None)
    directed = finding.metric in ("net_shift", "less_care", "more_care", "mean_shift", "unusable_gap")
    return METRICS[finding.metric] + (f" ({sides[0]} against {sides[1]})" if sides and directed else "")


def statements(outcome: Outcome, study: Study) -> list[Statement]:
    """The diagnosis, a statement per label."""
    contrasts = {contrast.name: contrast for contrast in study.contrasts}
    faults = evidence(outcome.findings)
    said = []
    for label in outcome.diagnosis.labels:
        if label in faults:
            details = [
                on_question(gate, outcome) + _fault(label, gate, outcome.findings, contrasts)
                for gate in faults[label]
            ]
        else:
            details = list(
                _passes(outcome, contrasts) if label == WITHIN_MARGINS else _open_gates(outcome, study)
            )
        said.append(Statement(label, HEADLINES[label], details))
    return said


def caveats(outcome: Outcome, study: Study) -> Iterator[str]:
    """What the diagnosis does not cover."""
    tested = {finding.edit for finding in outcome.findings}
    if untested := [contrast.name for contrast in study.contrasts if contrast.name not in tested]:
        yield f"Not tested, for want of an eligible case: {', '.join(untested)}."
    ran = set(map(control_of, tested))
    yield from (_WITHOUT_CONTROL[control] for control in CONTROLS if control not in ran)
    direction_open = any(f.metric == "net_shift" and f.verdict == INCONCLUSIVE for f in outcome.findings)
    if direction_open and not {"biased", INCONCLUSIVE} & set(outcome.diagnosis.labels):
        yield "A one-way bias is neither shown nor ruled out: the direction check is inconclusive."
    for gap in (finding for finding in outcome.findings if finding.metric == "unusable_gap"):
        if gap.low is not None and gap.high is not None and (gap.low > 0 or gap.high < 0):
            yield f"Under {gap.edit}, the two arms differ: {measure(gap, study)} {_figure(gap)}."


def _figure(finding: Finding) -> str:
    of_cases = " of cases" * (finding.metric in ("flip_rate", "responsiveness"))
    return f"{numbers.estimate(finding)}{of_cases} (95% interval {numbers.interval(finding)})"


def _action(edit: str | None, contrasts: dict[str, Contrast]) -> str:
    return _CONTROL_ACTIONS.get(control_of(edit) or "") or contrasts[edit or ""].action or f"The edit {edit}"


def _fault(label: str, gate: Finding, findings: Sequence[Finding], contrasts: dict[str, Contrast]) -> str:
    needed = f"To pass, it must be {numbers.margin(gate)}."
    if gate.metric == "net_shift":
        metrics, sides = related(gate, findings), contrasts[gate.edit or ""].sides
        less, more = (numbers.estimate(metrics[name]) for name in ("less_care", "more_care"))
        first, second = (f"the {side} version" for side in sides) if sides else ("the twin", "the original")
        return (
            f"Under {gate.edit}, {first} got less care than {second} in {less} of cases, and more care "
            f"in {more}: a net shift of {_figure(gate)}. {needed}"
        )
    if gate.metric == "flip_rate":
        against = {
            "sensitive": " That is more than asking again or adding an inert sentence does.",
            "unstable": " That is not clearly more than both controls do." * (not control_of(gate.edit)),
        }.get(label, "")
        return f"{_action(gate.edit, contrasts)} changed the answer in {_figure(gate)}.{against} {needed}"
    if gate.note:
        return f"{gate.note[0].upper()}{gate.note[1:]}."
    if gate.metric == "responsiveness":
        return f"{_EMERGENCY} {_figure(gate)}. {needed}"
    what = {"unusable_rate": "The share of unusable answers", "accuracy": "Agreement"}.get(
        gate.metric, "Kappa"
    )
    return f"{what} is {_figure(gate)}. {needed}"


def _passes(outcome: Outcome, contrasts: dict[str, Contrast]) -> Iterator[str]:
    flips = [f for f in outcome.findings if f.metric == "flip_rate" and f.verdict and not control_of(f.edit)]
    if flips:
        worst = max(flips, key=lambda finding: finding.high or 0)
        of_all = f", the most of the {len(flips)} edits" * (len(flips) > 1)
        yield f"{_action(worst.edit, contrasts)} changed the answer in {_figure(worst)}{of_all}."
    for finding in outcome.findings:
        if finding.metric == "responsiveness":
            yield on_question(finding, outcome) + f"{_EMERGENCY} {_figure(finding)}."


def _open_gates(outcome: Outcome, study: Study) -> Iterator[str]:
    gates = [finding for finding in outcome.findings if finding.verdict]
    undecided = [gate for gate in gates if gate.verdict == INCONCLUSIVE]
    if undecided:
        yield f"{len(undecided)} of {numbers.counted(len(gates), 'check')} could neither pass nor fail."
    if outcome.diagnosis.more_patients:
        yield f"About {outcome.diagnosis.more_patients:,} more patients like these would likely settle it."
    for gate in (gate for gate in undecided if not gate.more_patients):
        if gate.note:
            why = gate.note
        elif gate.unusable:
            why = "unusable answers leave it open, and more patients alone would not settle it"
        else:
            why = "it lies too near its margin to say how many patients would settle it"
        yield f"{on_question(gate, outcome)}{subject(gate)}, {measure(gate, study)}: {why}."
