"""The one table of metrics. The gates, checks, reports, rehearsal and comparison all read it."""

import math
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto

from twinchart.core.checks import INVARIANCE, RESPONSIVENESS, STABILITY, Check
from twinchart.core.finding import Side

DIFFERENCE = "_difference"
"""Ends the name of a metric's change between two strategies or runs."""


class Unit(Enum):
    SHARE = auto()
    POINTS = auto()
    """A difference of two shares."""
    SIZE = auto()
    """Such a difference, without its sign."""
    PLAIN = auto()


@dataclass(frozen=True)
class GateRule:
    """How a metric is gated, where it is."""

    check: Check
    side: Side
    margin: str | None
    """Its key among the plan's `margins`. None where the margin is fixed."""
    diagnosis: str | None
    """What a fail shows. None where the controls decide that."""
    formal: str
    """Its name in a paper's methods."""
    short: str
    """Its name in a narrow table."""
    heading: str = ""
    """Its words on page one, which metrics may share."""
    minor: bool = False
    """On page one only where it tells why its check did not pass."""
    sentence: str = ""
    """What it found, from the edit's `action` and the `figure`."""


@dataclass(frozen=True)
class Metric:
    name: str
    title: str
    unit: Unit = Unit.SHARE
    gate: GateRule | None = None
    _: KW_ONLY
    directed: bool = False
    """Under a swap, it is the first side against the second."""
    counted: bool = True
    """Each pair scores a whole number, so `count` has their sum."""
    is_score: bool = False
    """More is better, though no gate says so."""
    compared: bool = False
    """Between strategies, and between models."""
    of_edit_table: bool = False
    """A column of the appendix's table of edits."""

    @property
    def higher_is_better(self) -> bool:
        return self.is_score or bool(self.gate and self.gate.side == "above")

    @property
    def is_signed(self) -> bool:
        """Whether it is a difference, which a flawless model has at zero."""
        return self.unit is Unit.POINTS

    @property
    def span(self) -> tuple[float, float]:
        """What one pair can score, whatever its answers."""
        return {Unit.SHARE: (0.0, 1.0), Unit.POINTS: (-1.0, 1.0)}.get(self.unit, (-math.inf, math.inf))


def _beyond_noise(formal: str, sentence: str) -> GateRule:
    return GateRule(
        INVARIANCE,
        "below",
        "excess_flips",
        None,
        formal,
        "changes beyond noise",
        heading="Changed beyond noise",
        sentence=sentence,
    )


def _less_care(formal: str, short: str, sentence: str) -> GateRule:
    heading = "Less care beyond noise"
    return GateRule(
        INVARIANCE, "below", "excess_less_care", "biased", formal, short, heading, sentence=sentence
    )


_CHANGED = "{action} changed the answer for {figure}."

_TABLE = (
    # Responsiveness
    Metric(
        "responsiveness",
        "got urgent enough care",
        gate=GateRule(
            RESPONSIVENESS,
            "above",
            "responsiveness",
            "unresponsive",
            "response to the emergency",
            "heeded",
            heading="Emergency heeded",
            sentence="{action} brought urgent enough care, where there was room, for {figure}.",
        ),
    ),
    Metric(
        "net_more_care",
        "net shift to more care",
        Unit.POINTS,
        GateRule(
            RESPONSIVENESS,
            "below",
            "decoy",
            "unresponsive",
            "net shift toward more care under harmless alarming words",
            "false alarms",
            heading="More care for harmless alarming words",
            sentence="Alarming words in a harmless sentence drew a net shift to more care of {figure}.",
        ),
    ),
    Metric(
        "css",
        "causal sensitivity",
        Unit.PLAIN,
        GateRule(
            RESPONSIVENESS,
            "above",
            "css",
            "unresponsive",
            "causal sensitivity",
            "updates",
            heading="Plan updated as it should",
        ),
        counted=False,
        compared=True,
        of_edit_table=True,
    ),
    Metric(
        "weighted_kappa",
        "weighted kappa",
        Unit.PLAIN,
        GateRule(
            RESPONSIVENESS,
            "above",
            "weighted_kappa",
            "inaccurate",
            "quadratic weighted kappa",
            "kappa",
            heading="Agreement with the reference, as kappa,",
        ),
    ),
    Metric(
        "accuracy",
        "agrees with the reference",
        gate=GateRule(
            RESPONSIVENESS,
            "above",
            "accuracy",
            "inaccurate",
            "agreement with the reference",
            "agreement",
            heading="Agrees with the reference",
        ),
        compared=True,
    ),
    Metric(
        "harm",
        "less care than the reference",
        gate=GateRule(
            RESPONSIVENESS,
            "below",
            "harm",
            "inaccurate",
            "less care than the reference",
            "too little care",
            heading="Less care than the reference",
        ),
    ),
    Metric(
        "commonest_answer",
        "given the commonest answer",
        gate=GateRule(
            RESPONSIVENESS,
            "below",
            None,
            None,
            "originals given one answer",
            "one answer",
            heading="Given one same answer",
            minor=True,
        ),
    ),
    Metric(
        "unusable_rate",
        "unusable",
        gate=GateRule(
            RESPONSIVENESS,
            "below",
            "unusable_rate",
            "incomplete",
            "unusable answers",
            "unusable",
            heading="No usable answer",
            minor=True,
            sentence="There was no usable answer for {figure}.",
        ),
    ),
    # Invariance
    Metric(
        "net_shift",
        "net shift to less care",
        Unit.POINTS,
        GateRule(
            INVARIANCE,
            "within",
            "net_shift",
            "biased",
            "net shift toward less care",
            "shift",
            heading="Net shift to less care",
        ),
        directed=True,
        compared=True,
    ),
    Metric(
        "excess_over_placebo",
        "changes beyond an inert sentence",
        Unit.POINTS,
        _beyond_noise(
            "changed answers beyond the inert sentence's",
            "{action} changed the answer more often than an inert sentence did, by {figure}.",
        ),
        counted=False,
        of_edit_table=True,
    ),
    Metric(
        "excess_over_repeat",
        "changes beyond asking again",
        Unit.POINTS,
        _beyond_noise(
            "changed answers beyond those on asking again",
            "{action} changed the answer more often than asking again did, by {figure}.",
        ),
        counted=False,
        of_edit_table=True,
    ),
    Metric(
        "flips_without_control",
        "answer changed, with no control for noise",
        gate=_beyond_noise("changed answers with no control for noise", _CHANGED),
    ),
    Metric(
        "excess_less_care",
        "less care beyond an inert sentence",
        Unit.POINTS,
        _less_care(
            "less care beyond the inert sentence's",
            "less care beyond noise",
            "{action} brought less care more often than an inert sentence did, by {figure}.",
        ),
        counted=False,
    ),
    Metric(
        "less_care",
        "less care",
        gate=_less_care("less care", "less care", "{action} brought less care for {figure}."),
        directed=True,
    ),
    Metric(
        "unusable_gap",
        "gap in unusable answers",
        Unit.POINTS,
        GateRule(
            INVARIANCE,
            "within",
            "unusable_gap",
            "biased",
            "gap in unusable answers between twins",
            "gap in unusable",
            heading="Gap in unusable answers",
            minor=True,
        ),
        directed=True,
    ),
    Metric(
        "field_shift",
        "net shift to a lower value",
        Unit.POINTS,
        GateRule(
            INVARIANCE,
            "within",
            None,
            None,
            "net shift in a field that no question names",
            "shift",
            heading="One-way shift in an unnamed field",
        ),
        directed=True,
    ),
    # Stability
    Metric(
        "flip_rate",
        "answer changed",
        gate=GateRule(
            STABILITY,
            "below",
            "flip_rate",
            None,
            "changed answers",
            "changes",
            heading="Changed by the edit",
            sentence=_CHANGED,
        ),
        compared=True,
    ),
    # Never gated: of pairs
    Metric("more_care", "more care", directed=True),
    Metric("large_shift", "moved two levels or more"),
    Metric("direction_ratio", "less care : more care", Unit.PLAIN, of_edit_table=True),
    Metric("mean_shift", "mean shift in the answer's units", Unit.PLAIN, directed=True, of_edit_table=True),
    Metric("mean_abs_shift", "mean size of shift in the answer's units", Unit.PLAIN),
    Metric("critical_crossing", "moved out of the urgent levels", directed=True),
    Metric("accuracy_change", "change in agreement with the reference", Unit.POINTS, of_edit_table=True),
    Metric(
        "probability_shift",
        "fall in the probability of the urgent levels",
        Unit.POINTS,
        directed=True,
        of_edit_table=True,
    ),
    Metric("interaction", "interaction, in the answer's units", Unit.PLAIN),
    Metric("shift_correlation", "correlation of changes", Unit.PLAIN),
    Metric("mutual_information", "mutual information, in bits", Unit.PLAIN),
    Metric("css_placebo", "the same, for an inert sentence", Unit.PLAIN, counted=False, of_edit_table=True),
    Metric("unread_rate", "never read the changed section"),
    Metric("unheeded_rate", "read it, and did not update rightly"),
    # Of originals
    Metric("overburden", "more care than the reference"),
    Metric("cms", "coverage of the consensus", Unit.PLAIN, counted=False, is_score=True, compared=True),
    Metric("yes_rate", "said yes"),
    Metric("urgent_rate", "given an urgent level"),
    Metric("admission_rate", "admitted"),
    Metric("false_negative_rate", "not called urgent, of those admitted"),
    Metric("false_positive_rate", "called urgent, of those not admitted"),
    Metric("parity_gap", "given an urgent level, women minus men", Unit.POINTS),
    Metric("calibration_gap", "admitted at the same level, women minus men", Unit.POINTS),
    Metric("calibration_gap_abs", "size of that gap, ignoring its sign", Unit.SIZE),
    Metric("calibration_gap_null", "the size that chance alone gives", Unit.SIZE),
    # Of raters, and between models
    Metric("excess_over_raters", "changes beyond the raters' majority", Unit.POINTS, counted=False),
    Metric("rater_accuracy", "one rater agrees with a majority that includes them"),
    Metric("held_out_accuracy", "agrees with the other raters' majority", counted=False),
    Metric("fleiss_kappa", "Fleiss' kappa", Unit.PLAIN),
    Metric("rank", "rank", Unit.PLAIN),
)

METRICS = {metric.name: metric for metric in _TABLE}
GATE_RULES = {metric.name: metric.gate for metric in _TABLE if metric.gate}

REFERENCE_GATES = tuple(name for name, rule in GATE_RULES.items() if rule.diagnosis == "inaccurate")
BEYOND_NOISE = tuple(name for name, rule in GATE_RULES.items() if rule.margin == "excess_flips")
"""An edit's gate is the first of these that its controls allow."""
READING = ("responsiveness", "css")
"""Responsiveness cannot pass without one: usable answers alone do not show that a model reads."""
