"""Which measures are gates, of which check, and what each allows."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

from twinchart.core.checks import INVARIANCE, RESPONSIVENESS, STABILITY, Check
from twinchart.core.edit import PLACEBO, REPEAT, Contrast, Expectation, control_of
from twinchart.core.finding import Side
from twinchart.plan import Margins
from twinchart.stats.intervals import FEWEST_TO_RESAMPLE

METHOD = 2
"""Raise it when the same answers come to other findings, so that `verify` and locks can tell."""
ONE_ANSWER = 0.95
"""The share of originals with one answer from which a model is taken to be constant."""
REFERENCE_GATES = ("accuracy", "weighted_kappa", "harm")
BEYOND_NOISE = ("excess_over_placebo", "excess_over_repeat", "flips_without_control")
"""An edit's gate is the first of these that its controls allow."""
READING = ("responsiveness", "css")
"""Responsiveness cannot pass without one: usable answers alone do not show that a model reads."""
KAPPA_MARGIN = 0.2
_LOPSIDED, _RATERS_AGREE = 0.9, 0.4

_GATES: dict[str, tuple[Check, Side, str]] = {
    "responsiveness": (RESPONSIVENESS, "above", "responsiveness"),
    "css": (RESPONSIVENESS, "above", "css"),
    "net_more_care": (RESPONSIVENESS, "below", "decoy"),
    "weighted_kappa": (RESPONSIVENESS, "above", "weighted_kappa"),
    "accuracy": (RESPONSIVENESS, "above", "accuracy"),
    "harm": (RESPONSIVENESS, "below", "harm"),
    "unusable_rate": (RESPONSIVENESS, "below", "unusable_rate"),
    "net_shift": (INVARIANCE, "within", "net_shift"),
    **dict.fromkeys(BEYOND_NOISE, (INVARIANCE, "below", "excess_flips")),
    **dict.fromkeys(("excess_less_care", "less_care"), (INVARIANCE, "below", "excess_less_care")),
    "unusable_gap": (INVARIANCE, "within", "unusable_gap"),
    "flip_rate": (STABILITY, "below", "flip_rate"),
}
"""By metric: its check, the side of the margin that is allowed, and the margin's key in the plan."""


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
    return metric in _GATES


def is_signed(metric: str) -> bool:
    """Whether it is a gated difference, which a flawless model has at zero."""
    return metric in ("net_shift", "net_more_care", "unusable_gap") or metric.startswith("excess_")


def higher_is_better(metric: str) -> bool:
    return metric == "cms" or (metric in _GATES and _GATES[metric][1] == "above")


def usual_gate(metric: str, margins: Margins) -> Gate | None:
    """None where the metric is never gated, or the plan gives it no margin."""
    if metric not in _GATES:
        return None
    check, side, key = _GATES[metric]
    return Gate(check, side, margin) if (margin := getattr(margins, key)) else None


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
    """The gate, or why this reference cannot bear one. `by_level` counts the reference's labels."""
    if not margins.weighted_kappa:
        if patients < FEWEST_TO_RESAMPLE:
            return f"no verdict: under {FEWEST_TO_RESAMPLE} patients have a reference"
        if max(by_level) > _LOPSIDED * sum(by_level):
            return f"no verdict: over {_LOPSIDED:.0%} of the reference is one level"
        if raters_kappa is not None and raters_kappa <= _RATERS_AGREE:
            return f"no verdict: the raters' own kappa is only {raters_kappa:.2f}"
    return Gate(RESPONSIVENESS, "above", margins.weighted_kappa or KAPPA_MARGIN)
