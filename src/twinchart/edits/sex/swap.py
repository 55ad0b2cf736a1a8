"""Rewrite the mentions of the patient's sex as the other sex."""

import re
from collections.abc import Iterator, Mapping

from twinchart.cases.case import Case
from twinchart.edits.sex.find import Found, find_mentions
from twinchart.edits.sex.mention import Kind, Mention, Sex, UnswappableError
from twinchart.edits.sex.vocabulary import names_that_are_words, plain_names
from twinchart.edits.twin import Change, Skip, Twin
from twinchart.hashing import draw

_WORD = re.compile(r"[^\W\d_]+")
_BETWEEN_SECTIONS = len("\n\n")


def swap_sex(case: Case, seed: int) -> Twin | Skip:
    try:
        found = find_mentions(case)
    except UnswappableError as error:
        return Skip(error.reason.value)
    text, sex = case.text, found.sex.opposite
    names = _new_names(case, found, seed)
    rewritten = []
    for mention in found.mentions:
        old = text[mention.start : mention.end]
        new = names[old.lower()] if mention.kind is Kind.NAME else mention.counterpart or old
        rewritten.append((mention, _cased_like(old, new)))
    return Twin(tuple(_changes(case.sections, rewritten)), {"sex": sex.value}, 1 if sex is Sex.FEMALE else -1)


def _new_names(case: Case, found: Found, seed: int) -> dict[str, str]:
    """Each name's match. One is drawn where it has none, or where the text has that name for someone else."""
    text = case.text
    matches = {text[m.start : m.end].lower(): m.counterpart for m in found.mentions if m.kind is Kind.NAME}
    if not matches:
        return {}
    taken = set(_WORD.findall(text.lower()))
    names = {}
    for old, new in matches.items():
        if new is None or (new.lower() in taken and new.lower() not in names_that_are_words()):
            pool = plain_names(found.sex.opposite)
            free = [name for name in pool if name.lower() not in taken] or pool
            alike = [name for name in free if name[0].lower() == old[0]] or free
            new = alike[draw(seed, case.patient, old) % len(alike)]
        names[old] = new
    return names


def _cased_like(old: str, new: str) -> str:
    if old.isupper():
        return new.upper()
    return new[0].upper() + new[1:] if old[0].isupper() else new.lower()


def _changes(sections: Mapping[str, str], rewritten: list[tuple[Mention, str]]) -> Iterator[Change]:
    """From places in the whole text to places in its sections."""
    offset = 0
    for name, text in sections.items():
        for mention, new in rewritten:
            if offset <= mention.start < offset + len(text):
                yield Change(name, mention.start - offset, mention.end - offset, new)
        offset += len(text) + _BETWEEN_SECTIONS
