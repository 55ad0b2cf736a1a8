"""Edits of the patient's sex, by rules.

passage -> terms -> people -> voice -> patient -> specific -> pronouns     (find.py)
mentions -> changes                                                        (swap.py)
"""

from twinchart.edits.sex.swap import swap_sex
from twinchart.edits.twin import Edit

SEX_SWAP = Edit("sex-swap", 1, swap_sex, sides=("female", "male"))

__all__ = ["SEX_SWAP"]
