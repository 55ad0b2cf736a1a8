"""Edits made at once: their interaction, and whether each still leaves the answer alone beside the others."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from twinchart.core import Contrast
from twinchart.findings.estimates import Measured
from twinchart.findings.gates import edit_gates
from twinchart.findings.grid import Levels, Scores
from twinchart.findings.items import ITEM
from twinchart.findings.paired_arms import PairedArms

BESIDE = "beside="
"""Begins the slice of an edit that is made on top of others."""


def measure_crossing(paired: PairedArms, crossing: Contrast, parts: Sequence[str]) -> Iterator[Measured]:
    arms = {(): crossing.base} | {
        some: "+".join(some) for size in (1, 2, 3) for some in combinations(parts, size)
    }
    if not paired.grid.arms.keys() >= set(arms.values()):
        return
    levels = dict(zip(arms, paired.grid.aligned(*arms.values()), strict=True))
    if "mean_shift" in paired.question.answer.comparisons:
        scores = _interaction(paired, levels, tuple(parts[:-1]), (), parts[-1])
        yield paired.mean(crossing.name, "interaction", _turned(scores, paired, crossing.arm))
    directed = {"": paired} if "net_shift" in paired.question.answer.comparisons else {}
    for part in (contrast for contrast in paired.tested if contrast.name in parts):
        gate = edit_gates(part, paired.design.margins, paired.controls).get("net_shift")
        others = "+".join(name for name in parts if name != part.name)
        by_item = paired.by_item if gate and gate.side == "within" else {}
        for of_item, own in (
            (directed | {f", {ITEM}{item}": one for item, one in by_item.items()}).items() if gate else ()
        ):
            scores = _turned(own.compare("net_shift", *own.grid.aligned(others, crossing.arm)), own, part.arm)
            if part.adds_sentence and own.placebos:
                scores -= own.net_shift(own.placebos[0]).per_case()
            assert gate
            yield paired.slice_gate(part.name, scores, BESIDE + others + of_item, gate)


def _interaction(
    paired: PairedArms,
    levels: Mapping[tuple[str, ...], Levels],
    undecided: tuple[str, ...],
    made: tuple[str, ...],
    last: str,
) -> Scores:
    """What the last edit does with each of the others, less what it does without, in the answer's units."""
    if not undecided:
        return paired.compare("mean_shift", levels[made], levels[*made, last])
    with_it, without = (
        _interaction(paired, levels, undecided[1:], one, last) for one in ((*made, undecided[0]), made)
    )
    return with_it - without


def _turned(scores: Scores, paired: PairedArms, arm: str) -> Scores:
    return (-scores).where(paired.turned[arm], scores) if arm in paired.turned else scores
