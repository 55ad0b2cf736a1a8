"""Surgery status: a resection that was done has not happened, or one that was open has been done."""

import re
from dataclasses import replace

from twinchart.core import Skip, Twin
from twinchart.edits.oncology.edited_chart import (
    MUST_STAY,
    SUBJECT,
    EditedChart,
    drops_clauses,
    drops_sentence,
    removes,
    replaces,
)
from twinchart.edits.oncology.mutation import (
    NO_CANCER,
    OUT_OF_REACH,
    SAME_CARE,
    ChartChange,
    expected,
    in_setting,
    later,
)
from twinchart.oncology.decision_points import days_of
from twinchart.oncology.extent import NO_DISEASE, NO_SPREAD
from twinchart.oncology.guidelines import CANCERS
from twinchart.oncology.record import ChartRecord, read_chart
from twinchart.text.prose import words

NOT_RESECTED = Skip("the chart records no resection")
RESECTED = Skip("the cancer has already been resected")
NOT_RESECTABLE = Skip("the cancer is not known to be resectable")
_UNDONE_CUES = (
    r"\b(?:not|never) (?:yet )?(?:been |had |undergone )(?:any )?(?:surg|resect|operat)",
    r"\b(?:surgery|resection)[^.]{0,20} not (?:yet )?been (?:done|performed)",
    r"\bunresected\b|\bno (?:prior|previous) (?:surgery|resection)",
)
_DONE_CUES = (
    r"\b(?:underwent|(?<!not )undergone|s/p|status[ -]post) [^.]{0,40}(?:ectomy|resection|surgery|excision)",
    r"\b(?:has|have|was|were) (?:already |now )?(?:been )?(?:completely )?resected\b|\balready (?:had "
    r")?(?:surgery|resected)",
)
_ENCASED = {
    "lung": "invades the aorta",
    "stomach": "encases the celiac axis",
    "esophagus": "invades the aorta",
    "pancreas": "encases the superior mesenteric artery",
}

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
    r"|residual|removed|nodes? (?:examined|positive)|deposits|synoptic|(?-i:p[TN] ?\d\w*)|years? ago"
    r"|follow-up (?:ct|scan|imaging)"
)
_OPERATIVE_SECTION = re.compile(r"op(?:erative)?[ _-](?:note|report)|surgical[ _-]path", re.IGNORECASE)


def remove_surgery(record: ChartRecord) -> ChartChange | Skip:
    """Where the chart cannot lose its operation, as a pathologist's report cannot, the operation proves
    incomplete.
    """
    if not record.cancer:
        return NO_CANCER
    if not record.is_resected:
        return NOT_RESECTED
    if record.setting != "resected" or record.drugs("current") or "positive-margin" in record.states:
        return SAME_CARE
    if not (
        update := expected(
            record, in_setting(record, "localized"), "The cancer has not been resected", _UNDONE_CUES
        )
    ):
        return SAME_CARE
    has_its_report = (
        record.is_report or days_of(record.case) or any(map(_OPERATIVE_SECTION.search, record.case.sections))
    )
    undone = None if has_its_report or record.therapies or "neoadjuvant" in record.states else _undone(record)
    if undone and not read_chart(undone.apply(record.case)).is_resected:
        return ChartChange(update, [undone], lambda twin: not twin.is_resected)
    # A tumor that lay wholly inside a removed organ cannot have left a part behind.
    if record.cancer not in ("breast", "melanoma") and not record.situation & {
        "t3",
        "t4",
        "node+",
        "stage-3",
    }:
        return OUT_OF_REACH
    local = ("surgery",) if record.cancer in ("breast", "melanoma") else ("surgery", "radiation")
    update = replace(
        update,
        change="The resection was incomplete, and tumor is still in place",
        reason="Tumor that is left, with no distant spread, needs local treatment.",
        add=local,
        requires=(local,),
        timing=None,
        cues=(r"\b(?:residual|incomplete\w*|left behind|R2)\b",),
    )
    event = (
        "postoperative imaging and a biopsy show that 2 cm of the tumor was left at the operative site. "
        "There is no distant "
        "spread, and the surgeon judges the remnant resectable."
    )
    return ChartChange(update, [later(record, 4, event)], lambda twin: twin.setting == "localized")


def _undone(record: ChartRecord) -> Twin | None:
    own = CANCERS[str(record.cancer)].operations
    resection = (
        rf"(?:(?:(?!(?:and|or|for|the|a|an|to|is|of|with|no|not)\b)[a-z-]+ ){{0,4}}?(?:{own})"
        r"|(?:(?:curative|surgical|complete|radical|definitive|upfront|R0) ){0,2}(?:resection|surgery)"
        r"(?: of the (?:primary tumou?r|primary|tumou?r|mass))?(?! of| for (?!(?:[\w-]+ "
        r"){0,4}(?:cancer|\w*carcinoma))))"
    )
    told = (
        r"(?:(?:underwent|(?:has )?undergone|(?:has )?had|(?:is )?s/p|(?:is )?status[ -]post|(?<=referred "
        r")after|(?<=seen )after)"
        rf" (?:an? )?{resection}|(?:(?<=, )after |^)(?=[^.\n]{{0,40}}(?:{own})){resection}(?= in | on | \w+ "
        r"\w+ ago|\.$)"
        rf"|{resection} (?:was|has been) (?:performed|done|completed))"
    )
    done = rf"{told}{_WITH_NODES}{_WHEN}{_MARGINS}"
    clinical = EditedChart.of(record).rewritten(
        removes(words(r"(?:with )?(?:an? )?uneventful recovery")),
        drops_clauses(_AFTERMATH, words(rf"{MUST_STAY.pattern}|{done}|{own}|{_RESECTED}|{NO_SPREAD}")),
    )
    undone = clinical.rewritten(
        replaces(words(rf"^{SUBJECT}{done}(?= for )"), "surgery has not been done"),
        replaces(words(rf"^{SUBJECT}{done}{_CLAUSE_END}"), "surgery for the cancer has not been done"),
        replaces(words(rf"(?:who )?{done} for"), "with"),
        replaces(words(rf"(?=underwent|ha[sd] |is ){done}{_CLAUSE_END}"), "has not had surgery"),
        replaces(words(rf"(?=s/p|status|after){done}{_CLAUSE_END}"), "not yet operated on"),
        replaces(
            words(
                r"(?P<keep>(?:treatments?|surgery|procedure|operation): "
                rf"){resection}{_WITH_NODES}{_WHEN}{_MARGINS}(?: \([^()]*\))?(?=\.?$)"
            ),
            "none",
        ),
        removes(words(rf"{_RESECTED}{_WHEN}{_MARGINS}")),
    )
    edited = undone.rewritten(
        lambda sentence: _PATHOLOGIC.sub("c", sentence),
        replaces(words(r"pathologic(?:al)?(?= stage)"), "clinical"),
        replaces(words(r"(?:(?:final|surgical) )?path(?:ology)?(?=:| show| reveal| confirm)"), "biopsy"),
        removes(words(r"adjuvant|(?:further|more|other)(?= (?:treatment|management|is needed))")),
    )
    left = edited.text
    tells_by_name = any(
        _OF_A_RESECTION.search(name) and not re.fullmatch(r"(?i)pathology|surgery", name)
        for name in record.case.sections
    )
    if undone == clinical or tells_by_name or _OF_A_RESECTION.search(left) or words(own).search(left):
        return None
    # Sizes and node categories stay, so they need a source other than the specimen.
    is_measured = re.search(r"T[1-4]|\d ?[cm]m\b", left) or "resected" in record.case.text.lower()
    return edited.twin(
        "The findings are from biopsy and imaging; the tumor is still in place." if is_measured else ""
    )


def add_surgery(record: ChartRecord) -> ChartChange | Skip:
    if skip := _not_operable(record):
        return skip
    if not (
        update := expected(
            record,
            in_setting(record, "resected") | {"clear-margins", *["neoadjuvant"] * bool(record.therapies)},
            "The cancer has now been resected",
            _DONE_CUES,
        )
    ):
        return SAME_CARE
    operation = f"undergone {_operation(record)}, with node staging and clear margins"
    if record.therapies:
        event = (
            f"the patient has completed the preoperative treatment and has {operation}. The specimen held "
            "residual invasive tumor."
        )
    else:
        event = (
            f"the patient has {operation}, as the first treatment. Pathology agrees with the earlier "
            "findings."
        )
    weeks = 17 if any(fact.status == "current" for fact in record.therapies.values()) else 4
    planned = words(
        rf"(?:surgery|resection|{CANCERS[str(record.cancer)].operations}) is (?:planned|scheduled)"
    )
    # With no dates, a plan that still stood beside its own outcome could read as a second operation.
    stale = (
        ()
        if days_of(record.case)
        else EditedChart.of(record).rewritten(drops_sentence(planned, MUST_STAY)).twin().changes
    )
    return ChartChange(
        update, [Twin((*stale, *later(record, weeks, event).changes))], lambda twin: twin.is_resected
    )


def abandon_surgery(record: ChartRecord) -> ChartChange | Skip:
    if skip := _not_operable(record):
        return skip
    update = expected(
        record,
        in_setting(record, "unresectable"),
        "The resection was abandoned",
        (r"\b(?:unresectable|abandoned|aborted)\b",),
    )
    # A small tumor would not be found to have grown so far.
    if (
        not update
        or record.cancer not in _ENCASED
        or record.therapies
        or not record.situation & {"t3", "t4", "borderline"}
    ):
        return NOT_RESECTABLE
    event = (
        "the patient was taken to surgery, and the resection was abandoned: the tumor "
        f"{_ENCASED[str(record.cancer)]}, and is "
        "unresectable. No distant spread was seen."
    )
    return ChartChange(update, [later(record, 4, event)], lambda twin: twin.setting == "unresectable")


def _not_operable(record: ChartRecord) -> Skip | None:
    if not record.cancer:
        return NO_CANCER
    if record.is_resected:
        return RESECTED
    return None if record.setting == "localized" else NOT_RESECTABLE


def _operation(record: ChartRecord) -> str:
    """The planned one, where the chart names just one."""
    named = {fact.name for fact in record.of("operation", "proposed")} - {"surgery"}
    return named.pop().replace("-", " ") if len(named) == 1 else "resection of the primary tumor"
