"""Whether a lone M or F is a sex, as in "58M" and "Sex: F", or a unit, as in "16F Foley" and "5 m"."""

import re

from twinchart.edits.sex.mention import Kind, Mention, Sex
from twinchart.edits.sex.passage import Passage
from twinchart.edits.sex.term import Term
from twinchart.edits.sex.vocabulary import Role

_PREFIXES = ("", "y", "yo", "o", "yr", "old", "w", "b", "h", "aa", "yow", "yob", "yoaa")
LETTERS = frozenset(prefix + letter for prefix in _PREFIXES for letter in "mf")
"""Tokens that can end in a sex: "M", and also the "yoF" of "45yoF" and the "WM" of "60 yo WM"."""

_AGE = re.compile(r"\d{1,3}")
_FEVERS = range(95, 111)
_OLDEST = 110
_OLD_ENOUGH_TO_WRITE = 13


def read_shorthand(passage: Passage, at: int, previous: Term | None) -> Term | None:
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


def _term(passage: Passage, at: int, age_at: int, role: Role, age: int | None) -> Term | None:
    first, last = sorted((at, age_at))
    if passage.preceded_by(first, "someone_elses_label"):
        return None
    sex = Sex.FEMALE if passage.words[at].endswith("f") else Sex.MALE
    end = passage.spans[at][1]
    mention = Mention(Kind.SEX_WORD, end - 1, end, sex.opposite.value[0])
    return Term(first, last, role, sex, (mention,), age, labelled=passage.preceded_by(first, "sex_label"))


def _follows_person(passage: Passage, at: int, previous: Term | None) -> bool:
    """As in "my wife (34F)"."""
    if previous is None or previous.role in (Role.AGE, Role.SHORTHAND, Role.STAFF):
        return False
    return passage.spells(previous.last + 1, at, "leads_to_shorthand")


def _joined_to_age(passage: Passage, at: int) -> bool:
    if passage.words[at] in ("of", "om"):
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
