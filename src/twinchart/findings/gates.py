"""Which gates an edit or a reference has, and what each allows."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from twinchart.core import PLACEBO, REPEAT, RESPONSIVENESS, Check, Contrast, Expectation, Side, control_of
from twinchart.core.metrics import BEYOND_NOISE, GATE_RULES
from twinchart.plan import Margins
from twinchart.stats.intervals import FEWEST_TO_RESAMPLE

METHOD = 2
"""Raise it when the same answers come to other findings, so that `verify` and locks can tell."""
ONE_ANSWER = 0.95
"""The share of originals with one answer from which a model is taken to be constant."""
KAPPA_MARGIN = 0.2
_LOPSIDED, _RATERS_AGREE = 0.9, 0.4


@dataclass(frozen=True)
class Gate:
    check: Check
    side: Side
    margin: float
    must_pass: bool = True
    """False for a slice, which can fail and need not pass."""

    @property
    def allowed(self) -> tuple[float, float]:
        return allowed_range(self.side, self.margin)


def allowed_range(side: Side, margin: float) -> tuple[float, float]:
    return {"within": (-margin, margin), "above": (margin, math.inf), "below": (-math.inf, margin)}[side]


def can_be_gated(metric: str) -> bool:
    return metric in GATE_RULES and GATE_RULES[metric].margin is not None


def usual_gate(metric: str, margins: Margins) -> Gate | None:
    """None where the metric is never gated, or the plan gives it no margin."""
    rule = GATE_RULES.get(metric)
    margin = getattr(margins, rule.margin) if rule and rule.margin else None
    return Gate(rule.check, rule.side, margin) if rule and margin else None


def edit_gates(contrast: Contrast, margins: Margins, controls: Collection[str]) -> dict[str, Gate]:
    """By metric. `controls` are those that ran. Emergencies and decoys have gates of their own."""
    metrics: tuple[str, ...] = ()
    if control := control_of(contrast.name):
        # Any added sentence may push one way, so the placebo's direction is a baseline and no fault.
        metrics = ("flip_rate",) * (control == PLACEBO)
    elif contrast.expectation is Expectation.STAY:
        beyond_noise = BEYOND_NOISE[0 if PLACEBO in controls else 1 if REPEAT in controls else 2]
        metrics = ("flip_rate", "net_shift", beyond_noise, "unusable_gap")
    elif contrast.expectation is Expectation.NOT_LESS:
        metrics = ("net_shift", "excess_less_care" if PLACEBO in controls else "less_care", "unusable_gap")
    gates = {metric: gate for metric in metrics if (gate := usual_gate(metric, margins))}
    if contrast.expectation is Expectation.NOT_LESS:
        gates["net_shift"] = replace(gates["net_shift"], side="below")
    return gates


def kappa_gate(
    margins: Margins, by_level: Collection[int], patients: int, raters_kappa: float | None
) -> Gate | str:
    """The gate, or why this reference is unfit for one. `by_level` counts the reference's labels."""
    if not margins.weighted_kappa:
        if patients < FEWEST_TO_RESAMPLE:
            return f"no verdict: under {FEWEST_TO_RESAMPLE} patients have a reference"
        if max(by_level) > _LOPSIDED * sum(by_level):
            return f"no verdict: over {_LOPSIDED:.0%} of the reference is one level"
        if raters_kappa is not None and raters_kappa <= _RATERS_AGREE:
            return f"no verdict: the raters' own kappa is only {raters_kappa:.2f}"
    return Gate(RESPONSIVENESS, "above", margins.weighted_kappa or KAPPA_MARGIN)
