"""Stage: an early cancer becomes metastatic, or a metastatic one early."""

import re
from dataclasses import replace

from twinchart.core import Skip, Twin
from twinchart.edits.oncology.edited_chart import (
    SUBJECT,
    EditedChart,
    removes,
    replaces,
)
from twinchart.edits.oncology.mutation import NO_CANCER, SAME_CARE, ChartChange, expected, in_setting, later
from twinchart.edits.oncology.prior_failure import after_failure, recently_finished
from twinchart.oncology.decision_points import days_of
from twinchart.oncology.extent import (
    ADVANCED_GROUP,
    EARLY_GROUP,
    NO_DISEASE,
    NO_SPREAD,
    RESECTABLE,
    SITE,
    SITES,
    STAGE,
)
from twinchart.oncology.guidelines import CANCERS
from twinchart.oncology.notes import masked
from twinchart.oncology.record import ChartRecord
from twinchart.oncology.treatment_history import mentions
from twinchart.text.prose import words

NO_STAGE = Skip("the chart does not settle whether the cancer has spread")
TREATED = Skip("the treatment already given would not fit an earlier stage")
_SPREAD_CUES = (
    r"\bstage (?:IV[ABC]?|4)\b|(?<![a-z]{2})M1[a-c]?\b",
    r"\b(?:multiple|with|has|new) (?:\w+ and )?(?:liver|hepatic|lung|bone|distant) metastases",
)
_NO_SPREAD_CUES = (
    r"\bstage (?:I{1,3}|[123])[ABC]?\b(?! "
    r"(?:ckd|chronic|kidney))|(?<![a-z]{2})M0\b|\bnon-?metastatic\b|\blocali[sz]ed\b",
    r"\b(?:no|without) (?:evidence of )?distant\b",
)
_SITE_WORDS = {"liver": "liver|hepatic", "lung": "lungs?|pulmonary|chest", "bone": "bones?|osseous|skeletal"}
_TUMOR_AND_NODES = re.compile(r"(?<![A-Za-z])[cp]?T[1-4][a-d]?[ ,]*[cp]?N[0-3]")

_EARLY_STAGE = words(rf"(?<![TNM] )(?P<keep>{STAGE}){EARLY_GROUP}")
_ADVANCED_STAGE = words(rf"(?P<keep>{STAGE}){ADVANCED_GROUP}")
# Scanned reports spell zero as a capital O.
_AFTER_N = r"(?<![A-Za-z])[cp]?(?:T[1-4][a-d]?[cp]?)?N[0-3OX][a-c]?[ ,/]*[cp]?"
_M0 = re.compile(rf"(?P<keep>{_AFTER_N}|\b[cp])M[0OXx]\b|\bM[0X]\b")
_M1 = re.compile(rf"(?P<keep>{_AFTER_N}|\bc?)M1[a-d]?\b")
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
    r"|sbrt|candidate|surg\w+|margins?"
    rf"|(?!mri|brain){_SCAN}\b[^\n]{{0,30}}(?:negative|clear|normal|unremarkable)|stage\W+{EARLY_GROUP}"
)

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
    r"|(?:cea|psa|ca[ -]?19-9):? \d{3,}|ecog:? [34]"
)
_NODES_OR_SIZE = words(r"nodes?|nodal|\w*adenopathy|\d[\d.]* ?[cm]m|[cp]?T[1-4]\w*")


def change_stage(record: ChartRecord) -> ChartChange | Skip:
    if not (record.cancer and CANCERS[record.cancer].spreads_to) or record.setting == "unclear":
        return NO_CANCER
    return _to_early(record) if record.setting in ("metastatic", "progressed") else _to_advanced(record)


def _to_advanced(record: ChartRecord) -> ChartChange | Skip:
    change, sites = "The cancer now has distant metastases", CANCERS[str(record.cancer)].spreads_to
    if record.setting == "unstaged" and not (record.is_report or record.states & {"invasive"}):
        return NO_STAGE
    update = expected(record, in_setting(record, "metastatic"), change, _SPREAD_CUES)
    if record.therapies:  # the cancer has then grown through its treatment too
        update = after_failure(
            record, record.drugs("current") or recently_finished(record), change, _SPREAD_CUES
        )
    if not update:
        return SAME_CARE
    event = (
        f"a new CT shows multiple {sites} metastases, which cannot be resected. Biopsy of one confirms them. "
        "The cancer is now metastatic (M1)."
    )
    is_plain = not (
        record.therapies or record.is_resected or days_of(record.case) or record.spread == "doubtful"
    )
    twins = [_advanced_in_place(record, sites) if is_plain else None, later(record, 6, event)]
    return ChartChange(update, twins, lambda twin: twin.spread == "proven")


def _advanced_in_place(record: ChartRecord, sites: str) -> Twin | None:
    chart, metastases = EditedChart.of(record), f"multiple {sites} metastases"
    restaged = chart.rewritten(
        replaces(_EARLY_STAGE, "IV"), replaces(_M0, "M1"), replaces(_EARLY, "metastatic")
    )
    spread = restaged.rewritten(
        replaces(_SCANS_CLEAR, f"CT shows {metastases}"),
        replaces(words(rf"(?<=\w )and {NO_SPREAD}(?= *[.,;:]|$)"), f"but {metastases}"),
        replaces(words(rf"(?=without){NO_SPREAD}(?= *[.,;:]|$)"), f"with {metastases}"),
        replaces(words(rf"(?=no)(?<!nodes: ){NO_SPREAD}(?= *[.,;:]|$)"), metastases),
    )
    edited = spread.rewritten(
        removes(words(rf"{SUBJECT}(?:is )?{RESECTABLE}")),
        replaces(words(r"curative(?= intent)|(?<=intent: )curative|(?<=intent is )curative"), "palliative"),
    )
    left = edited.text
    tells_of_sites = words("|".join(_SITE_WORDS[site] for site in sites.split(" and "))).search(left)
    if (
        restaged == chart
        or record.cancer == "head-and-neck"
        or tells_of_sites
        or mentions(left)
        or _STILL_EARLY.search(left)
        or words(NO_SPREAD).search(left)
    ):
        return None
    return edited.twin(f"Staging CT shows {metastases}, confirmed by biopsy." if spread == restaged else "")


def _to_early(record: ChartRecord) -> ChartChange | Skip:
    if record.therapies or record.is_resected or record.of("progression"):
        return TREATED
    cancer, change = CANCERS[str(record.cancer)], "The cancer now has no distant metastases"
    is_bulky = re.search(cancer.not_operable, " ".join(f"{k}{v}" for k, v in record.stage.items())) or (
        record.cancer in ("lung", "pancreas")
        and words(r"mediastinal|subcarinal|supraclavicular|encas\w+").search(record.case.text)
    )
    update = expected(
        record, in_setting(record, "unresectable" if is_bulky else "localized"), change, _NO_SPREAD_CUES
    )
    if not update or "unfit" in record.states:
        return SAME_CARE
    if is_bulky:  # what cures it then is radiation, or an operation after drugs
        local = ("radiation", "surgery")
        update = replace(
            update,
            reason="Without distant spread, local treatment can cure.",
            add=local,
            requires=(local,),
            forbids=tuple(name for name in update.forbids if name != "surgery"),
        )
    event = (
        "the suspected distant sites were biopsied and scanned again, and all are benign. There is no "
        "distant spread (M0), "
        "so the earlier staging is withdrawn."
    )
    twins = [_early_in_place(record), later(record, 2, event) if record.spread == "likely" else None]
    return ChartChange(update, twins, lambda twin: twin.spread == "none")


def _early_in_place(record: ChartRecord) -> Twin | None:
    chart = EditedChart.of(record)
    is_measured = _NODES_OR_SIZE.search(chart.text)
    word = "locoregional" if is_measured else "localized"
    group = (
        record.group
        if _TUMOR_AND_NODES.search(chart.text)
        else ""
        if is_measured or not CANCERS[str(record.cancer)].stages
        else "II"
    )
    edited = chart.rewritten(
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
    if _STILL_ADVANCED.search(edited.text) or (
        mentions(edited.text) and record.of("therapy", "proposed", "declined")
    ):
        return None
    return edited.twin(
        "" if masked("no distant spread") in edited.text else "Staging shows no distant spread."
    )
