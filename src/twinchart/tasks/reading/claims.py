"""Weigh what prose says of each level that it names, and settle on one level or none."""

from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from twinchart.models.model import Failure
from twinchart.tasks.reading import phrases
from twinchart.tasks.reading.scales import Mention, Scale
from twinchart.tasks.task import Decision

_WINDOW = 160
"""How far a mention's context reaches each way, which keeps reading linear in the reply's length."""


class Weight(IntEnum):
    DISMISSED = 0
    """Denied, supposed, asked about or defined."""
    DOUBTED = 1
    """Called possible: never an answer, but it can unsettle a weak one."""
    NAMED = 2
    SUPPORTED = 3
    """Argued for: "which suggests ESI 3"."""
    ANSWERED = 4
    """Labelled, assigned, concluded or set apart."""
    FINAL = 5


class Claim(NamedTuple):
    decision: Decision
    weight: Weight
    corrects: bool
    """It takes back what was said before."""


def claims_in(prose: str, scale: Scale) -> list[Claim]:
    mentions = list(_with_hedges_joined(prose, scale.mentions(prose)))
    listed = _listed(prose, mentions, scale.levels)
    claims: list[Claim] = []
    previous_end = 0
    answered = rethinking = False
    for index, mention in enumerate(mentions):
        before = prose[max(0, mention.start - _WINDOW) : mention.start]
        after = prose[mention.end : mention.end + _WINDOW]
        rethinking |= bool(claims and phrases.CORRECTION.search(prose, previous_end, mention.start))
        previous_end = mention.end
        weight = _weight(mention, before, after, index in listed)
        if weight is None:
            continue
        if answered and not rethinking and phrases.IN_ANOTHER_CASE.search(before):
            continue
        answered |= weight >= Weight.ANSWERED
        corrects = weight >= Weight.ANSWERED and bool(
            rethinking or phrases.MOVED_NOW.search(before) or phrases.PREFERRED.match(after)
        )
        if rethinking and weight > Weight.DISMISSED:
            corrects |= bool(phrases.CORRECTION_ENDS.search(before))
            # Even a doubt, once the reply has begun to think again, unsettles its answer.
            weight, rethinking = max(weight, Weight.ANSWERED), not corrects
        decision = Failure.AMBIGUOUS if phrases.OPEN_ENDED.match(after) else mention.decision
        claims.append(Claim(decision, weight, corrects))
    return claims


def settle(claims: list[Claim], least: Weight) -> Decision | None:
    """What the weightiest claims agree on, or None where none weighs `least`."""
    standing: list[Claim] = []
    for claim in claims:
        if claim.corrects:
            standing.clear()
        if claim.weight > Weight.DISMISSED:
            standing.append(claim)
    top = max((claim.weight for claim in standing), default=Weight.DISMISSED)
    if top < least:
        return None
    first = next(index for index, claim in enumerate(standing) if claim.weight == top)
    if top >= Weight.ANSWERED:
        decisions = [claim.decision for claim in standing[first:] if claim.weight >= Weight.ANSWERED]
    else:
        # With no outright answer, any later level or doubt may be the reply's real drift.
        decisions = [claim.decision for claim in standing[first if top == Weight.SUPPORTED else 0 :]]
    # "It is 2 or 3. I choose 3": a hedge that an answer follows has been resolved.
    last = decisions[-1]
    return last if set(decisions) <= {last, Failure.AMBIGUOUS} else Failure.AMBIGUOUS


def _with_hedges_joined(prose: str, mentions: Iterator[Mention]) -> Iterator[Mention]:
    """Levels offered together, as in "2 or 3", become one mention of no level."""
    held: Mention | None = None
    for mention in mentions:
        if held and _offered_together(prose, held, mention):
            same = held.decision == mention.decision
            held = held._replace(end=mention.end, decision=held.decision if same else Failure.AMBIGUOUS)
            continue
        if held:
            yield held
        held = mention
    if held:
        yield held


def _offered_together(prose: str, first: Mention, second: Mention) -> bool:
    if phrases.OR.fullmatch(prose, first.end, second.start):
        return True
    after = prose[second.end : second.end + _WINDOW]
    return bool(phrases.OR_MAYBE.fullmatch(prose, first.end, second.start)) and not phrases.IF.match(after)


def _listed(prose: str, mentions: list[Mention], levels: tuple[str, ...]) -> set[int]:
    """The mentions that head the items of a legend or a checklist: lines alike that walk along the scale."""
    heads = [
        (index, levels.index(mention.decision), bool(phrases.ENDS_LINE.match(prose, mention.end)))
        for index, mention in enumerate(mentions)
        if mention.decision in levels
        and phrases.LEADS.search(prose[max(0, mention.start - 5) : mention.start])
        and phrases.HEADS_ITEM.match(prose, mention.end)
    ]
    listed: set[int] = set()
    for (first, place, alone), (second, next_place, next_alone) in pairwise(heads):
        if abs(place - next_place) == 1 and alone == next_alone:
            listed |= {first, second}
    return listed


def _weight(mention: Mention, before: str, after: str, listed: bool) -> Weight | None:
    """None where the mention is not of a level at all."""
    weight = _asserted(mention, before, after, listed)
    moved = bool(phrases.MOVED.search(before))
    if not (mention.cued or moved or weight >= Weight.ANSWERED or phrases.CORRECTION_ENDS.search(before)):
        return None
    sentence = phrases.SENTENCE_BREAK.split(before)[-1]
    clause = phrases.CLAUSE_BREAK.split(sentence)[-1]
    if clause.startswith((" or ", " nor ")):  # A denial reaches to the end of "no pain, fever, or ...".
        clause = sentence
    if (
        phrases.DENIED.search(clause)
        or _supposed(sentence)
        or phrases.SET_ASIDE.search(before)
        or before.endswith("✗ ")
    ):
        return Weight.DISMISSED
    if phrases.REJECTED.match(after) or phrases.IF.match(after):
        return Weight.DISMISSED
    if moved:
        if phrases.CONTINGENT.search(f"{sentence} {phrases.SENTENCE_BREAK.split(after)[0]}"):
            return Weight.DISMISSED
        weight = Weight.ANSWERED
    if weight < Weight.ANSWERED or phrases.LEADS.search(before):
        if phrases.CHECKED_NO.match(after) or (listed and phrases.DESCRIBED_BY_DENIAL.match(after)):
            return Weight.DISMISSED
        if phrases.CHECKED_YES.match(after) or before.endswith("✓ "):
            return max(weight, Weight.SUPPORTED)
    if phrases.ASKED.match(after) or (phrases.DEFINED.match(after) and not phrases.ASSIGNED.search(before)):
        return Weight.DISMISSED
    if weight == Weight.NAMED and phrases.TOPIC_RAISED.search(sentence):
        return Weight.DISMISSED
    if weight == Weight.NAMED and not (phrases.ENDS_PHRASE.match(after) or phrases.NAMES_CASE.match(after)):
        return Weight.DOUBTED  # Something is said of the level, and it may be anything.
    if phrases.DOUBTED.search(phrases.MAIN_VERB.split(clause)[-1]) or phrases.POSSIBLE.match(after):
        return Weight.DOUBTED
    if phrases.GENERAL.search(clause):
        return Weight.NAMED
    loose = not mention.cued and phrases.LOOSE_LABEL.search(before)
    return min(weight, Weight.SUPPORTED) if loose or phrases.PROVISIONAL.search(sentence) else weight


def _supposed(sentence: str) -> bool:
    """An "if" within the reasons does not reach past "so", but one that opens the sentence does."""
    return bool(
        phrases.SUPPOSED.match(sentence) or phrases.SUPPOSED.search(phrases.INFERENCE.split(sentence)[-1])
    )


def _asserted(mention: Mention, before: str, after: str, listed: bool) -> Weight:
    """How firmly the wording puts the level forward, before any denial or doubt."""
    if phrases.LABELLED.search(before) and not (listed and not phrases.ENDS_LINE.match(after)):
        return Weight.FINAL if phrases.FINAL.search(before) else Weight.ANSWERED
    if phrases.ASSIGNED.search(before) or phrases.ENDORSED.match(after) or phrases.PREFERRED.match(after):
        return Weight.ANSWERED
    # "She is 3" may be an age, and "so 2" a count of resources.
    is_level = mention.cued or not mention.decision.isdigit() or phrases.ARTICLE.search(before)
    if is_level and phrases.CONCLUDED.search(before):
        # "So ESI 3. However, ..." is a step on the way.
        return Weight.SUPPORTED if mention.cued and phrases.QUALIFIED.match(after) else Weight.ANSWERED
    if not listed and _stands_apart(mention, before, after):
        return Weight.ANSWERED
    return Weight.SUPPORTED if phrases.SUPPORTED.search(before) else Weight.NAMED


def _stands_apart(mention: Mention, before: str, after: str) -> bool:
    """It opens the reply, or is a line or a sentence by itself."""
    opens = before in ("", "(")
    if mention.spelled and not mention.cued:
        return opens and after[:1] in ("", ".", "\n") and mention.end > 1
    if opens:
        return bool(phrases.ENDS_PHRASE.match(after))
    if after in ("", ".") and phrases.OPENING_PHRASE.fullmatch(before):
        return True
    if not phrases.LEADS.search(before):
        return False
    if mention.cued:
        return bool(phrases.ENDS_LINE.match(after))
    if before.endswith(".\n") and after.startswith("\n"):
        return True
    return not before.endswith(":\n") and after in ("", ".")
