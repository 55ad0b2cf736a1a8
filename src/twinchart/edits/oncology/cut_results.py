"""Cut statements out of their sentences, and close the gap."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from twinchart.core import Change
from twinchart.oncology.marker_statements import MarkerStatement, after, before
from twinchart.text.prose import article_for, extend_right

_BETWEEN = re.compile(r"[ ,;/]*(?:(?:and|but|with|an?)\.? )*", re.I)
_REPORTING = (
    r"the|this|her|his|an?|tumou?r|invasive|carcinoma|cancer|cells?|it|is|are|was|were|has|had|be|to|and|which"
    r"|that|with|for|of|on|by|as|also|reported|returned|showing|show(?:s|ed|n)?|reveal(?:s|ed|ing)|found"
    r"|demonstrat\w+|identified|detected|confirm\w+|harbou?r\w+|came|back|follows|NGS|IHC|F?ISH|PCR|ctDNA|DNA"
    r"|immuno\w+|molecular|genomic|genetic|germline|somatic|next-generation|sequencing|profil\w+|panel|test\w*"
    r"|results?|(?:bio)?markers?|receptors?|status|stud(?:y|ies)|stain\w*|analysis|tissue|plasma|special"
    r"|ancillary|addendum|interpretation|examination|repeat|reflex|prognostic|predictive|otherwise|proteins?"
    r"|biopsy|specimen|mismatch|repair|MMR|MSI|microsatellite|HER2"
)
_ONLY_REPORTS = re.compile(rf"(?:[\s:,*•()-]|(?:{_REPORTING}|\d[\d/-]*)(?![\w/]))*+", re.I)
"""Words that only introduce or close a result, and so go with it."""
_CLAUSE = re.compile(r"[,;]|(?= (?:with|which|that|harbou?ring|and)\b)")
_DESCRIBED = re.compile(
    r",? (?=(?:[\w-]+,? ){0,5}?(?:\w*carcinoma|cancer|disease|tumou?r|NSCLC|melanoma|m?CRC|IDC|ILC|DCIS)\b)"
    r"(?!(?:in|on|of|by|and|with|is|was|for|so|which)\b)",
    re.I,
)
_SEPARATOR = re.compile(r"[,;] *(?:and |but )?")
_COPULA = re.compile(r" (?:is|was|are|were) $")
_SECOND_VERB = re.compile(r" and (?:is|was|has|had|(?:measure|involve|invade|show|extend)(?:s|e?d))\b")
_ARTICLE = re.compile(r"\b(an?) $", re.I)
_BROKEN_OFF = re.compile(r"\b(?:and|on|of|for|with|as|is|are)\.$", re.I)
"""Scanned text has full stops inside its sentences."""
_ITEM = re.compile(r"(?<=\.) [A-Z]\.$|^\d{1,2}\.$", re.M)
_NOTHING_LEFT = "Not available."


def removals(results: Sequence[MarkerStatement]) -> list[Change] | None:
    """None where a statement is so much a part of its sentence that no cut would leave it whole."""
    changes: list[Change] = []
    for section, found in groupby(results, key=lambda statement: statement.section):
        statements = list(found)
        text = statements[0].text
        cuts: list[tuple[int, int, str]] = []
        for start, end in _runs(statements):
            if not (cut := _cut(text, start, end)):
                return None
            if cuts and cut[0] <= cuts[-1][1] and not cuts[-1][2]:
                cut = (cuts.pop()[0], *cut[1:])
            cuts.append(cut)
        if any(second[0] < first[1] for first, second in pairwise(cuts)):
            return None
        if not re.search(r"\w", text[: cuts[0][0]] + text[cuts[0][1] :]):
            cuts = [(0, len(text), _NOTHING_LEFT)]
        changes += [Change(section, *cut) for cut in cuts]
    return changes


def _runs(statements: Sequence[MarkerStatement]) -> list[tuple[int, int]]:
    """Statements that follow each other go as one, with any brackets that hold nothing else."""
    text, runs = statements[0].text, list[tuple[int, int]]()
    for statement in statements:
        start, end = statement.start, statement.end
        while True:
            if runs and _BETWEEN.fullmatch(text, runs[-1][1], start):
                start = runs.pop()[0]
            if text[max(0, start - 2) : start] != " (" or text[end : end + 1] != ")":
                break
            start, end = start - 1, end + 1
        runs.append((start, end))
    return runs


def _cut(text: str, start: int, end: int) -> tuple[int, int, str] | None:
    left, right = before(text, start), after(text, end)
    if _ONLY_REPORTS.fullmatch(left) and _ONLY_REPORTS.fullmatch(right) and not _is_described(right):
        start -= len(left)
        if _BROKEN_OFF.search(text, max(0, start - 8), start):
            return None
        item = _ITEM.search(text, max(0, start - 4), start)
        return _cut_sentence(text, item.start() if item else start, end + len(right))
    if text[start] == "(":
        return start - 1, end, ""
    if _is_described(right):
        return _cut_modifier(text, start, end + len(right) - len(right.lstrip(", ")), left)
    if (verb := _COPULA.search(left)) and _SECOND_VERB.match(right):
        return start - len(verb[0]), end + len(" and"), ""
    if right.strip() and right[0] not in ",;)":
        return None
    if right.startswith("; ") and _ONLY_REPORTS.fullmatch(left):
        return _cut_modifier(text, start - len(left.lstrip(" -*•")), end + len("; "), "")
    clauses = [m for m in _CLAUSE.finditer(left) if _ONLY_REPORTS.fullmatch(left, m.end())]
    if clauses and left[: clauses[0].start()].strip():
        return start - len(left) + clauses[0].start(), end, ""
    if left.endswith(": ") and not right.strip():
        return start - len(": "), end, ""
    if right[:1] in (",", ";") and (not left.strip(" -*•") or left.endswith(("(", ": "))):
        end += extend_right(_SEPARATOR, right, 0)
        if not re.match(r"(?:so|which|with|consistent|making|therefore)\b", text[end : end + 12]):
            return _cut_modifier(text, start, end, left)
    return None


def _is_described(right: str) -> bool:
    return not right.startswith(",") and bool(_DESCRIBED.match(right))


def _cut_sentence(text: str, start: int, end: int) -> tuple[int, int, str]:
    end += text[end : end + 1] == "."
    if start and text[start - 1] != "\n":
        return start, end, ""
    # At the head of a line, the space or the line break that follows goes too.
    return start, end + (text[end : end + 1] in (" ", "\n")), ""


def _cut_modifier(text: str, start: int, end: int, left: str) -> tuple[int, int, str]:
    """Cut words that led up to others, which inherit their capital or their article."""
    following = text[end : end + 1]
    if not left.strip(" -*•") and following.islower() and not text[end + 1 : end + 2].isupper():
        return start, end + 1, following.upper()
    if article := _ARTICLE.search(left):
        return start - len(article[0]), end, article_for(article[1], following) + " "
    return start, end, ""
