"""How charts spell the markers, and the closed vocabulary in which they give results."""

import re


def _named(patterns: dict[str, str]) -> str:
    return "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())


_HER2 = r"(?i:(?:c-?)?erb-?b-?2|her(?:-|\.? (?=2.{1,3}neu))?2(?:[/ -]?\.? ?neu)?)|HER 2"
_PROTEIN = r"MLH-?1|PMS-?2|MSH-?[26]"
_PANEL = rf" ?\((?:(?:{_PROTEIN})(?:, and |, ?|/| and )?){{4}}\)"
_MMR = r"(?:DNA )?(?i:mismatch[- ]repair)(?: \(MMR\))?|MMR"
_MSI = r"(?i:microsatellite[- ]instability)"

# Abbreviations keep their case, which tells EGFR from eGFR and MET from met.
_NAMES = {
    "panel": _PANEL.removeprefix(" ?"),
    "triple": r"(?i:triple[- ]negative)(?: \(TNBC\))?|TNBC",
    "unstable": rf"(?:MSI|{_MSI})[- ](?:H|(?i:high))|dMMR|MMR-?[dD]|(?i:deficient) (?:{_MMR})",
    "stable": rf"MSS|MS-[Ss]table|pMMR|MMR-?[pP]|(?i:proficient) (?:{_MMR})",
    "her2": rf"(?:{_HER2})(?: \((?:{_HER2})\))?(?![/:]CEP| cop(?:y|ies)| signals)",
    "er": r"ER(?:-ICA)?|(?i:o?estrogen(?:[- ]receptors?|(?=(?: and |/)progesterone)))(?: \(ER\))?",
    "pr": r"Pg?R(?:-ICA)?|(?i:progesteron\w\.?[- ]recepto\w+)(?: \(Pg?R\))?",
    "hr": r"HR(?=[-+]| (?i:pos|neg))|(?i:hormone[- ]receptors?)(?: \(HR\))?",
    "pdl1": r"(?i:PD-?L-?1)",
    "egfr": r"EGFR|(?i:epidermal growth factor receptor)(?: \(EGFR\))?",
    "alk": r"(?:EML4(?:-|::|/))?ALK(?!\.? ?(?i:phos))",
    "kras": r"(?i:K-?RAS)",
    "nras": r"(?i:N-?RAS)",
    "ras": r"(?:(?i:all|extended|pan)[- ])?RAS(?![- ](?i:block|inhib))",
    "braf": r"(?i:B-?RAF)",
    "msi": rf"{_MSI}(?: \(MSI\))?|MSI|(?i:microsatellites?)",
    "mmr": rf"(?:{_MMR})(?![- ](?i:vacc|immuni[sz]|boost|tit))",
    "mlh1": r"MLH-?1|PMS-?2",
    "msh2": r"MSH-?[26]",
    "driver": r"ROS-?1|RET|MET|NTRK(?:1/2/3|[1-3])?",
    "other": r"PIK3CA|ESR1|AKT1|PTEN|TP53|STK11|KEAP1|KIT|FGFR[1-4]?|IDH[12]?|g?BRCA(?:1/2|[12])?|PALB2|HRD"
    r"|TMB|CLDN ?18(?:\.2)?|(?i:claudin[- ]?18(?:\.2)?|tumou?r mutation(?:al)? burden)",
}
NAME = re.compile(rf"(?<!\w)(?:{_named(_NAMES)})(?!\w)")

SELF_EVIDENT = {"triple": False, "unstable": True, "stable": False}
"""Names that hold their own result."""
REPAIR = {"msi", "mmr", "mlh1", "msh2", "unstable", "stable"}

# The first pattern that fits wins, so phrases stand before the words that they hold.
_NUMBER = r"(?:[<>≥≤]=? ?|(?:less|more|greater) than |over |about |approximately |~)?\d+(?:\.\d+)?"
_IS = r"(?: score)?(?: ?[:=] ?| of | is | was | |(?=[<>≥]))"
_FOUND = r"detected|identified|found|present|seen|demonstrated"
_ALTERED = r"mutations?|alterations?|rearrangements?|fusions?|translocations?|amplifications?|variants?"
_TOKENS = {
    "panel": _PANEL,
    "sign": r"(?<=[\w)])(?:\+(?!\d)|[-\u2212](?=[\s,/;.)]|$)(?![.\s]*(?:pos|neg)))| ?\([+-]\)| ?[+-]ve"
    r"| \+(?!\d)",
    "pending": r"pending|awaited|ordered|to follow|will be|requested|sent|unknown|insufficient|in progress"
    r"|not (?:yet )?(?:been )?(?:done|performed|tested|available|assessed|requested|sent)",
    "equivocal": r"equivocal|indeterminate|borderline|(?:low|weakly)[- ]positive|heterogeneous",
    "ratio": rf"(?:HER2[/:]CEP ?17 )?ratio{_IS}{_NUMBER}|(?<=\()\d\.\d+(?=\))"
    r"|(?:(?<=ISH\): )|(?<=ISH: ))\d\.\d+(?![\d%])",
    "copies": rf"(?:(?:average|mean) )?(?:HER2 )?(?:copy number|copies|signals)(?:(?: per |/)cell)?{_IS}"
    rf"{_NUMBER}(?: signals(?:/| per )cell)?|{_NUMBER} (?:HER2 )?(?:copies|signals)(?:(?: per |/)\w+)?",
    "allred": rf"(?:allred{_IS})?\d ?\+ ?\d ?= ?\d(?:/8)?|allred{_IS}\d(?:/8| of 8)?(?![\d+])",
    "proportion": rf"(?:proportion|(?-i:PS)){_IS}[0-5](?:/5)?(?![\d%])",
    "intensity": rf"(?<!staining )(?:intensity|(?-i:IS)){_IS}[0-3](?:/3|\+)?(?![\d%])",
    "hscore": rf"h-score{_IS}\d+",
    "cps": rf"(?:CPS|combined positive score(?: \(CPS\))?){_IS}{_NUMBER}(?![\d%])",
    "variant": r"(?:[VM]?AF|(?:variant )?allel(?:e|ic) (?:frequency|fraction))[ :=]+(?:of )?[\d.]+ ?%|[\d.]+ "
    r"mut\w*/Mb"
    r"|(?-i:(?:p\.)?[A-Z]\d{2,4}(?:[A-Z]|_[A-Z]\d+\w+)|V600|c\.\d+[ACGT]>[ACGT])"
    r"|ex(?:on)? ?\d+ ?(?:del(?:etion)?|ins(?:ertion)?|skipping)|del ?19",
    "percent": rf"{_NUMBER}(?: ?- ?\d+)? ?%",
    "score": r"(?:(?:zero|0) ?(?:or|-|to) ?)?[0-3]\+|0(?![\w/]|\.\d)"
    r"|(?:(?<=score )|(?<=score: )|(?<=IHC )|(?<=intensity of ))[1-3](?![\w/]|\.\d)"
    r"|(?<=tive )[1-3](?=[.,;)](?!\d))",
    "negative": r"negative|neg|(?:non-?|not |un)(?:amplified|mutated|overexpressed|rearranged)"
    rf"|wild[- ]?type|wt|not (?:{_FOUND})|none (?:{_FOUND})|low",
    "positive": r"positive|pos|amplified|mutated|mutant|overexpress(?:ed|ing)|rearranged|high",
    "working": r"stable|proficient|intact|retained|preserved|normal|no loss(?: of)?",
    "broken": r"unstable|deficient|deficiency|lost|loss(?: of)?",
    "absent": r"absent",
    "no": r"no|without",
    "assay": rf"for (?:gene |protein )?(?:{_ALTERED}|(?:over-?)?expression)|IHC|[FCSD]?ISH|NGS|PCR|TPS"
    r"|immunohistochemistry|(?:fluorescence )?in situ "
    r"hybridi[sz]ation|herceptest|22C3|SP\d{1,3}|6F11|1D5|1E2|4B5|CB11|28-8|D5F3"
    r"|tumou?r proportion score|(?:exons?|codons?) \d+(?:(?:-|, | and |/)\d+)*|score|sequencing"
    r"|(?:of|in) (?:the )?(?:invasive )?(?:tumou?r |neoplastic )?(?:cells?|nuclei)(?: nuclei)?"
    r"|in the tumou?r|staining intensity|NOS",
    "test": r"status|testing|test|analysis|assay|results?|studies",
    "finding": rf"{_ALTERED}|deletion|insertion|over-?expression|positivity",
    "found": _FOUND,
    "staining": r"strong(?:ly)?|moderate(?:ly)?|weak|faint|diffuse(?:ly)?|(?:in)?complete|intense|intensity"
    r"|circumferential|membran(?:e|ous)|nuclear|staining|expression|activating|sensiti[sz]ing|pathogenic",
    "filler": r"is|are|was|were|by|on|in|of|to|at|an?|the|both|all|gene|proteins?|antigen|receptors?"
    r"|shows?|showed|reflex|clone|confirmed|germline|somatic",
    "open": r"[(\[]",
    "close": r"[)\]]",
    "stop": r"\.(?!\d)|\n",
    "pause": r"[,;]|and|with|but|or",
    "space": r"[ \t:=/\u2013\u2014-]",
}
# A token may not end inside a word.
TOKEN = re.compile(rf"(?:{_named(_TOKENS)})(?:(?<![a-z])|(?![a-z]))", re.IGNORECASE)

JOINER = re.compile(r" ?/ ?|,? (?:and|or|nor|&)\.? |, ?|-,? (?:and|or) (?=\w+-[a-z])", re.IGNORECASE)
"""What stands between the names that share one result."""

_KIND = r"(?:(?:actionable|activating|sensiti[sz]ing|pathogenic|driver|targetable|germline) )*"
_OF = rf"{_KIND}(?:(?:{_ALTERED}|(?:over-?)?expression)(?: or \w+)?(?: (?:was|were))?(?: (?:{_FOUND}))? "
PREFIX = re.compile(
    rf"\b(?:(?:strongly |weakly |diffusely )?(?:positive|negative|equivocal|indeterminate|wild[- ]?type)"
    rf"\.? for\.? (?:both |an? )?{_OF}(?:in|of) )?"
    rf"|(?:no|without)(?: evidence of)? (?:loss of )?{_OF}(?:in|of|for)\.? )?"
    r"|(?:loss|intact|retained|preserved|normal|absent)(?: of)?(?: nuclear)?"
    r"(?: (?:expression|staining) (?:of|for))? "
    rf"|(?:(?:exon \d+|[A-Z]\d+[A-Z]) )?(?:{_ALTERED}|deletion|overexpression) (?:in|of) (?:the )?"
    r"|(?:activating|sensiti[sz]ing|pathogenic|germline) "
    r"|(?P<bare>wild[- ]?type|positive|negative|mutant|mutated|high|low) )$",
    re.IGNORECASE,
)
"""A result that stands before its marker. A bare one may be the previous marker's."""
