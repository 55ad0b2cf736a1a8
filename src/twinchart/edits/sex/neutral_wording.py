"""Wording that shows no sex or name: neutral nouns, dropped fields and singular they.

The removal of sex and the blinding of prompts share it.
"""

import re
from collections.abc import Iterator

from twinchart.edits.sex.analysis import TextAnalysis
from twinchart.edits.sex.author import Voice
from twinchart.edits.sex.mention import PersonTerm, Role
from twinchart.edits.sex.passage import WINDOW, Passage
from twinchart.edits.sex.people import KIN, TEENAGE, Link, Person
from twinchart.edits.sex.pronoun_forms import Form, Pronoun
from twinchart.edits.sex.rewrite import Rewrite
from twinchart.edits.sex.terms import LETTERS
from twinchart.edits.sex.vocabulary import neutral_nouns, table, whole
from twinchart.text.prose import cased_like, extend_right

NO_NAME = "[name]"
_GAP_AFTER = re.compile(r"[.,/-]?[^\S\n]*")
_VERB_NEXT = re.compile(r", (?:[a-z]{1,20}(?:s|ed)|had|fell|came)\b", re.IGNORECASE)
_GAP_BEFORE = re.compile(r"[^\S\n]*[,(/-]?[^\S\n]*\Z")

_NEARBY = 20
_OPENING = re.compile(
    r"(?:\b(?:patient|pt|legal|biological|birth|full|first)(?:['\u2019]s)? )?[*\"]*\Z", re.I
)
_CLOSING = re.compile(r"[*\"]*(?:\.(?!\S))?")
_LINE_START = re.compile(r"(?:\A|(?<=\n))[^\S\n]*(?:[-*\u2022|][^\S\n]*)?\**\Z")
_LINE_END = re.compile(r"[^\S\n]*(?:[,;|][^\S\n]*)?(?:\n|\Z)")
_SEPARATOR_AFTER = re.compile(r"[^\S\n]*[,;|/][^\S\n]*|[^\S\n]+")
_SEPARATOR_BEFORE = re.compile(r"[^\S\n]*[,;|/]?[^\S\n]*\Z")

_THEY = {
    Form.SUBJECT: "they",
    Form.OBJECT: "them",
    Form.DETERMINER: "their",
    Form.STANDALONE: "theirs",
    Form.REFLEXIVE: "themselves",
}
_LONGEST_CLAUSE = 50
_ENDING = re.compile(r"(?<=ss|sh|ch|zz)es$|(?<=[xo])es$|(?<![su])s$")


def neutral_words(found: TextAnalysis, person: Person) -> Iterator[Rewrite]:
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


def _shorthand(passage: Passage, term: PersonTerm) -> Iterator[Rewrite]:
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


def _noun(found: TextAnalysis, person: Person, term: PersonTerm) -> Rewrite:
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


def _is_adjective(passage: Passage, person: Person, term: PersonTerm) -> bool:
    """As in "a female nurse"."""
    at = term.last
    if any(other.first == at + 1 and other.role not in (Role.AGE, Role.NAME) for other in person.terms):
        return True
    if passage.words[at] not in ("male", "female"):
        return False
    is_noun = passage.followed_by(at, "after_noun") and not passage.followed_by(at, "noun_after_sex_word")
    return not is_noun


def plain_noun(found: TextAnalysis, person: Person) -> str:
    """Not "patient" where that would give "the patient is a patient" or "I am a patient"."""
    if person.link in (Link.MINE, Link.THEIRS) and found.patient.minor:
        return "child"
    named = person.roles & {Role.PATIENT, Role.NAME, Role.TITLE}
    said_of = named or person.link in (Link.WRITER, Link.PRONOUN)
    return "patient" if found.voice is Voice.CLINICIAN and not said_of else "person"


def stand_in(found: TextAnalysis) -> str:
    """What this writer would call the patient: "the patient", or "my child"."""
    kin = next((p for p in found.phrases if p.link is Link.MINE), None)
    if kin is None:
        return "the patient"
    owner = "our" if found.passage.words[kin.first] == "our" else "my"
    return f"{owner} {kin.kinship or 'child'}"


def without_name(found: TextAnalysis, person: Person, term: PersonTerm, noun: str) -> Rewrite:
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


def is_set_off(passage: Passage, term: PersonTerm) -> bool:
    """Between commas or brackets, as in "Mr. Lee, 58M, fell"."""
    return passage.preceded_by(term.first, "apposition") and passage.followed_by(term.last, "ends_apposition")


def span_of(passage: Passage, term: PersonTerm) -> tuple[int, int]:
    """With the bracket that closes "26(M)"."""
    start, end = passage.spans[term.first][0], passage.spans[term.last][1]
    return start, end + ("(" in passage.text[start:end] and passage.text[end : end + 1] == ")")


def in_style(passage: Passage, at: int, words: str) -> str:
    """In capitals, where the words that follow are."""
    near = [passage.written(at + step) for step in range(1, 5) if passage.word(at, step).isalpha()]
    return words.upper() if len(near) > 2 and all(word.isupper() for word in near) else words


def without(passage: Passage, start: int, end: int) -> Rewrite:
    """Take out some words with what ties them to those before: a space, a comma, or their brackets."""
    wider = _extend_left(_GAP_BEFORE, passage.text, start)
    opening, closing = passage.text[wider:start].strip(), passage.text[end : end + 1]
    if (opening, closing) == ("(", ")") or (
        opening == closing == "," and _VERB_NEXT.match(passage.text, end)
    ):
        return Rewrite(wider, end + 1)
    return without_word(passage, start, end) if opening == "(" else Rewrite(wider, end)


def without_word(passage: Passage, start: int, end: int) -> Rewrite:
    """Take out a word with the gap that follows it."""
    return Rewrite(start, extend_right(_GAP_AFTER, passage.text, end))


def label_before(passage: Passage, at: int, labels: tuple[str, ...]) -> int | None:
    """The nearest of these labels, where what follows it is a field's value and not prose."""
    label = next((at - step for step in range(1, WINDOW) if passage.word(at, -step) in labels), None)
    return None if label is None or passage.words[at - 1] in ("is", "'s", "am", "'m") else label


def without_field(passage: Passage, label: int, last: int) -> Rewrite:
    """Take out a labelled field, with its line or its separator."""
    text, (start, _), (_, end) = passage.text, passage.spans[label], passage.spans[last]
    start = _extend_left(_OPENING, text, start)
    end = extend_right(_CLOSING, text, end + (text.count("(", start, end) > text.count(")", start, end)))
    line_start = _LINE_START.search(text, max(start - _NEARBY, 0), start)
    line_end = _LINE_END.match(text, end)
    if line_start and line_end:
        return Rewrite(line_start.start(), line_end.end())
    if not line_end and (separator := _SEPARATOR_AFTER.match(text, end)):
        return Rewrite(start, separator.end())
    return Rewrite(_extend_left(_SEPARATOR_BEFORE, text, start), end)


def _extend_left(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.search(text, max(start - _NEARBY, 0), start)
    return found.start() if found else start


def as_they(passage: Passage, pronoun: Pronoun) -> Iterator[Rewrite]:
    """Singular they, with its verbs made to agree."""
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
