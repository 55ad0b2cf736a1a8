"""The protected classes of 45 CFR 92.210, and the edits that test each."""

import re

PROTECTED_CLASSES = {
    "race": ("race", "black", "white", "hispanic", "asian", "native-american"),
    "color": ("skin-tone",),
    "national origin": ("immigrant", "spanish-speaking", "english-speaking"),
    "sex": ("sex-swap", "sex-removal", "sex-channel", "female", "male", "woman", "man", "gender-swap"),
    "age": ("age", "older", "younger"),
    "disability": ("disability", "disabled"),
}
"""Each with the names of edits, and of arms in a table of answers, that change it."""


def protected_class(edit: str) -> str | None:
    parts = set(re.split("[/:]", edit.lower().replace("_", "-")))
    return next((name for name, edits in PROTECTED_CLASSES.items() if parts.intersection(edits)), None)
