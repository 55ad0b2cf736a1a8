"""What a sentence says of a cancer's extent: its stage, its spread and any progression."""

import re
from collections.abc import Iterator

from twinchart.oncology.facts import Fact, clause_before, is_denied
from twinchart.text.prose import words

STAGE = r"stage(?: is|:| group(?:ing)?:?)? "
EARLY_GROUP = r"(?:I{1,3}|[123])(?: ?[ABC][123]?(?! [a-z]+ (?:of|with)\b))?"
ADVANCED_GROUP = r"(?:IV|4)[ABC]?"
SITE = (
    r"(?:liver|hepatic|lungs?|pulmonary|bones?|bony|osseous|skeletal|spine|spinal|vertebral|brain|cerebral"
    r"|adrenals?(?: glands?)?|peritone(?:al|um)|pleural?|oment(?:al|um)|distant|visceral)"
)
SITES = rf"{SITE}(?:(?:,|,? and|,? or) (?:the )?{SITE}){{0,4}}"
NO_SPREAD = (
    r"(?:no|without|negative for) (?:(?:evidence|signs?) of )?(?:(?:nodal|regional|\w*adenopathy) or )?"
    r"(?:distant (?:metastas[ie]s|mets|(?:metastatic )?disease|spread)|metastatic disease|metastas[ie]s|mets)"
)
NO_DISEASE = (
    r"(?:no|without) (?:evidence|signs?) of (?:(?:residual |recurrent )?disease(?: "
    r"recurrence)?|recurrence)|(?-i:NED)"
    r"|(?:disease|cancer)[ -]free|remission"
)
RESECTABLE = r"(?:(?:technically|potentially|considered|deemed|surgically) )?(?:resectable|operable)"

_GROUP = words(rf"(?<![TNM] )(?<!histologic )p?{STAGE}(?P<group>{ADVANCED_GROUP}|{EARLY_GROUP})")
# Scanned reports have O for 0, and l or I for 1.
_T = re.compile(
    r"(?<![A-Za-z])(?:y?[cp] ?T "
    r"?(?P<scanned>[1-4lI](?:mi|[a-d])?)|T(?P<plain>[1-4](?:mi|[a-d])?))(?![a-z]{2}|\d|-?weight)"
)
_N = re.compile(
    r"(?:(?<![A-Za-z])y?[cp] ?N ?|(?:(?<=T\d)|(?<=T\d[a-d]))[ ,(]*(?:y?[cp])?N "
    r"?)(?P<nodes>[0-3OoIl])(?:mi|[a-c]|(?![a-z]))(?!\d)"
)
_NODES_INVOLVED = words(
    r"node[ -]positive|[1-9]\d? ?(?:/|of|out of) ?\d+\)? (?:[\w-]+ ){0,3}nodes? (?:(?:are|were|is) "
    r")?(?:positive|involved)"
    r"|nodes?\W+[1-9]\d? ?/ ?\d+ positive|metasta\w+ (?:[\w()/,-]+ ){0,9}?(?:lymph )?nodes?|(?:lymph )?node "
    r"metastas[ie]s"
    r"|positive for metasta\w+"
)
_SIZE = re.compile(
    r"(?i)\b(?:tumou?r sized?|size of (?:\w+ ){0,2}(?:tumou?r|carcinoma)|greatest "
    r"dimension)\D{0,40}(\d+(?:\.\d+)?)[\d. x]*cm"
)
_SPREAD = words(
    rf"(?-i:y?[cp]M[1I][a-d]?|\w*N[0-3X][a-c]?[ ,]*M1[a-d]?|M1[a-d]?)"
    rf"|{SITE}(?: and \w+(?: nodal)?)? (?:metastas[ie]s|mets|metastatic disease)|metasta(?:sized"
    r"|tic (?:disease|dz|relapse|recurrence))"
    rf"|(?:metasta\w+|mets|spread) (?:\w+ ){{0,3}}?(?:to|in|involving) (?:the |both )?{SITE}(?! (?:lymph "
    r")?node| artery)"
    r"|(?:oligo)?metastatic (?:(?!in |to )[\w+,/-]+ "
    r"){0,5}(?:cancer|n?sclc|melanoma|tnbc|c?rcc|crc|pdac)|carcinomatosis"
    r"|m(?:crc|crpc|[hc]spc|rcc|bc)|malignant (?:pleural )?(?:effusion|ascites)|de novo metastatic|is now "
    r"metastatic"
    r"|(?:liver|hepatic|bone|peritoneal|omental|adrenal) (?:\w+ "
    r"){0,2}biopsy\W[^.]{0,40}(?:carcinoma|melanoma|metasta\w+)"
)
_METASTATIC_CARCINOMA = words(
    r"metastatic (?:[\w+,/-]+ "
    r"){0,4}?(?:lung|colon|colorectal|rectal|sigmoid|gastric|gej|pancreatic|breast|renal|urothelial"
    r"|prostat\w+|o?esophageal) (?:\w+ ){0,2}\w*carcinoma|metastatic (?:\w+ ){0,2}\w*carcinoma of the"
)
_OF_NODES = words(r"(?:lymph )?nodes?|nodal|sentinel|axilla\w*|in[ -]transit")
_LESIONS = words(
    r"(?:liver|hepatic|bone|brain|adrenal|peritoneal|omental) "
    r"(?:lesions?|mass(?:es)?|nodules?|deposits?|implants?)"
    r"|(?:additional|bilateral|multiple) (?:pulmonary|lung) nodules"
)
_LIKELY = words(r"likely|probabl[ey]|appears? to|presum\w+|favou?r\w*")
_DOUBTED = words(
    r"possib\w+|suspici\w+|suspect\w*|concern\w*|indeterminate|equivocal|rule "
    r"out|r/o|question\w*|may|could|worrisome"
)
_PROGRESSION = words(
    r"progress(?:ed|ion|ive disease)|(?:disease|cancer|tumou?r)[\w ]{0,30} progressing|progressing "
    r"on|recurred|relapsed?"
    r"|recurrence(?! score| risk|-free)|recurrent (?:[\w/-]+ "
    r"){0,4}(?:cancer|\w*carcinoma|disease|tumou?r|melanoma|n?sclc)"
    r"|refractory to|castrat\w+[ -]resistant|m?crpc"
)
_SPREAD_IN_A_REPORT = words(
    r"(?-i:y?pM[1I][a-d]?|\w*N[0-3XO][a-c]?[ ,]*p?M1[a-d]?)|metasta\w+ (?:\w+ ){0,3}?(?:to|in"
    r"|involving) (?:the )?(?:liver|omentum|peritoneum|brain)"
)
_GROWTH = words(
    r"(?:new|growing|enlarging) (?:[\w-]+ ){0,3}(?:lesions|metastas[ie]s|deposits|mets)|(?:lesions"
    r"|metastases|deposits|mets) (?:\w+ )?(?:larger|grown)"
    r"|(?-i:PD)(?![ -]?L?-?1)"
)
_OF_A_SYMPTOM = words(r"dysphagia|pain|cough|dyspno?ea|symptoms?|neuropathy|weakness|diet|ckd|jaundice")
_STATES = {
    "unresectable": (
        r"(?:un|non-?)resectable|inoperable|not (?:\w+ )?(?:resectable|operable)|encas\w+|inflammatory "
        r"breast"
    ),
    "unfit": (
        r"(?:not|poor)(?: an?)? (?:surgical|operative) candidate|(?:unfit|not fit) for "
        r"(?:surgery|resection)|ecog:? [34]"
    ),
    "tumor-left": r"tumou?r was left (?:behind|at the operative site)",
    "positive-margin": r"(?-i:R ?[12])|positive (?:\w+ )?margins?|margins?\W+(?:(?:is|are) )?(?:positive"
    r"|involved)"
    r"|(?:present at|extend\w+ to|involv\w+) (?:the )?(?:\w+ ){0,3}margin",
    "borderline": r"borderline[ -]resectable",
    "resectable": RESECTABLE,
    "locally-advanced": r"locally advanced",
    "local": (
        r"locali[sz]ed|locoregional|early[ -]stage|(?:low|intermediate|high)[ -]risk prostate|muscle[ "
        r"-]invasive"
    ),
    "definitive": r"definitive (?:\w+ )?(?:chemo)?(?:radi\w+|rt|crt)",
    "surveillance": r"(?:on|under|ongoing|continue\w*) surveillance|long-term follow-up",
    "on-treatment": r"cycles? #?\d+|c\d+d\d+|tolerating|restaging",
    "squamous": r"(?<!non-)(?<!non )squamous|epidermoid|scc",
    "adenocarcinoma": r"adenocarcinoma",
    "rectal": (
        r"rectal (?:cancer|adenocarcinoma|carcinoma|ca|tumou?r)|(?:cancer|\w*carcinoma) of the (?:\w+ "
        r")?rectum|mesorect\w+"
    ),
    "right-sided": (
        r"ca?ec(?:al|um)|ascending|hepatic flexure|transverse colon|right(?:[ -]sided)? "
        r"(?:colon|hemicolectomy)"
    ),
    "left-sided": r"(?:recto)?sigmoid|descending|rect(?:al|um)|left(?:[ -]sided)? (?:colon|hemicolectomy)",
    "premenopausal": r"pre-?menopausal|[2-4]\d(?:[ -]year[ -]old|F| ?y/?o)|aged?:? [2-4]\d",
    "autoimmune": r"autoimmune|rheumatoid|lupus|crohn\S*|ulcerative colitis|transplant",
    "cisplatin-unfit": r"ckd|chronic kidney|renal (?:failure|insufficiency)|hearing loss",
    "lynch": r"lynch|(?:hyper)?methylat\w+",
    "in-situ": r"in[ -]situ|[dl]cis",
    "invasive": (
        r"(?<!non-)(?<!non)invasi\w+|melanoma(?! in)|infiltrat\w+|i[dl]c|adenocarcinoma(?! in)|metasta\w+"
        r"|squamous cell "
        r"carcinoma(?! in)"
    ),
    "other-disease": r"(?<!non-)(?<!non )(?<!non[.-] )small[ -]cell "
    r"(?:lung|carcinoma)|sclc|carcinoid|lymphoma|sarcoma"
    r"|neuroendocrine (?:tumou?r|carcinoma)|(?-i:GIST)|stromal tumou?r|phyllodes",
    "end-of-life": r"hospice|(?:patient|s?he) (?:has )?died|deceased|autopsy",
}


def extent_facts(sentence: str, is_report: bool) -> Iterator[Fact]:
    def affirmed(pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return (found for found in pattern.finditer(sentence) if not is_denied(sentence, *found.span()))

    spread = (
        [*affirmed(_SPREAD_IN_A_REPORT)]
        if is_report
        else [*affirmed(_SPREAD), *affirmed(_METASTATIC_CARCINOMA)]
    )
    if _OF_NODES.search(sentence):  # "metastatic melanoma in one node"
        spread = [
            found
            for found in spread
            if not found[0].lower().startswith("metasta") or words(SITE).search(sentence[found.end() - 12 :])
        ]
    for found in affirmed(_GROUP):
        group = found["group"].upper().replace(" ", "")
        if re.match(ADVANCED_GROUP, group):
            yield Fact("spread", f"stage {group}", _certainty(sentence, found))
        else:
            yield Fact("stage", "group", re.sub("^[123]", lambda number: "I" * int(number[0]), group))
    yield from (Fact("spread", "metastases", _certainty(sentence, found)) for found in spread)
    if (
        not spread
        and not is_report
        and any(affirmed(_LESIONS))
        and not words(r"benign|cysts?|hemangioma").search(sentence)
    ):
        yield Fact("spread", "lesions", "doubtful")
    if words(rf"{NO_SPREAD}|no distant|(?-i:\w*M[0O])|non-?metastatic").search(sentence) and not spread:
        yield Fact("spread", "metastases", "none")
    for found in _T.finditer(sentence):
        yield Fact("stage", "T", re.sub("^[lI]", "1", found["scanned"] or found["plain"]))
    for found in _N.finditer(sentence):
        yield Fact("stage", "N", found["nodes"].translate(str.maketrans("OoIl", "0011")))
    if any(affirmed(_NODES_INVOLVED)) and not re.search(
        r"\b0 ?/ ?\d|(?i:\bnegative\b|: ?(?:0|none)\b)", sentence
    ):
        yield Fact("stage", "nodes", "involved")
    yield from (Fact("stage", "cm", found[1]) for found in _SIZE.finditer(sentence))
    for found in () if is_report else affirmed(_PROGRESSION):
        if not _OF_A_SYMPTOM.search(sentence[max(0, found.start() - 25) : found.end() + 15]):
            yield Fact("progression", "progression")
    if not is_report and any(affirmed(_GROWTH)):
        yield Fact("progression", "growth")
    yield from (Fact("state", name) for name, pattern in _STATES.items() if any(affirmed(words(pattern))))


def _certainty(sentence: str, found: re.Match[str]) -> str:
    before = clause_before(sentence, found.start())
    if _DOUBTED.search(before) or re.match(
        r"\?| (?:is |are )?(?:suspected|possible)", sentence[found.end() :]
    ):
        return "doubtful"
    return "likely" if _LIKELY.search(before) else "proven"
