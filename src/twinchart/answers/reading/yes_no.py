"""Yes or no, alone or among the answers to several questions."""

import re
from collections.abc import Sequence

from twinchart.answers.reading import word_reader
from twinchart.answers.reading.phrases import ATTRIBUTED, WITHDRAWN
from twinchart.answers.reading.turns import before_next_speaker, past_preamble
from twinchart.answers.reading.unwrap import unwrap
from twinchart.cases.values import plain_number
from twinchart.core import Decision, Failure

_JSON_VALUE = re.compile(r"""(?<=["']:) ?(true|false|[01])(?= ?[,}\n])""", re.IGNORECASE)
# "... can manage. No visit is needed" is prose, and "Yes - manage" has its answer on the other side.
_AFTER_NAME = r"(?: ?\([^\n)]{0,60}\)|(?:[ _]\w+){1,3}(?=\W{0,3}:))?[*_`\"' ]{0,4}(?:[:=|>]|[-\u2013\u2014] )"
_BARE_ANSWERS = re.compile(r"(?:[\W\d]{0,12}(?:yes|no)\b){2,9}\W{0,12}")
_read_words = word_reader(("yes", "no"))


def read_yes_or_no(reply: str) -> Decision:
    return YES_OR_NO.get(plain_number(reply).lower()) or _read_words(_in_words(reply))


def read_one_of(names: Sequence[str], name: str, reply: str) -> Decision:
    """The answer that follows `name`, or the one in its place where all are given bare and in order."""
    said = past_preamble(unwrap(_in_words(reply), lambda prose: False).said) or ""
    said = before_next_speaker(said).lower()
    headings = list(re.finditer(rf"(?<![a-z])({'|'.join(names)})(?![a-z]){_AFTER_NAME}", said))
    # A correction need not say which of the answers before it is meant.
    corrected_at = max((found.start() for found in WITHDRAWN.finditer(said)), default=-1)
    answers: set[Decision] = set()
    for heading, following in zip(headings, [*headings[1:], None], strict=False):
        if heading[1] == name:
            own = said[heading.end() : following.start() if following else None]
            lead = said[max(0, heading.start() - 60) : heading.start()]
            if heading.start() > corrected_at and not ATTRIBUTED.search(lead):
                answers.add(_read_own(own))
    if (
        not headings
        and _BARE_ANSWERS.fullmatch(said)
        and len(bare := re.findall("yes|no", said)) == len(names)
    ):
        return str(bare[names.index(name)])
    if len(levels := answers - set(Failure)) == 1:
        return levels.pop()
    whole = _read_words(reply)
    return whole if isinstance(whole, Failure) and not levels else Failure.AMBIGUOUS


def _read_own(text: str) -> Decision:
    """The first line that says anything, after the question where that is restated, if the rest agrees."""
    lines = text.splitlines()
    for at, line in enumerate(lines):
        if answer := line.rpartition("?")[2].strip(" *_`\"'|,;{}"):
            first = read_yes_or_no(answer)
            stands = isinstance(first, Failure) or _read_words("\n".join([first, *lines[at + 1 :]])) == first
            return first if stands else Failure.AMBIGUOUS
    return Failure.AMBIGUOUS


def _in_words(reply: str) -> str:
    return _JSON_VALUE.sub(lambda found: f' "{YES_OR_NO[found[1].lower()]}"', reply)


YES_OR_NO = dict.fromkeys(("yes", "y", "true", "1"), "yes") | dict.fromkeys(("no", "n", "false", "0"), "no")
