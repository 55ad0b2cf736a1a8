"""What a table of answers must have for its pairs to count: both sides of each, and a direction."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from twinchart.commands.analyze.arms import listed
from twinchart.commands.analyze.rows import Row
from twinchart.core import REPEAT, Contrast, Slot, control_of, digest
from twinchart.errors import InputError
from twinchart.findings.orientation import may_swap_sex, names_a_direction
from twinchart.text.phrases import counted

_SEXES = ("female", "male")
_USUAL_SHARE = 0.1
"""An arm is owed as many repeats as this share of its cases has. One stray row owes the others none."""


def usual_repeats(rows: Sequence[Row]) -> dict[tuple[str, ...], int]:
    """By model, strategy, question and arm."""
    given: dict[tuple[str, ...], Counter[str]] = defaultdict(Counter)
    for row in rows:
        given[row.model, row.strategy, row.question, row.arm][row.case] += 1
    return {
        arm: sorted(own.values(), reverse=True)[int(_USUAL_SHARE * len(own))] for arm, own in given.items()
    }


def absent_slots(
    slots: Sequence[Slot], rows: Sequence[Row], contrasts: Sequence[Contrast], partial: Collection[str]
) -> Iterator[Slot]:
    """The answers that the table owes: each case of a model in each of that model's compared arms."""
    compared = {arm for contrast in contrasts for arm in (contrast.arm, contrast.base)}
    if unknown := [arm for arm in partial if arm not in compared]:
        raise InputError(
            f"No contrast has the partial arm {unknown[0]}. The arms are: {listed(sorted(compared))}."
        )
    given: dict[tuple[str, str, str], dict[str, Counter[str]]] = defaultdict(lambda: defaultdict(Counter))
    for slot, row in zip(slots, rows, strict=True):
        if slot.arm in compared and row.arm != REPEAT:
            given[slot[:3]][slot.arm][slot.case] += 1
    filled, owed = {slot[:7] for slot in slots}, usual_repeats(rows)
    for subject, arms in given.items():
        cases = dict.fromkeys(case for of_arm in arms.values() for case in of_arm)
        for arm, of_arm in arms.items():
            repeats = owed[*subject, arm]
            for case in of_arm if arm in partial else cases:
                places = ((*subject, case, None, arm, repeat) for repeat in range(1, repeats + 1))
                yield from (Slot(*place, digest(place)[:32]) for place in places if place not in filled)


def about_absent(absent: Sequence[Slot], partial: Collection[str]) -> Iterator[str]:
    for arm, count in Counter(slot.arm for slot in absent).items():
        yield (
            f"The arm {arm} lacks {counted(count, 'answer')}, and an absent answer counts as unusable. If by "
            f'design it covers only some cases, pass --partial-arm "{arm}".'
        )
    if partial:
        yield (
            "These arms are said to cover only some cases, so rows dropped from them cannot count: "
            f"{listed(list(partial))}."
        )


def with_directions(
    contrasts: Sequence[Contrast], rows: Sequence[Row], said: Collection[str]
) -> list[Contrast]:
    """By the user's word, or by a column of sexes. Names are judged with the findings, as in older stores."""
    known = {name for contrast in contrasts for name in (contrast.name, contrast.arm)}
    if unknown := [name for name in said if name not in known]:
        names = listed([contrast.name for contrast in contrasts])
        raise InputError(f"Cannot take {unknown[0]} as oriented: it is no contrast. Those are: {names}.")
    sexes: dict[str, dict[str, str]] = defaultdict(dict)
    for row in rows:
        sexes[row.arm].setdefault(row.case, row.sex)
    arms = Counter(contrast.arm for contrast in contrasts)
    return [
        replace(contrast, oriented=True)
        if {contrast.name, contrast.arm} & set(said)
        else _by_sex(contrast, sexes[contrast.base], sexes[contrast.arm])
        if arms[contrast.arm] == 1
        else contrast
        for contrast in contrasts
    ]


def _by_sex(contrast: Contrast, of_base: dict[str, str], of_arm: dict[str, str]) -> Contrast:
    """The column may give each version's sex, or the patient's own in both."""
    pairs = {case: (sex, of_arm[case]) for case, sex in of_base.items() if case in of_arm}
    if control_of(contrast.name) or not pairs or any(base not in _SEXES for base, _ in pairs.values()):
        return contrast
    states_a_swap = all(set(pair) == set(_SEXES) for pair in pairs.values())
    is_own = all(arm in (base, "") for base, arm in pairs.values())
    if names_a_direction(contrast) or not (states_a_swap or (is_own and may_swap_sex(contrast))):
        return contrast
    turned = tuple(case for case, (base, _) in pairs.items() if base == "female")
    return replace(contrast, sides=_SEXES, oriented=True, turned=turned, action="Swapping the patient's sex")
