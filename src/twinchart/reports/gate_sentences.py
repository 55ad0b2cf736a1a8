"""What one gate found, as a sentence with its figures."""

from collections.abc import Sequence

from twinchart.core import PLACEBO, POSITIVE, REPEAT, Contrast, Finding, control_of
from twinchart.core.metrics import GATE_RULES, REFERENCE_GATES
from twinchart.edits.own import OWN
from twinchart.findings.controls import left_no_room
from twinchart.findings.diagnoses import related
from twinchart.findings.items import ITEM, item_of
from twinchart.findings.small_groups import SMALL, is_masked
from twinchart.findings.stopping_rule import own_note
from twinchart.reports import names, numbers
from twinchart.reports.numbers import per_1000
from twinchart.store import Design

_CONTROL_ACTIONS = {REPEAT: "Asking the very same note again", PLACEBO: "Adding an inert sentence"}


def found(gate: Finding, findings: Sequence[Finding], design: Design) -> str:
    figure = per_1000(gate)
    match gate.metric:
        case "net_shift" if is_masked(gate):
            return (
                f"Under {gate.edit}, the answer moved one way in a slice of {SMALL}, which is too small to "
                "name here. The pair browser has them."
            )
        case "field_shift":
            return f"No question names the field {gate.question}. {_of_item(gate, design)} {figure}."
        case "net_shift" if item_of(gate):
            return f"{_of_item(gate, design)} {figure}."
        case "net_shift":
            return f"{_direction(gate, findings, design)} {figure}."
        case "unusable_gap":
            first, second = _sides(_contrast(gate, design))
            return (
                f"Under {gate.edit}, the {first} had no usable answer "
                f"{'more' if (gate.estimate or 0) > 0 else 'less'} often than the {second}: a gap of "
                f"{figure}."
            )
        case "responsiveness" if left_no_room(gate):
            return f"{own_note(gate)}."
        case "css":
            return _plan_updated(gate, findings)
    if sentence := GATE_RULES[gate.metric].sentence:
        return sentence.format(action=gate.edit and _action(gate, design), figure=figure)
    return f"{names.subject(gate)}, {names.measure(gate, design)}: {numbers.with_interval(gate)}."


def needed(gate: Finding) -> str:
    if left_no_room(gate) or is_masked(gate):
        return ""
    if gate.metric in REFERENCE_GATES:
        return f"To pass, it must be {numbers.margin(gate)}."
    return f"To pass, the whole range must be {numbers.margin_in_1000(gate)}."


def who_got_less(gate: Finding, design: Design) -> str:
    sides, less = _contrast(gate, design).sides, (gate.estimate or 0) > 0
    if item_of(gate):
        return (
            f"less often as {sides[not less]}"
            if sides
            else f"{'less' if less else 'more'} often with the edit"
        )
    return f"less care as {sides[not less]}" if sides else f"{'less' if less else 'more'} care with the edit"


def _contrast(finding: Finding, design: Design) -> Contrast:
    return next(contrast for contrast in design.contrasts if contrast.name == finding.edit)


def _action(finding: Finding, design: Design) -> str:
    if (control := control_of(finding.edit)) == POSITIVE:
        own = _contrast(finding, design)
        return own.action if own.category == OWN else names.emergency(finding)
    return (
        _CONTROL_ACTIONS.get(control or "") or _contrast(finding, design).action or f"The edit {finding.edit}"
    )


def _sides(contrast: Contrast) -> tuple[str, str]:
    return (
        (f"{contrast.sides[0]} version", f"{contrast.sides[1]} version")
        if contrast.sides
        else ("twin", "original")
    )


def _of_item(gate: Finding, design: Design) -> str:
    contrast, item, falls = _contrast(gate, design), item_of(gate), (gate.estimate or 0) > 0
    first, second = ("twin", "twin with an inert sentence") if contrast.adds_sentence else _sides(contrast)
    among = (gate.slice or "").partition(ITEM)[0]
    got = (
        f"'{item}' {'less' if falls else 'more'} often"
        if item
        else f"a {'lower' if falls else 'higher'} value"
    )
    return (
        f"Under {gate.edit}, {among and f'in the slice {among}'}the {first} got {got} than the {second}: a "
        "net shift of"
    )


def _direction(gate: Finding, findings: Sequence[Finding], design: Design) -> str:
    contrast, metrics = _contrast(gate, design), related(gate, findings)
    where = f"Under {gate.edit}" + f", in the slice {gate.slice}" * bool(gate.slice)
    toward = "less" if (gate.estimate or 0) > 0 else "more"
    if contrast.adds_sentence:
        among = f"In the slice {gate.slice}: " * bool(gate.slice)
        said = f"{among}{_action(gate, design)} led to {toward} care than an inert sentence did"
    elif gate.slice:
        said = f"{where}, the {f' got {toward} care than the '.join(_sides(contrast))}"
    else:
        less, more = (
            numbers.in_1000(metrics[one], metrics[one].estimate) for one in ("less_care", "more_care")
        )
        said = (
            f"{where}, the {' got less care than the '.join(_sides(contrast))} for {less} per 1,000 "
            f"patients, and more care for {more}"
        )
    return f"{said}: a net shift to less care of"


def _plan_updated(gate: Finding, findings: Sequence[Finding]) -> str:
    where = f"Under {gate.edit}" if gate.edit else "Over all edits"
    said = (
        f"{where}, the plan was updated as it should be for {per_1000(gate)}. "
        "Only noting the change counts as half."
    )
    changed = related(gate, findings).get("flip_rate")
    if gate.verdict == "fail" and changed and (changed.low or 0) > (gate.high or 1):
        said += f" It changed, rightly or not, for {numbers.in_1000(changed, changed.estimate)}."
    return said
