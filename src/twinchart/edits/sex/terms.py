"""Scan a passage for the terms that point to people: nouns, ages ("45 y/o") and shorthand ("58M")."""

import re
from collections.abc import Iterator
from itertools import product

from twinchart.edits.sex.mention import MentionKind, PersonTerm, Role, Sex, SexMention
from twinchart.edits.sex.names import read_name, read_numbered_name, read_title
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.vocabulary import ListedWord, nouns

_TYPED_FOR = {"women": "woman", "men": "man", "gentlemen": "gentleman"}

_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SPELLED = {word: n for n, word in enumerate(_ONES + _TEENS, 1)} | {
    word: 10 * n for n, word in enumerate(_TENS, 2)
}
_UNITS_IN_A_YEAR = {"mi": 525_600, "m": 12, "w": 52, "d": 365, "h": 8760}
_LAST_WORDS = frozenset({"old", "age", "o", "yo", "yro"})

_PREFIXES = [
    "".join(parts)
    for parts in product(("", "y", "yo", "o", "yr", "old"), ("", "rh", "lh"), ("", "w", "b", "h", "aa"))
]
LETTERS = frozenset(prefix + letter for prefix in _PREFIXES for letter in "mf")
"""Tokens that can end in a sex: "M", and also the "yoF" of "45yoF" and the "WM" of "60 yo WM"."""

_ALSO_CLINICAL = ("lad", "gent", "gal", "chap")
"""An artery, a drug, a unit and a chapter, unless an age comes first."""
_AGED = {"old", "yo", "o", "young", "little", "wee", "elderly", "older", "pleasant", "this"}
_AGE = re.compile(r"\d{1,3}")
_FEVERS = range(95, 111)
_OLDEST = 110
_OLD_ENOUGH_TO_WRITE = 13


def find_terms(passage: Passage) -> Iterator[PersonTerm]:
    previous = None
    for at in range(len(passage.words)):
        if previous and at <= previous.last:
            continue
        term = _term_at(passage, at, previous)
        if term and not (previous and term.first <= previous.last):
            previous = term
            yield term


def _term_at(passage: Passage, at: int, previous: PersonTerm | None) -> PersonTerm | None:
    word = passage.words[at]
    if name := read_numbered_name(passage, at):
        return name
    if word in _TYPED_FOR and _is_one_person(passage, at):
        word = _TYPED_FOR[word]
    if word in LETTERS:
        # "BF" is a Black female after an age, and a boyfriend elsewhere.
        shorthand = _read_shorthand(passage, at, previous)
        if shorthand or word not in nouns():
            return shorthand
    if entry := nouns().get(word):
        return read_title(passage, at, entry) if entry.role is Role.TITLE else _read_noun(passage, at, entry)
    return _read_age(passage, at) or read_name(passage, at, previous)


def _is_one_person(passage: Passage, at: int) -> bool:
    is_noun = passage.followed_by(at, "after_noun") and not passage.followed_by(at, "several")
    return is_noun and passage.preceded_by(at, "one_person")


def _read_noun(passage: Passage, at: int, entry: ListedWord) -> PersonTerm | None:
    if passage.is_a(at, "not_a_person") or passage.preceded_by(at, "not_a_person_after"):
        return None
    if passage.words[at] in _ALSO_CLINICAL and not (
        passage.written(at).islower() and _AGED & set(passage.before(at).split()[-3:])
    ):
        return None
    if entry.counterpart == "woman" and passage.preceded_by(at, "my_little"):
        entry = nouns()["boy"]
    mentions = (SexMention(MentionKind.SEX_WORD, *passage.spans[at], entry.counterpart),) if entry.sex else ()
    labelled = entry.role is Role.SEX_WORD and passage.preceded_by(at, "sex_label")
    return PersonTerm(at, at, entry.role, entry.sex, mentions, labelled=labelled)


def _read_age(passage: Passage, at: int) -> PersonTerm | None:
    if read_number(passage.words[at]) is None or not passage.followed_by(at, "age_unit"):
        return None
    first = at - 1 if passage.word(at, -1) in _TENS else at
    last = next((at + step for step in (1, 2, 3) if passage.word(at, step) in _LAST_WORDS), at)
    if last == at and passage.word(at, 1) not in LETTERS:
        last += 1  # "6 mo F"
    return PersonTerm(first, last, Role.AGE, age=years_at(passage, at))


def labelled_age(passage: Passage) -> float | None:
    """The first age that stands in a field of its own."""
    for at, word in enumerate(passage.words):
        if word == "age" and passage.word(at, 1) in (":", "=") and passage.word(at, 2):
            return years_at(passage, at + 2)
    return None


def read_number(word: str) -> float | None:
    return float(word) if word.replace(".", "", 1).isdecimal() else _SPELLED.get(word)


def years_at(passage: Passage, at: int) -> float | None:
    value = read_number(passage.words[at])
    if value is None:
        return None
    if passage.word(at, -1) in _TENS:
        value += _SPELLED[passage.word(at, -1)]
    if passage.followed_by(at, "unit_below_a_year"):
        unit = passage.word(at, 1)
        return value / _UNITS_IN_A_YEAR.get(unit[:2], _UNITS_IN_A_YEAR[unit[0]])
    return value


def _read_shorthand(passage: Passage, at: int, previous: PersonTerm | None) -> PersonTerm | None:
    """A lone M or F is a sex in "58M" and "Sex: F", and a unit in "16F Foley" and "5 m"."""
    if passage.followed_by(at, "not_a_sex_letter") or passage.preceded_by(at, "other_letter"):
        return None
    if len(passage.words[at]) > 1:
        return _term(passage, at, at, Role.SEX_WORD, None) if _joined_to_age(passage, at) else None
    if passage.preceded_by(at, "sex_label") or passage.preceded_by(at, "age_then_letter"):
        return _term(passage, at, at, Role.SEX_WORD, None)
    for age_at in _places_for_an_age(passage, at):
        age = int(passage.words[age_at])
        if 0 < age <= _OLDEST and _describes_someone(
            passage, at, age_at, _follows_person(passage, at, previous)
        ):
            return _term(passage, at, age_at, Role.SHORTHAND, age)
    return None


def _term(passage: Passage, at: int, age_at: int, role: Role, age: int | None) -> PersonTerm | None:
    first, last = sorted((at, age_at))
    if passage.preceded_by(first, "someone_elses_label"):
        return None
    sex = Sex.FEMALE if passage.words[at].endswith("f") else Sex.MALE
    end = passage.spans[at][1]
    mention = SexMention(MentionKind.SEX_WORD, end - 1, end, sex.opposite.value[0])
    return PersonTerm(
        first, last, role, sex, (mention,), age, labelled=passage.preceded_by(first, "sex_label")
    )


def _follows_person(passage: Passage, at: int, previous: PersonTerm | None) -> bool:
    """As in "my wife (34F)"."""
    if previous is None or previous.role in (Role.AGE, Role.SHORTHAND, Role.STAFF):
        return False
    return passage.spells(previous.last + 1, at, "leads_to_shorthand")


def _joined_to_age(passage: Passage, at: int) -> bool:
    if passage.words[at].startswith("o") and not passage.words[at].startswith("old"):
        return passage.preceded_by(at, "age_then_y") and passage.spans[at - 1][1] == passage.spans[at][0]
    if passage.words[at].startswith(("y", "old")):
        return passage.preceded_by(at, "age_number")
    # "HF" is heart failure, even straight after an age.
    return passage.words[at] != "hf" and passage.preceded_by(at, "age_then_letter")


def _places_for_an_age(passage: Passage, at: int) -> list[int]:
    places = []
    for step in (-1, 1):
        reach = 2 * step if passage.word(at, step) in ("/", ",", "(", "|", "-") else step
        if _AGE.fullmatch(passage.word(at, reach)):
            places.append(at + reach)
    return places


def _describes_someone(passage: Passage, at: int, age_at: int, follows_person: bool) -> bool:
    """A bare number and letter need more support from their neighbours, the more they look like a unit."""
    first, last = sorted((at, age_at))
    age = int(passage.words[age_at])
    if passage.followed_by(last, "measured_thing") or _inside_a_code(passage, first, last):
        return False
    if passage.preceded_by(first, "measures") and not passage.preceded_by(first, "names_subject"):
        return False
    introduced = follows_person or passage.preceded_by(first, "introduces")
    described = passage.followed_by(last, "describes")
    closed = described or passage.followed_by(last, "closes_shorthand")
    joined = passage.text[passage.spans[first][1] : passage.spans[last][0]] in ("", "/")
    capital = passage.written(at).isupper()
    if passage.words[at] == "f" and age in _FEVERS:
        return introduced and passage.followed_by(last, "presents")
    if age < _OLD_ENOUGH_TO_WRITE:
        # Small numbers are metres, months, moles and stages far more often than they are ages.
        supported = closed or passage.followed_by(last, "falls_ill")
        return follows_person or (introduced and supported and capital and not (joined and at == first))
    if at == first:
        return introduced or (closed and not joined and passage.word(first, -1) in ("(", "["))
    if introduced:
        return joined or closed or capital
    if passage.written(at) == "m":
        return joined and described
    return (joined and (closed or capital)) or (closed and capital)


def _inside_a_code(passage: Passage, first: int, last: int) -> bool:
    """As in "T2M0", "V600F" and "F508del"."""
    start, end = passage.spans[first][0], passage.spans[last][1]
    return passage.text[start - 1 : start].isalnum() or passage.text[end : end + 1].isalnum()
