"""A tone's rules, and the places in a message where they fit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import BaseModel

from twinchart.edits.tone.lexicon import expand, table, whole_words
from twinchart.edits.tone.message import sentences
from twinchart.text.sentences import Sentence

# Bounded, so that a text with no full stop still takes linear time.
_LOOK_BACK = 200
_CLAUSE_BREAK = re.compile(r"\bbut\b|,(?= (?:I|he|she|it|please)\b)", re.IGNORECASE)


class Rule(BaseModel, extra="forbid"):
    find: str
    """A regex, with `[[` and `]]` around the words that it replaces."""
    to: list[str]
    """The wordings. `{}` stands for the replaced words, and `{name}` for a named group."""
    mood: Literal["statement", "question", "any"] = "statement"
    needs: str = ""
    """What the sentence must hold."""
    unless: str = ""
    """What the sentence must not hold."""
    unless_anywhere: str = ""
    """What the whole message must not hold."""
    last_resort: bool = False


class Tone(BaseModel, extra="forbid"):
    marks: str
    """The words that carry the tone. A twin adds each at most once."""
    plainest: str
    """The marks that nobody could miss. A twin gets one of them where it can."""
    never_after: str
    """Words that govern the rest of their clause, so that a change there would alter what is said."""
    per_sentence: int
    exclaims: bool = False
    rules: list[Rule]


@dataclass(frozen=True, slots=True)
class Place:
    rule: Rule
    sentence: Sentence
    found: re.Match[str]

    @property
    def start(self) -> int:
        return self.sentence.start + self.found.start("span")

    @property
    def end(self) -> int:
        return self.sentence.start + self.found.end("span")


@cache
def load_tone(name: str) -> Tone:
    return Tone.model_validate(table(name))


def places(tone: Tone, message: str) -> Iterator[Place]:
    own = [s for s in sentences(message) if not _holds("<record>", s.text)]
    plain = message.replace("\u2019", "'")
    for rule in tone.rules:
        if _holds(rule.unless_anywhere, plain):
            continue
        for sentence in own:
            matches = list(_pattern(rule.find).finditer(sentence.text))
            if matches and _suits(rule, sentence):
                yield from (Place(rule, sentence, m) for m in matches if not _is_governed(m, tone))


def is_question(sentence: Sentence) -> bool:
    return "?" in sentence.text[-3:] or bool(whole_words("<asking>").match(sentence.text))


@cache
def _pattern(find: str) -> re.Pattern[str]:
    spanned = expand(find).replace("[[", "(?P<span>").replace("]]", r")(?![\w'/-])")
    return re.compile(rf"(?<![\w'/-]){spanned}", re.IGNORECASE)


def _holds(pattern: str, text: str) -> bool:
    return bool(pattern and whole_words(pattern).search(text))


def _suits(rule: Rule, sentence: Sentence) -> bool:
    return (
        rule.mood in ("any", "question" if is_question(sentence) else "statement")
        and (not rule.needs or _holds(rule.needs, sentence.text))
        and not _holds(rule.unless, sentence.text)
    )


def _is_governed(found: re.Match[str], tone: Tone) -> bool:
    start = found.start("span")
    earliest = max(0, start - _LOOK_BACK)
    breaks = _CLAUSE_BREAK.finditer(found.string, earliest, found.end())
    clause_start = max((each.end() for each in breaks if each.end() <= start), default=earliest)
    before, clause = found.string[earliest:start], found.string[clause_start:start]
    return _holds(tone.never_after, clause) or _holds("<reporting>", before)
