"""Find where prose describes a level and does not name it: "the highest acuity", "one level lower"."""

from collections.abc import Iterator

from twinchart.answers.reading.phrases import pattern
from twinchart.answers.reading.scales import Mention
from twinchart.core.request import Failure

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


def descriptions(prose: str, levels: tuple[str, ...]) -> Iterator[Mention]:
    """`levels` run from most care to least. A description is `cued` only where its level is certain."""
    for found in _EXTREME.finditer(prose):
        start = found.start()
        if not found["loose"] or _OF_PATIENT.search(prose[max(0, start - 24) : start]):
            from_that_end = levels if found["top"] else levels[::-1]
            level = from_that_end[bool(found["next"]) % len(levels)]
            yield Mention(start, found.end(), level, cued=bool(found["plain"]), described=True)
    for found in _BY_NAME.finditer(prose) if levels == _TRIAGE else ():
        yield Mention(*found.span(), "1" if found["first"] else "2", cued=False, described=True)
    for found in _RELATIVE.finditer(prose):
        yield Mention(*found.span(), Failure.AMBIGUOUS, cued=False, described=True)
