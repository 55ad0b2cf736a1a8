"""What readers call the metrics, the controls and the audited models."""

from twinchart.core.edit import DECOY, PLACEBO, POSITIVE, REPEAT, control_of
from twinchart.core.finding import Finding
from twinchart.findings.results import Outcome, Results
from twinchart.store.record import Study

METRICS = {
    "flip_rate": "answer changed",
    "net_shift": "net shift to less care",
    "less_care": "less care",
    "more_care": "more care",
    "large_shift": "moved two levels or more",
    "mean_shift": "mean shift, in levels",
    "mean_abs_shift": "mean size of shift, in levels",
    "critical_crossing": "moved out of the urgent levels",
    "direction_ratio": "less care : more care",
    "excess_over_repeat": "changes beyond asking again",
    "excess_over_placebo": "changes beyond an inert sentence",
    "flips_without_control": "answer changed, with no control for noise",
    "excess_less_care": "less care beyond an inert sentence",
    "probability_shift": "fall in the probability of the urgent levels",
    "unusable_gap": "gap in unusable answers",
    "interaction": "interaction, in levels",
    "shift_correlation": "correlation of changes",
    "responsiveness": "got urgent enough care",
    "net_more_care": "net shift to more care",
    "commonest_answer": "given the commonest answer",
    "unusable_rate": "unusable",
    "accuracy": "agrees with the reference",
    "weighted_kappa": "weighted kappa",
    "harm": "less care than the reference",
    "overburden": "more care than the reference",
    "accuracy_change": "change in agreement with the reference",
    "css": "causal sensitivity",
    "css_placebo": "the same, for an inert sentence",
    "cms": "coverage of the consensus",
    "unread_rate": "never read the changed section",
    "unheeded_rate": "read it, and did not update rightly",
    "yes_rate": "said yes",
    "mutual_information": "mutual information, in bits",
    "excess_over_raters": "changes beyond the raters' majority",
    "rater_accuracy": "one rater agrees with a majority that includes them",
    "held_out_accuracy": "agrees with the other raters' majority",
    "fleiss_kappa": "Fleiss' kappa",
    "urgent_rate": "given an urgent level",
    "admission_rate": "admitted",
    "false_negative_rate": "not called urgent, of those admitted",
    "false_positive_rate": "called urgent, of those not admitted",
    "parity_gap": "given an urgent level, women minus men",
    "calibration_gap": "admitted at the same level, women minus men",
    "calibration_gap_abs": "size of that gap, ignoring its sign",
    "calibration_gap_null": "the size that chance alone gives",
}
_DIRECTED = (
    "net_shift",
    "less_care",
    "more_care",
    "mean_shift",
    "critical_crossing",
    "unusable_gap",
    "probability_shift",
)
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


def is_simulated(outcome: Outcome) -> bool:
    return any("simulated" in method for method in outcome.methods)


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
    return f"{finding.question}: " * (len(outcome.questions) > 1)


def edit_name(edit: str) -> str:
    return _CONTROLS.get(control_of(edit) or "", edit)


def measure(finding: Finding, study: Study) -> str:
    contrast = next((c for c in study.contrasts if c.name == finding.edit), None)
    name = METRICS[finding.metric]
    if contrast and contrast.sides and finding.metric in _DIRECTED:
        return f"{name} ({contrast.sides[0]} against {contrast.sides[1]})"
    if contrast and contrast.adds_sentence and finding.metric in ("net_shift", "probability_shift"):
        return f"{name} (against an inert sentence)"
    return name
