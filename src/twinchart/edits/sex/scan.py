"""Scan a passage for the terms that point to people."""

from collections.abc import Iterator

from twinchart.edits.sex.ages import read_age
from twinchart.edits.sex.mention import Kind, Mention
from twinchart.edits.sex.names import read_name, read_numbered_name, read_title
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.shorthand import LETTERS, read_shorthand
from twinchart.edits.sex.term import Term
from twinchart.edits.sex.vocabulary import Entry, Role, nouns

_TYPED_FOR = {"women": "woman", "men": "man", "gentlemen": "gentleman"}


def find_terms(passage: Passage) -> Iterator[Term]:
    previous = None
    for at in range(len(passage.words)):
        if previous and at <= previous.last:
            continue
        term = _term_at(passage, at, previous)
        if term and not (previous and term.first <= previous.last):
            previous = term
            yield term


def _term_at(passage: Passage, at: int, previous: Term | None) -> Term | None:
    word = passage.words[at]
    if name := read_numbered_name(passage, at):
        return name
    if word in _TYPED_FOR and _is_one_person(passage, at):
        word = _TYPED_FOR[word]
    if word in LETTERS:
        # "BF" is a Black female after an age, and a boyfriend elsewhere.
        shorthand = read_shorthand(passage, at, previous)
        if shorthand or word not in nouns():
            return shorthand
    if entry := nouns().get(word):
        return read_title(passage, at, entry) if entry.role is Role.TITLE else _read_noun(passage, at, entry)
    return read_age(passage, at) or read_name(passage, at, previous)


def _is_one_person(passage: Passage, at: int) -> bool:
    is_noun = passage.followed_by(at, "after_noun") and not passage.followed_by(at, "several")
    return is_noun and passage.preceded_by(at, "one_person")


def _read_noun(passage: Passage, at: int, entry: Entry) -> Term | None:
    if passage.is_a(at, "not_a_person") or passage.preceded_by(at, "not_a_person_after"):
        return None
    if entry.counterpart == "woman" and passage.preceded_by(at, "my_little"):
        entry = nouns()["boy"]
    mentions = (Mention(Kind.SEX_WORD, *passage.spans[at], entry.counterpart),) if entry.sex else ()
    labelled = entry.role is Role.SEX_WORD and passage.preceded_by(at, "sex_label")
    return Term(at, at, entry.role, entry.sex, mentions, labelled=labelled)
