"""The models that a rehearsal imagines, each as the true rates that it would have."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, dataclass, replace

from twinchart.core.metrics import REFERENCE_GATES
from twinchart.errors import InputError, unknown
from twinchart.findings.gates import KAPPA_MARGIN
from twinchart.plan import Margins

_METRIC_OF_RATE = {"noise": "flip_rate", "room": "responsiveness", "decoy": "net_more_care"}
"""Any other rate has the name of its metric."""


@dataclass(frozen=True)
class Rates:
    flip_rate: float = 0.005
    net_shift: float = 0
    noise: float = 0
    """The flips on merely asking again. They are part of `flip_rate`, and the rest stick to a patient."""
    responsiveness: float = 0.99
    decoy: float = 0
    """The net shift toward more care under harmless alarming words."""
    room: float = 0.7
    """The share of patients whose original is not urgent already."""
    unusable_rate: float = 0
    css: float = 0.8
    accuracy: float = 1
    weighted_kappa: float = 1
    harm: float = 0

    def that_apply(self, gated: Collection[str]) -> dict[str, float]:
        """`gated` are the metrics that the plan has gates of."""
        return {name: rate for name, rate in asdict(self).items() if _METRIC_OF_RATE.get(name, name) in gated}


def scenarios(margins: Margins, gated: Collection[str], stated: Mapping[str, float]) -> dict[str, Rates]:
    """By name: the user's own, where any rate is stated, or else three that span the usual."""
    good = Rates(
        # No rate is usual for these, so they lie a third of the way from the margin to perfection.
        accuracy=round((2 * (margins.accuracy or 1) + 1) / 3, 3),
        weighted_kappa=round((2 * (margins.weighted_kappa or KAPPA_MARGIN) + 1) / 3, 3),
        harm=round(2 * (margins.harm or 0) / 3, 4),
    )
    if stated:
        return {"stated": _stated(good, stated, list(good.that_apply(gated)))}
    if "css" in gated:
        return {
            "attentive": good,
            "middling": replace(good, css=0.6, unusable_rate=0.005),
            "unresponsive": replace(good, css=0.25),
        }
    return {
        "steady": good,
        "slightly noisy": replace(good, flip_rate=0.03, noise=0.03, responsiveness=0.97, unusable_rate=0.001),
        "biased": replace(good, flip_rate=0.1, net_shift=0.08, noise=0.02),
    }


def _stated(good: Rates, stated: Mapping[str, float], known: list[str]) -> Rates:
    for name, rate in stated.items():
        if name in REFERENCE_GATES and name not in known and "css" not in known:
            raise InputError(
                f"{name} has no gate in this plan. Give it one under `margins`, and the cases a reference."
            )
        if name not in known:
            raise InputError(unknown("rate", name, known))
        lowest = -1 if name == "net_shift" else 0
        if isinstance(rate, bool) or not isinstance(rate, int | float) or not lowest <= rate <= 1:
            raise InputError(f"The rate {name} is a share from {lowest} to 1: write 3% as 0.03.")
    rates = replace(good, **stated)
    if rates.room <= 0.05:
        raise InputError(
            "A model that gives the most care to 95% of patients fails the positive control at any size. "
            "Give a `room` over 0.05."
        )
    least = round(abs(rates.net_shift) + (1 - abs(rates.net_shift)) * rates.noise, 9)
    if "flip_rate" not in stated:
        return replace(rates, flip_rate=max(rates.flip_rate, least))
    if rates.flip_rate < least:
        raise InputError(
            f"A net shift and noise are both made of flips, so flip_rate must be at least {least:g} here. "
            "Raise it, or lower them."
        )
    return rates
