"""A chart as named sections. An agent is shown every name, so a line that states a result is no heading."""

import re

from twinchart.core import Case

_OPENING = "Opening"
_TOPIC = (
    r"(?:addend(?:um|a)|allergies|assessment|biomarkers?|biopsy|comments?|complaint|comorbidities|conclusions?"
    r"|consult(?:ation)?|course|cytology|demographics|description|diagnos[ie]s|endoscopy|exam(?:ination)?"
    r"|findings|genetics|genomics|histology|history|hpi|illness|imaging|immunohistochemistry|impression"
    r"|laboratory|labs|m[ai]croscopy|medications|notes?|pathology|plan|pmh|presentation|procedures?|questions?"
    r"|radiology|recommendations?|reports?|results|staging|summary|surgery|systems|testing|therapy|treatments?"
    r"|vitals|vital signs)"
)
_QUALIFIER = (
    r"(?:and|of|for|the|to|&|board|brief|chief|clinic|clinical|current|discharge|family|final|gross|hospital"
    r"|interval|lab|medical|microscopic|molecular|oncologic|oncology|operative|past|pathologic|patient|physical"
    r"|present|prior|progress|radiation|review|social|surgical|synoptic|tumou?r)"
)
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}"
_TITLE = (
    rf"(?:{_DATE}[ :,-]{{1,3}})?(?=[A-Z])(?i:(?:(?:{_QUALIFIER}|{_TOPIC})[ /]{{1,3}}){{0,4}}{_TOPIC})"
    rf"(?:[ ,(-]{{1,3}}{_DATE}\)?)?"
)
_MARKED = re.compile(r"^(?:#{1,6} +|[=-]{2,} *)([^\W_].{0,119}?)[ #=:-]*\r?$", re.MULTILINE)
_PLAIN = re.compile(
    rf"^[ *\[]{{0,4}}({_TITLE})[*\]]{{0,2}}(?::|\.? *\r?$)"
    # A scanned report can be one long line, with its headings run in.
    rf"|(?:\A|(?<=[.:;] ))(?:({_TITLE}):|(?=[A-Z]{{2}}|\w+ [A-Z])({_TITLE})\.)"
    # Any short label will do, where it stands alone at the head of a paragraph.
    r"|(?:\A|(?<=\n\n)|(?<=\n\r\n))\*{0,2}([A-Z][A-Za-z/&-]*(?: [A-Za-z/&-]+){0,3})(?::\*{0,2}|\*\*:?) *\r?$",
    re.MULTILINE,
)


def chart_sections(case: Case) -> dict[str, str]:
    """The case's own sections, or its one text cut before each heading. Joined, they give the text back."""
    if len(case.sections) != 1:
        return dict(case.sections)
    [text] = case.sections.values()
    marked = list(_MARKED.finditer(text))
    headings = marked if len(marked) > 1 else list(_PLAIN.finditer(text))
    if not headings:
        return dict(case.sections)
    starts = [(heading.start(), heading[heading.lastindex or 0].strip("* ")) for heading in headings]
    if text[: starts[0][0]].strip():
        starts.insert(0, (0, _OPENING))
    edges = [0, *(start for start, _ in starts[1:]), len(text)]
    names = _unique([name for _, name in starts])
    return {name: text[start:end] for name, start, end in zip(names, edges, edges[1:], strict=False)}


def _unique(headings: list[str]) -> list[str]:
    names: dict[str, str] = {}
    for heading in headings:
        name, number = heading, 1
        while name.casefold() in names:
            number += 1
            name = f"{heading} ({number})"
        names[name.casefold()] = name
    return list(names.values())
