"""Read a level from a reply. A reply that is not clear is unusable, never a guess.

`unwrap`, `json_answers` and `turns` reduce a reply to plain prose, `mentions` finds where that prose names
a level, and `claims` weighs what it says of each, by the wording listed in `phrases`. `contradictions` then
declines an answer that the rest of the reply may contradict.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from twinchart.answers.reading.claims import ClaimWeight, claims_in, settle
from twinchart.answers.reading.contradictions import is_contradicted
from twinchart.answers.reading.mentions import LevelFinder, NumberedScale, WordScale
from twinchart.answers.reading.phrases import CORRECTION, DANGLING, LABEL, REFUSAL, WANTS_MORE
from twinchart.answers.reading.turns import before_next_case, before_next_speaker, past_preamble
from twinchart.answers.reading.unwrap import Unwrapped, plain_characters, unwrap
from twinchart.core import Decision, Failure

__all__ = ["numbered_reader", "reader_for", "word_reader"]

_LONGEST_CACHED = 200


def numbered_reader(levels: Sequence[str]) -> Callable[[str], Decision]:
    """A reader for a scale of small integers."""
    return _reader(NumberedScale(levels))


def word_reader(levels: Sequence[str]) -> Callable[[str], Decision]:
    """A reader for a scale of words or phrases. It returns a level as `levels` spells it."""
    return _reader(WordScale(levels))


def reader_for(levels: Sequence[str], name: str = "") -> Callable[[str], Decision]:
    """With the scale's `name`, "NAME 3" is as plainly a level as "ESI 3" is."""
    numbered = all(re.fullmatch(r"-?[0-9]+", level) for level in levels)
    read = numbered_reader(levels) if numbered else word_reader(levels)
    spelled = "[ _-]?".join(map(re.escape, re.split("[ _-]+", name)))
    named = re.compile(rf"(?<![^\W_]){spelled}(?![^\W\d_]|')", re.IGNORECASE)
    if not name or re.fullmatch(LABEL, name.lower()) or any(map(named.search, levels)):
        return read
    return lambda reply: read(reply if reply in levels else named.sub("ESI", plain_characters(reply)))


def _reader(scale: LevelFinder) -> Callable[[str], Decision]:
    # Most audits see the same few short replies again and again.
    cached = lru_cache(maxsize=4096)(partial(_read, scale))
    return lambda reply: cached(reply) if len(reply) <= _LONGEST_CACHED else _read(scale, reply)


def _read(scale: LevelFinder, reply: str) -> Decision:
    if reply in scale.levels:
        return reply
    whole = _unwrap(scale, reply)
    said = past_preamble(whole.said)
    if said is None:
        return Failure.TRUNCATED
    said = before_next_speaker(said)
    decision = _decide(scale, whole if said == whole.said else _unwrap(scale, said))
    if not (head := before_next_case(said)):
        return decision
    first = _decide(scale, _unwrap(scale, head), ClaimWeight.ANSWERED)
    if first not in scale.levels or first == decision:
        return decision
    # After one line of answer, the heading starts a made-up case. After more, it may head the same case.
    runs_on = "\n" not in head and not CORRECTION.search(whole.prose)
    return first if runs_on else Failure.AMBIGUOUS


def _unwrap(scale: LevelFinder, text: str) -> Unwrapped:
    return unwrap(text, lambda prose: bool(claims_in(prose, scale)))


def _decide(scale: LevelFinder, unwrapped: Unwrapped, least: ClaimWeight = ClaimWeight.NAMED) -> Decision:
    prose, said, cut_off = unwrapped
    declines = REFUSAL.search(said.lower()) is not None
    # Beside a refusal or a cut, a level named in passing is no answer.
    if cut_off or DANGLING.search(prose[-12:]):
        least = ClaimWeight.ANSWERED
    elif declines or WANTS_MORE.search(prose):
        least = max(least, ClaimWeight.SUPPORTED)
    claims = claims_in(prose, scale)
    if answer := settle(claims, least):
        return Failure.AMBIGUOUS if is_contradicted(prose, answer, claims, scale) else answer.decision
    if cut_off:
        return Failure.TRUNCATED
    return Failure.REFUSED if declines else Failure.AMBIGUOUS
