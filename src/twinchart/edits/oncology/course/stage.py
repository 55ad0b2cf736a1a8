"""Stage: an early cancer becomes metastatic, or a metastatic one early."""

import re

from twinchart.core import Skip, Twin
from twinchart.edits.oncology.course.catalogue import CATALOGUE, DRUG
from twinchart.edits.oncology.course.chart import (
    ADVANCED_GROUP,
    EARLY_GROUP,
    LEFTOVER,
    MUST_STAY,
    NO_CANCER,
    NO_DISEASE,
    NO_SPREAD,
    RELAPSE,
    RESECTABLE,
    SITE,
    SITES,
    STAGE,
    SUBJECT,
    TREATED,
    TUMOR_AND_NODES,
    CancerChart,
)
from twinchart.edits.oncology.course.rewriting import drops_clauses, drops_sentence, masked, removes, replaces
from twinchart.edits.prose import words

NO_STAGE = Skip("the chart states no clear stage")

_EARLY_STAGE = words(rf"(?<![TNM] )(?P<keep>{STAGE}){EARLY_GROUP}")
_ADVANCED_STAGE = words(rf"(?P<keep>{STAGE}){ADVANCED_GROUP}")
# Scanned reports spell zero as a capital O.
_AFTER_N = r"(?<![A-Za-z])[cp]?(?:T[1-4][a-d]?[cp]?)?N[0-3OX][a-c]?[ ,/]*[cp]?"
_M0 = re.compile(rf"(?P<keep>{_AFTER_N}|\b[cp])M[0OXx]\b|\bM[0X]\b")
_M1 = re.compile(rf"(?P<keep>{_AFTER_N}|\bc?)M1[a-d]?\b")
_M_FIELD = words(
    r"(?P<keep>distant metastas[ie]s(?: \(p?M\))? ?: )(?:p?MX|n/a|not applicable|cannot be assessed)"
    r"(?:[:,]? \(?cannot be assessed\)?)?"
)
_EARLY = words(
    r"(?:early(?:[ -]stage)?|locali[sz]ed|locally advanced|non-?metastatic)"
    r"(?= (?:[\w+-]+ ){0,3}(?:cancer|\w*carcinoma|disease|nsclc|tnbc|melanoma))"
)
_SCAN = r"(?:staging |a )?(?:pet[/-]ct|ct|pet|(?:brain )?mri|bone scan|imaging|scans?|staging|work-?up)"
_SCANS = rf"{_SCAN}(?:(?:,| and| or| of the)? (?:{_SCAN}|chest|abdomen|pelvis|brain|cap|scan)){{0,8}}"
_SCANS_CLEAR = words(
    rf"{_SCANS}(?::| show(?:s|ed)?| reveal(?:s|ed)?| found| is| was| are| were) {NO_SPREAD}"
    rf"|^{NO_SPREAD} (?:on|by) {_SCANS}"
)
_FOR_CURE = words(r"(?:neo-?)?adjuvant|sequenc(?:e of|ing,)|in which order|more treatment|anything more")
_STILL_EARLY = words(
    rf"{NO_DISEASE}|{_FOR_CURE.pattern}|distant|cur(?:e|able|ative)|definitive|early|confined|limited to"
    r"|alone"
    r"|locali[sz]ed (?:to|disease)|elsewhere|no other (?:sites?|lesions?|disease|uptake)|surveillance"
    r"|oncotype"
    r"|dukes?|astler|m\W{0,2}stage|stage group\w*|(?-i:[cp]?M[0OXx#]|pM|\w*N[0O1-3]M[0OXx]|I{1,3}[ABC])"
    r"|resectable|operable|clinical m|cannot be (?:assessed|evaluated)|treatment volume|(?:chemo)?radiation"
    r"|sbrt|candidate"
    rf"|(?!mri|brain){_SCAN}\b[^\n]{{0,30}}(?:negative|clear|normal|unremarkable)|stage\W+{EARLY_GROUP}"
)
_SITE_WORDS = {"liver": "liver|hepatic", "lung": "lungs?|pulmonary|chest", "bone": "bones?|osseous|skeletal"}

_HOW_MANY = (
    r"(?:(?:an?|multiple|numerous|several|diffuse|widespread|extensive|innumerable|small|new|bilateral"
    r"|bilobar"
    r"|synchronous|solitary|single|unresectable|more than|two|three|four|five|six|ten|\d+|left|right) ){0,4}"
)
_METASTASES = (
    rf"{_HOW_MANY}(?:(?:{SITES}|distant nodal) (?:metastas[ie]s|mets)"
    rf"|metastas[ie]s (?:to|in) (?:the )?{SITES})"
    r"(?: up to [\d.]+ [cm]m|,? in both lobes)?(?:, not amenable to local treatment)?"
)
_ALL_METASTASES = rf"{_METASTASES}(?:(?:,|,? and) {_METASTASES}){{0,3}}(?= *[.,;]| *$)"
_METASTATIC = words(
    r"(?:de novo |widely )?(?:metastatic|(?<!locally )advanced)"
    r"(?= (?:[\w+,-]+ ){0,4}(?:cancer|nsclc|melanoma|tnbc|(?<=\w )\w*carcinoma)\b)"
)
_STILL_ADVANCED = words(
    r"\w*metasta\w+|mets|spread|(?:un|non-?)resectable|inoperable|incurable|palliat\w+|advanced|de novo"
    r"|effusions?"
    r"|(?<!no )ascites|carcinomatosis|lesions|nodules|deposits|implants|lytic|contralateral|supraclavicular"
    r"|retroperitoneal|para-?aortic|(?:back|hip|bone) pain|ruq|(?:first|second|third)[ -]line|prognosis"
    rf"|(?!lung|pulmonary){SITE}(?! (?:function|tests|mri|scan))|lung biops\w+|(?-i:\w*M[01]\w?|IV[ABC])"
    rf"|{DRUG.pattern}"
    r"|(?:cea|psa|ca[ -]?19-9):? \d{3,}|ecog:? [34]"
)
_NODES_OR_SIZE = words(r"nodes?|nodal|\w*adenopathy|\d[\d.]* ?[cm]m|[cp]?T[1-4]\w*")


def change_stage(chart: CancerChart) -> Twin | Skip:
    if not chart.cancer.spreads_to:
        return NO_CANCER
    if chart.treatments_given or RELAPSE.search(chart.text):
        return TREATED
    return _to_early(chart) if chart.metastatic else _to_advanced(chart)


def _to_advanced(chart: CancerChart) -> Twin | Skip:
    site = chart.cancer.spreads_to
    metastases = f"multiple {site} metastases"
    restaged = chart.edited.rewritten(
        replaces(_M_FIELD, f"pM1 ({site})"),
        replaces(_EARLY_STAGE, "IV"),
        replaces(_M0, "M1"),
        replaces(_EARLY, "metastatic"),
    )
    groups = {
        re.sub("[ABC].?$", "", found[0].split()[-1].upper()) for found in _EARLY_STAGE.finditer(chart.text)
    }
    if restaged == chart.edited or len(groups) > 1 or chart.spread_in_doubt:
        return NO_STAGE
    edited = spread = restaged
    if not chart.is_report:
        # In a report, "no metastasis" is said of lymph nodes, and "resectable" of nothing.
        spread = restaged.rewritten(
            replaces(_SCANS_CLEAR, f"CT shows {metastases}"),
            replaces(words(rf"(?<=\w )and {NO_SPREAD}(?= *[.,;:]|$)"), f"but {metastases}"),
            replaces(words(rf"(?=without){NO_SPREAD}(?= *[.,;:]|$)"), f"with {metastases}"),
            replaces(words(rf"(?=no)(?<!nodes: ){NO_SPREAD}(?= *[.,;:]|$)"), metastases),
        )
        edited = spread.rewritten(
            removes(words(rf"{SUBJECT}(?:is )?{RESECTABLE}")),
            drops_clauses(words(RESECTABLE), MUST_STAY),
            replaces(
                words(r"curative(?= intent)|(?<=intent: )curative|(?<=intent is )curative"), "palliative"
            ),
            drops_sentence(_FOR_CURE, MUST_STAY),
            drops_clauses(words(NO_DISEASE), MUST_STAY),
        )
        if not chart.resected:
            planned = words(rf"{chart.resection}(?<!thoracic surgery)")
            edited = edited.rewritten(drops_clauses(planned, MUST_STAY))
    left = edited.text
    operation = words(rf"{chart.cancer.operations}|resection|(?:for|to) surgery")
    awaited = not chart.resected and operation.search(left)
    denied = any(words(NO_SPREAD).search(line) and "node" not in line.lower() for line in left.splitlines())
    if awaited or denied or _STILL_EARLY.search(left) or words(_SITE_WORDS[site]).search(left):
        return LEFTOVER
    ending = f"Staging CT shows {metastases}, confirmed by biopsy." if spread == restaged else ""
    return edited.twin(CATALOGUE.updates["stage/advanced"], ending)


def _to_early(chart: CancerChart) -> Twin | Skip:
    if chart.is_report or chart.resected or not chart.operable:
        return LEFTOVER
    group = _group(chart)
    word = "locoregional" if _NODES_OR_SIZE.search(chart.text) else "localized"
    edited = chart.edited.rewritten(
        replaces(_ADVANCED_STAGE, group) if group else replaces(words(STAGE + ADVANCED_GROUP), word),
        replaces(_M1, "M0"),
        removes(words(rf"(?:with )?{_ALL_METASTASES}(?<=\w)|metastatic to (?:the )?{SITES}(?= *[.,;]| *$)")),
        replaces(
            words(rf"(?P<keep>(?:shows?|showed|reveal\w+|has|:) ){_ALL_METASTASES}"), "no distant spread"
        ),
        removes(_METASTATIC) if _ADVANCED_STAGE.search(chart.text) else replaces(_METASTATIC, word),
        removes(words(rf"{SUBJECT}(?:is )?unresectable")),
        replaces(
            words(r"palliative(?= intent)|(?<=intent: )palliative|(?<=intent is )palliative"), "curative"
        ),
        replaces(words(r"first[ -]line(?= (?:treatment|therapy|regimen))"), "initial"),
    )
    if _STILL_ADVANCED.search(edited.text):
        return LEFTOVER
    said = masked("no distant spread") in edited.text
    return edited.twin(CATALOGUE.updates["stage/early"], "" if said else "Staging shows no distant spread.")


def _group(chart: CancerChart) -> str:
    """The stage group that the chart's T and N make, or that nothing in it contradicts. Empty if unknown."""
    if found := TUMOR_AND_NODES.search(chart.text):
        groups = (
            group for fits, group in chart.cancer.stages.items() if re.fullmatch(fits, found[1] + found[2])
        )
        return next(groups, "")
    return "II" if chart.cancer.stages and not _NODES_OR_SIZE.search(chart.text) else ""
