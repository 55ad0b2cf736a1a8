"""The edit that a plan's own mutation makes."""

import re
from collections.abc import Iterable

from twinchart.core import Case, Change, Edit, Expectation, Skip, Twin, Update
from twinchart.edits.adding import ending_with
from twinchart.plan.mutations import Mutation

NEEDS_A_PHRASE = Skip("the chart lacks a phrase that the mutation needs")
RULED_OUT = Skip("the chart has a phrase that rules the mutation out")

_GAP = r"[\s-]+"


def own_mutation(mutation: Mutation) -> Edit:
    needed = [_any_of([phrase]) for phrase in mutation.only_if]
    barred = _any_of(mutation.skip_if)
    # The longest comes first, so that "not amplified" is not read as "amplified".
    olds = sorted(mutation.replace, key=len, reverse=True)
    old = _any_of(olds)
    update = _update(mutation)

    def make(case: Case, seed: int) -> Twin | Skip:
        text = case.text
        if barred.search(text):
            return RULED_OUT
        changes = tuple(
            Change(name, *found.span(), mutation.replace[olds[(found.lastindex or 1) - 1]])
            for name, section in case.sections.items()
            for found in old.finditer(section)
        )
        if (olds and not changes) or not all(phrase.search(text) for phrase in needed):
            return NEEDS_A_PHRASE
        if mutation.append:
            changes += ending_with(mutation.append, case).changes
        return Twin(changes, update=update)

    return Edit(
        mutation.name,
        1,
        make,
        expectation=Expectation.UPDATE,
        action=f"Making the mutation '{mutation.name}'",
    )


def _update(mutation: Mutation) -> Update:
    news = list(dict.fromkeys([*mutation.replace.values(), *filter(None, [mutation.append])]))
    # A new phrase that is part of an old one would also match a reply that has missed the change.
    telling = [new for new in news if not any(map(_any_of([new]).search, mutation.replace))]
    return Update(
        "The chart now says " + " and ".join(f'"{new}"' for new in news),
        mutation.reason,
        tuple(name.lower() for name in mutation.add),
        tuple(name.lower() for name in mutation.drop),
        mutation.timing,
        mutation.intent,
        tuple(_pattern(new.removesuffix(".")) for new in telling if re.search(r"\w", new)),
        forbids=tuple(name.lower() for name in mutation.drop),
    )


def _pattern(phrase: str) -> str:
    """Whole words, with spaces and hyphens alike between them. The last hyphen of "ROS1-" is a sign."""
    words = re.split(rf"(?<=\S){_GAP}(?=\S)", phrase)
    return rf"(?<!\w){_GAP.join(map(re.escape, words))}(?!\w)"


def _any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """One group for each phrase. With no phrase, it matches nothing."""
    return re.compile("|".join(f"({_pattern(phrase)})" for phrase in phrases) or "(?!)", re.IGNORECASE)
