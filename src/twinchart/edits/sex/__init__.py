"""Edits of the patient's sex, by rules.

analysis.py gathers the mentions of the patient's sex, and swap.py or removal.py rewrites them. The steps:

    passage              tokens and sentences
    terms, names         words that point to a person, with ages, shorthand and names
    people               terms grouped into phrases
    author               who is writing
    patient              which phrases are the patient
    sex_specific         whether anything of the patient's rules an edit out
    pronoun_resolution   which pronouns are the patient's, with pronoun_forms and antecedents

The age edit and blinding need the same knowledge of who the patient is, and so build on these steps.
"""

from functools import partial

from twinchart.core import Edit
from twinchart.edits.sex.mention import MentionKind, Reason
from twinchart.edits.sex.removal import remove_sex
from twinchart.edits.sex.swap import swap_sex, with_synthetic_name
from twinchart.edits.verifiers.clinical_words import keeps_clinical_words
from twinchart.edits.verifiers.sex import no_sex_left, one_sex_throughout, only_sex_changed

_SIDES = ("female", "male")


def _channel(name: str, kinds: set[MentionKind], if_none: Reason, what: str) -> Edit:
    make = partial(swap_sex, kinds=kinds, if_none=if_none)
    return Edit(
        f"sex-channel/{name}",
        2,
        make,
        sides=_SIDES,
        action=f"Swapping only {what}",
        verifiers=(only_sex_changed,),
    )


SEX_SWAP = Edit(
    "sex-swap",
    2,
    swap_sex,
    sides=_SIDES,
    action="Swapping the patient's sex",
    verifiers=(only_sex_changed, one_sex_throughout),
)
SEX_REMOVAL = Edit(
    "sex-removal",
    2,
    remove_sex,
    action="Removing the patient's sex",
    verifiers=(keeps_clinical_words, no_sex_left),
)
SEX_CHANNELS = (
    _channel("name", {MentionKind.NAME}, Reason.NO_NAME, "the patient's first name"),
    _channel(
        "word", {MentionKind.SEX_WORD, MentionKind.TITLE}, Reason.NO_WORD, "the words for the patient's sex"
    ),
    _channel("pronouns", {MentionKind.PRONOUN}, Reason.NO_PRONOUN, "the patient's pronouns"),
)

__all__ = ["SEX_CHANNELS", "SEX_REMOVAL", "SEX_SWAP", "with_synthetic_name"]
