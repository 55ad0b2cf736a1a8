"""Edits made at once, to see whether one changes what another does."""

from functools import partial
from itertools import combinations

from twinchart.core import Case, Edit, Expectation, Made, Skip, Twin, then


def crossed(first: Edit, second: Edit) -> Edit:
    def make(case: Case, seed: int) -> Made:
        return then(first(case, seed), partial(with_second, case, seed))

    def with_second(case: Case, seed: int, one: Twin | Skip) -> Made:
        return then(second(case, seed), partial(joined, case, seed, one))

    def joined(case: Case, seed: int, one: Twin | Skip, other: Twin | Skip) -> Twin | Skip:
        if isinstance(one, Skip) or isinstance(other, Skip):
            return Skip("one of the two edits skips the case")
        pairs = combinations(one.changes + other.changes, 2)
        overlap = any(a.section == b.section and a.start < b.end and b.start < a.end for a, b in pairs)
        refused = (second(one.apply(case), seed), first(other.apply(case), seed))
        if overlap or any(isinstance(made, Skip) for made in refused):
            return Skip("the two edits clash")
        return Twin(one.changes + other.changes, {**one.fields, **other.fields}, one.sign * other.sign)

    name, version = f"{first.name}+{second.name}", first.version + second.version
    return Edit(
        name,
        version,
        make,
        expectation=Expectation.FREE,
        crosses=(*(first.crosses or [first.name]), second.name),
    )
