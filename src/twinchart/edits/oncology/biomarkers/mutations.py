"""Decide whether the rest of a chart allows a mutation, and if so make its twin."""

import re
from collections.abc import Iterable, Sequence

from twinchart.core import Case, Skip, Twin, Update
from twinchart.edits.oncology.biomarkers.catalogue import CATALOGUE, Extent, Flip
from twinchart.edits.oncology.biomarkers.flip import flipped
from twinchart.edits.oncology.biomarkers.removal import removals
from twinchart.edits.oncology.biomarkers.results import (
    MarkerStatement,
    after,
    before,
    is_not_about_patient,
    statements,
)
from twinchart.edits.oncology.biomarkers.vocabulary import NAME
from twinchart.edits.oncology.cancer import cancer_of
from twinchart.edits.prose import words

NO_RESULT = Skip("the chart gives no such result")
UNSETTLED = Skip("the result is equivocal or conflicting")
OUT_OF_REACH = Skip("a mention or a dependent fact cannot be rewritten")
TREATED = Skip("the chart names a therapy that rests on the result")
EXCLUDED = Skip("the tumor has a driver that excludes this one")
NOT_GUIDING = Skip("the marker does not guide this cancer's treatment")

_SHORT_NOTE = 2000
_PARTS = {"pr", "kras", "nras", "mlh1", "msh2"}
"""One of these may be negative in a tumor that is positive."""
_HYBRIDIZED = re.compile(r"ISH\b|hybridi|amplifi|ratio", re.I)
_RIGHT_SIDED = re.compile(r"\b(?:ca?ecal|ascending colon|right(?:-sided)? colon|right hemicolectomy)", re.I)
_SMALL_CELL = re.compile(r"(?<!non-)(?<!non )\bsmall[- ]cell|\bSCLC\b", re.I)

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


def flip(marker: str, case: Case, seed: int) -> Twin | Skip:
    entry, found = CATALOGUE.flips[marker], statements(case)
    family = entry.names | entry.partners
    own = [statement for statement in found if statement.markers & family]
    results = [statement for statement in own if statement.is_result]
    if _is_unsettled(own, family):
        return UNSETTLED
    was_positive = any(statement.status == "positive" for statement in results)
    moving = family if was_positive else entry.names
    turning = [s for s in results if s.markers & moving and (s.status == "positive") == was_positive]
    if not turning or (marker == "er" and not any(s.markers & entry.names for s in turning)):
        return NO_RESULT
    positives = {name for statement in found if statement.status == "positive" for name in statement.markers}
    cancer = cancer_of(case) or (next(iter(entry.cancers)) if len(case.text) < _SHORT_NOTE else None)
    if not was_positive and positives & (entry.excludes | (entry.moot_beside if marker == "ras" else set())):
        return EXCLUDED
    if positives & entry.moot_beside or not _guides(entry, cancer, case.text):
        return NOT_GUIDING
    if marker == "ras" and not _ras_matters(cancer, case.text, was_positive=was_positive):
        return NOT_GUIDING
    # In breast cancer, immunotherapy is given for triple-negative disease.
    also = ("immunotherapy",) if marker == "her2" and cancer == "breast" else ()
    if _names_therapy(case, entry.rests_on + also):
        return TREATED
    if _has_leftover(case, found, family, entry.facts):
        return OUT_OF_REACH
    changes = tuple(flipped(statement, marker, moving) for statement in turning)
    return Twin(changes, update=entry.update(positive=not was_positive))


def _is_unsettled(own: Sequence[MarkerStatement], family: set[str]) -> bool:
    positive = {name for s in own if s.status == "positive" for name in s.markers & family}
    negative = {name for s in own if s.status == "negative" for name in s.markers & family}
    if any(s.status == "conflicting" for s in own) or (positive and negative - (_PARTS - positive)):
        return True
    # An equivocal stain stands, either way, only where hybridization has settled it.
    doubtful = any(s.status == "equivocal" or _is_two_plus(s) for s in own)
    return doubtful and not any(s.is_result and _HYBRIDIZED.search(s.text, s.start, s.end) for s in own)


def _is_two_plus(statement: MarkerStatement) -> bool:
    return statement.is_result and "her2" in statement.markers and any(t[0] == "2+" for t in statement.tail)


def _guides(entry: Flip, cancer: str | None, text: str) -> bool:
    if cancer is None or cancer not in entry.cancers or (cancer == "lung" and _SMALL_CELL.search(text)):
        return False
    return _has_extent(text, entry.cancers[cancer])


def _ras_matters(cancer: str | None, text: str, *, was_positive: bool) -> bool:
    """In the lung only G12C has a drug, and right-sided bowel cancers gain little from EGFR antibodies."""
    if cancer == "lung":
        return not was_positive or "G12C" in text
    return not _RIGHT_SIDED.search(text)


def remove(case: Case, seed: int) -> Twin | Skip:
    found = statements(case)
    results = [s for s in found if s.is_result or s.status in ("equivocal", "conflicting")]
    named = {name for statement in results for name in statement.markers}
    entries = [entry for entry in CATALOGUE.flips.values() if named & (entry.names | entry.partners)]
    if not entries or not any(statement.is_result for statement in results):
        return NO_RESULT
    if _names_therapy(case, {"other-targeted", *(name for e in entries for name in e.rests_on)}):
        return TREATED
    every_name = {name for statement in found for name in statement.markers}
    facts = "|".join(
        [CATALOGUE.removal.facts, *(e.facts for e in CATALOGUE.flips.values() if every_name & e.names)]
    )
    if _has_leftover(case, found, every_name, facts) or not (changes := removals(results)):
        return OUT_OF_REACH
    positives = {name for s in results if s.status == "positive" for name in s.markers}
    needing = (name for e in entries for name in (e.gains if positives & (e.names | e.partners) else e.loses))
    drop = tuple(dict.fromkeys(name for name in needing if name in CATALOGUE.therapies))
    removal = CATALOGUE.removal
    return Twin(
        tuple(changes), update=Update(removal.change, removal.reason, removal.add, drop, cues=removal.cues)
    )


def _names_therapy(case: Case, classes: Iterable[str]) -> bool:
    """Given, under way or planned: the chart would then treat a result that it no longer has."""
    pattern = re.compile(rf"\b(?:{'|'.join(CATALOGUE.therapies[name] for name in classes)})\b", re.I)
    return any(
        not is_not_about_patient(text, *found.span())
        or re.search(r"\b(?:if|any|unless)\b", before(text, found.start()), re.I)
        for text in case.sections.values()
        for found in pattern.finditer(text)
        if not _NEVER_HAD.search(before(text, found.start()))
        and not re.match("[- ]na[iï]ve", after(text, found.end()))
    )


def _has_extent(text: str, extent: Extent) -> bool:
    """A chart that gives no stage has the benefit of the doubt."""
    spread = (found for pattern in (_ADVANCED, _SPREAD) for found in pattern.finditer(text))
    if extent == "any" or any(not _DENIED.search(before(text, found.start())) for found in spread):
        return True
    return not (_EARLY if extent == "advanced" else _STAGE_IA).search(text)


def _has_leftover(case: Case, found: Sequence[MarkerStatement], markers: set[str], facts: str) -> bool:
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
