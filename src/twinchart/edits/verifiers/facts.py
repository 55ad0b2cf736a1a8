"""The clinical facts that a text states, in a form that a paraphrase leaves alone."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from twinchart.edits.phrases import expand, whole_words
from twinchart.text.word_lists import word_list

FACTS = word_list(__package__, "facts")


class _FactToken(NamedTuple):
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


def _tokens(text: str) -> list[_FactToken]:
    """The text as words that are the same however a fact is spelled."""
    pattern, terms = _terms()
    return [
        terms.get(found.lastgroup or "") or _other(found.lastgroup or "", found[0])
        for found in pattern.finditer(_plain(text))
    ]


def _is_listed(entry: str, word: str) -> bool:
    return bool(whole_words(FACTS[entry]).fullmatch(word))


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
    plainer = FACTS["plainer"]
    return re.compile(_first_of(list(plainer.values()))), {f"t{i}": text for i, text in enumerate(plainer)}


@cache
def _terms() -> tuple[re.Pattern[str], dict[str, _FactToken]]:
    kinds = FACTS["terms"]
    terms = {_FactToken(kind, name): spelled for kind in kinds for name, spelled in kinds[kind].items()}
    pattern = re.compile(f"{_first_of(list(terms.values()))}|{_ANY_OTHER}")
    return pattern, {f"t{index}": token for index, token in enumerate(terms)}


def _other(kind: str, text: str) -> _FactToken:
    if kind == "number":
        whole, _, fraction = text.replace(",", ".").partition(".")
        return _FactToken(kind, f"{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip("."))
    if kind == "word" and _is_listed("drug", text):
        return _FactToken("drug", text)
    return _FactToken("filler" if kind == "word" and _is_listed("filler", text) else kind, text)


def _digits(found: re.Match[str]) -> str:
    """The digits for a run of number words, such as "two hundred and fifty"."""
    values = FACTS["numbers"]
    total = 0
    for word in _NUMBER_GAP.split(found[0].casefold()):
        value = int(values.get(word, 0))
        total += value if value < 100 else (total % 1000 or 1) * value - total % 1000
    return str(total)


# How many tokens a negation, a side or a number looks along. The bound keeps the reading linear.
_REACH = 14
_NEAR = 3
_UNITS = ("period", "dose", "unit")
_DENIABLE = ("symptom", "drug")
_COUNTABLE = ("symptom", "drug", "measure")
# The kind of fact that a kind of token states by itself
_STATES = {"symptom": "symptom", "drug": "drug", "grade": "grade", "part": "body part", "time": "duration"}
_POSSESSIVES = ("my", "his", "her", "their")
_INFLECTION = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s|ement)$")
_STOP = _FactToken("stop", ".")


@dataclass(frozen=True, slots=True)
class Facts:
    stated: dict[str, set[str]]
    """By kind, what is stated."""
    owners: set[tuple[str, str]]
    """Each number, with the drug, symptom or measure that it belongs to, or else the two words before it."""
    dosed: set[str]
    """Unknown words that stand beside a dose, as a drug's name would."""
    words: set[str]
    stems: Counter[str]


def read_facts(text: str) -> Facts:
    read = _tokens(text)
    facts = Facts(
        defaultdict(set),
        set(),
        set(),
        {token.name for token in read},
        Counter(_INFLECTION.sub("", token.name) for token in read),
    )
    denied: set[int] = set()
    for at, token in enumerate(read):
        before, after = read[max(0, at - _REACH) : at][::-1], [*read[at + 1 : at + _REACH], _STOP]
        if token.kind == "negation":
            terms = list(_denied_terms(after))
            denied.update(at + 1 + offset for offset in terms)
            facts.stated["negation"].update(after[offset].name for offset in terms)
            facts.stated["near a denial"].update(_INFLECTION.sub("", one.name) for one in _clause(after))
            facts.stated["denied word"].update([] if terms else [_denied_word(after)])
        elif token.kind == "side":
            facts.stated["body side"].update(_sided_part(token.name, before, after))
        elif token.kind in ("number", "loose number"):
            _add_number(facts, token, before, after)
        elif token.kind in _STATES:
            facts.stated[_STATES[token.kind]].add(token.name)
        if token.kind == "symptom" and at not in denied:
            facts.stated["affirmed"].add(token.name)
    return facts


def _clause(run: list[_FactToken]) -> list[_FactToken]:
    return list(
        takewhile(lambda t: t.kind not in ("stop", "negation") and not _is_listed("new_clause", t.name), run)
    )


def _denied_terms(after: list[_FactToken]) -> Iterator[int]:
    """The offsets of the symptoms and drugs under a negation, through lists: "no cough, rash or pain"."""
    others, listing = 0, False
    for offset, token in enumerate(_clause(after)):
        if token.kind in _DENIABLE:
            others, listing = 0, True
            yield offset
        others += token.kind == "word"
        ends_list = token.name == "and" and after[offset + 1].kind == "filler"
        if others > 1 or ends_list or (not listing and (token.kind == "comma" or token.name == "and")):
            return


def _denied_word(after: list[_FactToken]) -> str:
    phrase = takewhile(lambda token: token.kind not in ("stop", "comma"), after)
    return next((_INFLECTION.sub("", token.name) for token in phrase if token.kind != "filler"), "")


def _sided_part(side: str, before: list[_FactToken], after: list[_FactToken]) -> Iterator[str]:
    """Nothing where the word is no side, as in "I left work" or "that is right"."""
    phrase = list(takewhile(lambda token: token.kind in ("word", "part", "side"), after[:_NEAR]))
    lead = [token.name for token in before[:2]]
    is_placed = side != "both" and (lead == ["the", "on"] or any(word in _POSSESSIVES for word in lead[:1]))
    if is_placed or after[0].name in ("side", "sides", "sided") or any(t.kind == "part" for t in phrase):
        nearby = [*_clause(after)[: _NEAR + 1], *_clause(before)]
        yield f"{side} {next((token.name for token in nearby if token.kind == 'part'), '')}"


def _add_number(facts: Facts, number: _FactToken, before: list[_FactToken], after: list[_FactToken]) -> None:
    at = next(offset for offset, token in enumerate(after) if not _is_listed("padding", token.name))
    unit = after[at] if after[at].kind in _UNITS else None
    if number.kind == "loose number" and (unit is None or unit.name == "times"):
        return
    amount = f"{number.name} {unit.name}" if unit else number.name
    facts.stated["duration" if unit and unit.kind == "period" else "number"].add(amount)
    rest = after[at + 1 :] if unit else after
    if unit and unit.kind == "dose":
        beside = [*before[:1], *(rest[1:2] if rest[0].name == "of" else rest[:1])]
        if all(t.kind != "drug" for t in beside):
            facts.dosed.update(
                t.name for t in beside if t.kind == "word" and not _is_listed("dosing", t.name)
            )
    # "20 mg of X" names its owner next. Otherwise the owner comes first, if the phrase has one.
    for run in (rest, before) if rest[0].name == "of" else (before, rest):
        phrase = takewhile(lambda t: t.kind not in ("comma", "number") and t.name != "and", _clause(run))
        if owner := next((t.name for t in phrase if t.kind in _COUNTABLE or t.name in facts.dosed), None):
            break
    facts.owners.add((amount, owner or " ".join(token.name for token in before[:2])))
