"""One dated fact of a chart, and what the readers of facts share."""

import re
from typing import Literal, NamedTuple

from twinchart.text.prose import words


class Fact(NamedTuple):
    kind: Literal["stage", "spread", "result", "operation", "therapy", "progression", "state"]
    name: str
    status: str = ""
    months_ago: float | None = None
    """Where its sentence says."""
    order: int = 0
    """Its note's."""
    day: str = ""


_CLAUSE_START = re.compile(r"[;:]|\b(?:but|however|although|now)\b|, (?:with|and)\b", re.IGNORECASE)
_DENIAL = words(
    r"no|not|without|negative for|free of|neither|nor|absence of|ruled out|excluded?s?|denies|non"
)
_NOT_YET_TREATED = words(r"(?:no|not)(?: \w+){0,2} (?:treat\w+|therapy|rx|\w+therapy)(?: \w+){0,2} for")
_SUPPOSED = words(
    r"if|(?:risks?|chances?|odds|fear) (?:of|for)|prevent\w*|minimi[sz]e|reduce|until|in "
    r"case|(?:watch|monitor\w*|assess|evaluate|look) for"
)
_DENIED_AFTER = re.compile(
    r"(?i)(?: \(\w+\))?[ :.-]*(?:(?:is|are|was|were) )?(?:none|no\b|not\b|absent|unlikely|negative|excluded"
    r"|ruled "
    r"out|n/a|free|cannot)"
)
_REACH = 70


def clause_before(sentence: str, at: int) -> str:
    return _CLAUSE_START.split(sentence[max(0, at - _REACH) : at])[-1]


def is_denied(sentence: str, start: int, end: int) -> bool:
    """Or it is only supposed."""
    before = _NOT_YET_TREATED.sub("", clause_before(sentence, start))
    head, comma, last = before.rpartition(",")
    is_in_list = bool(comma) and len(last.split()) < 3 and bool(re.search(r"\bn?or\b", sentence[len(head) :]))
    before = before if is_in_list else last
    return bool(_DENIAL.search(before) or _SUPPOSED.search(before) or _DENIED_AFTER.match(sentence, end))
