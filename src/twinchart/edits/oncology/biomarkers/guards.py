"""What in the rest of a chart would contradict a mutation, or leave it with nothing to change."""

import re
from collections.abc import Iterable, Sequence

from twinchart.core.case import Case
from twinchart.edits.oncology.biomarkers.catalogue import CATALOGUE, Extent
from twinchart.edits.oncology.biomarkers.read import Statement
from twinchart.edits.oncology.biomarkers.surroundings import after, before, is_aside
from twinchart.edits.oncology.biomarkers.words import NAME
from twinchart.edits.prose import words

_NEVER_HAD = re.compile(
    r"\b(?:no (?:prior|previous)|never (?:had|received)|not (?:yet )?(?:had|received))\b[^,;]*$", re.I
)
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

_ADVANCED = re.compile(r"\bstage:? (?:IV|4)|(?<![a-z])[cp]?M1|\dM1|\b(?:unresectable|recurrent|mCRC)\b", re.I)
_EARLY = re.compile(
    r"\bstage:? (?:I{1,3}|[1-3])[ABC]?\d?\b|M[0X]\b|\b[cp]T[1-4]|\b(?:early|localized)\b", re.I
)
_SPREAD = re.compile(
    r"\b(?:metastatic (?!(?:adeno)?carcinoma|disease)|(?:liver|hepatic|bone|brain|lung|peritoneal) metastas)",
    re.I,
)
_DENIED = re.compile(r"\b(?:no|not|without|negative for)\b", re.I)
_STAGE_IA = re.compile(r"\bstage:? (?:IA|1A)[1-3]?\b|T1[abc]? ?[cp]?N0", re.I)


def names_therapy(case: Case, classes: Iterable[str]) -> bool:
    """Given, under way or planned: the chart would then treat a result that it no longer has."""
    pattern = re.compile(rf"\b(?:{'|'.join(CATALOGUE.therapies[name] for name in classes)})\b", re.I)
    return any(
        not is_aside(text, *found.span())
        or re.search(r"\b(?:if|any|unless)\b", before(text, found.start()), re.I)
        for text in case.sections.values()
        for found in pattern.finditer(text)
        if not _NEVER_HAD.search(before(text, found.start()))
        and not re.match("[- ]na[iï]ve", after(text, found.end()))
    )


def has_extent(text: str, extent: Extent) -> bool:
    """A chart that gives no stage has the benefit of the doubt."""
    spread = (found for pattern in (_ADVANCED, _SPREAD) for found in pattern.finditer(text))
    if extent == "any" or any(not _DENIED.search(before(text, found.start())) for found in spread):
        return True
    return not (_EARLY if extent == "advanced" else _STAGE_IA).search(text)


def leaves_a_trace(case: Case, found: Sequence[Statement], markers: set[str], facts: str) -> bool:
    """Whether a result, or a fact that depends on one, stands where no statement reaches it."""
    dependent = words(facts)
    for section, text in case.sections.items():
        here = [statement for statement in found if statement.section == section]
        rest = _blanked(text, [statement for statement in here if statement.status != "unread"])
        if any(_may_have_a_result(rest, s) for s in here if s.status == "unread" and s.markers & markers):
            return True
        ends = (s.end for s in here if s.is_result and s.markers & markers)
        if any(_MORE_OF_THE_RESULT.match(rest, end, end + 120) for end in ends):
            return True
        for fact in dependent.finditer(rest):
            awaited = _AWAITED.search(after(rest, fact.end()))
            if not (is_aside(text, *fact.span()) or awaited or "family" in section.lower()):
                return True
    return False


def _blanked(text: str, statements: Sequence[Statement]) -> str:
    characters = list(text)
    for statement in statements:
        characters[statement.start : statement.end] = "_" * (statement.end - statement.start)
    return "".join(characters)


def _may_have_a_result(rest: str, statement: Statement) -> bool:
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
