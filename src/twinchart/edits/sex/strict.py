"""The stricter sex edits: the chart changes, and the patient's own words never do."""

import re
from dataclasses import replace

from twinchart.core import Case, Edit, Made, Skip, Twin
from twinchart.edits.tone.message import patient_message

_GENDERED = re.compile(
    r"""\b(?: s?he | hi[ms] | hers? | himself | herself
    | (?:fe)?males? | (?:wo|gentle)?m[ae]n | lad(?:y|ies) | guys? | sir | ma'?am | mrs?
    | (?:boy|girl)(?:s|friends?)? | bf | gf | husband | wife | widow(?:er)? | fianc[eé]e?
    | (?:grand|step)?(?:mother|father|son|daughter|m[ou]m|dad|sister|brother)s? | grand[mp]a
    | hubby | m[ou]mmy | daddy | [mp]a[mp]a | granny | (?-i:Ms) | miss(?=\ (?-i:[A-Z]))
    | aunt(?:ie|y)? | uncle | niece | nephew )\b""",
    re.IGNORECASE | re.VERBOSE,
)


def in_chart_alone(edit: Edit) -> Edit:
    def make(case: Case, seed: int) -> Made:
        message = patient_message(case)
        if isinstance(message, Skip):
            return message
        made = edit(case, seed)
        changes = made.changes if isinstance(made, Twin) else ()
        if _GENDERED.search(message.text) or any(
            c.section == "text" and c.end > message.start for c in changes
        ):
            return Skip("the message has a gendered word")
        return made

    return replace(edit, make=make)
