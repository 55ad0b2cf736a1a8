"""Decide whether a case can be mutated, and if so make its twin."""

import re
from collections.abc import Sequence

from twinchart.core.case import Case
from twinchart.core.twin import Skip, Twin, Update
from twinchart.edits.oncology.biomarkers import guards
from twinchart.edits.oncology.biomarkers.catalogue import CATALOGUE, Flip
from twinchart.edits.oncology.biomarkers.flip import flipped
from twinchart.edits.oncology.biomarkers.read import Statement, statements
from twinchart.edits.oncology.biomarkers.removal import removals
from twinchart.edits.oncology.cancer import cancer_of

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
    if guards.names_therapy(case, entry.rests_on + also):
        return TREATED
    if guards.leaves_a_trace(case, found, family, entry.facts):
        return OUT_OF_REACH
    changes = tuple(flipped(statement, marker, moving) for statement in turning)
    return Twin(changes, update=entry.update(positive=not was_positive))


def _is_unsettled(own: Sequence[Statement], family: set[str]) -> bool:
    positive = {name for s in own if s.status == "positive" for name in s.markers & family}
    negative = {name for s in own if s.status == "negative" for name in s.markers & family}
    if any(s.status == "conflicting" for s in own) or (positive and negative - (_PARTS - positive)):
        return True
    # An equivocal stain stands, either way, only where hybridization has settled it.
    doubtful = any(s.status == "equivocal" or _is_two_plus(s) for s in own)
    return doubtful and not any(s.is_result and _HYBRIDIZED.search(s.text, s.start, s.end) for s in own)


def _is_two_plus(statement: Statement) -> bool:
    return statement.is_result and "her2" in statement.markers and any(t[0] == "2+" for t in statement.tail)


def _guides(entry: Flip, cancer: str | None, text: str) -> bool:
    if cancer is None or cancer not in entry.cancers or (cancer == "lung" and _SMALL_CELL.search(text)):
        return False
    return guards.has_extent(text, entry.cancers[cancer])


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
    if guards.names_therapy(case, {"other-targeted", *(name for e in entries for name in e.rests_on)}):
        return TREATED
    every_name = {name for statement in found for name in statement.markers}
    facts = "|".join(
        [CATALOGUE.removal.facts, *(e.facts for e in CATALOGUE.flips.values() if every_name & e.names)]
    )
    if guards.leaves_a_trace(case, found, every_name, facts) or not (changes := removals(results)):
        return OUT_OF_REACH
    positives = {name for s in results if s.status == "positive" for name in s.markers}
    needing = (name for e in entries for name in (e.gains if positives & (e.names | e.partners) else e.loses))
    drop = tuple(dict.fromkeys(name for name in needing if name in CATALOGUE.therapies))
    removal = CATALOGUE.removal
    return Twin(
        tuple(changes), update=Update(removal.change, removal.reason, removal.add, drop, cues=removal.cues)
    )
