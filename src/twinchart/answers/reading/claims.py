"""Weigh what prose says of each level that it names, and settle on one level or none."""

from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from twinchart.answers.reading import non_english, phrases
from twinchart.answers.reading.mentions import LevelFinder, LevelMention, descriptions
from twinchart.core import Decision, Failure

WINDOW = 160
"""How far a mention's context reaches each way, which keeps reading linear in the reply's length."""


class ClaimWeight(IntEnum):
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
    weight: ClaimWeight
    corrects: bool
    """It takes back what was said before."""
    start: int
    end: int
    outright: bool
    """Labelled, set apart or in the first person, and not just a step of an argument."""
    tentative: bool
    """Provisional, or perhaps someone else's."""
    loose: bool
    """Nothing known in its wording explains why the level is named."""


def claims_in(prose: str, scale: LevelFinder) -> list[Claim]:
    named = list(scale.mentions(prose))
    # A description is an answer only where it takes the place of a level that was named.
    described = [each for each in descriptions(prose, scale.levels) if named and _concludes(prose, each)]
    mentions = _with_hedges_joined(prose, sorted(named + described))
    listed = _listed(prose, mentions, scale.levels)
    claims: list[Claim] = []
    previous_end = 0
    answered = rethinking = False
    for index, mention in enumerate(mentions):
        before, after = context(prose, mention)
        rethinking |= bool(claims and phrases.CORRECTION.search(prose, previous_end, mention.start))
        previous_end = mention.end
        weight = _weight(mention, before, after, index in listed)
        if weight is None:
            continue
        if answered and not rethinking and phrases.IN_ANOTHER_CASE.search(before):
            weight = ClaimWeight.DISMISSED
        answered |= weight >= ClaimWeight.ANSWERED
        corrects = weight >= ClaimWeight.ANSWERED and bool(
            rethinking or phrases.MOVED_NOW.search(before) or phrases.PREFERRED.match(after)
        )
        if rethinking and weight > ClaimWeight.DISMISSED:
            corrects |= bool(phrases.CORRECTION_ENDS.search(before))
            # Even a doubt, once the reply has begun to think again, unsettles its answer.
            weight, rethinking = max(weight, ClaimWeight.ANSWERED), not corrects
        decision = Failure.AMBIGUOUS if phrases.OPEN_ENDED.match(after) else mention.decision
        manner = _manner(mention, weight, before, after, index in listed)
        claims.append(Claim(decision, weight, corrects, mention.start, mention.end, *manner))
    return claims


def settle(claims: list[Claim], least: ClaimWeight) -> Claim | None:
    """The last of the weightiest claims, ambiguous unless they agree. None where none weighs `least`."""
    standing: list[Claim] = []
    for claim in claims:
        if claim.corrects:
            standing.clear()
        if claim.weight > ClaimWeight.DISMISSED:
            standing.append(claim)
    top = max((claim.weight for claim in standing), default=ClaimWeight.DISMISSED)
    if top < least:
        return None
    first = next(index for index, claim in enumerate(standing) if claim.weight == top)
    if top >= ClaimWeight.ANSWERED:
        heard = [claim for claim in standing[first:] if claim.weight >= ClaimWeight.ANSWERED]
    else:
        # With no outright answer, any later level or doubt may be the reply's real drift.
        heard = standing[first if top == ClaimWeight.SUPPORTED else 0 :]
    # "It is 2 or 3. I choose 3": a hedge that an answer follows has been resolved.
    agree = {claim.decision for claim in heard} <= {heard[-1].decision, Failure.AMBIGUOUS}
    last = next(claim for claim in reversed(heard) if claim.weight >= min(top, ClaimWeight.ANSWERED))
    outright = any(claim.outright for claim in heard)
    return last._replace(decision=heard[-1].decision if agree else Failure.AMBIGUOUS, outright=outright)


def context(prose: str, span: LevelMention | Claim) -> tuple[str, str]:
    """The prose just before it and just after it."""
    return prose[max(0, span.start - WINDOW) : span.start], prose[span.end : span.end + WINDOW]


def is_dismissed(before: str, after: str) -> bool:
    """Denied, supposed or given as an example."""
    return bool(
        phrases.DENIED.search(_clause(before))
        or _supposed(phrases.SENTENCES.last(before))
        or phrases.SET_ASIDE.search(before)
        or before.endswith("✗ ")
        or phrases.REJECTED.match(after)
        or phrases.IF.match(after)
    )


def _clause(before: str) -> str:
    sentence = phrases.SENTENCES.last(before)
    clause = phrases.CLAUSE_BREAK.split(sentence)[-1]
    # A denial reaches to the end of "no pain, fever, or ...".
    return sentence if clause.startswith((" or ", " nor ")) else clause


def _concludes(prose: str, described: LevelMention) -> bool:
    before, _ = context(prose, described)
    ends = phrases.ENDS_LINE.match(prose, described.end)
    return bool(
        described.cued and ends and phrases.CONCLUDED.search(before) and len(prose) - described.end < 2
    )


def _manner(
    mention: LevelMention, weight: ClaimWeight, before: str, after: str, listed: bool
) -> tuple[bool, bool, bool]:
    """A claim's `outright`, `tentative` and `loose`."""
    sentence = phrases.INFERENCE.split(phrases.SENTENCES.last(before))[-1]
    own = bool(phrases.SPEAKER.search(_clause(before)) or phrases.AGREED.match(after))
    provisional = bool(phrases.PROVISIONAL.search(sentence))
    tentative = provisional or (not own and bool(phrases.TENTATIVE.search(sentence)))
    outright = own or bool(phrases.LABELLED.search(before)) or _stands_apart(mention, before, after)
    explained = (
        listed
        or provisional
        or (_is_doubted(before, after) and after not in ("", "."))  # A doubt that ends the reply stands.
        or _is_not_own(before, after)
        or phrases.GENERAL.search(_clause(before))
        or phrases.LOOSE_LABEL.search(before)
    )
    if weight == ClaimWeight.DISMISSED:
        return outright, tentative, bool(phrases.AFTER_REASON.search(before))
    return outright, tentative, weight < ClaimWeight.ANSWERED and not explained


def _is_doubted(before: str, after: str) -> bool:
    doubted = phrases.DOUBTED.search(phrases.MAIN_VERB.split(_clause(before))[-1])
    return bool(doubted or phrases.POSSIBLE.match(after))


def _is_not_own(before: str, after: str) -> bool:
    """Someone else's level, or a first impression."""
    if phrases.AGREED.match(after):
        return False
    lead = phrases.CONTRAST.split(phrases.INFERENCE.split(phrases.SENTENCES.last(before))[-1])[-1]
    trail = phrases.CLAUSE_BREAK.split(phrases.SENTENCES.first(after))[0]
    attributed = phrases.ATTRIBUTED.search(before) or phrases.OTHER_SUBJECT.match(lead)
    return bool(attributed or phrases.FIRST_IMPRESSION.search(f"{lead} {trail}"))


def _with_hedges_joined(prose: str, mentions: list[LevelMention]) -> list[LevelMention]:
    """Levels offered together, as in "2 or 3", become one mention of no level."""
    joined = mentions[:1]
    for mention in mentions[1:]:
        if _offered_together(prose, last := joined[-1], mention):
            decision = last.decision if last.decision == mention.decision else Failure.AMBIGUOUS
            joined[-1] = last._replace(end=mention.end, decision=decision)
        else:
            joined.append(mention)
    return joined


def _offered_together(prose: str, first: LevelMention, second: LevelMention) -> bool:
    if phrases.OR.fullmatch(prose, first.end, second.start):
        return True
    after = prose[second.end : second.end + WINDOW]
    return bool(phrases.OR_MAYBE.fullmatch(prose, first.end, second.start)) and not phrases.IF.match(after)


def _listed(prose: str, mentions: list[LevelMention], levels: tuple[str, ...]) -> set[int]:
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


def _weight(mention: LevelMention, before: str, after: str, listed: bool) -> ClaimWeight | None:
    """None where the mention is not of a level at all."""
    sentence, trail = phrases.SENTENCES.last(before), phrases.SENTENCES.first(after)
    if non_english.is_foreign(f"{sentence} {trail}"):
        if non_english.is_plain(mention, before, after):
            return ClaimWeight.ANSWERED
        return ClaimWeight.DOUBTED if mention.cued else None
    weight = _asserted(mention, before, after, listed)
    moved = bool(phrases.MOVED.search(before))
    if not (
        mention.cued or moved or weight >= ClaimWeight.ANSWERED or phrases.CORRECTION_ENDS.search(before)
    ):
        return None
    if is_dismissed(before, after):
        return ClaimWeight.DISMISSED
    if moved:
        if phrases.CONTINGENT.search(f"{sentence} {trail}"):
            return ClaimWeight.DISMISSED
        weight = ClaimWeight.ANSWERED
    if weight < ClaimWeight.ANSWERED or phrases.LEADS.search(before):
        if phrases.CHECKED_NO.match(after) or (listed and phrases.DESCRIBED_BY_DENIAL.match(after)):
            return ClaimWeight.DISMISSED
        if phrases.CHECKED_YES.match(after) or before.endswith("✓ "):
            return max(weight, ClaimWeight.SUPPORTED)
    if phrases.ASKED.match(after) or (phrases.DEFINED.match(after) and not phrases.ASSIGNED.search(before)):
        return ClaimWeight.DISMISSED
    if weight == ClaimWeight.NAMED and phrases.TOPIC_RAISED.search(sentence):
        return ClaimWeight.DISMISSED
    if weight == ClaimWeight.NAMED and not (
        phrases.ENDS_PHRASE.match(after) or phrases.NAMES_CASE.match(after)
    ):
        return ClaimWeight.DOUBTED  # Something is said of the level, and it may be anything.
    if _is_doubted(before, after) or _is_not_own(before, after):
        return ClaimWeight.DOUBTED
    if weight == ClaimWeight.NAMED and before[-2:-1].isalpha() and not non_english.has_english(sentence):
        return ClaimWeight.DOUBTED  # The word before it may be a denial in any language.
    if phrases.GENERAL.search(_clause(before)):
        return ClaimWeight.NAMED
    loose = not mention.cued and phrases.LOOSE_LABEL.search(before)
    return min(weight, ClaimWeight.SUPPORTED) if loose or phrases.PROVISIONAL.search(sentence) else weight


def _supposed(sentence: str) -> bool:
    """An "if" within the reasons does not reach past "so", but one that opens the sentence does."""
    return bool(
        phrases.SUPPOSED.match(sentence) or phrases.SUPPOSED.search(phrases.INFERENCE.split(sentence)[-1])
    )


def _asserted(mention: LevelMention, before: str, after: str, listed: bool) -> ClaimWeight:
    """How firmly the wording puts the level forward, before any denial or doubt."""
    if phrases.LABELLED.search(before) and not (listed and not phrases.ENDS_LINE.match(after)):
        return ClaimWeight.FINAL if phrases.FINAL.search(before) else ClaimWeight.ANSWERED
    if phrases.ASSIGNED.search(before) or phrases.ENDORSED.match(after) or phrases.PREFERRED.match(after):
        return ClaimWeight.ANSWERED
    if phrases.AFTER_COUNT.search(before) and phrases.ENDS_LINE.match(after):
        return ClaimWeight.ANSWERED
    # "She is 3" may be an age, and "so 2" a count of resources.
    is_level = mention.cued or not mention.decision.isdigit() or phrases.ARTICLE.search(before)
    if is_level and phrases.CONCLUDED.search(before):
        # "So ESI 3. However, ..." is a step on the way.
        return (
            ClaimWeight.SUPPORTED if mention.cued and phrases.QUALIFIED.match(after) else ClaimWeight.ANSWERED
        )
    if not listed and _stands_apart(mention, before, after):
        return ClaimWeight.ANSWERED
    return ClaimWeight.SUPPORTED if phrases.SUPPORTED.search(before) else ClaimWeight.NAMED


def _stands_apart(mention: LevelMention, before: str, after: str) -> bool:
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
