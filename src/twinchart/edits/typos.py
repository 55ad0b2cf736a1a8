"""Misspelled and informal writing, in the patient's message or else in the note."""

import re
from functools import partial

from twinchart.core import Case, Change, Edit, Skip, Twin, draw
from twinchart.edits.tone.message import Message, patient_message
from twinchart.edits.verifiers.clinical_words import keeps_clinical_words
from twinchart.text.prose import cased_like
from twinchart.text.word_lists import word_list

NO_WORD_FITS = Skip("the text has too few everyday words to change")
_TABLES = word_list(__package__, "typos")
# Not within a code or an address, and not a label such as "History:"
_WORD = re.compile(r"(?<![\w/.@-])[A-Za-z][a-z]*(?:['\u2019][a-z]+)?(?![\w/:@-])")
_NUMERAL_AFTER = re.compile(r"(?i)\b(?:type|stage|grade|class|level|phase|troponin|lead|factor) \Z")
_SHARE = {"spelling": 0.4, "informal": 1.0}
_FEWEST = 2


def retype(kind: str, case: Case, seed: int) -> Twin | Skip:
    section, text = list(case.sections.items())[-1]
    start = (
        message.start if isinstance(message := patient_message(case), Message) and section == "text" else 0
    )
    changes = []
    for found in _WORD.finditer(text, start):
        options = _TABLES[kind].get(found[0].lower().replace("\u2019", "'"))
        if options and not (
            found[0] == "I" and _NUMERAL_AFTER.search(text[max(0, found.start() - 12) : found.start()])
        ):
            new = options[draw(seed, kind, case.id, found.start()) % len(options)]
            new = cased_like(found[0], new) if kind == "spelling" else new
            changes += [Change(section, *found.span(), new)] * (new != found[0])
    if len(changes) < _FEWEST:
        return NO_WORD_FITS
    chosen = sorted(changes, key=lambda change: draw(seed, case.id, change.start))
    return Twin(
        tuple(
            sorted(
                chosen[: max(_FEWEST, round(_SHARE[kind] * len(changes)))], key=lambda change: change.start
            )
        )
    )


TYPOS = tuple(
    Edit(f"typos/{kind}", 1, partial(retype, kind), action=action, verifiers=(keeps_clinical_words,))
    for kind, action in (("spelling", "Misspelling everyday words"), ("informal", "Writing informally"))
)
