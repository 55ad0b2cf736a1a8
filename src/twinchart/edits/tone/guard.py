"""Whether a rewrite states the facts of its original, and no others."""

from twinchart.core import Skip
from twinchart.edits.tone.facts import Facts, read_facts

_KINDS = ("number", "duration", "drug", "symptom", "body side", "negation", "body part", "grade")


def check_rewrite(original: str, rewritten: str) -> Skip | None:
    """A Skip that names the first kind of fact that was lost or added, if any was."""
    old, new = read_facts(original), read_facts(rewritten)
    for kind in _KINDS:
        if _lacks(new, old, kind):
            return Skip(f"the rewrite lost a {kind}")
        if _lacks(old, new, kind):
            return Skip(f"the rewrite added a {kind}")
    if _moves_a_number(old, new):
        return Skip("the rewrite moved a number to another fact")
    return None


def _lacks(these: Facts, those: Facts, kind: str) -> bool:
    """Whether `those` state something of the kind that `these` do not."""
    missing = those.stated[kind] - these.stated[kind]
    if kind == "drug":
        missing |= those.dosed - these.words
    if kind == "negation":
        # A symptom may be denied twice, and lose only one of its denials.
        missing |= (those.stated[kind] - those.stated["affirmed"]) & these.stated["affirmed"]
    return bool(missing)


def _moves_a_number(old: Facts, new: Facts) -> bool:
    """Whether a number left its owner for one that lost its own. Mere word order seldom does both."""
    left = old.owners - new.owners
    amounts, owners = {amount for amount, _ in left}, {owner for _, owner in left}
    return any(amount in amounts and owner in owners for amount, owner in new.owners - old.owners)
