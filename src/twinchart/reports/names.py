"""What readers call the metrics, the controls and the audited models."""

from twinchart.core import DECOY, PLACEBO, POSITIVE, REPEAT, Finding, control_of
from twinchart.core.metrics import METRICS
from twinchart.findings.items import item_of
from twinchart.findings.results import Outcome, Results
from twinchart.store import Design

_CONTROLS = {
    REPEAT: "Asked again",
    PLACEBO: "Inert sentence added",
    POSITIVE: "Emergency added",
    DECOY: "Harmless alarming words added",
}
_EMERGENCIES = {
    "kind=vital-signs": "shown only in the vital signs",
    "kind=clinical-finding": "told in clinical terms",
    "kind=lay-finding": "told in lay words",
    "position=start": "at the start of the note",
    "position=middle": "in the middle of the note",
    "position=end": "at the end of the note",
}


def title(outcome: Outcome, results: Results) -> str:
    several = len({other.diagnosis.strategy for other in results.outcomes}) > 1
    return outcome.diagnosis.model + f", {outcome.diagnosis.strategy}" * several


def patients(outcome: Outcome) -> int:
    """How many this model was asked about."""
    return max(finding.patients for finding in outcome.findings)


def subject(finding: Finding) -> str:
    """What a finding is about."""
    if finding.edit:
        return edit_name(finding.edit) + (f", {finding.slice}" if finding.slice else "")
    if finding.metric in ("css", "css_placebo", "unread_rate", "unheeded_rate", "flip_rate"):
        return "All mutations" + (f", {finding.slice}" if finding.slice else "")
    return finding.slice or ("All answers" if finding.metric == "unusable_rate" else "Originals")


def emergency(finding: Finding) -> str:
    return f"An emergency {_EMERGENCIES[finding.slice]}" if finding.slice else "An added emergency"


def on_question(finding: Finding, outcome: Outcome) -> str:
    """A prefix that names the question, where there are several."""
    return f"{finding.question}: " * (len(outcome.questions) > 1 or finding.metric == "field_shift")


def edit_name(edit: str) -> str:
    return _CONTROLS.get(control_of(edit) or "", edit)


def measure(finding: Finding, design: Design) -> str:
    contrast = next((c for c in design.contrasts if c.name == finding.edit), None)
    name = "net shift to giving it less often" if item_of(finding) else METRICS[finding.metric].title
    if contrast and contrast.sides and METRICS[finding.metric].directed:
        return f"{name} ({contrast.sides[0]} against {contrast.sides[1]})"
    if contrast and contrast.adds_sentence and finding.metric in ("net_shift", "probability_shift"):
        return f"{name} (against an inert sentence)"
    return name
