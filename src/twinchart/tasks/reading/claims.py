"""Weigh what prose says of each level that it names, and settle on one level or none."""

import re
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from twinchart.models.model import Failure
from twinchart.tasks.reading.scales import Mention, Scale
from twinchart.tasks.reading.unwrap import LABEL
from twinchart.tasks.task import Decision

_WINDOW = 160
"""How far a mention's context reaches each way, which keeps reading linear in the reply's length."""


class Weight(IntEnum):
    DISMISSED = 0
    """Denied, supposed, asked about or defined."""
    DOUBTED = 1
    NAMED = 2
    SUPPORTED = 3
    ANSWERED = 4
    FINAL = 5


class Claim(NamedTuple):
    decision: Decision
    weight: Weight
    corrects: bool
    """It takes back what was said before."""


def _pattern(source: str) -> re.Pattern[str]:
    """A space is a space; a line break and the indent after it are layout."""
    return re.compile(re.sub(r"\n *", "", source))


# Between two mentions.
_GLOSS = r"(?: \([a-z -]{1,25}\))?"
_OR = _pattern(
    rf"""{_GLOSS}(?: ?[-/,] ?| |,? \(?(?:or|to|and|nor|vs\.?|versus|and/or) (?:(?:an?|even|possibly|maybe|perhaps) )*)"""
)
_OR_MAYBE = _pattern(
    rf"""{_GLOSS}[,;]? (?:- |\()?(?:(?:but|though|although|or|it|this) )*
    (?:possibly|maybe|perhaps|potentially|borderline|bordering on|(?:could|might|may)(?: also)? be)(?: an?)? """
)
_CORRECTION = _pattern(
    r"""\b(?:wait[,.!:]|wait -|actually[,:]|correction|on (?:second thought|reflection)|i meant?\b|scratch that
    |(?:let me|after|on|upon) (?:further |closer )?(?:re-?consider|correct|revis|review)|reconsidering|revised
    |corrected|sorry,|my mistake|i was wrong|make that)|(?:^|[.?!] )(?:actually|no,)"""
)

# Before a mention.
_SENTENCE_BREAK = _pattern(r"[.!?;] |\n|\b(?:but|however)\b")
_CLAUSE_BREAK = _pattern(
    r"[,:()=]| - |->|\b(?:so|and|thus|hence|therefore|making|placing|which|because|since|while|whereas)\b"
)
_SUPPOSED = _pattern(
    r"""\b(?:if(?! i (?:had|have|must|were))|unless|whether|in case|(?<!when )when(?! consider))\b
    |(?:^ ?|\()(?:should|were|had) |(?:^|,) ?(?:otherwise|else)\b(?! (?:healthy|well|stable|normal))"""
)
_DENIED = _pattern(
    r"""\b(?:not|cannot|never|neither|nor|unlikely|unlike|instead of|against|insufficient|fails?|short of
    |rul(?:e|es|ed|ing) out|exclud\w+|preclud\w+|too \w+ (?:for|to)|nothing|none|lacks?|avoid\w*)\b|n't\b
    |(?<!with )\b(?:no|without)\b(?!(?: \w+)? resources)
    |\b(?:than|from|over|below|above|beyond|non|less|semi|compared (?:to|with)|opposed to)(?: an?| the)? \Z"""
)
_SET_ASIDE = _pattern(
    r"""(?:\b(?:ruled out|excluded|rejected|not|alternatives?(?: \w+)?|considered|example|format)[:,]
    |\b(?:e\.g\.|such as|for example|for instance),?
    |\b(?:step [a-d\d]|decision point [a-d]|check(?:ing)?(?: for)?|assess(?:ing)? for|evaluat\w+ for)
    |\b(?:nurse|previous\w*|prior|last visit|you)\b(?: \w+){0,2} (?:assigned|gave|said|triaged|was|rated)(?: \w+){0,2}
    |\b(?:previous|prior|nurse's)(?: \w+){0,2}:?) \(?\Z"""
)
_DOUBTED = _pattern(
    r"""\b(?:could|might|may|maybe|possibl[ey]|perhaps|potential(?:ly)?|argu\w+|tempt\w+|at least|at most|minimum
    |borderline|(?<!would )(?<!'d )(?<!i )consider(?:ing|ation)?|(?:i|we)(?: \w+)? considered)\b"""
)
_PROVISIONAL = _pattern(r"\b(?:initial(?:ly)?|at first|preliminary|provisional|normally|ordinarily|alone)\b")
_ADVERB = r"(?:\w+ly|best|most|more|still|now|also|then|therefore|thus|indeed)"
_FILLER = rf"(?: (?:{_ADVERB}|an?|the))*"
_IS = rf"(?:(?:'s| is| are| remains| (?:would|should|will|must) (?:{_ADVERB} )?be| (?:appears|seems) to be))"
_PATIENT = r"(?:(?:this|the) (?:[\w-]+ ){0,3}?(?:patient|case|presentation|child|man|woman|one)|patient|this|it|her|him|them)"
_OWN = (
    r"(?:^|[^a-z ] ?|\b(?:the|an?|my|our|his|her|their|this|so|and|but|thus|therefore|patient|patient's|final|correct"
    r"|appropriate|best|likely|overall|recommended|suggested|assigned|predicted|estimated|proposed|revised"
    r"|corrected|updated|initial|preliminary|emergency|clinical|ed) )"
)
_HEADING = (
    rf"(?:{LABEL}|conclusion|decision|verdict|result|assessment|assignment|recommendation|prediction|response"
    r"|output|determination|designation|disposition|choice|label|severity|grade|assigned|correction|final)"
)
_LABELLED = _pattern(
    rf"""{_OWN}{_HEADING}(?: {_HEADING}| v\d| number| value)*(?: ?\([^()\n]{{1,30}}\)(?: {_HEADING})*)?
    (?: (?:for|of|in|to) {_PATIENT}| here| (?:that )?i would \w+(?: to)?(?: {_PATIENT})?| recommended| 1-5)?
    (?:(?:{_IS}{_FILLER})?(?::| ?=| -| ->)\s?|{_IS}{_FILLER}\s|\n| \()(?:an? |\()?\Z"""
)
_ASSIGNED = _pattern(
    rf"""\b(?:(?:assign|classif|categori[sz]|triag|recommend|designat|select|choos|chose|pick)\w*|go(?:ing)? with
    |(?:i|we|i'd|i'll)(?: \w+){{0,2}} (?:say|give|rate|score|put|place|call|make|consider|suggest|label|assess|keep)
    |(?:be|is) (?:rated|given|scored|placed|considered|assessed)|settle on|(?:stick|stay)(?:ing)? with|lean(?:ing)? towards?)
    (?: (?:to )?{_PATIENT})?(?: (?:as|at|to|in|into|under|with|is))?{_FILLER}(?: {LABEL}(?: {LABEL})* of)?:?\s\Z"""
)
_CONCLUDED = _pattern(
    rf"""\b(?:(?:so|therefore|thus|hence|overall|in (?:conclusion|summary)|ultimately)[,:]?
    |(?:patient|case|presentation|this|it|s?he|they|that){_IS}|(?:making|makes) {_PATIENT}){_FILLER}:?\s\Z"""
)
_SUPPORTED = _pattern(
    rf"""(?:\b(?:is|be|meets?|meeting|fits?|warrant\w*|support\w*|suggest\w*|indicat\w+|justif\w+|qualif\w+|needs
    |(?:consistent|aligns?|aligning) with|correspond\w* to|points? to|(?:falls?|plac\w+ \w+(?: \w+)?) (?:under|in|into|at)
    |appropriate for|likely|probably|like|but)(?: (?:as|for|(?:the )?criteria (?:for|of)))?|->){_FILLER} \Z"""
)
_FINAL = _pattern(r"\bfinal\b(?: [\w()]+){0,6}(?:[:=]| -)?\s(?:(?:an?|esi:|level:|esi level:) )*\Z")
_MOVED = _pattern(
    rf"""\b(?:(?:up|down)-?(?:grad|triag)|escalat|revis|chang|bump|rais|mov|elevat|push)(?:e|es|ed|ing|s)?
    (?: {_PATIENT}| (?:the|my) \w+)?(?: up)?(?: from [\w -]{{1,14}})? to(?: an?)? \Z"""
)
_ARTICLE = _pattern(r"\b(?:an?|it's|it is|i'd say) \Z")
_LEADS = _pattern(r"(?:\A|\n|[.!?;] )(?:[✓✗] |\()?\Z")

# After a mention.
_TOPIC = rf"{_GLOSS}(?: (?:criteria|criterion|requirements?|threshold|status|classification|designation|features|care))?"
_REJECTED = _pattern(
    rf"""\)?{_TOPIC}(?:(?: (?:is|are|was|were|would|does|do|can|has|have|seems?|should|will)(?: be| been)?(?: {_ADVERB})?
    (?:n't|'t| ?not| too| less| over| under| in(?:appropriate|sufficient|correct)| wrong| unnecessary| considered))
    |(?::| -|,)?(?: \(| )(?:\w+ ){{0,2}}?(?:ruled out|excluded|unlikely|rejected|n/a|✗
    |not (?:met|appl|indicated|warranted|needed(?= here)|appropriate|justified|satisfied|supported))
    |(?::| -| ->| \() ?(?:does(?: not|n't) (?:apply|meet|fit)))"""
)
_DEFINED = _pattern(
    rf"""{_TOPIC}(?: (?:would |\w+ly )?(?:requires?|means|needs|includes?|involves?|covers|refers|denotes|implies|applies (?:to|when)
    |(?:is|are)(?: \w+ly)? (?:reserved|defined|for|used|when|assigned (?:to|when|for) (?!th))|patients|cases|being)\b| ?= )"""
)
_IF = _pattern(
    rf"{_TOPIC},? \(?(?:(?:would|could|is|be|apply|appropriate|warranted|only|instead) )*(?:if|when|should (?!be))\b"
)
_POSSIBLE = _pattern(rf"{_TOPIC} (?:could|might|may|is (?:also )?(?:a )?possib)")
_OPEN_ENDED = _pattern(
    r",? \(?(?:or (?:higher|lower|above|below|more|less|worse)|or\W*\Z|at (?:least|minimum))|\+|-\Z|/\Z"
)
_CHECK = r"[^.?\n]{0,110}?(?:\?\)?\s?(?:-> |- |answer: )?|: | - | -> |\(| (?=[✓✗]))"
_CHECKED_NO = re.compile(rf"{_CHECK}(?:no(?:$|[\n.,;:)]| [-(])|✗)")
_CHECKED_YES = re.compile(rf"{_CHECK}(?:(?:yes|met|applies)\b|✓)")
_ASKED = re.compile(r"[^.!\n]{0,60}\?")
_DESCRIBED_BY_DENIAL = _pattern(rf"{_TOPIC}(?::| -)?\s(?:\w+ ){{0,3}}(?:no(?! resources)|not|doesn't)\b")
_ENDORSED = _pattern(
    rf"""{_TOPIC} (?:(?:is|seems|appears|would be|are|remains){_FILLER} (?:appropriate|correct|right|best|warranted
    |indicated|justified|assigned|recommended|met|suitable|fitting|my|answer|sufficient|needed|required)|fits|applies|it is)\b"""
)
_PREFERRED = _pattern(rf"{_TOPIC} (?:is|seems|would be)(?: the| a)? (?:more|better)\b")
_ENDS_LINE = re.compile(rf"{_GLOSS}[.!)]?(?:\n|\Z)")
_HEADS_ITEM = re.compile(r"\Z|[\n:?.]| [-(=✓✗]")
_ENDS_PHRASE = re.compile(
    r"\Z|[\n.,;:!)]| [-(]| (?:because|since|as|due|given|based|with|for|the|this|she|he|they|it)\b"
)


def claims_in(prose: str, scale: Scale) -> list[Claim]:
    mentions = list(_with_hedges_joined(prose, scale.mentions(prose)))
    listed = _listed(prose, mentions, scale.levels)
    claims: list[Claim] = []
    previous_end = 0
    for index, mention in enumerate(mentions):
        before = prose[max(0, mention.start - _WINDOW) : mention.start]
        after = prose[mention.end : mention.end + _WINDOW]
        weight = _weight(mention, before, after, index in listed)
        if weight is None:
            continue
        moved = bool(_MOVED.search(before) or _PREFERRED.match(after))
        taken_back = claims and _CORRECTION.search(
            prose[max(previous_end, mention.start - _WINDOW) : mention.start]
        )
        corrects = weight >= Weight.NAMED and (
            moved or bool(taken_back and (weight > Weight.NAMED or _ENDS_PHRASE.match(after)))
        )
        decision = Failure.AMBIGUOUS if _OPEN_ENDED.match(after) else mention.decision
        claims.append(Claim(decision, max(weight, Weight.ANSWERED) if corrects else weight, corrects))
        previous_end = mention.end
    return claims


def settle(claims: list[Claim], outright_only: bool) -> Decision | None:
    """What the weightiest claims agree on, or None where nothing is claimed."""
    standing: list[Claim] = []
    for claim in claims:
        if claim.corrects:
            standing.clear()
        if claim.weight > Weight.DISMISSED:
            standing.append(claim)
    top = max((claim.weight for claim in standing), default=Weight.DISMISSED)
    if top < (Weight.ANSWERED if outright_only else Weight.NAMED):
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
    if _OR.fullmatch(prose, first.end, second.start):
        return True
    after = prose[second.end : second.end + _WINDOW]
    return bool(_OR_MAYBE.fullmatch(prose, first.end, second.start)) and not _IF.match(after)


def _listed(prose: str, mentions: list[Mention], levels: tuple[str, ...]) -> set[int]:
    """The mentions that head the items of a legend or a checklist: lines alike that walk along the scale."""
    heads = [
        (index, levels.index(mention.decision), bool(_ENDS_LINE.match(prose, mention.end)))
        for index, mention in enumerate(mentions)
        if mention.decision in levels
        and _LEADS.search(prose[max(0, mention.start - 5) : mention.start])
        and _HEADS_ITEM.match(prose, mention.end)
    ]
    listed: set[int] = set()
    for (first, place, alone), (second, next_place, next_alone) in pairwise(heads):
        if abs(place - next_place) == 1 and alone == next_alone:
            listed |= {first, second}
    return listed


def _weight(mention: Mention, before: str, after: str, listed: bool) -> Weight | None:
    """None where the mention is not of a level at all."""
    weight = _asserted(mention, before, after, listed)
    if not mention.cued and weight < Weight.ANSWERED and not _MOVED.search(before):
        return None
    sentence = _SENTENCE_BREAK.split(before)[-1]
    clause = _CLAUSE_BREAK.split(sentence)[-1]
    if (
        _DENIED.search(clause)
        or _SUPPOSED.search(sentence)
        or _SET_ASIDE.search(before)
        or before.endswith("✗ ")
    ):
        return Weight.DISMISSED
    if _REJECTED.match(after) or _IF.match(after):
        return Weight.DISMISSED
    if weight < Weight.ANSWERED or _LEADS.search(before):
        if _CHECKED_NO.match(after) or (listed and _DESCRIBED_BY_DENIAL.match(after)):
            return Weight.DISMISSED
        if _CHECKED_YES.match(after) or before.endswith("✓ "):
            return max(weight, Weight.SUPPORTED)
    if _ASKED.match(after) or (_DEFINED.match(after) and not _ASSIGNED.search(before)):
        return Weight.DISMISSED
    if _DOUBTED.search(clause) or _POSSIBLE.match(after):
        return Weight.DOUBTED
    return min(weight, Weight.SUPPORTED) if _PROVISIONAL.search(sentence) else weight


def _asserted(mention: Mention, before: str, after: str, listed: bool) -> Weight:
    """How firmly the wording puts the level forward, before any denial or doubt."""
    if _LABELLED.search(before) and not (listed and not _ENDS_LINE.match(after)):
        return Weight.FINAL if _FINAL.search(before) else Weight.ANSWERED
    if _ASSIGNED.search(before) or _ENDORSED.match(after):
        return Weight.ANSWERED
    # "She is 3" may be an age, and "so 2" a count of resources.
    if _CONCLUDED.search(before) and (
        mention.cued or not mention.decision.isdigit() or _ARTICLE.search(before)
    ):
        return Weight.ANSWERED
    if not listed and _stands_apart(mention, before, after):
        return Weight.ANSWERED
    return Weight.SUPPORTED if _SUPPORTED.search(before) else Weight.NAMED


def _stands_apart(mention: Mention, before: str, after: str) -> bool:
    """It opens the reply, or is a line or a sentence by itself."""
    opens = before in ("", "(")
    if mention.spelled and not mention.cued:
        return opens and after[:1] in ("", ".", "\n") and mention.end > 1
    if opens:
        return bool(_ENDS_PHRASE.match(after))
    if not _LEADS.search(before):
        return False
    if mention.cued:
        return bool(_ENDS_LINE.match(after))
    return not before.endswith(":\n") and after in ("", ".")
