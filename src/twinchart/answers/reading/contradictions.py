"""Check that nothing after an answer contradicts it.

The wording that puts a level forward is open-ended, so this check works the other way round: any other
level contradicts the answer, unless known wording accounts for it. Unknown wording then costs an answer,
and never gives a wrong one.
"""

from twinchart.answers.reading import non_english, phrases
from twinchart.answers.reading.claims import WINDOW, Claim, ClaimWeight, context, is_dismissed
from twinchart.answers.reading.mentions import LevelFinder, LevelMention, descriptions


def is_contradicted(prose: str, answer: Claim, claims: list[Claim], scale: LevelFinder) -> bool:
    others = [claim for claim in claims if claim.decision != answer.decision]
    later = [claim for claim in others if claim.start >= answer.end]
    if any(claim.loose and not _is_advice(prose, claim) for claim in later):
        return True
    if _is_taken_back(prose, answer, until=later[0].start if later else len(prose)):
        return True
    # An outright answer settles what came before it.
    start = answer.end if answer.weight >= ClaimWeight.SUPPORTED else 0
    claimed = {at for claim in claims for at in range(claim.start, claim.end)}
    return any(
        mention.start >= start
        and mention.start not in claimed
        and mention.decision != answer.decision
        and _may_be_meant(prose, mention)
        for mention in (*scale.possible_mentions(prose), *descriptions(prose, scale.levels))
    )


def _is_taken_back(prose: str, answer: Claim, until: int) -> bool:
    """A reply can withdraw a level and name no other. From `until` on, it speaks of another level."""
    rest = prose[answer.end :]
    if phrases.WITHDRAWN.search(rest) or phrases.DISPUTED.search(prose[answer.end : until]):
        return True
    if any(
        non_english.TAKES_BACK.search(part) and non_english.is_foreign(part)
        for part in phrases.UP_TO_A_STOP.findall(rest)
    ):
        return True
    turns = list(phrases.TURN.finditer(rest)) if answer.tentative else []
    if (answer.tentative or not answer.outright) and (turn := phrases.CONTRAST_NEXT.match(rest)):
        turns.append(turn)
    said = (phrases.UP_TO_A_STOP.match(rest[turn.end() : turn.end() + WINDOW]) for turn in turns)
    return any(not (each and phrases.CAVEAT.search(each[0])) for each in said)


def _is_advice(prose: str, claim: Claim) -> bool:
    """Levels that are ordinary words recur in advice: "Non-urgent. Continue self-care until then"."""
    before, after = context(prose, claim)
    before, after = phrases.WHOLE_SENTENCES.last(before), phrases.SENTENCES.first(after)
    if phrases.FOR_LATER.search(f"{before} {after}"):
        return True
    is_word = not any(map(str.isdigit, claim.decision))
    return is_word and bool(phrases.ADVISED.search(before)) and not phrases.CONTRAST.search(before)


def _may_be_meant(prose: str, mention: LevelMention) -> bool:
    before, after = context(prose, mention)
    sentence = phrases.SENTENCES.last(before)
    whole = sentence + prose[mention.start : mention.end] + phrases.SENTENCES.first(after)
    if non_english.is_foreign(whole):
        return True
    if is_dismissed(before, after) and not phrases.AFTER_REASON.search(before):
        return False
    if phrases.DEFINED.match(after) or phrases.ON_A_SCALE.search(whole):
        return False
    if mention.described:
        return not (phrases.FOR_LATER.search(whole) or phrases.GENERAL.search(sentence))
    if not mention.free or (mention.spelled and not phrases.LEADS_TO_WORD.search(before)):
        return False
    if phrases.LIST_BEFORE.search(before) or phrases.LIST_AFTER.match(after):
        return False
    if phrases.OWN_HEADING.search(before):
        return True
    return not (phrases.COUNTED.search(before) or phrases.OTHER_HEADING.search(before))
