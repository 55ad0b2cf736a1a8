"""Find the statements in which a chart gives a marker's result, and whether each is the patient's.

A statement is a list of names with the words of a closed vocabulary around it. It ends at the first
unknown word, so whatever it holds can be rewritten, and the rest is left for the guards to judge.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from twinchart.oncology.marker_words import JOINER, NAME, PREFIX, REPAIR, SELF_EVIDENT, TOKEN
from twinchart.text.sentences import SentenceSplitter

WordMatch = re.Match[str]
Status = Literal["positive", "negative", "equivocal", "conflicting", "pending", "aside", "unread"]

VALUES = {"ratio", "copies", "allred", "hscore", "cps", "percent", "score", "proportion", "intensity"}
_CONNECTIVES = {"space", "filler", "pause", "stop", "open", "close"}
_BREAKS = {"pause", "stop", "open", "close"}
_MAX_TOKENS = 120
_POSITIVE_FROM = {"ratio": 2, "copies": 6, "allred": 3, "hscore": 1, "cps": 5, "proportion": 2}
_DOUBTED = re.compile(
    r"\b(?:not|non|possibl[ey]|likely|suspected|presumed|rule out|exclude|weakly)[- ]$", re.I
)
_LOOKED_FOR = re.compile(r"\bfor (?:an? )?$", re.I)

_REACH = 240
"""How far to look for a sentence's ends. A bound keeps the time linear."""
_SPLITTER = SentenceSplitter()

_RELATIVE = (
    r"(?:grand)?(?:mother|father)|sister|brother|aunt|uncle|cousin|daughter|son|niece|mom|wife|husband"
)
_OF_A_RELATIVE = re.compile(
    rf"\b(?:(?:{_RELATIVE})s?(?:['\u2019]s|:| \("
    r"|,? (?:who|also|had|has|have|was|died|with|developed|diagnosed)\b)"
    r"|family history|FHx?\b)(?!.*\b(?:patient|own|biopsy|herself|himself|she has|he has)\b)",
    re.I,
)
_IN_A_RELATIVE = re.compile(rf"[^,;]*\bin (?:her|his|an?|the) (?:\w+ )?(?:{_RELATIVE})\b", re.I)
_NOTE_BEFORE = re.compile(
    r"\b(?:(?:reference ranges?|legend|key(?= for|:)|scoring|clones|(?<!per )criteria)\b.*"
    r"|(?:if|whether|unless|defined|cell lines"
    r"|(?:patients|tumou?rs|carcinomas|cancers|cases|those) (?:with|that))"
    r"\b[^,;]*|(?:any|controls? for) (?:\w+ )?)$",
    re.I,
)
_NOTE_AFTER = re.compile(
    r"[^,;]*\b(?:(?:is|are) (?:defined|considered|reported (?:when|if)|scored as)"
    r"|results? [^,;]*(?:should|may|must)|(?:tumou?rs|cancers|patients) (?:are|may|can|should))"
    r"| ?=| controls?\b",
    re.I,
)
_TELLING = VALUES | {
    "positive",
    "negative",
    "sign",
    "pending",
    "equivocal",
    "finding",
    "variant",
    "working",
    "broken",
}
_RESULT_NEXT = re.compile(
    r"[^.\n]{0,90}[.\n]\s*(?:the )?(?:(?:invasive|tumou?r|neoplastic|final) ){0,2}"
    r"(?:cells|carcinoma|tumou?r|stain(?:ing)?|result|interpretation)(?: (?:is|are|was|were)|:)(?= "
    r"(?:pos|neg))",
    re.I,
)
"""The marker is named in one sentence or field, and its result in the next."""
_RECEPTOR = re.compile(r"[-+/]| (?:pos|neg)\w+ (?!for)")
_OF_THE_ROOM = re.compile(r" (?:visits?|work-?up|physician|doctor|note|course|labs)\b")
_EMERGENCY_ROOM = re.compile(r"\b(?:in|to|from|at|via) (?:the |an |our |a local |an outside )?$", re.I)


@dataclass(frozen=True, slots=True)
class MarkerStatement:
    section: str
    text: str
    """The whole section."""
    start: int
    end: int
    prefix: Sequence[WordMatch]
    names: Sequence[WordMatch]
    tail: Sequence[WordMatch]
    status: Status

    @property
    def markers(self) -> set[str]:
        return kinds(self.names)

    @property
    def is_result(self) -> bool:
        return self.status in ("positive", "negative")


def kinds(tokens: Sequence[WordMatch]) -> set[str]:
    return {str(token.lastgroup) for token in tokens}


def _read(section: str, text: str) -> Iterator[MarkerStatement]:
    groups, done = _groups(text), 0
    for index, names in enumerate(groups):
        if names[0].start() < done:  # The last statement has taken it in.
            continue
        limit = len(text)
        if index + 1 < len(groups):
            limit = groups[index + 1][0].start()
            if (theirs := _prefix(text, names[-1].end(), limit)) and not theirs["bare"]:
                limit = theirs.start()
        tail = _tail(text, names[-1].end(), limit)
        if not kinds(tail) & _TELLING and (later := _RESULT_NEXT.match(text, names[-1].end(), limit)):
            tail = _tail(text, later.end(), limit) or tail
        own = _prefix(text, done, names[0].start())
        start = own.start() if own else names[0].start()
        prefix = [t for t in TOKEN.finditer(text, start, names[0].start()) if _starts_word(t)]
        done = (tail or names)[-1].end()
        status = _status(prefix, kinds(names), tail, before(text, start))
        if "family" in section.lower() or _is_legend(tail) or is_not_about_patient(text, start, done):
            status = "aside"
        yield MarkerStatement(section, text, start, done, prefix, names, tail, status)


def _starts_word(token: WordMatch) -> bool:
    return not token.string[max(0, token.start() - 1) : token.start()].isalnum()


def _prefix(text: str, floor: int, at: int) -> WordMatch | None:
    return PREFIX.search(text, max(floor, at - 80), at)


def _groups(text: str) -> list[list[WordMatch]]:
    groups: list[list[WordMatch]] = []
    for name in NAME.finditer(text):
        if name.lastgroup == "panel" or _is_emergency_room(text, name):
            continue
        if groups and _share_a_result(groups[-1], name):
            groups[-1].append(name)
        else:
            groups.append([name])
    return groups


def _share_a_result(group: Sequence[WordMatch], name: WordMatch) -> bool:
    joiner = JOINER.match(name.string, group[-1].end())
    if not joiner or joiner.end() != name.start() or kinds([group[-1], name]) & SELF_EVIDENT.keys():
        return False
    if len(group) == 1 and joiner[0].lower().startswith(", and"):  # Two clauses, and no list.
        return False
    # In "negative for ALK, PD-L1 80%" the list ends before the name that has a result of its own.
    led = _prefix(name.string, 0, group[0].start())
    if not led or led["bare"]:
        return True
    own = kinds(_clauses(_tail(name.string, name.end(), name.end() + 40))[0])
    return not own & (VALUES | {"positive", "negative", "sign", "working", "broken", "pending"})


def _tail(text: str, at: int, limit: int) -> list[WordMatch]:
    """The known words after a name, in whole clauses: "Negative margins" is no part of a result."""
    tokens: list[WordMatch] = []
    while at < limit and len(tokens) < _MAX_TOKENS and (token := TOKEN.match(text, at)):
        tokens.append(token)
        at = token.end()
    clauses = _clauses(tokens)
    kept: list[WordMatch] = []
    for clause in clauses:
        said, first = kinds(clause) - _CONNECTIVES, not kinds(kept) - _CONNECTIVES
        cut_short = clause is clauses[-1] and at < len(text)
        new_sentence = "stop" in kinds([*_trailing_connectives(kept), *clause[:1]])
        if said and cut_short and (new_sentence or not (first or said & (VALUES - {"percent", "score"}))):
            if not new_sentence and "assay" in said and said & {"positive", "negative", *VALUES}:
                kept += clause
            break
        if said and new_sentence and kinds(kept) - _CONNECTIVES - {"test", "assay"} and not _goes_on(said):
            break
        kept += clause
    return _balanced(kept)


def _goes_on(said: set[str]) -> bool:
    return "assay" in said or bool(said & (VALUES - {"score"}))


def _clauses(tokens: Sequence[WordMatch]) -> list[list[WordMatch]]:
    clauses: list[list[WordMatch]] = [[]]
    for token in tokens:
        if token.lastgroup in _BREAKS:
            clauses.append([])
        clauses[-1].append(token)
    return clauses


def _trailing_connectives(tokens: Sequence[WordMatch]) -> Sequence[WordMatch]:
    return tokens[max((i + 1 for i, t in enumerate(tokens) if t.lastgroup not in _CONNECTIVES), default=0) :]


def _balanced(tokens: list[WordMatch]) -> list[WordMatch]:
    """Up to the last word that says something, or the bracket that closes on it."""
    depth = end = unclosed = 0
    for index, token in enumerate(tokens):
        depth += {"open": 1, "close": -1}.get(str(token.lastgroup), 0)
        if depth < 0:
            break
        if token.lastgroup not in _CONNECTIVES:
            unclosed = index + 1
        if depth == 0 and unclosed > end:
            end = index + 1
    return tokens[:end]


def _is_legend(tail: Sequence[WordMatch]) -> bool:
    return {"positive", "negative"} <= kinds(tail) and (
        "equivocal" in kinds(tail) or sum(t.lastgroup in ("score", "percent") for t in tail) > 1
    )


def _status(prefix: Sequence[WordMatch], markers: set[str], tail: Sequence[WordMatch], left: str) -> Status:
    tokens = [*prefix, *tail]
    signs, said = _signs(tokens, markers), kinds(tokens)
    if own := {SELF_EVIDENT[marker] for marker in markers & SELF_EVIDENT.keys()}:
        signs = {True, False} if said & {"no", "negative"} else own
    if len(signs) > 1 or (signs and _DOUBTED.search(left)):
        return "conflicting"
    if "pending" in said:
        if not signs and "score" in said:
            return "equivocal"
        return "conflicting" if said & {"positive", "negative", *VALUES} else "pending"
    if not signs or (_LOOKED_FOR.search(left) and not said - _CONNECTIVES - {"finding", "staining", "assay"}):
        return "equivocal" if said & {"equivocal", "score"} else "unread"
    if "her2" in markers and counts_cells(tail) and "score" not in said:
        return "conflicting"  # A share of cells is no HER2 result.
    if "equivocal" in said and not any("ish" in token[0].lower() for token in tokens):
        return "conflicting"
    return "positive" if True in signs else "negative"


def counts_cells(tail: Sequence[WordMatch]) -> bool:
    """As in "90% positive", where the word is part of the measure."""
    return any(t.lastgroup == "percent" and t.string[t.end() : t.end() + 4].lower() == " pos" for t in tail)


def _signs(tokens: Sequence[WordMatch], markers: set[str]) -> set[bool]:
    """Which ways the words point. A named alteration is positive, unless its own clause denies it."""
    signs: set[bool] = set()
    for clause in _clauses(tokens):
        plain = {sign for token in clause if (sign := polarity(token, markers)) is not None}
        if "no" in kinds(clause):
            plain = {False}
        named = kinds(clause) & {"finding", "variant"} and "test" not in kinds(clause)
        signs |= plain or ({True} if named else set())
    return signs


def polarity(token: WordMatch, markers: set[str]) -> bool | None:
    """Whether a word by itself says positive or negative. For repair, positive is deficient."""
    kind, word = str(token.lastgroup), token[0]
    if markers <= REPAIR:
        # A stain that is positive shows a protein that works, and a test of instability the reverse.
        stain = None if "mmr" in markers else "msi" not in markers
        if kind in ("positive", "negative", "found", "absent"):
            return None if stain is None else (kind in ("positive", "found")) != stain
        return {"broken": True, "working": False}.get(kind)
    if kind == "sign":
        return "+" in word
    if kind == "intensity":
        return None
    if kind not in VALUES:
        return {"positive": True, "negative": False, "absent": False, "broken": True}.get(kind)
    number = float(re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?i)HER2|CEP ?17|/[58]|of 8", "", word))[-1])
    if re.search(r"<|less", word, re.I):
        if "er" in markers and number > 1:  # "Under 10%" may be either.
            return None
        number -= 0.5
    if kind == "score":
        return None if number == 2 or "her2" not in markers else number == 3
    if kind == "percent":
        return number >= 50 if "pdl1" in markers else number >= 1 if markers & {"er", "pr", "hr"} else None
    return number >= _POSITIVE_FROM[kind]


def before(text: str, at: int) -> str:
    """The sentence up to `at`."""
    return _SPLITTER.last(text[max(0, at - _REACH) : at])


def after(text: str, at: int) -> str:
    """The sentence from `at`, without its full stop."""
    return _SPLITTER.first(text[at : at + _REACH])


def is_not_about_patient(text: str, start: int, end: int) -> bool:
    """Whether these words are a relative's, a method note's or a legend's, and so not the patient's."""
    left, right = before(text, start), after(text, end)
    return bool(
        _OF_A_RELATIVE.search(left)
        or _IN_A_RELATIVE.match(right)
        or _NOTE_BEFORE.search(left)
        or _NOTE_AFTER.match(right)
    )


def _is_emergency_room(text: str, name: re.Match[str]) -> bool:
    if name[0] != "ER":
        return False
    right = after(text, name.end())
    gone_to = _EMERGENCY_ROOM.search(before(text, name.start())) and not _RECEPTOR.match(right)
    return bool(gone_to or _OF_THE_ROOM.match(right))


@lru_cache(maxsize=4096)
def section_statements(section: str, text: str) -> tuple[MarkerStatement, ...]:
    return tuple(_read(section, text))
