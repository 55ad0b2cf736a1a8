"""What patients would score at one gate, if a model had the stated rates."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import product

import numpy as np

from twinchart.commands.rehearse.gates import PlannedGate
from twinchart.commands.rehearse.rates import Rates
from twinchart.core import DECOY, PLACEBO, REPEAT
from twinchart.core.metrics import METRICS
from twinchart.stats.agreement import kappa_terms
from twinchart.stats.power import Samples, Term, draw_kappas, draw_means, population_of_means

Sampler = Callable[[int, np.random.Generator], Samples]
"""Draws samples of so many patients."""
_Kinds = list[tuple[float, Term]]
"""Shares of the patients, each with what one of their pairs or answers scores."""


def sampler(gate: PlannedGate, rates: Rates, levels: int) -> Sampler:
    if gate.metric == "weighted_kappa":
        return _kappas(gate, rates, gate.rule.margin)
    kinds = _kinds(gate, rates, levels)
    population = population_of_means(
        (share * patients, term, count)
        for share, term in kinds
        if share > 0
        for count, patients in gate.sizes
    )
    span, allowed = (-1 if METRICS[gate.metric].is_signed else 0, 1), gate.rule.allowed
    return lambda size, random: draw_means(population, size, span, allowed, random)


def _kinds(gate: PlannedGate, rates: Rates, levels: int) -> _Kinds:
    if gate.metric == "unusable_rate":
        return [(1, {(1, 1): rates.unusable_rate, (0, 0): 1 - rates.unusable_rate})]
    if gate.metric == "unusable_gap":
        alone = rates.unusable_rate * (1 - rates.unusable_rate)
        return [(1, {(1, 1): alone, (-1, -1): alone, (0, 0): 1 - 2 * alone})]
    answers = 1 if gate.metric in ("accuracy", "harm") else 3 if gate.metric.startswith("excess_") else 2
    unknown = 1 - (1 - rates.unusable_rate) ** answers

    def term(known: dict[int, float], ranges: tuple[tuple[int, int], ...] = ((0, 1),)) -> Term:
        usable = {(score, score): chance * (1 - unknown) for score, chance in known.items()}
        return usable | dict.fromkeys(ranges, unknown / len(ranges))

    if gate.metric.startswith("excess_"):
        return [(share, term(known, ((-1, 0), (0, 1), (-1, 1)))) for share, known in _excesses(gate, rates)]
    if gate.metric not in ("flip_rate", "net_shift", "net_more_care"):
        rate = getattr(rates, gate.metric)
        return [(rate, term({1: 1})), (1 - rate, term({0: 1}))]
    moves, noise = _lasting_moves(gate, rates), rates.noise
    if gate.metric == "flip_rate":
        return [(1 - moves[0], term({1: 1})), (moves[0], term({1: noise, 0: 1 - noise}))]
    # From either end of a scale, an unusable answer could have moved only one way.
    ranges = ((-1, 0), (0, 1)) if levels == 2 else ((-1, 1),)
    slips = {-1: noise / 2, 0: 1 - noise, 1: noise / 2}
    return [(share, term({move: 1} if move else slips, ranges)) for move, share in moves.items()]


def _excesses(gate: PlannedGate, rates: Rates) -> Iterator[tuple[float, dict[int, float]]]:
    """The edit's flips, or its less care, minus the placebo's. A slip of the original shows in both."""
    counts_both_ways = gate.metric != "excess_less_care"
    noise = rates.noise if counts_both_ways else rates.noise / 2
    slips = {-1: noise / 2, 0: 1 - noise, 1: noise / 2}
    edit, placebo = (
        moves[1] + moves[-1] * counts_both_ways
        for moves in (_lasting_moves(one, rates) for one in (gate, replace(gate, edits=(PLACEBO,))))
    )
    yield (1 - edit) * (1 - placebo), slips
    yield edit * placebo, {0: 1}
    yield edit * (1 - placebo), {1: 1 - noise, 0: noise}
    yield (1 - edit) * placebo, {-1: 1 - noise, 0: noise}


def _lasting_moves(gate: PlannedGate, rates: Rates) -> dict[int, float]:
    """The shares of patients whom the edit moves to more care, not at all, and to less, every time."""
    lasting = 1 - (1 - rates.flip_rate) / (1 - rates.noise) if rates.noise < 1 else 0
    each_way = max(lasting - abs(rates.net_shift), 0) / 2

    def moves(each_way: float, net: float) -> dict[int, float]:
        return {-1: each_way + max(-net, 0), 0: 1 - 2 * each_way - abs(net), 1: each_way + max(net, 0)}

    if gate.control in (REPEAT, PLACEBO):
        return moves(each_way if gate.control == PLACEBO else 0, 0)
    own = moves(each_way, rates.decoy * (1 - 2 * each_way) if gate.control == DECOY else rates.net_shift)
    if not gate.against_placebo:
        return own
    against = dict.fromkeys(own, 0.0)
    for (move, share), (base, of_base) in product(own.items(), moves(each_way, 0).items()):
        against[(move > base) - (move < base)] += share * of_base
    return against


def _kappas(gate: PlannedGate, rates: Rates, margin: float) -> Sampler:
    """A model that gives the reference with a chance of kappa, and else any level as often as it does."""
    levels, kappa, unusable = len(gate.references), rates.weighted_kappa, rates.unusable_rate
    spread, scale = np.array(gate.references) / sum(gate.references), np.arange(levels, dtype=float)
    given = (kappa * np.eye(levels) + (1 - kappa) * spread) * (1 - unusable)
    shares = spread[:, None] * np.column_stack([given, np.full(levels, unusable)])
    reference = np.repeat(scale, levels + 1)
    worst, best = (
        kappa_terms(np.column_stack([np.tile(scale, (levels, 1)), unknown]).ravel(), reference)
        for unknown in (np.where(scale < levels / 2, levels - 1, 0), scale)
    )
    return lambda size, random: draw_kappas(shares.ravel(), worst, best, size, margin, random)
