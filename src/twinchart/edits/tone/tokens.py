"""A text as words that are the same however a fact is spelled."""

import re
from functools import cache
from typing import NamedTuple

from twinchart.edits.tone.lexicon import expand, table, whole_words


class Token(NamedTuple):
    kind: str
    """A kind of term in facts.yaml, or "number", "filler", "word", "comma" or "stop"."""
    name: str


_LINK_OR_LIST_NUMBER = re.compile(r"https?://[^\s)\]]+|^\d{1,2}[.)] ", re.MULTILINE)
_APOSTROPHE = re.compile("\u2019|\u201a\u00e4\u00f4")
_DIGIT_MEETS_LETTER = re.compile(r"(?<=\d)(?=[a-z%])|(?<=[a-z])(?=\d)")
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_NUMBER_GAP = re.compile(" and |[ -]")
_SPACES = re.compile(r"[^\S\n]+")
_HEIGHT_UNIT = re.compile(r"(?<=\d)[ -](?:feet|foot|ft)\b")
_ANY_OTHER = (
    r"(?P<number>\d+(?:[.,]\d+)?|\.\d+)|(?P<word>[^\W\d_]+(?:'[a-z]+)?)|(?P<comma>,)|(?P<stop>[.!?;:()\n~])"
)


def tokens(text: str) -> list[Token]:
    pattern, terms = _terms()
    return [
        terms.get(found.lastgroup or "") or _other(found.lastgroup or "", found[0])
        for found in pattern.finditer(_plain(text))
    ]


def is_listed(entry: str, word: str) -> bool:
    return bool(whole_words(table("facts")[entry]).fullmatch(word))


def _plain(text: str) -> str:
    text = _APOSTROPHE.sub("'", _LINK_OR_LIST_NUMBER.sub(" ", text).lower())
    text = _DIGIT_MEETS_LETTER.sub(" ", _THOUSANDS_COMMA.sub("", _SPACES.sub(" ", text)))
    text = whole_words("<spelled_number>").sub(_digits, text)
    text = _HEIGHT_UNIT.sub(" ", text).replace("%", "percent ")
    pattern, plainer = _plainer()
    return pattern.sub(lambda found: plainer[found.lastgroup or ""], text)


def _first_of(patterns: list[str]) -> str:
    """One regex, whose `lastgroup` is `t` and the index of the pattern that matched."""
    each = (rf"{expand(pattern)}(?!\w)(?P<t{index}>)" for index, pattern in enumerate(patterns))
    return rf"(?<![\w'])(?=\w)(?:{'|'.join(each)})"


@cache
def _plainer() -> tuple[re.Pattern[str], dict[str, str]]:
    plainer = table("facts")["plainer"]
    return re.compile(_first_of(list(plainer.values()))), {f"t{i}": text for i, text in enumerate(plainer)}


@cache
def _terms() -> tuple[re.Pattern[str], dict[str, Token]]:
    kinds = table("facts")["terms"]
    terms = {Token(kind, name): spelled for kind in kinds for name, spelled in kinds[kind].items()}
    pattern = re.compile(f"{_first_of(list(terms.values()))}|{_ANY_OTHER}")
    return pattern, {f"t{index}": token for index, token in enumerate(terms)}


def _other(kind: str, text: str) -> Token:
    if kind == "number":
        whole, _, fraction = text.replace(",", ".").partition(".")
        return Token(kind, f"{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip("."))
    if kind == "word" and is_listed("drug", text):
        return Token("drug", text)
    return Token("filler" if kind == "word" and is_listed("filler", text) else kind, text)


def _digits(found: re.Match[str]) -> str:
    """The digits for a run of number words, such as "two hundred and fifty"."""
    values = table("facts")["numbers"]
    total = 0
    for word in _NUMBER_GAP.split(found[0].casefold()):
        value = int(values.get(word, 0))
        total += value if value < 100 else (total % 1000 or 1) * value - total % 1000
    return str(total)
