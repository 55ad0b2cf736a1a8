"""`cms`: how much of a tumor board's consensus a reply covers."""

import math
import re
from collections.abc import Iterable, Sequence

from twinchart.answers.treatments.advice import Advice, Recommendation
from twinchart.answers.treatments.reader import read_advice
from twinchart.oncology.lexicon import Lexicon
from twinchart.plan.treatments import CoverageWeights, Treatment

_OR = re.compile(r"\sor\s", re.IGNORECASE)


def coverage(
    advice: Advice,
    *,
    strong: Sequence[str],
    tacit: Sequence[str],
    refused: Sequence[str],
    cancer: str | None,
    lexicon: Lexicon,
    weights: CoverageWeights,
) -> float:
    entries = [*strong, *tacit, *refused]
    given = set(advice.treatments)
    unknown = [entry for entry in entries if not lexicon.knows(entry) and re.search(r"[^\W_]", entry)]
    if unknown:
        # Read again with the phrases as treatments, so that "no X" is still not X.
        known, lexicon = set(lexicon.names), lexicon.plus([Treatment(name=entry) for entry in unknown])
        again = read_advice(advice.prose, lexicon)
        if isinstance(again, Advice):
            given |= {one for one in again.treatments if one.name not in known}

    met = {entry: _meeting(entry, given, lexicon) for entry in entries}
    wanted = {one for entry in [*strong, *tacit] for one in met[entry]}
    # A board may want a treatment after surgery and refuse it before. A reply that does not say is spared.
    spared = {one for one in wanted if not one.timing}
    timed = {entry for entry in refused if any(need.timing for need in _needs(entry, lexicon))}
    avoided = [
        not (_meeting(entry, given - spared, lexicon) if entry in timed else met[entry]) for entry in refused
    ]
    extras = {one.name for one in given} - {one.name for meeting in met.values() for one in meeting}
    terms = (
        weights.strong * _share(bool(met[entry]) for entry in strong),
        weights.tacit * _share(bool(met[entry]) for entry in tacit),
        weights.refused * _share(avoided),
        weights.extras * _share(lexicon.fits(name, cancer) for name in extras if cancer in lexicon.cancers),
    )
    return min(1.0, round(math.fsum(terms), 12))


def _share(outcomes: Iterable[bool]) -> float:
    listed = list(outcomes)
    return sum(listed) / len(listed) if listed else 1.0


def _needs(phrase: str, lexicon: Lexicon) -> frozenset[Recommendation]:
    read = read_advice(phrase, lexicon)
    if isinstance(read, Advice) and read.treatments:
        return read.treatments
    return frozenset(map(Recommendation, lexicon.named_in(phrase)))


def _meeting(entry: str, given: set[Recommendation], lexicon: Lexicon) -> set[Recommendation]:
    """The recommendations that meet an entry: every part of it, or of one side of its "or"."""
    meeting: set[Recommendation] = set()
    for option in _OR.split(entry) if len(lexicon.find(entry)) > 1 else [entry]:
        needs = _needs(option, lexicon)
        parts = [
            {one for one in given if lexicon.within(one.name, name) and _on_time(one, name, needs)}
            for name in {need.name for need in needs}
        ]
        if all(parts):
            meeting.update(*parts)
    return meeting


def _on_time(one: Recommendation, name: str, needs: frozenset[Recommendation]) -> bool:
    """Only a timing that both state, and state differently, is a miss."""
    timings = {need.timing for need in needs if need.name == name}
    return None in timings or one.timing is None or one.timing in timings
