"""Which cancer a chart is about."""

import re
from collections import Counter
from functools import lru_cache

from twinchart.core import Case

_ORGANS = {
    "breast": r"breasts?|mammary",
    "lung": r"lung|pulmonary|bronchogenic|(?:upper|middle|lower) lobe",
    "colorectal": r"colon(?:ic)?|(?:colo)?rectal|rectum|(?:recto)?sigmoid|ca?ec(?:um|al)",
    "stomach": r"stomach|gastric|gastro-?o?esophageal|o?esophagogastric|gej",
    "esophagus": r"o?esophag(?:us|eal)",
    "pancreas": r"pancrea(?:s|tic)",
    "prostate": r"prostat(?:e|ic)",
    "ovary": r"ovar(?:y|ies|ian)",
    "bladder": r"bladder",
    "kidney": r"kidney|renal",
    "head-and-neck": r"head[ -]and[ -]neck|(?:orophar|hypophar|lar)yn(?:x|geal)|tonsil(?:lar)?|tongue",
}
_OWN_NAMES = {
    "breast": r"tnbc|(?:invasive|infiltrating) (?:ductal|lobular) ca(?:rcinoma)?",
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

_MALIGNANT = r"(?:cancer|\w*carcinoma|malignancy|scc)\b"
_HISTOLOGY = r"(?:(?:ductal|lobular|squamous|cell|clear|serous|mucinous|urothelial|acinar|invasive)[ -]){0,3}"
_SPREAD = re.compile(
    r"\b(?:metasta\w+|spread|invad\w+|invasion|extend\w+) (?:(?!cancer|\w*noma)\w+ "
    r"){0,2}(?:to|in|into|involving)\b"
    r"[^.;\n]{0,60}|(?:(?<=cancer )|(?<=noma ))(?:to|involving) (?:the )?(?:liver|lungs?|bones?|ovar\w+)\b"
    r"|\b(?:\w+ and )?\w+ (?:metastas[ei]s|mets|nodules?|embol\w+|function|disease|ulcer)\b"
)
_RELATIVE = (
    r"(?:grand)?(?:mother|father|parent)s?|mom|dad|(?:sister|brother|sibling|aunt|uncle|cousin|niece)s?"
    r"|daughters?|sons?|wife|husband"
)
FAMILY = re.compile(
    rf"\b(?:family (?:history|hx)|fhx?)\b(?::?\s*\n)?[^.\n]{{0,200}}"
    rf"|\b(?:{_RELATIVE})(?:'s\b|:| (?:\w+ )?(?:had|has|died|was|were|with|underwent|diagnosed|treated"
    r"|is having)\b)"
    r"(?:(?!\bpatient\b)[^.;\n]){0,200}"
    rf"|\b(?:\w+ )?{_MALIGNANT} (?:in (?:\w+ ){{0,2}}|\()(?:{_RELATIVE})\b",
    re.IGNORECASE,
)
"""A stretch of text about a relative."""
_NOT_THIS_CANCER = re.compile(
    r"\b(?:no (?:\w+ )?(?:history|evidence) of|(?:remote|distant) history of|risk (?:of|for)|screening for"
    rf"|rule out|r/o|negative for) (?:\w+ ){{0,2}}(?:{_MALIGNANT}|melanoma)|\b\w+ cancer screening"
)
_ANY_CANCER = re.compile(
    rf"{_MALIGNANT}|\b(?:ca|i[dl]c|mets|metasta\w+|tumou?r|neoplas\w+|[cp]t[1-4]\w*|stage [iv]+\w?|her-?2)\b"
)
_WORD = re.compile(
    "|".join(rf"\b(?P<{name.replace('-', '_')}>{organ})\b" for name, organ in _ORGANS.items()),
)
_THEN_CANCER = re.compile(rf",? {_HISTOLOGY}(?:{_MALIGNANT}|ca\b|primary\b)")
_CANCER_OF = re.compile(rf"{_MALIGNANT} of (?:[\w-]+ ){{0,6}}$")
_ELSEWHERE = re.compile(
    r"\b(?:lymphoma|leuka?emia|myeloma|sarcoma|unknown primary|hepatocellular|cholangio\w+"
    r"|(?:gallbladder|biliary|thyroid|endometrial|uterine|cervical|testicular|anal|liver|skin) "
    rf"{_MALIGNANT})"
)


def cancer_of(case: Case) -> str | None:
    """The patient's own primary cancer, such as "breast" or "head-and-neck". None where it is unclear."""
    return cancer_in(case.text)


@lru_cache(maxsize=256)
def cancer_in(chart: str) -> str | None:
    text = _SPREAD.sub(".", _NOT_THIS_CANCER.sub(".", FAMILY.sub(".", chart).lower()))
    named = Counter[str]()
    clues = {name: set(re.findall(rf"\b(?:{words})(?!\w)", text)) for name, words in _CLUES.items()}
    organs = Counter(str(word.lastgroup).replace("_", "-") for word in _WORD.finditer(text))
    for sentence in _SENTENCE.findall(text):
        for cancer in _named_in(sentence):
            named[cancer] += 1 if _OF_THE_PAST.search(sentence) else _POINTS_FOR_A_NAME
    # Real charts hold copied-in errors and old cancers, so a clear lead is enough.
    points = Counter({name: named[name] + len(clues[name]) + organs[name].bit_length() for name in _CLUES})
    (first, most), (second, next_most) = points.most_common(2)
    is_clear = most > 0 and (
        most >= _CLEAR_LEAD * next_most + (not named[first]) or {first, second} == _NEIGHBOURS
    )
    is_named = named[first] >= _POINTS_FOR_A_NAME
    return (
        first if is_clear and (is_named or (_ANY_CANCER.search(text) and not _is_elsewhere(text))) else None
    )


def _named_in(sentence: str) -> set[str]:
    named = {name for name, words in _OWN_NAMES.items() if re.search(rf"\b(?:{words})\b", sentence)}
    for word in _WORD.finditer(sentence):
        if _THEN_CANCER.match(sentence, word.end()) or _CANCER_OF.search(
            sentence[max(0, word.start() - 70) : word.start()]
        ):
            named.add(str(word.lastgroup).replace("_", "-"))
    return named


def _is_elsewhere(text: str) -> bool:
    return any(_ELSEWHERE.search(one) and not _OF_THE_PAST.search(one) for one in _SENTENCE.findall(text))


def names_another_cancer(case: Case) -> bool:
    """One that is not among those listed here."""
    return _is_elsewhere(FAMILY.sub(".", case.text).lower())


def is_of_an_old_cancer(sentence: str, cancer: str | None) -> bool:
    lower = sentence.lower()
    return bool(_OF_THE_PAST.search(lower) and (_ELSEWHERE.search(lower) or _named_in(lower) - {cancer}))


_CLUES = {
    "breast": r"mastectomy|lumpectomy|i[dl]c|dcis|ductal[e]?|lobular|nottingham|axilla\w*|mammogra\w+|nipple"
    r"|oncotype"
    r"|(?:er|pr|estrogen|progesterone)(?=[+-]| ?\d| pos| neg| rec|:)|letrozole|anastrozole|tamoxifen"
    r"|\w+ciclib|pertuzumab",
    "lung": r"pneumonectomy|\w*lobectomy|bronch\w+|visceral pleura|[rl][uml]l|ebus|hilar|lingula\w*|ttf-?1"
    r"|pemetrexed|osimertinib|tps"
    r"|alk(?! ?phos)|pack-years?|fev1|spiculated|pancoast|p40|napsin|dlco|segmentectomy|mediastin\w+"
    r"|superior sulcus",
    "colorectal": r"\w*colectomy|sigmoidectomy|colonoscopy|large intestine|mesorect\w+|mesocol\w+|pericol\w+"
    r"|folfiri"
    r"|cea|nras"
    r"|anterior resection|(?:hepatic|splenic) flexure|cetuximab|panitumumab",
    "stomach": r"gastrectomy|antr(?:um|al)|cardia|pylor\w+|laur[eé]n|signet[ -]ring|linitis|curv(?:e|ature)"
    r"|siewert|goj|flot|cldn\w*|claudin"
    r"|ramucirumab|gastroscopy|laparoscopy",
    "esophagus": r"o?esophagectomy|dysphagia|barrett\S*|incisors",
    "pancreas": r"whipple|ca ?19-9|uncinate|folfirinox|pancreat\w+ectomy",
    "prostate": r"psa|prostatectomy|psma|abiraterone|leuprolide|grade group",
    "ovary": r"ca-?125|serous|debulking|cytoreducti\w+|adnexal",
    "melanoma": r"breslow|wide (?:local )?excision",
    "bladder": r"cyst(?:oprostat)?ectomy|turbt|urothelial|cystoscopy|muscle-invasive",
    "kidney": r"nephrectomy|clear[ -]cell|imdc",
    "head-and-neck": r"oral cavity|p16|neck dissection|glossectomy|laryngectomy|glotti\w+",
}
"""Words that point to a cancer without naming it."""
_POINTS_FOR_A_NAME = 4
_CLEAR_LEAD = 1.5
_NEIGHBOURS = {"stomach", "esophagus"}
_OF_THE_PAST = re.compile(
    r"\b(?:(?:\d+|[a-z]+) years (?:ago|earlier)|at age \d+|incidental|in childhood|as a (?:child|teenager)"
    r"|in the family|in (?:19|20)\d\d)\b"
)
_SENTENCE = re.compile(r"[^.\n]+")
