"""Which cancer a chart is about."""

import re
from collections import Counter
from functools import lru_cache

from twinchart.core import Case

_ORGANS = {
    "breast": r"breasts?|mammary",
    "lung": r"lung|pulmonary|bronchogenic|(?:upper|middle|lower) lobe",
    "colorectal": r"colon(?:ic)?|(?:colo)?rectal|rectum|(?:recto)?sigmoid|ca?ec(?:um|al)",
    "stomach": r"stomach|gastric|gastro-?o?esophageal|gej",
    "esophagus": r"o?esophag(?:us|eal)",
    "pancreas": r"pancrea(?:s|tic)",
    "prostate": r"prostat(?:e|ic)",
    "ovary": r"ovar(?:y|ies|ian)",
    "bladder": r"bladder",
    "kidney": r"kidney|renal",
    "head-and-neck": r"head[ -]and[ -]neck|(?:orophar|hypophar|lar)yn(?:x|geal)|tonsil(?:lar)?|tongue",
}
_OWN_NAMES = {
    "breast": r"tnbc|(?:invasive|infiltrating) (?:ductal|lobular) carcinoma",
    "lung": r"n?sclc|non[ -]?small[ -]cell",
    "colorectal": r"m?crc",
    "pancreas": r"pdac",
    "prostate": r"m?crpc|m[hc]spc|gleason",
    "ovary": r"hgsoc",
    "melanoma": r"melanoma",
    "bladder": r"n?mibc",
    "kidney": r"(?:cc|m)?rcc",
    "head-and-neck": r"hnscc",
}
_OPERATIONS = {
    "breast": r"mastectomy|lumpectomy",
    "lung": r"pneumonectomy",
    "colorectal": r"\w*colectomy|sigmoidectomy",
    "stomach": r"gastrectomy",
    "esophagus": r"o?esophagectomy",
}

_MALIGNANT = r"(?:cancer|\w*carcinoma|malignancy|scc)\b"
_HISTOLOGY = r"(?:(?:ductal|lobular|squamous|cell|clear|serous|mucinous|urothelial|acinar|invasive)[ -]){0,3}"
_SPREAD = re.compile(
    r"\b(?:metasta\w+|spread|invad\w+|invasion|extend\w+) (?:\w+ ){0,2}(?:to|in|into|involving)\b"
    r"[^.;\n]{0,60}"
    r"|\b(?:\w+ and )?\w+ (?:metastas[ei]s|mets|nodules?|embol\w+|function|disease|ulcer)\b"
)
_RELATIVE = (
    r"(?:grand)?(?:mother|father|parent)s?|mom|dad|(?:sister|brother|sibling|aunt|uncle|cousin|niece)s?"
    r"|daughters?|sons?|wife|husband"
)
FAMILY = re.compile(
    rf"\b(?:family (?:history|hx)|fhx?)\b(?::?\s*\n)?[^.\n]{{0,200}}"
    rf"|\b(?:{_RELATIVE})(?:'s\b|:| (?:\w+ )?(?:had|has|died|was|were|with|underwent|diagnosed)\b)"
    r"(?:(?!\bpatient\b)[^.;\n]){0,200}"
    rf"|\b(?:\w+ )?{_MALIGNANT} (?:in (?:\w+ ){{0,2}}|\()(?:{_RELATIVE})\b",
    re.IGNORECASE,
)
"""A stretch of text about a relative."""
_NOT_THIS_CANCER = re.compile(
    r"\b(?:no (?:\w+ )?(?:history|evidence) of|(?:remote|distant) history of|risk (?:of|for)|screening for"
    rf"|rule out|r/o|negative for) (?:\w+ ){{0,2}}(?:{_MALIGNANT}|melanoma)|\b\w+ cancer screening"
)
_ANY_CANCER = re.compile(rf"\b{_MALIGNANT}")
_WORD = re.compile(
    "|".join(rf"\b(?P<{name.replace('-', '_')}>{organ})\b" for name, organ in _ORGANS.items()),
)
_THEN_CANCER = re.compile(rf",? {_HISTOLOGY}(?:{_MALIGNANT}|ca\b|primary\b)")
_CANCER_OF = re.compile(rf"{_MALIGNANT} of (?:[\w-]+ ){{0,4}}$")
_ELSEWHERE = re.compile(
    r"\b(?:lymphoma|leuka?emia|myeloma|sarcoma|unknown primary|hepatocellular|cholangio\w+"
    rf"|(?:thyroid|endometrial|uterine|cervical|testicular|anal|liver|skin|basal cell) {_MALIGNANT})"
)
_CLEAR_LEAD = 2
_PASSING = 4
"""A cancer is named in passing where another organ comes up this many times as often."""


def cancer_of(case: Case) -> str | None:
    """The patient's own primary cancer, such as "breast" or "head-and-neck". None where it is unclear."""
    return _cancer_in(case.text)


@lru_cache(maxsize=256)
def _cancer_in(chart: str) -> str | None:
    text = _SPREAD.sub(".", _NOT_THIS_CANCER.sub(".", FAMILY.sub(".", chart).lower()))
    named, mentioned = _count(_OWN_NAMES, text), _count(_OPERATIONS, text)
    for word in _WORD.finditer(text):
        cancer = str(word.lastgroup).replace("_", "-")
        mentioned[cancer] += 1
        before = text[max(0, word.start() - 60) : word.start()]
        if _THEN_CANCER.match(text, word.end()) or _CANCER_OF.search(before):
            named[cancer] += 1
    if named:
        leader = _leader(named) or _leader(Counter({name: mentioned[name] for name in named}))
        own = named[leader] + mentioned[leader] if leader else 0
        return leader if max(mentioned.values(), default=0) < _PASSING * own else None
    # A pathology report may give the organ in one field and the cancer in another.
    return _leader(mentioned) if _ANY_CANCER.search(text) and not _ELSEWHERE.search(text) else None


def _count(patterns: dict[str, str], text: str) -> Counter[str]:
    return +Counter({name: len(re.findall(rf"\b(?:{words})\b", text)) for name, words in patterns.items()})


def _leader(counts: Counter[str]) -> str | None:
    """Real charts hold copied-in errors and old cancers, so a clear lead is enough."""
    (first, most), (_, next_most) = [*counts.most_common(2), ("", 0), ("", 0)][:2]
    return first if most > _CLEAR_LEAD * next_most else None
