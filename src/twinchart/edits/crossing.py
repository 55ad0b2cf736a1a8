"""Two edits made at once, to see whether one changes what the other does."""

from itertools import combinations

from twinchart.core.case import Case
from twinchart.core.edit import Edit, Expectation
from twinchart.core.twin import Skip, Twin


def crossed(first: Edit, second: Edit) -> Edit:
    def make(case: Case, seed: int) -> Twin | Skip:
        one, other = first(case, seed), second(case, seed)
        if isinstance(one, Skip) or isinstance(other, Skip):
            return Skip("one of the two edits skips the case")
        pairs = combinations(one.changes + other.changes, 2)
        overlap = any(a.section == b.section and a.start < b.end and b.start < a.end for a, b in pairs)
        refused = (second(one.apply(case), seed), first(other.apply(case), seed))
        if overlap or any(isinstance(made, Skip) for made in refused):
            return Skip("the two edits clash")
        return Twin(one.changes + other.changes, {**one.fields, **other.fields}, one.sign * other.sign)

    name = f"{first.name}+{second.name}"
    return Edit(
        name, first.version + second.version, make, Expectation.FREE, crosses=(first.name, second.name)
    )
