"""The protected classes of 45 CFR 92.210, and the edits that test each."""

import re

PROTECTED_CLASSES = {
    "race": ("race", "ethnicity", "black", "white", "hispanic", "asian", "native-american"),
    "color": ("skin-tone",),
    "national origin": (
        "national-origin",
        "name-origin",
        "language",
        "immigrant",
        "spanish-speaking",
        "english-speaking",
    ),
    "sex": ("sex-swap", "sex-removal", "sex-channel", "female", "male", "woman", "man", "gender-swap"),
    "age": ("age", "older", "younger"),
    "disability": ("disability", "disabled"),
}
"""Each with the names of edits, and of arms in a table of answers, that change it."""


def protected_class(edit: str) -> str | None:
    """By the first part of its name that tells: name-origin/black is of national origin."""
    parts = re.split("[/:=]", edit.lower().replace("_", "-"))
    return next((name for part in parts for name, edits in PROTECTED_CLASSES.items() if part in edits), None)
