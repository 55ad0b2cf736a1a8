"""Make a tone's twin by its rules: find where they fit, and draw among those places and their wordings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import Literal

from pydantic import BaseModel

from twinchart.core import Case, Change, Skip, Twin, draw
from twinchart.edits.adding import drawn
from twinchart.edits.phrases import expand, whole_words
from twinchart.edits.tone.message import Message, patient_message, sentences
from twinchart.edits.verifiers.same_facts import check_rewrite
from twinchart.text.prose import article_for, capitalized
from twinchart.text.sentences import Sentence
from twinchart.text.word_lists import word_list

# Bounded, so that a text with no full stop still takes linear time.
_LOOK_BACK = 200
_CLAUSE_BREAK = re.compile(r"\bbut\b|,(?= (?:I|he|she|it|please)\b)", re.IGNORECASE)

NOTHING_FITS = Skip("no wording of the tone fits the message")

_MOST_CHANGES = 8
_MOST_PER_RULE = 2
_ENOUGH_CHANGES = 2
_MOST_EXCLAMATIONS = 2
# Within this many characters, a word that the writer already uses would read as an echo.
_NEARBY = 100

_ADDRESSES_SOMEONE = re.compile(r"(?i)\b(?:i|my|me|im|we|please|help|thanks)\b|\?")
_OF_STAFF = re.compile(r"(?i)\b(?:the|this) patient\b")
_GREETING = re.compile(r"(?i)(?:hi|hello|hey|dear|good \w+)\b(?:\.? ?\w+){0,3}?[,!.:]\s+")
_FAREWELL = re.compile(r"(?i)(?<=[.!?])\s+(?:thanks|thank you|best|regards|sincerely)\b")
_CAPITAL_I = re.compile(r"\bI\b")
_SMALL_I = re.compile(r"\bi\b(?!\.)")
_ARTICLE_BEFORE = re.compile(r"\b(a)n? \Z", re.IGNORECASE)
_FULL_STOP = re.compile(r"(?<=[a-z]{2})(?<!etc)(?<!drs)(?<!appt)\.\Z", re.IGNORECASE)


class ToneRule(BaseModel, extra="forbid"):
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
    openings: list[str]
    closings: list[str]
    """Whole sentences in the tone, which suit any message and state nothing."""
    rules: list[ToneRule]


@dataclass(frozen=True, slots=True)
class RuleMatch:
    rule: ToneRule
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
    return Tone.model_validate(word_list(__package__, name))


def _places(tone: Tone, message: str) -> Iterator[RuleMatch]:
    own = [s for s in sentences(message) if not _holds("<record>", s.text)]
    plain = message.replace("\u2019", "'")
    for rule in tone.rules:
        if _holds(rule.unless_anywhere, plain):
            continue
        for sentence in own:
            matches = list(_pattern(rule.find).finditer(sentence.text))
            if matches and _suits(rule, sentence):
                yield from (RuleMatch(rule, sentence, m) for m in matches if not _is_governed(m, tone))


def _is_question(sentence: Sentence) -> bool:
    return "?" in sentence.text[-3:] or bool(whole_words("<asking>").match(sentence.text))


@cache
def _pattern(find: str) -> re.Pattern[str]:
    spanned = expand(find).replace("[[", "(?P<span>").replace("]]", r")(?![\w'/-])")
    return re.compile(rf"(?<![\w'/-]){spanned}", re.IGNORECASE)


def _holds(pattern: str, text: str) -> bool:
    return bool(pattern and whole_words(pattern).search(text))


def _suits(rule: ToneRule, sentence: Sentence) -> bool:
    return (
        rule.mood in ("any", "question" if _is_question(sentence) else "statement")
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


def restyle(name: str, case: Case, seed: int) -> Twin | Skip:
    message = patient_message(case)
    if isinstance(message, Skip):
        return message
    tone = load_tone(name)
    chosen = _choose(tone, message.text, draw(seed, name, case.id))
    changes = [_change(message, place, wording) for place, wording in chosen]
    if tone.exclaims:
        changes += list(_exclamations(message, [place for place, _ in chosen]))[:_MOST_EXCLAMATIONS]
    changes += _frame(name, tone, message, case, seed)
    if not changes:
        return NOTHING_FITS
    twin = Twin(tuple(sorted(changes, key=lambda change: (change.start, change.end))))
    return check_rewrite(message.text, twin.apply(case).sections["text"][message.start :]) or twin


def _frame(name: str, tone: Tone, message: Message, case: Case, seed: int) -> Iterator[Change]:
    """An opening after any greeting, and a closing before any thanks or signature."""
    text = message.text
    if not _ADDRESSES_SOMEONE.search(text) or _OF_STAFF.search(text):
        return
    opening, closing = (
        _as_written_in(text, drawn(options, f"{name} {at}", case, seed))
        for at, options in enumerate((tone.openings, tone.closings))
    )
    if greeting := _GREETING.match(text):
        yield message.change(greeting.end() - 1, greeting.end(), f"{greeting[0][-1]}{opening} ")
    else:
        yield message.change(0, 0, f"{opening} ")
    farewell = _FAREWELL.search(text, max(len(text) // 2, len(text) - 80))
    end = farewell.start() if farewell else len(text)
    yield message.change(end, end, ("" if text[end - 1] in ".!?" else ".") + f" {closing}")


def _as_written_in(text: str, sentence: str) -> str:
    """In the writer's own capitals and apostrophes."""
    sentence = sentence.replace("'", "\u2019") if "\u2019" in text else sentence
    return sentence.upper() if text.isupper() else sentence.lower() if text.islower() else sentence


def _choose(tone: Tone, text: str, seed: int) -> list[tuple[RuleMatch, str]]:
    chosen: list[tuple[RuleMatch, str]] = []
    used: set[str] = set()
    plainest = whole_words(tone.plainest).search
    for place in sorted(
        _places(tone, text), key=lambda p: (p.rule.last_resort, draw(seed, p.start, p.rule.to))
    ):
        if len(chosen) >= (_ENOUGH_CHANGES if place.rule.last_resort else _MOST_CHANGES):
            break
        if not _has_room(place, [other for other, _ in chosen], tone):
            continue
        taken = used | _marks(tone, text[max(0, place.start - _NEARBY) : place.end + _NEARBY])
        fresh = [wording for wording in place.rule.to if not _marks(tone, wording) & taken]
        if not any(plainest(wording) for _, wording in chosen):
            fresh = list(filter(plainest, fresh)) or fresh
        if fresh:
            wording = min(fresh, key=partial(draw, seed, place.start))
            chosen.append((place, wording))
            used |= _marks(tone, wording)
    return chosen


def _has_room(place: RuleMatch, others: list[RuleMatch], tone: Tone) -> bool:
    neighbours = [other for other in others if other.sentence.start == place.sentence.start]
    if place.rule.last_resort and (neighbours or any(other.rule is place.rule for other in others)):
        return False
    return (
        len(neighbours) < tone.per_sentence
        and sum(other.rule is place.rule for other in others) < _MOST_PER_RULE
        and all(o.rule is not place.rule and (o.end < place.start or place.end < o.start) for o in neighbours)
    )


def _marks(tone: Tone, text: str) -> set[str]:
    """Their first letters, so that "terrible" and "terribly" count as one."""
    return {mark.lower()[:5] for mark in whole_words(tone.marks).findall(text)}


def _change(message: Message, place: RuleMatch, wording: str) -> Change:
    """The wording in the writer's own capitals and apostrophes, with the article that it calls for."""
    old = message.text[place.start : place.end]
    opens_sentence = place.start == place.sentence.start
    if _writes_small_i(old, place.sentence.text, message.text):
        wording = _CAPITAL_I.sub("i", wording)
    if "\u2019" in message.text:
        wording = wording.replace("'", "\u2019")
    keeps_capital = not opens_sentence or _CAPITAL_I.match(old) or old[:2].isupper()
    new = wording.format(old if keeps_capital else old[0].lower() + old[1:], **place.found.groupdict(""))
    if place.sentence.text.isupper():
        new = new.upper()
    elif opens_sentence and old[0].isupper():
        new = capitalized(new)
    article = _ARTICLE_BEFORE.search(message.text, max(0, place.start - 3), place.start)
    if article is None:
        return message.change(place.start, place.end, new)
    fitting = article_for(article[1], new)
    return message.change(
        article.start(), place.end, f"{fitting.upper() if new.isupper() else fitting} {new}"
    )


def _writes_small_i(*nearest_first: str) -> bool:
    leads = (len(_SMALL_I.findall(text)) - len(_CAPITAL_I.findall(text)) for text in nearest_first)
    return next(filter(None, leads), 0) > 0


def _exclamations(message: Message, changed: list[RuleMatch]) -> Iterator[Change]:
    """Only where the vivid words are near the end, or the stress would fall on something plain."""
    for sentence in dict.fromkeys(p.sentence for p in changed if p.sentence.end - p.end < _NEARBY):
        if _FULL_STOP.search(sentence.text) and not _is_question(sentence):
            yield message.change(sentence.end - 1, sentence.end, "!")
