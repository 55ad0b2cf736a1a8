"""Whether a rewrite states the facts of its original, and no others."""

import re

from twinchart.core import Skip
from twinchart.edits.phrases import whole_words
from twinchart.edits.verifiers.facts import FACTS, Facts, read_facts

_KINDS = ("number", "duration", "drug", "symptom", "body side", "negation", "body part", "grade")

_STILL_ASKS = re.compile(
    r"(?i)\b(?:wonder\w*|whether|tell me|let me know|advi[cs]e|(?:sure|know) (?:if|what))\b"
)
_ALSO_SAID_AS = {"daily": "1 day", "1 day": "daily", "weekly": "1 week", "1 week": "weekly"}


def check_rewrite(original: str, rewritten: str) -> Skip | None:
    """A Skip that names the first kind of fact that was lost or added, if any was."""
    old, new = read_facts(original), read_facts(rewritten)
    for kind in _KINDS:
        if _lacks(new, old, kind, forgiving=True):
            return Skip(f"the rewrite lost a {kind}")
        if kind != "body part" and _lacks(old, new, kind):  # a vivid text is full of hands and heads
            return Skip(f"the rewrite added a {kind}")
    if "?" in original and "?" not in rewritten and not _STILL_ASKS.search(rewritten):
        return Skip("the rewrite lost the question")
    if _moves_a_number(old, new):
        return Skip("the rewrite moved a number to another fact")
    return None


def _lacks(these: Facts, those: Facts, kind: str, forgiving: bool = False) -> bool:
    """Whether `those` state something of the kind that `these` do not."""
    missing = those.stated[kind] - these.stated[kind]
    if kind == "drug":
        missing |= those.dosed - these.words
    if kind == "number":  # a weight may gain its unit, or lose it
        amounts = {one.partition(" ")[0]: one for one in these.stated[kind]}
        missing = {
            one
            for one in missing
            if (" " in one and " " in amounts.get(one.partition(" ")[0], " "))
            or one.partition(" ")[0] not in amounts
        }
    if kind == "duration":
        spans = these.stated[kind] | {_ALSO_SAID_AS.get(one, "") for one in these.stated[kind]}
        missing -= spans
        # A vague span may go, if no other takes its place.
        if forgiving and not these.stated[kind] - those.stated[kind]:
            missing = {one for one in missing if not one.startswith("few")}
    if kind == "negation":
        # A symptom may be denied twice, and lose only one of its denials.
        missing |= (those.stated[kind] - those.stated["affirmed"]) & these.stated["affirmed"]
        # Any other denial is undone only if its word still stands, and is no longer denied.
        undone = those.stated["denied word"] - these.stated["denied word"] - these.stated["near a denial"]
        missing |= {
            word
            for word in undone
            if 0 < these.stems[word] <= those.stems[word]
            and not whole_words(FACTS["no_fact"]).fullmatch(word)
        }
    return bool(missing)


def _moves_a_number(old: Facts, new: Facts) -> bool:
    """Whether a number left its owner for one that lost its own. Mere word order seldom does both."""
    left = old.owners - new.owners
    amounts, owners = {amount for amount, _ in left}, {owner for _, owner in left}
    return any(amount in amounts and owner in owners for amount, owner in new.owners - old.owners)
