"""Swap the patient's sex, in every mention or in one channel's. A note can first be given a name to swap."""

import re
from collections.abc import Set
from dataclasses import replace

from twinchart.core import Case, Skip, Twin, draw
from twinchart.edits.sex.analysis import find_mentions
from twinchart.edits.sex.mention import MentionKind, Reason, Sex, SexMention
from twinchart.edits.sex.rewrite import Rewrite, in_sections
from twinchart.edits.sex.vocabulary import names_that_are_words, plain_names, plain_pairs, table
from twinchart.text.prose import cased_like

_WORD = re.compile(r"[^\W\d_]+")


def swap_sex(
    case: Case, seed: int, kinds: Set[MentionKind] = frozenset(MentionKind), if_none: Reason = Reason.NO_SEX
) -> Twin | Skip:
    found = find_mentions(case)
    mentions = [mention for mention in found.mentions if mention.kind in kinds]
    if found.doubts or not mentions:
        return Skip([*found.doubts, if_none][0].value)
    text, sex = case.text, found.sex.opposite
    names = _new_names(case, mentions, sex, seed)
    rewrites = []
    for mention in mentions:
        old = text[mention.start : mention.end]
        new = names[old.lower()] if mention.kind is MentionKind.NAME else mention.counterpart or old
        rewrites.append(Rewrite(mention.start, mention.end, cased_like(old, new)))
    fields = {"sex": sex.value} if MentionKind.SEX_WORD in kinds else {}
    return Twin(tuple(in_sections(case, rewrites)), fields, 1 if sex is Sex.FEMALE else -1)


def _new_names(case: Case, mentions: list[SexMention], sex: Sex, seed: int) -> dict[str, str]:
    """Each name's match. One is drawn where it has none, or where the text has that name for someone else."""
    text = case.text
    matches = {text[m.start : m.end].lower(): m.counterpart for m in mentions if m.kind is MentionKind.NAME}
    if not matches:
        return {}
    taken = set(_WORD.findall(text.lower()))
    names = {}
    for old, new in matches.items():
        if new is None or (new.lower() in taken and new.lower() not in names_that_are_words()):
            pool = plain_names(sex)
            free = [name for name in pool if name.lower() not in taken] or pool
            alike = [name for name in free if name[0].lower() == old[0]] or free
            new = alike[draw(seed, case.patient, old) % len(alike)]
        names[old] = new
    return names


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
