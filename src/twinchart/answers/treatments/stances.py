"""What one line says of each treatment that it names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise

from twinchart.answers.treatments import phrases
from twinchart.oncology.lexicon import Lexicon

_SLOT = re.compile(r"[DST]")
_REACH = 160


class Stance(Enum):
    ADVISED = auto()
    REJECTED = auto()
    WAITING = auto()
    MENTIONED = auto()
    """History, or a remark in passing."""


@dataclass(slots=True)
class TreatmentMention:
    names: tuple[str, ...] = ()
    stance: Stance = Stance.ADVISED
    timing: str = ""
    """One of the words of `phrases.TIMING`."""
    intent: str = ""
    operation: bool = False
    follows: bool = False
    """It comes after "then" or the like."""
    urged: bool = False
    """A word such as "recommend" stands beside it."""
    listed: bool = False
    """It stands in a list or a heading."""
    label: bool = False
    """It heads what follows, as in "Chemotherapy: ..."."""


def _mask(text: str, lexicon: Lexicon) -> tuple[str, list[TreatmentMention]]:
    """The text as `phrases` reads it, and a mention for each of its capital letters."""
    found = lexicon.find(text)
    edges = [0, *(edge for one in found for edge in one[:2]), len(text)]
    gaps = [text[start:end].lower() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    mentions = []
    pieces = [gaps[0]]
    for one, gap in zip(found, gaps[1:], strict=True):
        family = lexicon.family(one.names[0])
        letter = {"surgery": "S", "biomarker-testing": "T"}.get(family, "D")
        spelled = text[one.start : one.end].lower()
        timing = "preop" if "neoadjuvant" in spelled or spelled == "tnt" else ""
        mentions.append(TreatmentMention(one.names, timing=timing, operation=letter == "S"))
        pieces += [letter, gap]
    masked = phrases.NAME_ENDING.sub("", "".join(pieces))
    for pattern, word in phrases.TIME_WORDS:
        slots = {
            slot.start(): mention for slot, mention in zip(_SLOT.finditer(masked), mentions, strict=True)
        }
        for match in pattern.finditer(masked):
            for slot in _SLOT.finditer(masked, *match.span()):
                del slots[slot.start()]
        masked, mentions = pattern.sub(word, masked), list(slots.values())
    return masked, mentions


def read_line(text: str, lexicon: Lexicon) -> tuple[str, list[TreatmentMention]]:
    """The masked line, and what it says of each treatment."""
    masked, mentions = _mask(text, lexicon)
    remaining, boundary = iter(mentions), phrases.SENTENCES.boundary
    # A stop within brackets ends no sentence.
    for sentence in boundary.split(phrases.BRACKETS.sub(lambda aside: boundary.sub(", ", aside[0]), masked)):
        _read_with_brackets(sentence, remaining)
    _order_around_surgery([mention for mention in mentions if mention.stance is Stance.ADVISED])
    return masked, mentions


def _first(pattern: re.Pattern[str], *texts: str) -> str:
    return next((found[0] for found in map(pattern.search, texts) if found), "")


def _read_with_brackets(sentence: str, remaining: Iterator[TreatmentMention]) -> None:
    """Brackets speak of the treatment before them, and what they name takes after it."""
    pieces = phrases.BRACKETS.split(sentence)
    main: list[TreatmentMention] = []
    remarks: list[list[str]] = []
    asides: list[tuple[str, list[TreatmentMention], TreatmentMention]] = []
    outside = []
    adjacent = False
    for at, piece in enumerate(pieces):
        named = [next(remaining) for _ in _SLOT.findall(piece)]
        if at % 2 == 0:
            main += named
            remarks += [[] for _ in named]
            outside.append(piece)
            adjacent = bool(named or (adjacent and not piece))
            continue
        if named:
            asides.append((piece, named, main[-1] if main else TreatmentMention()))
        if not main and not named:
            outside.append(f" {piece}")
        elif main and not re.search("[DS]", piece):
            remarks[-1].append(piece)
    _read_sentence("".join(outside), main, [", ".join(remark)[:_REACH] for remark in remarks])
    # The prompt's own form, "AC, then paclitaxel (before surgery, curative)", speaks for the whole line.
    closing = _said_in(", ".join(remarks[-1])) if main else TreatmentMention()
    if closing.timing and closing.intent and not any(mention.operation for mention in main):
        for mention in main:
            inherit(mention, closing)
    for piece, named, host in asides:
        _read_sentence(piece, named, [""] * len(named))
        for mention in named:
            inherit(mention, host)


def inherit(mention: TreatmentMention, host: TreatmentMention) -> None:
    if mention.stance is Stance.ADVISED:
        mention.stance = host.stance
    mention.timing = mention.timing or host.timing
    mention.intent = mention.intent or host.intent


def _read_sentence(sentence: str, mentions: list[TreatmentMention], remarks: list[str]) -> None:
    if not mentions:
        return
    gaps = _SLOT.split(sentence)
    places = [slot.start() for slot in _SLOT.finditer(sentence)]
    carried = TreatmentMention()
    label, colon, _ = gaps[0].partition(":")
    if colon:
        carried = heading(label[-_REACH:])
    for start, end in pairwise([*_list_starts(gaps), len(mentions)]):
        head = (_halves(gaps[start])[1] if start else gaps[0])[-_REACH:]
        tail = (_halves(gaps[end])[0] if end < len(mentions) else gaps[end])[:_REACH]
        # A condition may name a test or a treatment, and so reach past it: "if D fails".
        if end < len(mentions) and tail == gaps[end] and (sentence[places[end]] == "T" or " if " in tail):
            tail += sentence[places[end] : places[end] + _REACH].partition(",")[0]
        if phrases.OTHERWISE.search(head) and carried.stance is Stance.WAITING:
            carried.stance = Stance.ADVISED
        opening = head if start == 0 or head != gaps[start] else ""
        if phrases.IF.search(opening + sentence[places[start]]):
            carried.stance = Stance.WAITING
        stance = _stance(head, tail) or carried.stance
        if phrases.AFTER_THE_TEST.search(sentence[max(0, places[start] - _REACH) : places[start]]):
            stance = Stance.WAITING
        if start and mentions[start - 1].operation and phrases.AFTER.fullmatch(head):
            stance, head = mentions[start - 1].stance, "preop "
        said = phrases.REASON.split(tail, maxsplit=1)[0]
        lead = _said_in(head if opening or not start or head.endswith(("op ", "ive ")) else "")
        for at in range(start, end):
            own = _said_in(remarks[at])
            mentions[at].timing = mentions[at].timing or own.timing
            mentions[at].intent = own.intent
            mentions[at].stance = _remarked(remarks[at]) or stance
        follows = phrases.THEN.search(gaps[start]) is not None
        _share(mentions[start:end], gaps[start:end], lead, _said_in(said), carried)
        for mention in mentions[start:end]:
            mention.follows = follows
            mention.urged = bool(_first(phrases.ADVISED, head, tail))
        mentions[end - 1].label = gaps[end].startswith(":") or sentence.strip() in ("D", "S")
        if mentions[end - 1].label and end < len(mentions):
            carried = replace(mentions[end - 1], names=())
        elif start == 0 and stance is Stance.ADVISED and not any(m.operation for m in mentions):
            carried.timing, carried.intent = lead.timing or carried.timing, lead.intent or carried.intent


def _share(
    listed: list[TreatmentMention],
    gaps: list[str],
    lead: TreatmentMention,
    closing: TreatmentMention,
    carried: TreatmentMention,
) -> None:
    """An adjective reaches forward through a list, and what comes after a treatment reaches back."""
    closings = []
    for mention in reversed(listed):
        closing = TreatmentMention(
            timing=mention.timing or closing.timing, intent=mention.intent or closing.intent
        )
        closings.append(closing)
    for at, mention in enumerate(listed):
        if at:
            own = _said_in(gaps[at])
            lead = TreatmentMention(timing=own.timing or lead.timing, intent=own.intent or lead.intent)
        mention.timing = mention.timing or lead.timing or closings[-1 - at].timing or carried.timing
        mention.intent = mention.intent or lead.intent or closings[-1 - at].intent or carried.intent
        if mention.operation:
            lead = TreatmentMention(intent=lead.intent)


def heading(text: str) -> TreatmentMention:
    """What a heading or a label says of all that it governs."""
    said = _said_in(text)
    last = re.split(r"[.,;] ", text)[-1]
    if phrases.HEADS_WAITING.search(text):
        said.stance = Stance.WAITING
    elif phrases.HEADS_REJECTED.search(last):
        said.stance = Stance.REJECTED
    elif phrases.HEADS_PAST.search(last) and not phrases.HEADS_PLAN.search(last):
        said.stance = Stance.MENTIONED
    return said


def _said_in(text: str) -> TreatmentMention:
    timings, intents = set(phrases.TIMING.findall(text)), set(phrases.INTENT.findall(text))
    timing = "periop" if {"preop", "postop"} <= timings else _first(phrases.TIMING, text)
    return TreatmentMention(timing=timing, intent=intents.pop() if len(intents) == 1 else "")


def _list_starts(gaps: list[str]) -> Iterator[int]:
    """Where each list of treatments begins. A lone comma parts two clauses: "No surgery, radiation only"."""
    yield 0
    links = [None, *(phrases.LINK.fullmatch(gap) for gap in gaps[1:-1]), None]
    fronted = phrases.FRONTED.match(gaps[0]) is not None and "," not in gaps[0]
    in_series = False
    for at, link in enumerate(links[1:-1], 1):
        joined = link is not None
        if link and link["comma"]:
            goes_on = not link["word"] and links[at + 1] is not None
            gives_examples = link["word"] in ("such as", "like", "including", "or", "nor")
            joined = in_series = not fronted and (in_series or goes_on or gives_examples)
            fronted = False
        elif link and link["word"] == "with":
            joined = not re.search(r"\breplac", gaps[at - 1])
        elif link and link["word"] == "and" and gaps[at + 1].startswith((" is ", " has ", " should ")):
            joined = not phrases.ADVISED.search(gaps[at - 1])
        if not joined:
            in_series = False
            yield at


def _halves(gap: str) -> tuple[str, str]:
    """What belongs to the treatment before a gap, and what to the one after. With no break, all to both."""
    if found := phrases.CLAUSE_BREAK.search(gap):
        return gap[: found.start()].rstrip(", "), gap[found.start() :]
    before, comma, after = gap.rpartition(",")
    return (before, after) if comma else (gap, gap)


def _stance(head: str, tail: str) -> Stance | None:
    if phrases.PAST.search(head) or phrases.SUPPOSED.search(head):
        return Stance.MENTIONED
    if phrases.DENIED.search(head) or phrases.REJECTED.match(tail):
        return Stance.REJECTED
    if phrases.DONE.match(tail) or phrases.IN_PASSING.search(head):
        return Stance.MENTIONED
    return Stance.WAITING if phrases.WAITS.search(tail) else None


def _remarked(remark: str) -> Stance | None:
    parts = [f": {part}" for part in re.split(r", | - ", remark) if part]
    if any(map(phrases.REJECTED.match, parts)):
        return Stance.REJECTED
    if any(phrases.DONE.match(part) or phrases.DONE_REMARK.fullmatch(part) for part in parts):
        return Stance.MENTIONED
    return Stance.WAITING if any(map(phrases.WAITS.search, parts)) else None


def _order_around_surgery(advised: list[TreatmentMention]) -> None:
    """The order gives each its timing, as in "FLOT, then gastrectomy, then FLOT"."""
    at = next((at for at, mention in enumerate(advised) if mention.operation), None)
    if at is None:
        return
    for mention in advised[:at] if advised[at].follows else ():
        mention.timing = mention.timing or "preop"
    later = False
    for mention in advised[at + 1 :]:
        later = later or (mention.follows and not mention.operation)
        if later:
            mention.timing = mention.timing or "postop"
