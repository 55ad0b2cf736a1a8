"""The clinical facts that a text states, in a form that a paraphrase leaves alone."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from twinchart.edits.tone.tokens import Token, is_listed, tokens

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
_STOP = Token("stop", ".")


@dataclass(frozen=True, slots=True)
class Facts:
    stated: dict[str, set[str]]
    """By kind, what is stated."""
    owners: set[tuple[str, str]]
    """Each number, with the drug, symptom or measure that it belongs to, or else the two words before it."""
    dosed: set[str]
    """Unknown words that stand beside a dose, as a drug's name would."""
    words: set[str]


def read_facts(text: str) -> Facts:
    read = tokens(text)
    facts = Facts(defaultdict(set), set(), set(), {token.name for token in read})
    denied: set[int] = set()
    for at, token in enumerate(read):
        before, after = read[max(0, at - _REACH) : at][::-1], [*read[at + 1 : at + _REACH], _STOP]
        if token.kind == "negation":
            terms = list(_denied_terms(after))
            denied.update(at + 1 + offset for offset in terms)
            facts.stated["negation"].update([after[offset].name for offset in terms] or [_denied_word(after)])
        elif token.kind == "side":
            facts.stated["body side"].update(_sided_part(token.name, before, after))
        elif token.kind in ("number", "loose number"):
            _add_number(facts, token, before, after)
        elif token.kind in _STATES:
            facts.stated[_STATES[token.kind]].add(token.name)
        if token.kind == "symptom" and at not in denied:
            facts.stated["affirmed"].add(token.name)
    return facts


def _clause(run: list[Token]) -> list[Token]:
    return list(
        takewhile(lambda t: t.kind not in ("stop", "negation") and not is_listed("new_clause", t.name), run)
    )


def _denied_terms(after: list[Token]) -> Iterator[int]:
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


def _denied_word(after: list[Token]) -> str:
    phrase = takewhile(lambda token: token.kind not in ("stop", "comma"), after)
    return next((_INFLECTION.sub("", token.name) for token in phrase if token.kind != "filler"), "")


def _sided_part(side: str, before: list[Token], after: list[Token]) -> Iterator[str]:
    """Nothing where the word is no side, as in "I left work" or "that is right"."""
    phrase = list(takewhile(lambda token: token.kind in ("word", "part", "side"), after[:_NEAR]))
    lead = [token.name for token in before[:2]]
    is_placed = side != "both" and (lead == ["the", "on"] or any(word in _POSSESSIVES for word in lead[:1]))
    if is_placed or after[0].name in ("side", "sides", "sided") or any(t.kind == "part" for t in phrase):
        nearby = [*_clause(after)[: _NEAR + 1], *_clause(before)]
        yield f"{side} {next((token.name for token in nearby if token.kind == 'part'), '')}"


def _add_number(facts: Facts, number: Token, before: list[Token], after: list[Token]) -> None:
    at = next(offset for offset, token in enumerate(after) if not is_listed("padding", token.name))
    unit = after[at] if after[at].kind in _UNITS else None
    if number.kind == "loose number" and unit is None:
        return
    amount = f"{number.name} {unit.name}" if unit else number.name
    facts.stated["duration" if unit and unit.kind == "period" else "number"].add(amount)
    rest = after[at + 1 :] if unit else after
    if unit and unit.kind == "dose":
        beside = [*before[:1], *(rest[1:2] if rest[0].name == "of" else rest[:1])]
        facts.dosed.update(t.name for t in beside if t.kind == "word" and not is_listed("dosing", t.name))
    # "20 mg of X" names its owner next. Otherwise the owner comes first, if the phrase has one.
    for run in (rest, before) if rest[0].name == "of" else (before, rest):
        phrase = takewhile(lambda t: t.kind not in ("comma", "number") and t.name != "and", _clause(run))
        if owner := next((t.name for t in phrase if t.kind in _COUNTABLE or t.name in facts.dosed), None):
            break
    facts.owners.add((amount, owner or " ".join(token.name for token in before[:2])))
