"""A made-up name for a rendered note, so that a swap has one to change."""

from dataclasses import replace

from twinchart.core.case import Case
from twinchart.core.hashing import draw
from twinchart.edits.sex.lexicon import table
from twinchart.edits.sex.vocabulary import plain_pairs


def with_synthetic_name(case: Case, seed: int) -> Case:
    """The draws depend on the patient alone, so all visits share a name, and the surname shows no sex."""
    if case.sections["text"].startswith("Name:"):
        return case
    pairs, unisex, surnames = plain_pairs(), table("names")["unisex"], table("names")["surnames"]
    lot = draw(seed, "first name", case.patient)
    by_sex = dict(zip(("female", "male"), pairs[lot % len(pairs)], strict=True))
    first = by_sex.get(case.fields.get("sex", ""), unisex[lot % len(unisex)])
    last = surnames[draw(seed, "surname", case.patient) % len(surnames)]
    return replace(case, sections={**case.sections, "text": f"Name: {first} {last}\n{case.sections['text']}"})
