"""Rewrite one statement so that it gives the opposite result, in as near its own words as may be."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from twinchart.core import Change
from twinchart.oncology.marker_statements import (
    VALUES,
    MarkerStatement,
    WordMatch,
    before,
    counts_cells,
    kinds,
    polarity,
)
from twinchart.oncology.marker_words import REPAIR, SELF_EVIDENT
from twinchart.text.phrases import listed
from twinchart.text.prose import capitalized, cased_like, extend_right


class Wording(NamedTuple):
    positive: str = "positive"
    negative: str = "negative"
    finding: str = "expression"
    """The positive result as a noun."""
    lacking: str = "expression"
    """What a negative tumor has none of."""


_WORDINGS = {
    "her2": Wording(finding="amplification", lacking="amplification"),
    "pdl1": Wording("positive (80% of tumor cells)", finding="expression in 80% of tumor cells"),
    "egfr": Wording("positive (exon 19 deletion)", "wild-type", "exon 19 deletion", "mutation"),
    "alk": Wording(finding="rearrangement", lacking="alteration"),
    "kras": Wording("G12C mutant", "wild-type", "G12C mutation", "mutation"),
    "nras": Wording("mutant", "wild-type", "mutation", "mutation"),
    "ras": Wording("mutant", "wild-type", "mutation", "mutation"),
    "braf": Wording("V600E mutant", "wild-type", "V600E mutation", "mutation"),
    "msi": Wording("high", "stable", "detected"),
    "mmr": Wording("deficient", "proficient"),
    "mlh1": Wording("lost", "retained"),
    "msh2": Wording("lost", "retained"),
}
_GENES = {"egfr", "kras", "nras", "ras", "braf"}
# Each pair is the negative and then the positive.
_NUMBERS = {
    "ratio": ("1.1", "4.6"),
    "copies": ("2.1", "12.4"),
    "allred": ("0", "8"),
    "hscore": ("0", "270"),
    "cps": ("0", "25"),
    "proportion": ("0", "5"),
    "intensity": ("0", "3"),
}
_VERDICTS = (
    (r"neg", "neg", "pos"),
    (r"pos", "neg", "pos"),
    (r"negative|positive", "negative", "positive"),
    (r".*amplified", "not amplified", "amplified"),
    (r".*overexpressed", "not overexpressed", "overexpressed"),
    (r".*", "negative", "positive"),
)
_NUMBER = re.compile(r"(?:[<>≥≤]=? ?)?(?<![A-Z\d.])(?<!CEP )\d+(?:\.\d+)?")
_LEAD = re.compile(
    r"(?: (?:mutation )?(?:status|testing|analysis|result))?(?: (?:is|are|was|were))?[\s:.=-]*", re.I
)
_GOVERNED = re.compile(
    r"\b(?:(an? )|(?:with|has|had|harbou?r\w*|show\w*|reveal\w*|found|identified) )$", re.I
)


def flipped(statement: MarkerStatement, marker: str, moving: set[str]) -> Change:
    """`moving` holds the names that turn. Any others in the statement keep their result."""
    text, start = statement.text, statement.start
    flipping = [name for name in statement.names if name.lastgroup in moving]
    if statement.markers & SELF_EVIDENT.keys():
        return Change(statement.section, *flipping[0].span(), _opposite_name(flipping[0], marker))
    if len(flipping) < len(statement.names):
        new = _split(statement, flipping)
    elif _flips_word_by_word(statement):
        new = _word_by_word(statement)
    else:
        governed = _GOVERNED.search(before(text, start))
        noun = bool(governed and kinds([*statement.prefix, *statement.tail]) & {"finding", "variant"})
        noun &= not kinds(statement.tail) & {"positive", "negative", "test"}
        noun |= bool(governed and statement.prefix)
        start -= len(governed[1] or "") if governed and noun else 0
        new = _restated(statement, text[flipping[0].start() : flipping[-1].end()], flipping, noun=noun)
    if text[start].isupper() and before(text, start).strip()[-1:] in ("", ":"):
        new = capitalized(new)
    return Change(statement.section, start, statement.end, new)


def _opposite_name(name: WordMatch, marker: str) -> str:
    if name.lastgroup == "triple":
        new = "HR-negative/HER2-positive" if marker == "her2" else "ER-positive/HER2-negative"
        spelt_out = re.search(r"(?:cancer|carcinoma) \($", before(name.string, name.start()))
        return f"{new} breast cancer" if name[0] == "TNBC" and not spelt_out else new
    to_positive = name.lastgroup == "stable"
    if re.search("MMR|repair", name[0], re.I):
        return "dMMR" if to_positive else "pMMR"
    return "MSI-high" if to_positive else "MSS" if name[0].startswith("MS") else "microsatellite stable"


def _flips_word_by_word(statement: MarkerStatement) -> bool:
    said = kinds([*statement.prefix, *statement.tail])
    prose = {"no", "finding", "variant", "found", "staining", "absent", "working", "broken"}
    if statement.markers & (_GENES | REPAIR) or ("score" in said and "her2" not in statement.markers):
        return False
    if "alk" in statement.markers and re.search("EML4", statement.names[0][0]):
        return False
    return not (said & prose or counts_cells(statement.tail))


def _word_by_word(statement: MarkerStatement) -> str:
    text, at, new = statement.text, statement.start, ""
    for token in (*statement.prefix, *statement.tail):
        new += text[at : token.start()] + _flipped_word(token, statement)
        at = token.end()
    return new + text[at : statement.end]


def _flipped_word(token: WordMatch, statement: MarkerStatement) -> str:
    kind, word, positive = str(token.lastgroup), token[0], statement.status == "negative"
    if kind == "percent":
        return "0%" if not positive else "80%" if "pdl1" in statement.markers else "90%"
    if kind != "intensity" and polarity(token, statement.markers) is None:
        return word
    if kind == "sign":
        return re.sub(r"[-+\u2212]", "+" if positive else "-", word)
    if kind == "score":
        return "3+" if positive else "0"
    if kind in _NUMBERS:
        word = re.sub(r"\d ?\+ ?\d ?= ?", "", word)  # An Allred score may show its sum.
        return _NUMBER.sub(_NUMBERS[kind][positive], word, count=1)
    if word.lower() == "low" and "pdl1" in statement.markers:
        return _in_case_of(word, "high")
    return _in_case_of(
        word, next(pair[positive] for old, *pair in _VERDICTS if re.fullmatch(old, word, re.I))
    )


def _in_case_of(old: str, new: str) -> str:
    """`new` in the case of `old`, but with its own capitals where `old` is lower case or an abbreviation."""
    return cased_like(old, new) if len(old) > 2 and (old.isupper() or old[0].isupper()) else new


def _restated(
    statement: MarkerStatement, names: str, flipping: Sequence[WordMatch], *, noun: bool = False
) -> str:
    """The names with their new result in plain words, in place of words that cannot be turned one by one."""
    marker, positive = str(flipping[0].lastgroup), statement.status == "negative"
    wording = _WORDINGS.get(marker, Wording())
    names = re.sub(r"EML4\W+", "", names)
    prefix = statement.text[statement.start : statement.names[0].start()].lower()
    tail = statement.text[statement.names[-1].end() : statement.end]
    if prefix and marker in REPAIR - {"msi"}:
        return f"{'loss of' if positive else 'intact'} {names}{' expression' * ('expression' in tail)}"
    if marker == "msi" and (prefix or names.lower().endswith("instability")) and ":" not in tail:
        return "MSI-high" if positive else "microsatellite stability" if noun else "microsatellite stable"
    found = wording.finding if positive else wording.lacking
    if re.search(r"(?:tive|type)\.? for", prefix):
        verdict = _in_case_of(statement.prefix[0][0], "positive" if positive else "negative")
        return f"{verdict} for {names}{f' {found}' * (marker in _GENES | {'alk'})}"
    if noun or prefix.startswith(("no ", "without")):
        verb = re.search(r"(?: was| is)? (?:detected|identified|found|seen)\b", tail.replace("were", "was"))
        lead = "with " if prefix.startswith("without") else "" if positive else "no "
        if not lead and re.search(r"\b(?:negative for|no)\b", before(statement.text, statement.start), re.I):
            lead = "positive for "  # Or the denial before it would seem to cover this too.
        names = re.sub("(?i)(?<=receptor)s", "", names)
        return f"{lead}{names} {found}{verb[0] if verb else ''}"
    verdict = wording.positive if positive else wording.negative
    if marker == "msi" and positive and names.lower().endswith(("satellite", "satellites")):
        verdict = "unstable"
    if marker == "egfr" and not positive and re.match(r"\W*pos", tail, re.I):
        verdict = "negative"
    lead = tail[: extend_right(_LEAD, tail, 0)]
    if tail.startswith("-") and (" " in verdict or "-" in verdict or not tail[1:2].isalpha()):
        lead = " "
    lead += "" if lead.endswith((" ", "-", "\n")) else " "
    return (
        names
        + lead
        + _in_case_of(tail[len(lead) :].split(" ")[0] if ":" in lead else "", verdict)
        + _values(statement)
    )


def _values(statement: MarkerStatement) -> str:
    """The measures that a restated result keeps."""
    shown = VALUES - {"proportion", "intensity"} - ({"percent"} if "her2" in statement.markers else {"score"})
    if not statement.markers <= {"her2", "er", "pr", "hr"}:
        return ""
    values = [
        "IHC " * (token.lastgroup == "score") + _flipped_word(token, statement)
        for token in statement.tail
        if token.lastgroup in shown
    ]
    if any(token[0].upper().endswith("ISH") for token in statement.tail):
        values.append("ISH amplified" if statement.status == "negative" else "ISH non-amplified")
    return f" ({', '.join(values)})" if values else ""


def _split(statement: MarkerStatement, flipping: Sequence[WordMatch]) -> str:
    """Take the names that turn out of a list that shares one result."""
    text, names = statement.text, statement.names
    prefix, tail = text[statement.start : names[0].start()], text[names[-1].end() : statement.end]
    written = text[names[0].start() : names[-1].end()]
    kept = (
        prefix
        + _joined([name for name in names if name not in flipping], written)
        + tail.removeprefix(" all")
    )
    turned = _restated(statement, _joined(flipping, written.replace(" or ", " and ")), flipping)
    if prefix.lower().startswith("no "):
        return f"{turned} and n{kept[1:]}"
    if prefix:
        return f"{kept}, and {turned[0].lower() + turned[1:] if ' for ' in turned else turned}"
    return f"{turned}, {kept}" if names[0] in flipping else f"{kept}, {turned}"


def _joined(names: Sequence[WordMatch], written: str) -> str:
    """In the style of the list as it was `written`."""
    if "/" in written and "," not in written:
        return "/".join(name[0] for name in names)
    return listed((name[0] for name in names), "or" if " or " in written else "and")
