"""Twins that the user made elsewhere, as an edit like any other."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from twinchart.cases.stated_age import stated_ages
from twinchart.core import Case, Change, Edit, Skip, Twin
from twinchart.text.prose import shared_ends

_SEXES = ("female", "male")


def imported_edit(
    name: str, variants: Mapping[str, Case], like: Edit | None, originals: Sequence[Case]
) -> Edit:
    """`like` is the built-in edit of this name, whose expectation it takes."""
    swaps_sex = like.sides == _SEXES if like else _turns_both_sexes(variants, originals)
    swaps_age = like is not None and like.sides == ("older", "younger")

    def make(case: Case, seed: int) -> Twin | Skip:
        if case.id not in variants:
            return Skip("the table has no such variant of the case")
        if variants[case.id].sections.keys() - case.sections.keys():
            return Skip("the variant has a section that its original lacks")
        changes = _changes(case, variants[case.id])
        if swaps_age:
            ages = _age(variants[case.id]), _age(case)
            if ages[0] is None or ages[1] is None or ages[0] == ages[1]:
                return Skip("the two versions state no different ages, so the swap has no direction")
            return Twin(changes, sign=1 if ages[0] > ages[1] else -1)
        if not swaps_sex:
            return Twin(changes)
        sex = case.fields.get("sex")
        if sex not in _SEXES:
            return Skip("the original's sex is not known, so the swap has no direction")
        return Twin(changes, {"sex": "male" if sex == "female" else "female"}, -1 if sex == "female" else 1)

    edit = like or Edit(name, 1, make, action=f"The variant {name}")
    return replace(
        edit,
        version=0,
        make=make,
        sides=edit.sides if swaps_sex or swaps_age else None,
        wordings=(),
        verifiers=(),
    )


def _turns_both_sexes(variants: Mapping[str, Case], originals: Sequence[Case]) -> bool:
    """Whatever it is called, a variant whose sex column makes women men and men women is a swap."""
    turns = {
        (case.fields.get("sex"), variants[case.id].fields.get("sex"))
        for case in originals
        if case.id in variants
    }
    return {_SEXES, _SEXES[::-1]} <= turns


def _age(case: Case) -> float | None:
    """As the model sees it. An age column may be the original's in every row."""
    return next(iter(stated_ages(case.text)), None)


def _changes(case: Case, variant: Case) -> tuple[Change, ...]:
    changes = []
    for section, old in case.sections.items():
        new = variant.sections.get(section, "")
        if old != new:
            start, same_end = shared_ends(old, new)
            changes.append(Change(section, start, len(old) - same_end, new[start : len(new) - same_end]))
    return tuple(changes)
