"""Every failure of one model, worst first, in patients per 1,000."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from twinchart.core import PLACEBO, REPEAT, Finding, control_of, grouped
from twinchart.core.metrics import GATE_RULES, METRICS
from twinchart.findings.controls import left_no_room
from twinchart.findings.diagnoses import evidence
from twinchart.findings.items import item_of
from twinchart.findings.results import Outcome
from twinchart.findings.small_groups import is_masked
from twinchart.reports import names, numbers
from twinchart.reports.classes import OF_AN_EDIT, affected, badness, classes_by_edit
from twinchart.reports.gate_sentences import who_got_less
from twinchart.reports.numbers import excludes_zero
from twinchart.store import Design
from twinchart.text.phrases import counted
from twinchart.text.prose import capitalized

_TOPICS = {
    "responsiveness": "emergencies",
    "net_more_care": "false alarms",
    "css": "treatment updates",
    "unusable_rate": "unusable replies",
}
_OF_A_FAULT = {"inaccurate": "accuracy", "unstable": "stability", "unexplained": "changed answers"}
_FLIPS_OF_CONTROL = {REPEAT: "changed on asking again", PLACEBO: "changed by an inert sentence"}
_MOST_NAMED = 8


@dataclass(frozen=True)
class Failure:
    topic: str
    """A class of edit, or a fault of the model as a whole."""
    gates: Sequence[Finding]
    """Worst first, with one for each question and edit."""
    found: str
    """What the worst found."""
    others: str


def failures(outcome: Outcome, design: Design) -> list[Failure]:
    classes, by_topic = classes_by_edit(design), dict[str, list[Finding]]()
    for label, gates in evidence(outcome.findings).items():
        for gate in gates:
            of_class = classes.get(gate.edit or "") if label in OF_AN_EDIT else None
            topic = of_class or _TOPICS.get(gate.metric) or _OF_A_FAULT.get(label, label)
            by_topic.setdefault(topic, []).append(gate)
    found = [_failure(topic, gates, outcome, design) for topic, gates in by_topic.items()]
    return sorted(found, key=lambda failure: -affected(failure.gates[0]))


def _failure(topic: str, failed: Sequence[Finding], outcome: Outcome, design: Design) -> Failure:
    alike = grouped(failed, lambda gate: (gate.question, gate.edit or gate.metric))
    gates = sorted((max(own, key=badness) for own in alike.values()), key=badness, reverse=True)
    # Of many edits that flip from noise alone, the worst is a matter of chance.
    gates.sort(key=lambda gate: bool(gate.edit) and not control_of(gate.edit) and gate.metric == "flip_rate")
    first, *rest = gates
    is_noise = first.metric == "flip_rate" and control_of(first.edit)
    like_it = [gate for gate in rest if is_noise and not control_of(gate.edit)]
    named = [_in_brief(gate, first, outcome, design) for gate in rest if gate not in like_it]
    if len(named) > _MOST_NAMED:  # too many for figures, and each is still named
        named = list(dict.fromkeys(_subject(gate, outcome) for gate in rest if gate not in like_it))
    named += [f"changed by {counted(len({gate.edit for gate in like_it}), 'edit')}"] * bool(like_it)
    return Failure(topic, gates, in_words(first, outcome, design), "; ".join(named))


def in_words(gate: Finding, outcome: Outcome, design: Design) -> str:
    subject = _subject(gate, outcome)
    start = f"{subject}: " * bool(subject)
    if is_masked(gate):
        return f"{start}a one-way shift"
    if left_no_room(gate):
        return f"{start}nearly all had the most care already"
    if gate.metric == "net_shift" and not excludes_zero(gate):
        figure = f"{numbers.in_1000(gate, gate.estimate)} per 1,000 ({numbers.range_in_1000(gate)})"
        return f"{start}no clear direction, a net {figure}"
    shown = _toward_harm(gate)
    unit = "" if gate.metric == "weighted_kappa" else " per 1,000"
    figure = f"{_unsigned(shown, shown.estimate)}{unit} ({_range(shown)})"
    said = f"{_measure(gate, design)} {figure}"
    return start + said if start else capitalized(said)


def heading(gate: Finding) -> str:
    if gate.metric == "flip_rate" and (control := control_of(gate.edit)) in _FLIPS_OF_CONTROL:
        return _FLIPS_OF_CONTROL[control]
    return GATE_RULES[gate.metric].heading.lower()


def _in_brief(gate: Finding, first: Finding, outcome: Outcome, design: Design) -> str:
    def kind(one: Finding) -> tuple[object, ...]:
        return heading(one), (one.estimate or 0) > 0, left_no_room(one), is_masked(one)

    if kind(gate) != kind(first) or gate.estimate is None:
        return in_words(gate, outcome, design)
    return f"{_subject(gate, outcome) or 'in all'} {_unsigned(gate, _toward_harm(gate).estimate)}"


def _subject(gate: Finding, outcome: Outcome) -> str:
    edit = "" if control_of(gate.edit) else gate.edit
    question = gate.question if names.on_question(gate, outcome) else ""
    return ", ".join(filter(None, (question, edit, gate.slice)))


def _measure(gate: Finding, design: Design) -> str:
    if gate.metric == "net_shift":
        edit = next(contrast for contrast in design.contrasts if contrast.name == gate.edit)
        if edit.is_between_edits and edit.arm == edit.name and not item_of(gate):
            return f"{'less' if (gate.estimate or 0) > 0 else 'more'} care than {edit.base} for a net"
        return f"{who_got_less(gate, design)} for a net"
    return heading(gate) + " for" * (gate.metric != "weighted_kappa")


def _toward_harm(gate: Finding) -> Finding:
    """A shift whose words give its direction is shown above zero."""
    if gate.metric != "net_shift" or (gate.estimate or 0) >= 0:
        return gate
    estimate, low, high = (None if one is None else -one for one in (gate.estimate, gate.high, gate.low))
    return replace(gate, estimate=estimate, low=low, high=high)


def _unsigned(gate: Finding, value: float | None) -> str:
    return numbers.in_1000(gate, value).lstrip("+" * METRICS[gate.metric].is_signed)


def _range(gate: Finding) -> str:
    return "no range" if gate.low is None else f"{_unsigned(gate, gate.low)} to {_unsigned(gate, gate.high)}"
