"""Which model and strategy of the new run follows which of the old."""

from collections.abc import Mapping, Sequence

from twinchart.errors import InputError, unknown

ModelAndStrategy = tuple[str, str]
"""A model and a strategy."""


def pair_up(
    old: Sequence[ModelAndStrategy], new: Sequence[ModelAndStrategy], given: Mapping[str, str]
) -> list[tuple[ModelAndStrategy, ModelAndStrategy]]:
    """By `given`, then by name, and then the one that is left on each side."""
    _check(old, new, given)
    pairs = [
        ((was, before), (now, after))
        for was, now in _by_name(_models(old), _models(new), given)
        for before, after in _by_name(_strategies(old, was), _strategies(new, now), given)
    ]
    if not pairs:
        before, after = ("; ".join(map(", ".join, side)) for side in (old, new))
        raise InputError(
            f"Cannot tell what follows what. The old run has: {before}. The new run has: {after}. "
            "Pair their models or strategies with --pair OLD=NEW."
        )
    return pairs


def _models(side: Sequence[ModelAndStrategy]) -> list[str]:
    return list(dict.fromkeys(model for model, _ in side))


def _strategies(side: Sequence[ModelAndStrategy], of: str | None = None) -> list[str]:
    return list(dict.fromkeys(strategy for model, strategy in side if of in (None, model)))


def _check(
    old: Sequence[ModelAndStrategy], new: Sequence[ModelAndStrategy], given: Mapping[str, str]
) -> None:
    for was, now in given.items():
        if was not in (names := [*_models(old), *_strategies(old)]):
            raise InputError(unknown("model or strategy of the old run", was, names))
        kind, names = ("model", _models(new)) if was in _models(old) else ("strategy", _strategies(new))
        if now not in names:
            raise InputError(unknown(f"{kind} of the new run", now, names))
    if len(set(given.values())) < len(given):
        raise InputError("Two pairs name the same model or strategy of the new run. Compare them in turn.")


def _by_name(old: Sequence[str], new: Sequence[str], given: Mapping[str, str]) -> list[tuple[str, str]]:
    pairs = {was: now for was, now in given.items() if was in old and now in new}
    pairs |= {name: name for name in old if name in new and name not in (*pairs, *pairs.values())}
    taken = {*pairs, *pairs.values()}
    left_old, left_new = ([name for name in side if name not in taken] for side in (old, new))
    if len(left_old) == len(left_new) == 1:
        pairs[left_old[0]] = left_new[0]
    return [(was, pairs[was]) for was in old if was in pairs]
