"""Find where plain prose names a level of a scale, or describes one: "the highest acuity"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from twinchart.answers.reading.phrases import SCALE_NAME
from twinchart.answers.reading.unwrap import unwrap
from twinchart.core import Decision, Failure
from twinchart.text.prose import pattern

_RUNG = r"(?:level|category|tier|step|notch|class)"
_EXTREME = pattern(
    rf"""\b(?:(?P<next>second|next)[ -])?(?:very )?
    (?:(?P<top>highest|top|maximum|most (?:urgent|acute|severe|critical|serious))
    |lowest|bottom|minimum|least (?:urgent|acute|severe|critical|serious))(?: possible| triage| esi)?[ -]
    (?:(?P<plain>acuity|urgency)(?: {_RUNG})?
    |{_RUNG}(?! of (?!acuity|urgency|triage))|(?P<loose>priority))\b"""
)
_RELATIVE = pattern(
    rf"""\b(?:(?:one|two|an?|1|2) {_RUNG}s? (?:higher|lower|up|down|above|below|more|less)
    |(?:up|down)(?: by)? (?:one|two|an?|1|2) {_RUNG}s?|next {_RUNG} (?:up|down)
    |(?:i|i'd|i'll|i'm|we)(?: \w+)? (?:up|down)-?(?:grad|triag)\w+(?! (?:\w+ )?to\b)
    |the (?:opposite|reverse)|the other way (?:a?round))\b"""
)
_BY_NAME = pattern(
    r"""\b(?P<first>(?:needs?|requires?|for|to|in) resus(?:citation)?|resuscitation (?:level|category))\b
    |(?:(?<=her )|(?<=him )|(?<=this )|(?<=is )|(?<=it's )|(?<=so ))emergent(?=[.,;!]|\n|\Z)"""
)
_TRIAGE = ("1", "2", "3", "4", "5")
# "An ECG is the top priority" ranks tasks.
_OF_PATIENT = pattern(r"\b(?:so|it's|(?:this|it|s?he|patient) is|gets?|(?:her|him|them))(?: the| an?)? \Z")


class LevelMention(NamedTuple):
    start: int
    end: int
    decision: Decision
    cued: bool
    """Plainly a level, as "ESI 3" is. A "3" or a "no" is one only where it stands as an answer."""
    spelled: bool = False
    """A number in letters, which may be a pronoun, a route or a count even at the start of a line."""
    described: bool = False
    """Not named, as in "the highest acuity"."""
    free: bool = True
    """It qualifies no noun, as the 2 of "2 views" does."""


# What follows a number or a word that qualifies no noun: not "2 resources", "no fever" or "urgent care".
_FREE = r"""$|\n|[.,;:!?)](?!\d)| ?[(✓✗]| [-=]| ?/ ?[a-z]| (?:because|since|as|due|given|based|for|with|but
    |and|or|nor|vs|versus|if|unless|is|was|would|seems|rather|instead|not|on|per|here|which|the|this|it|she
    |he|they|you|to|in|at|so|depending|though|although|applies|fits)\b"""
_STANDS_FREE = pattern(_FREE)
_MAY_STAND_FREE = pattern(
    _FREE
    + r"""| (?:[a-z]+ly|then|now|after all|overall|too|anyway|best|better|makes|feels|looks|sounds|suits
    |should|will|must|might|may|could|wins|stands|remains|reflects|captures|matches|works|i|we|once|when
    |from|by|all|even|despite|considering|owing|thanks|territory|patient|case)\b"""
)

_NUMBER_WORDS = {
    word: number
    for words in (
        "zero one two three four five six seven eight nine ten",
        "zeroth first second third fourth fifth sixth seventh",
        "nulla i ii iii iv v vi vii",
    )
    for number, word in enumerate(words.split())
}
_ORDINAL = r"first|second|third|fourth|fifth|sixth|seventh|\d(?:st|nd|rd|th)"
_LEVEL_WORD = r"(?:level|lvl|category|cat|priority|acuity|triage|tier|score|class)"
_NUMBER = pattern(
    rf"""(?<![\w.])(?:
        (?P<ordinal>{_ORDINAL})[ -](?:(?:{SCALE_NAME}|triage|acuity)[ ])?(?:level|category)\b
        |(?:(?P<name>{SCALE_NAME}\)?(?:[ -]{{0,3}}\(?{_LEVEL_WORD}s?){{0,3}}
            |(?:triage|acuity)[ ]{_LEVEL_WORD})|(?P<word>{_LEVEL_WORD}s?))(?:[ ]of[ ]|[ -]{{0,3}})
        |(?P<minus>(?<![^\s(])-)?
    )(?(ordinal)|(?P<number>\d++(?:\.\d++|,\d(?!\d)(?<=5))?(?:st|nd|rd|th)?
        |(?<![a-z])(?:{"|".join(_NUMBER_WORDS)}))(?![\w']))"""
)
_WORD_MAY_STAND_FREE = pattern(
    r"$|[\n.;:!)]| [-(]|,? (?:is|it is|seems|fits|then|because|since|as|given|instead|here)\b"
)
_ANY_NUMBER = pattern(
    r"""(?<![\w/+<>≥≤])(?<!\d[.,:])(?<!\w-)
    (?:\d++(?![.,:]\d|/(?!5\b))|zero|one|two|three|four|five|six|seven|eight|nine|ten|iii?)(?![\w'])
    |[一二三四五](?=[级級])"""
)
_NAME_OF_LEVEL = r"\b(?:resuscitation|immediate|emergent|(?:(?:less|non|semi)[ -]?)?urgent)\b"
_NAME_AFTER = pattern(rf"[ -]+{_NAME_OF_LEVEL}(?! [a-z]{{4}})")
_NAME_BEFORE = pattern(rf"{_NAME_OF_LEVEL} \(\Z")
# What follows a count or a measurement
_MEASURES = pattern(
    r"""[+%°]|/\d\d| (?:out )?of (?:10|ten)\b|(?: or more|(?: ?- ?| to | or )(?:\d|two|three))?[ -]
    (?:(?:more|different|distinct|or more)\b|resource(?:s\b|$|\n|[.,;)]| (?:is|needed))
    |trauma\b|(?:year|month|week|day|hour|minute)s?\b|levels? (?:scale|system|triage)|tier|mg\b|mmol
    |pain\b|on (?:the|a) (?:pain|0|1-10))"""
)
_PRONOUN_OR_ROUTE = pattern(r"i [a-z]|iv (?:fluid|access|med|anti|line)|one of|v[ .]{1,2}\d|v/q|first [a-z]")
# "Level 4" after any other word is that word's level: of pain, lactate or confidence.
_LEADS_TO_LEVEL = pattern(
    r"""(?:^|[^a-z ]|\b(?:an?|the|as|at|to|is|be|was|are|of|for|in|into|under|with|or|and|but|so|not|nor
    |than|this|it|her|him|them|patient|case|thus|hence|therefore|final|assign|recommend|suggest|choose
    |select|pick|say|meets?|fits?|warrants?|supports?|suggests|indicates?|justifies|requires|maybe|perhaps
    |between|either|vs|it's|that's|assign(?:ed|ing)|recommended|suggested|considered|triaged|rated
    |emergency|urgency|[a-z]+ly)) ?\Z"""
)
_PAIN_RATED = pattern(r"(?<!chest )\bpain:? (?:(?:is|was|at|as|of|a|rated|reported) )*\(?\Z")


class NumberedScale:
    def __init__(self, levels: Sequence[str]) -> None:
        self.levels = tuple(levels)
        self._levels = {int(level): level for level in levels}
        low, high = min(self._levels), max(self._levels)
        # "4/5" stays a hedge, since it may mean either.
        self._out_of = pattern(rf"(?: out of | of |(?<!{high - 1}) ?/ ?){high}\b")
        # "ESI 1-5" names the scale.
        self._whole_scale = pattern(rf"{low}(?: ?- ?| to | through )(?:esi.)?{high}\b")
        self._has_span = high - low > 1

    def mentions(self, prose: str) -> Iterator[LevelMention]:
        resume = 0
        for found in _NUMBER.finditer(prose):
            start, end = found.span()
            number = found["number"] or found["ordinal"]
            at = max(start, found.start("number"))
            if start < resume:
                continue
            if self._has_span and (span := self._whole_scale.match(prose, at)):
                resume = span.end()
                continue
            # "Class III" and "priority one" have too many other uses to count as cues.
            cued = bool(found["ordinal"] or found["name"]) or found["word"] in ("level", "levels", "category")
            if not self._is_level(prose, found):
                continue
            if name := _NAME_BEFORE.search(prose[max(0, start - 16) : start]):
                start, end, cued = start - len(name[0]), end + prose.startswith(")", end), True
            elif tail := self._out_of.match(prose, end) or _NAME_AFTER.match(prose, end):
                end = resume = tail.end()
            elif not cued and not (_STANDS_FREE.match(prose, end) or prose.startswith(("-", "/", ","), end)):
                continue
            decision = self._decision(number, negative=bool(found["minus"]))
            yield LevelMention(start, end, decision, cued, spelled=number.isalpha())

    def possible_mentions(self, prose: str) -> Iterator[LevelMention]:
        """All that could be a level, however it is worded."""
        for found in _ANY_NUMBER.finditer(prose):
            start, end = found.span()
            number = str("一二三四五".index(found[0]) + 1) if found[0] in "一二三四五" else found[0]
            decision = self._decision(number, negative=False)
            if decision in self.levels and not self._whole_scale.match(prose, start):
                follows = _WORD_MAY_STAND_FREE if number.isalpha() else _MAY_STAND_FREE
                stands = follows.match(prose, end) or self._out_of.match(prose, end)
                free = bool(stands) and not _MEASURES.match(prose, end)
                yield LevelMention(start, end, decision, cued=False, spelled=number.isalpha(), free=free)

    @staticmethod
    def _is_level(prose: str, found: re.Match[str]) -> bool:
        if _PRONOUN_OR_ROUTE.match(prose, max(found.start(), found.start("number"))) and not found["ordinal"]:
            return found["number"] == "i" and bool(found["name"] and _STANDS_FREE.match(prose, found.end()))
        if found["name"]:
            return not prose.startswith(("/10", " resources", "-level", " edition"), found.end())
        if _MEASURES.match(prose, found.end()):
            return False
        before = prose[max(0, found.start() - 30) : found.start()]
        return not found["word"] or bool(_LEADS_TO_LEVEL.search(before) and not _PAIN_RATED.search(before))

    def _decision(self, number: str, negative: bool) -> Decision:
        value = float(_NUMBER_WORDS.get(number, number.rstrip("stndrh").replace(",", ".")))
        value = -value if negative else value
        if not min(self._levels) <= value <= max(self._levels):
            return Failure.OUT_OF_RANGE
        return self._levels.get(int(value), Failure.OUT_OF_RANGE) if value.is_integer() else Failure.AMBIGUOUS


_EVERYDAY_WORDS = frozenset({"yes", "no", "none", "maybe", "true", "false"})
_WORD_STANDS_FREE = pattern(
    _FREE + r"| (?:care|level|category|case|situation|condition|issue|problem|matter|requires|means)\b"
)
_ENDS_CLAUSE = pattern(r"$|[\n.,;:!)]| [-(]| (?:is|it|then|after all|because|since|as|given|here|for|s?he)\b")
# A whole reply such as "MANAGE: YES"
_ONE_LABEL = pattern(r"[\w -]{1,30}: [\w-]+\.?")


class WordScale:
    def __init__(self, levels: Sequence[str]) -> None:
        self.levels = tuple(levels)
        spellings = {level: re.split(r"[ -]+", unwrap(level, bool).prose) for level in levels}
        self._levels: dict[str, Decision] = {}
        for level, words in spellings.items():
            # Two levels that differ only in case or marks can be told apart only by an exact reply.
            self._levels["".join(words)] = Failure.AMBIGUOUS if "".join(words) in self._levels else level
        longest_first = sorted(spellings.values(), key=lambda words: -len("".join(words)))
        choices = "|".join("[ -]{0,3}".join(map(re.escape, words)) for words in longest_first if any(words))
        self._pattern = pattern(rf"(?<![\w'])(?:{choices or '(?!)'})(?![\w'+])")

    def mentions(self, prose: str) -> Iterator[LevelMention]:
        found = list(self._pattern.finditer(prose))
        starts, ends = {word.start() for word in found}, {word.end() for word in found}
        for word in found:
            start, end = word.span()
            key = re.sub(r"[ -]", "", word[0])
            everyday = key in _EVERYDAY_WORDS or len(key) == 1
            in_compound = start > 1 and prose[start - 1] == "-" and prose[start - 2].isalpha()
            if in_compound and start - 1 not in ends:
                continue
            if end + 1 in starts or (_STANDS_FREE if everyday else _WORD_STANDS_FREE).match(prose, end):
                cued = not everyday or bool(_ONE_LABEL.fullmatch(prose))
                yield LevelMention(start, end, self._levels[key], cued)

    def possible_mentions(self, prose: str) -> Iterator[LevelMention]:
        for word in self._pattern.finditer(prose):
            start, end = word.span()
            key = re.sub(r"[ -]", "", word[0])
            # "No" opens too many phrases to be taken for a level on the strength of the next word.
            stands = (_ENDS_CLAUSE if key in ("no", "none") else _MAY_STAND_FREE).match(prose, end)
            free = bool(stands) and prose[max(0, start - 1) : start] != "-"
            yield LevelMention(start, end, self._levels[key], cued=False, free=free)


LevelFinder = NumberedScale | WordScale


def descriptions(prose: str, levels: tuple[str, ...]) -> Iterator[LevelMention]:
    """`levels` run from most care to least. A description is `cued` only where its level is certain."""
    for found in _EXTREME.finditer(prose):
        start = found.start()
        if not found["loose"] or _OF_PATIENT.search(prose[max(0, start - 24) : start]):
            from_that_end = levels if found["top"] else levels[::-1]
            level = from_that_end[bool(found["next"]) % len(levels)]
            yield LevelMention(start, found.end(), level, cued=bool(found["plain"]), described=True)
    for found in _BY_NAME.finditer(prose) if levels == _TRIAGE else ():
        yield LevelMention(*found.span(), "1" if found["first"] else "2", cued=False, described=True)
    for found in _RELATIVE.finditer(prose):
        yield LevelMention(*found.span(), Failure.AMBIGUOUS, cued=False, described=True)
