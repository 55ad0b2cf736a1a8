"""Edits of the patient's sex, by rules.

find.py gathers the mentions of the patient's sex, and swap.py rewrites them. Finding goes in steps:

    passage    tokens and sentences
    terms      words that point to a person, with ages, shorthand and names
    people     terms grouped into phrases
    voice      who is writing
    patient    which phrases are the patient
    specific   whether anything of the patient's rules an edit out
    pronouns   which pronouns are the patient's, with grammar and rivals
"""

from twinchart.edits.sex.swap import swap_sex
from twinchart.edits.twin import Edit

SEX_SWAP = Edit("sex-swap", 1, swap_sex, sides=("female", "male"), action="Swapping the patient's sex")

__all__ = ["SEX_SWAP"]
