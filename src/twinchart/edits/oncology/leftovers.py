"""Whether a biomarker result stands anywhere that a rewrite of its statements would not reach."""

import re
from collections.abc import Sequence, Set

from twinchart.oncology.marker_statements import MarkerStatement, after, before, is_not_about_patient
from twinchart.oncology.marker_words import NAME
from twinchart.oncology.record import ChartRecord
from twinchart.text.prose import words

_RESULT = (
    r"positiv\w+|negativ\w+|wild|mutant|mutated|(?:non-?)?amplified|overexpress\w+|detected|found|identified"
    r"|intact|retained|lost|loss|deficien\w+|proficient|stable|high|low|normal|present|absent|score|driven"
    r"|enriched|expressi\w+|expresses|strong\w*|same|unchanged|concordant"
)
_RESULT_NEARBY = re.compile(rf"\b(?:{_RESULT})\b|\d ?[%+]", re.I)
_RESULT_FOLLOWS = re.compile(
    rf"(?:[\s.:-]|\d+\.)*(?:(?:result|interpretation)s?\W+)?(?:(?:{_RESULT}|no)\b|\d+ ?[%+])", re.I
)
_MORE_OF_THE_RESULT = re.compile(
    r"[\s.,;:(]*(?:(?:therefore|both|which|this|it|is|are|was|and|but|with|in|interpreted|as|result|overall"
    r"|final|interpretation)\b[\s,:]*)*(?:(?:positive|negative|equivocal)(?=\s*(?:[.,;()\n]|$))|[<>]?\d+ ?%)"
    r"|[^._\n]*\b(?:also|likewise|as (?:is|was|are)|respectively|previously|formerly|converted)\b",
    re.I,
)
"""Words after a statement that go on with its result, or lend it to something else."""
_AWAITED = re.compile(r"\b(?:pending|will be|ordered|requested|awaited)\b", re.I)


def has_leftover(record: ChartRecord, markers: Set[str], facts: str) -> bool:
    """Whether a result, or a fact that depends on one, stands where no statement reaches it."""
    dependent = words(facts)
    for section, text in record.case.sections.items():
        here = [statement for statement in record.statements if statement.section == section]
        rest = _blanked(text, [statement for statement in here if statement.status != "unread"])
        if any(_may_have_a_result(rest, s) for s in here if s.status == "unread" and s.markers & markers):
            return True
        ends = (s.end for s in here if s.is_result and s.markers & markers)
        if any(_MORE_OF_THE_RESULT.match(rest, end, end + 120) for end in ends):
            return True
        for fact in dependent.finditer(rest):
            awaited = _AWAITED.search(after(rest, fact.end()))
            if not (is_not_about_patient(text, *fact.span()) or awaited or "family" in section.lower()):
                return True
    return False


def _blanked(text: str, statements: Sequence[MarkerStatement]) -> str:
    characters = list(text)
    for statement in statements:
        characters[statement.start : statement.end] = "_" * (statement.end - statement.start)
    return "".join(characters)


def _may_have_a_result(rest: str, statement: MarkerStatement) -> bool:
    start = statement.names[-1].end()
    left, right = before(rest, statement.names[0].start()), after(rest, start)
    if re.match(r": +[^\s_]", right) and not NAME.match(right.lstrip(": ")):  # A field with a strange value.
        return True
    if left.startswith(" ") and left[1:2].islower():  # A stray full stop has cut the sentence.
        left = before(rest, statement.names[0].start() - len(left) - 1) + left
    following = start + len(right)
    return bool(
        _RESULT_NEARBY.search(f"{left} {right}") or _RESULT_FOLLOWS.match(rest, following, following + 60)
    )
