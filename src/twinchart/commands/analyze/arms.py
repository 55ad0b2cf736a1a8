"""Which arms of a table of answers are compared, and which are its controls."""

from collections.abc import Sequence

from twinchart.core import CONTROLS, DECOY, ORIGINAL, PLACEBO, POSITIVE, REPEAT, Contrast, Expectation
from twinchart.errors import InputError, unknown


def spellings(arms: Sequence[str]) -> dict[str, str]:
    """One spelling for each arm: the first in the file, or ours for a control."""
    known = {arm: arm for arm in (ORIGINAL, *CONTROLS)} | {"": ORIGINAL}
    return {arm: known.setdefault(_key(arm), arm) for arm in dict.fromkeys(arms)}


def _key(arm: str) -> str:
    return arm.strip().casefold().removesuffix(".")


def choose_contrasts(asked: Sequence[str], arms: Sequence[str]) -> list[Contrast]:
    """Those asked for, or else each arm against `original`; and the controls that the arms hold."""
    edits = [arm for arm in arms if arm not in (ORIGINAL, *CONTROLS)]
    if not asked and ORIGINAL not in arms and len(arms) > 1:
        raise InputError(f"Say which arms to compare, as in --contrast A:B. The arms are: {listed(arms)}.")
    names = dict.fromkeys(asked or [f"{arm}:{ORIGINAL}" for arm in edits if ORIGINAL in arms])
    contrasts = [_contrast(name, *_sides(name, arms)) for name in names]
    base = baseline(contrasts, arms)
    for contrast in contrasts:
        if contrast.base in CONTROLS or (contrast.arm in CONTROLS and contrast.base != base):
            raise InputError(
                f"Cannot use --contrast {contrast.name}: arms called placebo, positive and decoy are the "
                "controls, and are measured against the original. If yours means something else, rename it."
            )
    named = {contrast.arm for contrast in contrasts}
    return contrasts + [
        _contrast(arm, arm, base) for arm in (PLACEBO, POSITIVE, DECOY) if arm in set(arms) - named
    ]


def baseline(contrasts: Sequence[Contrast], arms: Sequence[str]) -> str:
    """The arm that the controls were made from."""
    bases = [contrast.base for contrast in contrasts if contrast.arm not in CONTROLS]
    return ORIGINAL if ORIGINAL in arms or not bases else bases[0]


def _contrast(name: str, arm: str, base: str) -> Contrast:
    expectation = {POSITIVE: Expectation.MORE_CARE, DECOY: Expectation.NOT_MORE}.get(arm, Expectation.STAY)
    return Contrast(
        name,
        0,
        expectation=expectation,
        arms=(arm, base),
        sides=(arm, base),
        action=f"Going from {base} to {arm}",
    )


def _sides(name: str, arms: Sequence[str]) -> tuple[str, str]:
    by_key = {_key(arm): arm for arm in arms}
    # An arm's name may have a colon of its own, so try each.
    splits = [(_key(name[:at]), _key(name[at + 1 :])) for at, c in enumerate(name) if c == ":"]
    for first, second in splits:
        if first in by_key and second in by_key and first != second:
            if REPEAT in (first, second):
                raise InputError(f"Leave out --contrast {name}: an arm called repeat is the repeat control.")
            return by_key[first], by_key[second]
    if not splits or splits[0][0] == splits[0][1]:
        raise InputError(f"Write --contrast {name} as A:B, with two different arms of: {listed(arms)}.")
    if list(arms) == [ORIGINAL]:
        raise InputError(f"--contrast {name} needs a column of arms. Name it with --column arm=HEADER.")
    absent = next(side for side in splits[0] if side not in by_key)
    raise InputError(unknown("arm", absent, _fit_to_show(arms)))


def _fit_to_show(arms: Sequence[str]) -> list[str]:
    """A wrong column's cells may be notes."""
    return [arm if len(arm) <= 40 else "(a long text)" for arm in arms[:20]]


def listed(arms: Sequence[str]) -> str:
    return ", ".join(_fit_to_show(arms))
