"""Surgery status: a resection that was done has not happened, or one that was open has been done."""

import re

from twinchart.core import Skip, Twin
from twinchart.edits.oncology.course.catalogue import CATALOGUE, holds
from twinchart.edits.oncology.course.chart import (
    EARLY_GROUP,
    LEFTOVER,
    MUST_STAY,
    NO_DISEASE,
    NO_SPREAD,
    NOT_OPERATED,
    PLANNED,
    RELAPSE,
    RESECTABLE,
    STAGE,
    SUBJECT,
    TREATED,
    TUMOR_AND_NODES,
    UNTREATED,
    WITHOUT_UNTREATED,
    CancerChart,
)
from twinchart.edits.oncology.course.rewriting import drops_clauses, drops_sentence, removes, replaces
from twinchart.edits.prose import words

NOT_RESECTED = Skip("the chart records no resection")
OWN_REPORT = Skip("the chart holds the resection's own report")
RESECTED = Skip("the cancer has already been resected")
NOT_RESECTABLE = Skip("the cancer is not known to be resectable")

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_WHEN = (
    rf"(?: (?:(?:in|on) (?:\d+ )?{_MONTH}(?: \d+,?){{0,2}}(?<!,)|(?:in|on) \d[\d/-]+"
    r"|\w+ (?:day|w(?:ee)?k|month)s? ago"
    r"|(?:last|next|this) (?:week|month)|yesterday|tomorrow))?"
)
_WITH_NODES = (
    r"(?: (?:and|with) (?:[\w-]+ ){0,4}?(?:dissection|lymphadenectomy|node biopsy|slnb|alnd|sampling))?"
)
_MARGINS = r"(?:,? with (?:negative|clear|clean|positive) margins| \(R[01]\))?"
_CLAUSE_END = r"(?= *[.,;]| *$| and (?:is|has|was)\b)"
_RESECTED = rf"{SUBJECT}(?:was )?(?:completely |surgically )?resected"
_NODE_COUNT = r"\d+ ?(?:/|of|out of) ?\d+\)? (?:\w+ ){0,2}(?:nodes?|LNs?)|nodes?:? \(?\d+/\d+"
_AFTERMATH = words(
    rf"margins?|nearest|(?-i:R[01])|{_NODE_COUNT}|sentinel|nodes? (?:is|are|was|were)|recover\w+"
    r"|heal(?:ing|ed)"
    r"|drains?|incisions?|wounds?|post-?op\w*|uneventful|back to (?:his|her)|elective|lvi|lymphovascular"
    r"|perineural|budding|invad(?:ing|es)|into peri\w+|largest focus|oncotype|perforation"
    rf"|{NO_DISEASE}"
)
_PATHOLOGIC = re.compile(r"(?<![A-Za-z])p(?=T[1-4]|N[0-3X]|M[0X])|(?<=[0-4a-d])p(?=N[0-3X])")
_OF_A_RESECTION = words(
    rf"{_AFTERMATH.pattern}|surg(?:ery|ical\w*)|resect(?:ed|ion)|operat(?:ion|ed|ive)|excis\w+|adjuvant"
    r"|specimen"
    r"|\w*ostomy|stoma|anastomo\w+|reconstruct\w+|dissection|lymphadenectomy|pathologic\w*|surveillance|scar"
    r"|residual|removed|(?-i:p[TN] ?\d\w*)|years? ago|follow-up (?:ct|scan|imaging)"
)
_OPERATIVE_SECTION = re.compile(r"op(?:erative)?[ _-](?:note|report)|surgical[ _-]path", re.IGNORECASE)

_CANNOT = words(
    r"not (?:\w+ ){0,3}(?:candidate|resectable|operable|fit|amenable)|unfit|declin\w+|refus\w+|ecog:? [34]"
    r"|(?:no|against|not for) (?:surgery|resection)(?! yet| so far)|poor (?:surgical )?candidate"
    r"|definitive (?:chemo)?radi\w+"
    r"|(?:surgery|resection|\w+ectomy) (?:is|was) (?:not|cancell?ed|aborted)|watch[ -]and[ -]wait"
)
_BEFORE_SURGERY = words(
    r"neo-?adjuvant|pre-?op\w*|upfront|sequenc(?:e of|ing,)|in which order|treatment begin|surgeon|surgical"
    r"|surgery|resect\w+|operable|operation|(?:hopes|wants|wishes|anxious) to (?:keep|avoid|preserve)"
    r"|breast conserv\w+|(?:first|initial) (?:treatment|therapy|management)"
)


def remove_surgery(chart: CancerChart) -> Twin | Skip:
    if not chart.resected:
        return NOT_RESECTED
    if chart.is_report or any(map(_OPERATIVE_SECTION.search, chart.edited.case.sections)):
        return OWN_REPORT
    if chart.metastatic or chart.spread_in_doubt or RELAPSE.search(chart.text):
        return NOT_RESECTABLE
    if chart.treatments_given:
        return TREATED
    done = rf"{chart.resection_done}{_WITH_NODES}{_WHEN}{_MARGINS}"
    clinical = chart.edited.rewritten(
        removes(words(r"(?:with )?(?:an? )?uneventful recovery")),
        drops_clauses(_AFTERMATH, words(rf"{MUST_STAY.pattern}|{done}|{_RESECTED}|{NO_SPREAD}")),
    )
    undone = clinical.rewritten(
        replaces(words(rf"^{SUBJECT}{done}(?= for )"), "surgery has not been done"),
        replaces(words(rf"^{SUBJECT}{done}{_CLAUSE_END}"), "surgery for the cancer has not been done"),
        replaces(words(rf"(?:who )?{done} for"), "with"),
        replaces(words(rf"(?=underwent|ha[sd] |is ){done}{_CLAUSE_END}"), "has not had surgery"),
        replaces(words(rf"(?=s/p|status|after){done}{_CLAUSE_END}"), "not yet operated on"),
        removes(words(rf"{_RESECTED}{_WHEN}{_MARGINS}")),
    )
    edited = undone.rewritten(
        lambda sentence: _PATHOLOGIC.sub("c", sentence),
        replaces(words(r"pathologic(?:al)?(?= stage)"), "clinical"),
        replaces(words(r"(?:(?:final|surgical) )?path(?:ology)?(?=:| show| reveal| confirm)"), "biopsy"),
        removes(words(r"adjuvant|(?:further|more|other)(?= (?:treatment|management|is needed))")),
    )
    left = edited.text
    if undone == clinical:
        return OWN_REPORT
    if _OF_A_RESECTION.search(left) or words(chart.cancer.operations).search(left):
        return LEFTOVER
    # Sizes and node categories stay, so they need a source other than the specimen.
    measured = TUMOR_AND_NODES.search(left) or re.search(r"\d ?[cm]m\b", left)
    unsaid = measured or not words(chart.resection_done).search(chart.text)
    ending = "The findings are from biopsy and imaging; the tumor is still in place." if unsaid else ""
    return edited.twin(CATALOGUE.updates["surgery-status/remove"], ending)


def add_surgery(chart: CancerChart) -> Twin | Skip:
    text = chart.text
    if chart.resected or (chart.is_report and not words("biopsy").search(text)):
        return RESECTED
    operation = words(chart.resection)
    plans = {line for line in text.splitlines() if PLANNED.search(line) and operation.search(line)}
    local = words(rf"{STAGE}{EARLY_GROUP}|{NO_SPREAD}|locali[sz]ed|early[ -]stage|\w*M0").search(text)
    stated = words(RESECTABLE).search(text) or plans
    ruled_out = (
        chart.metastatic
        or chart.spread_in_doubt
        or holds("unresectable", text)
        or _CANNOT.search(NOT_OPERATED.sub("", text))
    )
    if ruled_out or RELAPSE.search(text) or chart.is_report or not (stated or (local and chart.operable)):
        return NOT_RESECTABLE
    if any(not words("completed|finished|received|after").search(line) for line in chart.treatments_given):
        return TREATED
    wanted = (
        rf"{SUBJECT}(?:is )?(?:now )?(?:(?:scheduled|planned|listed|referred|a candidate) for|awaiting) "
        rf"(?:an? )?{chart.resection}{_WITH_NODES}{_WHEN}"
    )
    keep = words(rf"{MUST_STAY.pattern}|completed|finished|received|{NO_SPREAD}")
    before_surgery = words(rf"{_BEFORE_SURGERY.pattern}|{chart.cancer.operations}")
    edited = chart.edited.rewritten(
        WITHOUT_UNTREATED,
        removes(words(rf"{SUBJECT}(?:(?:has|is|was) )?(?:{NOT_OPERATED.pattern})")),
        lambda sentence: drops_sentence(before_surgery, keep)(sentence) if _asks(sentence) else sentence,
        removes(words(rf"{SUBJECT}(?:is )?{RESECTABLE}|{wanted}")),
        drops_clauses(before_surgery, keep),
    )
    # What has been given stays "neoadjuvant".
    given = set(chart.treatments_given) - plans
    left = "\n".join(line for line in edited.text.splitlines() if line not in given)
    if any(said.search(left) for said in (before_surgery, UNTREATED, NOT_OPERATED, words(NO_DISEASE))):
        return LEFTOVER
    first = "" if chart.treatments_given else " as the first treatment"
    ending = (
        f"Update: the patient has now undergone {_operation(chart, plans)}{first}, with negative margins."
    )
    return edited.twin(CATALOGUE.updates["surgery-status/add"], ending)


def _asks(sentence: str) -> bool:
    return sentence.endswith(("?", "please.")) or bool(PLANNED.search(sentence))


def _operation(chart: CancerChart, plans: set[str]) -> str:
    """The planned operation in the chart's own words, where it names just one."""
    kinds = r"(?:(?:left|right|upper|middle|lower|low|distal|total|subtotal|partial|radical|sigmoid) ){0,3}"
    named = {
        name.lower() for name in words(rf"{kinds}(?:{chart.cancer.operations})").findall("\n".join(plans))
    }
    return (
        named.pop().replace("whipple", "a Whipple") if len(named) == 1 else "resection of the primary tumor"
    )
