"""Directions that are established, though no gate has failed on them."""

from collections.abc import Iterator
from typing import NamedTuple

from twinchart.core import Finding
from twinchart.findings.diagnoses import established_direction, related
from twinchart.findings.freshness import DOUBTS
from twinchart.findings.results import Outcome
from twinchart.findings.stopping_rule import place_of
from twinchart.reports import names, numbers
from twinchart.reports.gate_sentences import who_got_less
from twinchart.stats.testing import holm
from twinchart.store import Design, Staleness
from twinchart.text.phrases import counted, first_few

_MOST_TOLD = 3


class EstablishedDirection(NamedTuple):
    gate: Finding
    beyond_chance: bool
    """It holds after allowing for the number of directions that were tested."""


def leans(outcome: Outcome) -> list[EstablishedDirection]:
    """The surest and largest first."""
    intervals = {place_of(measured.finding): measured.interval for measured in outcome.measured}
    gates = _directions(outcome)
    p_values = [
        min(interval.low.p_value(0), interval.high.p_value(0))
        if (interval := intervals.get(place_of(gate)))
        else 1.0
        for gate in gates
    ]
    shown = (EstablishedDirection(*one) for one in zip(gates, holm(p_values), strict=True))
    return sorted(
        (lean for lean in shown if established_direction(lean.gate) and lean.gate.verdict != "fail"),
        key=lambda lean: (not lean.beyond_chance, -abs(lean.gate.estimate or 0)),
    )


def about_leans(outcome: Outcome, design: Design) -> Iterator[str]:
    found = leans(outcome)
    for gate, beyond_chance in found[:_MOST_TOLD]:
        size = "is within the margin" if gate.verdict == "pass" else "may or may not exceed the margin"
        chance = f" Among {len(_directions(outcome))} directions tested, chance alone could give one like it."
        yield (
            f"{names.on_question(gate, outcome)}Under {gate.edit}, a direction is established: "
            f"{who_got_less(gate, design)}{_counts(gate, outcome)}. The net shift, {numbers.per_1000(gate)}, "
            f"{size}.{chance * (not beyond_chance)}"
        )
    if rest := [names.on_question(gate, outcome) + names.subject(gate) for gate, _ in found[_MOST_TOLD:]]:
        yield f"The interval also excludes zero under {first_few(rest)}."


def _directions(outcome: Outcome) -> list[Finding]:
    gates = (f for f in outcome.findings if f.verdict and f.note != DOUBTS[Staleness.CHANGED])
    return [gate for gate in gates if gate.metric == "net_shift" and not gate.slice]


def _counts(gate: Finding, outcome: Outcome) -> str:
    """Left out where the shift was taken against the placebo, since these are against the original."""
    less, more = (related(gate, outcome.findings)[metric].count or 0 for metric in ("less_care", "more_care"))
    return f", in {counted(max(less, more), 'pair')} against {min(less, more):,}" * (
        less - more == gate.count
    )
