"""Singular they, with its verbs made to agree."""

import re
from collections.abc import Iterator

from twinchart.edits.prose import cased_like
from twinchart.edits.sex.grammar import Form, Pronoun
from twinchart.edits.sex.lexicon import table, whole
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.rewrite import Rewrite

_THEY = {
    Form.SUBJECT: "they",
    Form.OBJECT: "them",
    Form.DETERMINER: "their",
    Form.STANDALONE: "theirs",
    Form.REFLEXIVE: "themselves",
}
_LONGEST_CLAUSE = 50
_ENDING = re.compile(r"(?<=ss|sh|ch|zz)es$|(?<=[xo])es$|(?<![su])s$")


def as_they(passage: Passage, pronoun: Pronoun) -> Iterator[Rewrite]:
    at = pronoun.first
    words = {at: _THEY[pronoun.form]}
    if passage.words[at] in ("hes", "shes"):
        words[at] += _contraction(passage, at)
    elif pronoun.form is Form.SUBJECT:
        words |= {verb: _plural(passage, verb) for verb in _verbs(passage, at)}
    for place, word in words.items():
        if word != passage.words[place]:
            old = passage.written(place)
            new = cased_like(old, word)
            yield Rewrite(*passage.spans[place], new.replace("'", "\u2019") if "\u2019" in old else new)


def has_one_plain_verb(passage: Passage, at: int) -> bool:
    """Whether agreement is certain: the verb comes next, and nothing later could be a second one."""
    later = (place for place in _clause(passage, at) if passage.is_a(place, "maybe_second_verb"))
    return passage.followed_by(at, "acts") and next(later, None) is None


def _clause(passage: Passage, at: int) -> Iterator[int]:
    for step in range(1, _LONGEST_CLAUSE):
        if passage.word(at, step) in ("", "he", "she", "i", "who", ";"):
            return
        yield at + step


def _verbs(passage: Passage, at: int) -> Iterator[int]:
    if passage.preceded_by(at, "asks_with_a_verb"):
        yield at - 1
        return
    expected = True
    for place in _clause(passage, at):
        if expected and not whole("before_verb").fullmatch(passage.words[place]):
            expected = False
            yield place
        elif passage.is_a(place, "present_verb") and passage.preceded_by(place, "joins_verbs"):
            yield place


def _plural(passage: Passage, at: int) -> str:
    word = passage.words[at]
    if word == "'s":
        return _contraction(passage, at)
    return str(table("neutral")["verbs"].get(word) or _ENDING.sub("", re.sub("ies$", "y", word)))


def _contraction(passage: Passage, at: int) -> str:
    return "'ve" if passage.followed_by(at, "after_has") else "'re"
