"""Words for the patient that show no sex or name. Removal and blinding share them."""

import re
from collections.abc import Iterator

from twinchart.edits.prose import cased_like, extend_right
from twinchart.edits.sex.fields import extend_left, label_before, without_field
from twinchart.edits.sex.find import Found
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.people import KIN, TEENAGE, Link, Person
from twinchart.edits.sex.rewrite import Rewrite
from twinchart.edits.sex.shorthand import LETTERS
from twinchart.edits.sex.term import Term
from twinchart.edits.sex.vocabulary import Role, neutral_nouns
from twinchart.edits.sex.voice import Voice

NO_NAME = "[name]"
_GAP_AFTER = re.compile(r"[.,/-]?[^\S\n]*")
_VERB_NEXT = re.compile(r", (?:[a-z]{1,20}(?:s|ed)|had|fell|came)\b", re.IGNORECASE)
_GAP_BEFORE = re.compile(r"[^\S\n]*[,(/-]?[^\S\n]*\Z")


def neutral_words(found: Found, person: Person) -> Iterator[Rewrite]:
    """For the sex words, fields and shorthand of one phrase."""
    passage = found.passage
    for term in person.terms:
        if term.role in (Role.NAME, Role.TITLE):
            continue
        if term.role is Role.SHORTHAND:
            yield from _shorthand(passage, term)
        elif term.labelled:
            label = label_before(passage, term.first, ("sex", "gender"))
            start, end = passage.spans[term.first]
            yield (
                Rewrite(start, end, "not stated")
                if label is None
                else without_field(passage, label, term.last)
            )
        elif term.mentions:
            yield _noun(found, person, term)


def _shorthand(passage: Passage, term: Term) -> Iterator[Rewrite]:
    start, end = span_of(passage, term)
    label = label_before(passage, term.first, ("sex", "gender"))
    if label is not None and "age" in (passage.word(label, -2), passage.word(label, 2)):
        # "Age/Sex: 58/M"
        first = label - 1 if passage.word(label, -1) == "/" else label
        yield Rewrite(passage.spans[first][0], passage.spans[first + 1][1])
        yield Rewrite(start, end, f"{term.age:g}")
        return
    if passage.preceded_by(term.first, "writer"):
        words = f"({term.age:g} years old)"
    elif is_set_off(passage, term) or passage.preceded_by(term.first, "copula"):
        words = f"{term.age:g} years old"
    else:
        words = f"{term.age:g}-year-old"
    yield Rewrite(start, end, in_style(passage, term.last, words))


def _noun(found: Found, person: Person, term: Term) -> Rewrite:
    passage, at = found.passage, term.last
    word, (start, end) = passage.words[at], passage.spans[at]
    is_letter = word in LETTERS
    if is_letter:
        start = end - 1
    if term.role is Role.SEX_WORD and neutral_nouns().get(word, "person") in ("person", "child"):
        previous = next((other for other in person.terms if other.last == at - 1), None)
        if (is_set_off(passage, term) and passage.preceded_by(at, "not_only_adjectives")) or (
            previous and previous.role in (Role.YOUNGSTER, Role.PATIENT)
        ):
            return without(passage, start, end)
        if _is_adjective(passage, person, term):
            return without(passage, start, end) if is_letter else without_word(passage, start, end)
    noun = neutral_nouns().get(word, "person")
    grown = (found.patient.age or 0) >= TEENAGE
    if noun == "person" or (noun == "child" and term.role is Role.SEX_WORD and grown):
        noun = plain_noun(found, person)
    if term.role is Role.SEX_WORD and passage.preceded_by(at, "copula"):
        noun = f"a {noun}"
    if not is_letter:
        written = passage.written(at)
        abbreviated = written.isupper() and term.role in KIN and len(written) == len("BF")
        gap = " " * passage.text.endswith(".", 0, start)  # "84 y.o.female"
        return Rewrite(
            start, end, gap + (in_style(passage, at, noun) if abbreviated else cased_like(written, noun))
        )
    start, end, _ = without(passage, start, end)
    return Rewrite(start, end, in_style(passage, at, f" {noun}"))


def _is_adjective(passage: Passage, person: Person, term: Term) -> bool:
    """As in "a female nurse"."""
    at = term.last
    if any(other.first == at + 1 and other.role not in (Role.AGE, Role.NAME) for other in person.terms):
        return True
    if passage.words[at] not in ("male", "female"):
        return False
    is_noun = passage.followed_by(at, "after_noun") and not passage.followed_by(at, "noun_after_sex_word")
    return not is_noun


def plain_noun(found: Found, person: Person) -> str:
    """Not "patient" where that would give "the patient is a patient" or "I am a patient"."""
    if person.link in (Link.MINE, Link.THEIRS) and found.patient.minor:
        return "child"
    named = person.roles & {Role.PATIENT, Role.NAME, Role.TITLE}
    said_of = named or person.link in (Link.WRITER, Link.PRONOUN)
    return "patient" if found.voice is Voice.CLINICIAN and not said_of else "person"


def stand_in(found: Found) -> str:
    """What this writer would call the patient: "the patient", or "my child"."""
    kin = next((p for p in found.phrases if p.link is Link.MINE), None)
    if kin is None:
        return "the patient"
    owner = "our" if found.passage.words[kin.first] == "our" else "my"
    return f"{owner} {kin.kinship or 'child'}"


def without_name(found: Found, person: Person, term: Term, noun: str) -> Rewrite:
    """For a name that goes whole."""
    passage = found.passage
    start, end = span_of(passage, term)
    if (label := label_before(passage, term.first, ("name", "patient", "pt"))) is not None and term.labelled:
        return without_field(passage, label, term.last)
    signs = person.signs_off and len(person.terms) == 1
    if signs or passage.preceded_by(term.first, "gives_a_name") or term.labelled:
        return Rewrite(start, end, NO_NAME)
    if term is not person.terms[0]:
        return without(passage, start, end)
    return Rewrite(start, end, in_style(passage, term.last, noun))


def is_set_off(passage: Passage, term: Term) -> bool:
    """Between commas or brackets, as in "Mr. Lee, 58M, fell"."""
    return passage.preceded_by(term.first, "apposition") and passage.followed_by(term.last, "ends_apposition")


def span_of(passage: Passage, term: Term) -> tuple[int, int]:
    """With the bracket that closes "26(M)"."""
    start, end = passage.spans[term.first][0], passage.spans[term.last][1]
    return start, end + ("(" in passage.text[start:end] and passage.text[end : end + 1] == ")")


def in_style(passage: Passage, at: int, words: str) -> str:
    """In capitals, where the words that follow are."""
    near = [passage.written(at + step) for step in range(1, 5) if passage.word(at, step).isalpha()]
    return words.upper() if len(near) > 2 and all(word.isupper() for word in near) else words


def without(passage: Passage, start: int, end: int) -> Rewrite:
    """Take out some words with what ties them to those before: a space, a comma, or their brackets."""
    wider = extend_left(_GAP_BEFORE, passage.text, start)
    opening, closing = passage.text[wider:start].strip(), passage.text[end : end + 1]
    if (opening, closing) == ("(", ")") or (
        opening == closing == "," and _VERB_NEXT.match(passage.text, end)
    ):
        return Rewrite(wider, end + 1)
    return without_word(passage, start, end) if opening == "(" else Rewrite(wider, end)


def without_word(passage: Passage, start: int, end: int) -> Rewrite:
    """Take out a word with the gap that follows it."""
    return Rewrite(start, extend_right(_GAP_AFTER, passage.text, end))
