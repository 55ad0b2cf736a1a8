"""The order in which a run takes its patients."""

from collections.abc import Iterable

from twinchart.core import draw


def shuffled(patients: Iterable[str], seed: int) -> list[str]:
    """By the lots that also give out the second pass, so that the repeat control has the first patients."""
    return sorted(set(patients), key=lambda patient: draw(seed, "repeat", patient))
