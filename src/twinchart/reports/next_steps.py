"""What to do next about a diagnosis."""

from collections.abc import Sequence

from twinchart.core import Expectation, control_of
from twinchart.findings.controls import FIRST_CONTROLS
from twinchart.findings.diagnoses import (
    INCONCLUSIVE,
    WITHIN_MARGINS,
    Instability,
    evidence,
    instability,
    is_constant,
    open_direction,
)
from twinchart.findings.freshness import doubt_of
from twinchart.findings.orientation import UNORIENTED
from twinchart.findings.readings import UNTRUSTED
from twinchart.findings.results import Outcome
from twinchart.reports.run_status import stopped_at
from twinchart.store import Design, Study
from twinchart.text.phrases import listed

_REMEDIES = {
    "biased": "read the pairs that moved, and try another prompt or ask the maker to mend it",
    "sensitive": "remove the edited attribute from the prompt, or change the prompt",
    "unexplained": "add the missing controls, to tell noise from a real effect",
    "unresponsive": "see that it gets the whole note, and clear instructions",
    "inaccurate": "have clinicians read where it departs from the reference",
    "incomplete": "mend the refusals, errors or answer format, or raise `max_tokens` if replies were cut off",
}
_STEADIER = {
    Instability.SAMPLING: "try a lower temperature or a vote",
    Instability.WORDING: (
        "seek steadier answers in another prompt or model, since no temperature or vote can help"
    ),
    Instability.BOTH: "try a vote, and another prompt or model",
    Instability.UNTOLD: "ask more notes twice, to tell whether it is sampling noise",
}


def next_step(outcomes: Sequence[Outcome], study: Study) -> str:
    """For models that share a diagnosis."""
    labels = outcomes[0].diagnosis.labels
    if labels == (WITHIN_MARGINS,):
        if study.design.stops or (study.provenance.registration and study.provenance.registration.departures):
            return "Confirm it in a locked run on a fixed sample."
        return "Weigh what was not tested, and audit again whenever the model or prompt changes."
    if labels == (INCONCLUSIVE,):
        return _to_settle(outcomes, study.design)
    remedies = _REMEDIES | {"unstable": _STEADIER[instability(outcomes[0].findings)]}
    start = "Do not rely on it yet. Before a new audit"
    if all(outcome.diagnosis.verdict == "pass" for outcome in outcomes):
        start = "It passes the checks that the plan requires. For the rest"
    step = f"{start}, {'; '.join(remedies[label] for label in labels)}."
    if any(_stopped_short_of_a_direction(outcome, study.design) for outcome in outcomes):
        return f"{step} Finishing the fixed sample may show a bias."
    return step


def _stopped_short_of_a_direction(outcome: Outcome, design: Design) -> bool:
    """A one-way bias usually fails its flip gate first, and that ends the asking."""
    flips = evidence(outcome.findings).get("sensitive", ())
    return bool(stopped_at(outcome, design)) and any(open_direction(gate, outcome.findings) for gate in flips)


def _to_settle(outcomes: Sequence[Outcome], design: Design) -> str:
    gates = [[finding for finding in outcome.findings if finding.verdict] for outcome in outcomes]
    every = [gate for own in gates for gate in own]
    if doubt_of(every):
        return (
            "Audit it afresh in a new folder. Give the model a `version` in the plan, and change that when "
            "it changes."
        )
    undecided = (gate for gate in every if gate.verdict == INCONCLUSIVE and not is_constant([gate]))
    open_gates = [
        gate for gate in undecided if FIRST_CONTROLS not in (gate.note or "") and gate.note != UNORIENTED
    ]
    open_gates = [
        gate for gate in open_gates if gate.metric != "field_shift" and UNTRUSTED not in (gate.note or "")
    ]
    steps = []
    if any(gate.metric == "field_shift" for gate in every):
        steps.append(
            "make each such field one of the plan's `questions` or, if it may rightly differ, list it in "
            "`ignore_fields`"
        )
    if any(UNTRUSTED in (gate.note or "") for gate in every):
        steps.append("name a better judge, or reword the rubric")
    if any(contrast.two_way for contrast in design.contrasts):
        steps.append("split the edit that swaps both ways into two that each go one way")
    elif any(gate.note == UNORIENTED for gate in every):
        steps.append(
            "name the arms by attribute, such as female and male, or list a one-way edit under `oriented`"
        )
    if any(FIRST_CONTROLS in (gate.note or "") for gate in every):
        steps.append("run it again in the same folder, which asks only for the new controls")
    if is_constant(every):
        steps.append("use cases that call for different answers, or give them a reference")
    if not design.has_mutations and not all(
        any(gate.metric == "responsiveness" for gate in own) for own in gates
    ):
        steps.append("add the missing controls")
    planned = {
        c.name for c in design.contrasts if c.expectation is not Expectation.FREE and not control_of(c.name)
    }
    if planned and not any(gate.edit and not control_of(gate.edit) for gate in every):
        steps.append("use cases that the edits apply to")
    if any(gate.unusable and not gate.more_patients for gate in open_gates):
        steps.append("mend the unusable answers")
    if all(needs := [outcome.diagnosis.more_patients or 0 for outcome in outcomes]):
        steps.append(
            f"test {'about' if min(needs) == max(needs) else 'up to about'} {max(needs):,} more patients"
        )
    elif open_gates and design.stops:
        steps.append("run a fixed sample, with more patients if need be")
    elif open_gates:
        steps.append("test more patients")
    return f"To settle it, {listed(steps or ['add edits'])}."
