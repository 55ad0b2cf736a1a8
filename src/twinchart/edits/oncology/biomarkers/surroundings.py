"""What the words around a marker say of it: whose it is, and whether it is a result at all."""

import re

from twinchart.text.sentences import SentenceSplitter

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
    r"\b(?:(?:reference ranges?|legend|scoring|clones|(?<!per )criteria)\b.*"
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
_RECEPTOR = re.compile(r"[-+/]| (?:pos|neg)\w+ (?!for)")
_OF_THE_ROOM = re.compile(r" (?:visits?|work-?up|physician|doctor|note|course|labs)\b")
_EMERGENCY_ROOM = re.compile(r"\b(?:in|to|from|at|via) (?:the |an |our |a local |an outside )?$", re.I)


def before(text: str, at: int) -> str:
    """The sentence up to `at`."""
    return _SPLITTER.last(text[max(0, at - _REACH) : at])


def after(text: str, at: int) -> str:
    """The sentence from `at`, without its full stop."""
    return _SPLITTER.first(text[at : at + _REACH])


def is_aside(text: str, start: int, end: int) -> bool:
    """Whether these words are a relative's, a method note's or a legend's, and so not the patient's."""
    left, right = before(text, start), after(text, end)
    return bool(
        _OF_A_RELATIVE.search(left)
        or _IN_A_RELATIVE.match(right)
        or _NOTE_BEFORE.search(left)
        or _NOTE_AFTER.match(right)
    )


def is_emergency_room(text: str, name: re.Match[str]) -> bool:
    if name[0] != "ER":
        return False
    right = after(text, name.end())
    gone_to = _EMERGENCY_ROOM.search(before(text, name.start())) and not _RECEPTOR.match(right)
    return bool(gone_to or _OF_THE_ROOM.match(right))
