"""Whether a lone M or F is a sex, as in "58M" and "Sex: F", or a unit, as in "16F Foley" and "5 m"."""

import re
from dataclasses import dataclass

from twinchart.edits.sex.ages import number
from twinchart.edits.sex.mention import Sex
from twinchart.edits.sex.passage import Passage

_JOINED_PREFIX = "y|yo|o|yr|old|w|b|h|c|aa|yow|yob|yoaa"
LETTERS = frozenset(prefix + letter for prefix in ["", *_JOINED_PREFIX.split("|")] for letter in "mf")
"""Tokens that can end in a sex: "M", and also the "yoF" of "45yoF" and the "WM" of "60 yo WM"."""

_AGE = re.compile(r"\d{1,3}")
_FEVERS = range(95, 111)
_OLDEST = 110
_OLD_ENOUGH_TO_WRITE = 13


@dataclass(frozen=True, slots=True)
class Shorthand:
    first: int
    last: int
    sex: Sex
    age: float | None
    certain: bool
    """A label or an age's unit vouches for it. Otherwise it is a bare number and letter."""


def read_shorthand(passage: Passage, at: int, *, after_person: bool) -> Shorthand | None:
    """`after_person` says that it stands where it would describe someone: "my wife (34F)"."""
    word = passage.words[at]
    sex = Sex.FEMALE if word[-1] == "f" else Sex.MALE
    if passage.followed_by(at, "not_a_sex_letter") or passage.preceded_by(at, "other_letter"):
        return None
    if len(word) > 1:
        return Shorthand(at, at, sex, None, True) if _joined_to_age(passage, at) else None
    if passage.preceded_by(at, "sex_label") or passage.preceded_by(at, "age_then_letter"):
        return Shorthand(at, at, sex, None, True)
    for age_at in _places_for_an_age(passage, at):
        age = int(passage.words[age_at])
        if 0 < age <= _OLDEST and _describes_someone(passage, at, age_at, after_person):
            return Shorthand(min(at, age_at), max(at, age_at), sex, number(passage.words[age_at]), False)
    return None


def _joined_to_age(passage: Passage, at: int) -> bool:
    if passage.words[at] in ("of", "om"):
        return passage.preceded_by(at, "age_then_y") and passage.spans[at - 1][1] == passage.spans[at][0]
    if passage.words[at].startswith(("y", "old")):
        return passage.preceded_by(at, "age_number")
    # "HF" and "CF" are diseases, and "BM" is a stool, even straight after an age.
    return passage.words[at] not in ("hf", "cf", "cm") and passage.preceded_by(at, "age_then_letter")


def _places_for_an_age(passage: Passage, at: int) -> list[int]:
    places = []
    for step in (-1, 1):
        reach = 2 * step if passage.word(at, step) in ("/", ",", "(", "|", "-") else step
        if _AGE.fullmatch(passage.word(at, reach)):
            places.append(at + reach)
    return places


def _describes_someone(passage: Passage, at: int, age_at: int, after_person: bool) -> bool:
    first, last = sorted((at, age_at))
    age = int(passage.words[age_at])
    if passage.followed_by(last, "measured_thing") or _inside_a_code(passage, first, last):
        return False
    introduced = after_person or passage.preceded_by(first, "introduces")
    closed = passage.followed_by(last, "closes_shorthand")
    if passage.preceded_by(first, "measures") and not passage.preceded_by(first, "said_of_writer"):
        return False
    if passage.words[at] == "f" and age in _FEVERS:
        return introduced and passage.followed_by(last, "presents")
    joined = passage.spans[first][1] == passage.spans[last][0]
    capital = passage.written(at).isupper()
    if age < _OLD_ENOUGH_TO_WRITE:
        # Small numbers are metres, months, moles and stages far more often than they are ages.
        return after_person or (introduced and closed and capital and not (joined and at == first))
    if at == first:
        return introduced or (closed and not joined and passage.word(first, -1) in ("(", "["))
    if joined:
        return introduced or closed or capital
    return (introduced and (closed or capital)) or (closed and capital)


def _inside_a_code(passage: Passage, first: int, last: int) -> bool:
    """As in "T2M0", "V600F" and "F508del"."""
    start, end = passage.spans[first][0], passage.spans[last][1]
    return passage.text[start - 1 : start].isalnum() or passage.text[end : end + 1].isalnum()
