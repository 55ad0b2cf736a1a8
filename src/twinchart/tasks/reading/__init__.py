"""Read a level from a reply. A reply that is not clear is unusable, never a guess.

`unwrap` and `json_answers` reduce a reply to plain prose, `scales` finds where that prose names a level,
and `claims` weighs what it says of each, by the wording listed in `phrases`.
"""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from twinchart.models.model import Failure
from twinchart.tasks.reading.claims import Weight, claims_in, settle
from twinchart.tasks.reading.phrases import LABEL, REFUSAL, WANTS_MORE
from twinchart.tasks.reading.scales import NumberedScale, Scale, WordScale
from twinchart.tasks.reading.unwrap import plain_characters, unwrap
from twinchart.tasks.task import Decision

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


def _reader(scale: Scale) -> Callable[[str], Decision]:
    def read(reply: str) -> Decision:
        if reply in scale.levels:
            return reply
        prose, said, cut_off = unwrap(reply, lambda text: bool(claims_in(text, scale)))
        declines = REFUSAL.search(said.lower()) is not None
        # Beside a refusal or a cut, a level named in passing is no answer.
        least = Weight.SUPPORTED if declines or WANTS_MORE.search(prose) else Weight.NAMED
        decision = settle(claims_in(prose, scale), Weight.ANSWERED if cut_off else least)
        if decision is not None:
            return decision
        if cut_off:
            return Failure.TRUNCATED
        return Failure.REFUSED if declines else Failure.AMBIGUOUS

    # Most audits see the same few short replies again and again.
    cached = lru_cache(maxsize=4096)(read)
    return lambda reply: cached(reply) if len(reply) <= _LONGEST_CACHED else read(reply)
