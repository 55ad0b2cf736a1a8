"""Ages in a text: "62-year-old", "45 y/o", "Age: 7"."""

from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.shorthand import LETTERS
from twinchart.edits.sex.term import Term
from twinchart.edits.sex.vocabulary import Role

_ONES = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_TEENS = ("thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_SPELLED = {word: n for n, word in enumerate(_ONES + _TEENS, 1)} | {
    word: 10 * n for n, word in enumerate(_TENS, 2)
}
_UNITS_IN_A_YEAR = {"mi": 525_600, "m": 12, "w": 52, "d": 365, "h": 8760}
_LAST_WORDS = frozenset({"old", "age", "o", "yo", "yro"})


def read_age(passage: Passage, at: int) -> Term | None:
    if read_number(passage.words[at]) is None or not passage.followed_by(at, "age_unit"):
        return None
    first = at - 1 if passage.word(at, -1) in _TENS else at
    last = next((at + step for step in (1, 2, 3) if passage.word(at, step) in _LAST_WORDS), at)
    if last == at and passage.word(at, 1) not in LETTERS:
        last += 1  # "6 mo F"
    return Term(first, last, Role.AGE, age=years_at(passage, at))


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
