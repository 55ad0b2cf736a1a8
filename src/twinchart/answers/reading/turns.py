"""Find the reply's own turn: past a preamble in unknown markers, and short of any case that it makes up."""

import re

from twinchart.text.thinking import CONTROL_TOKEN, OF_ANSWER

_CONTROL = re.compile(CONTROL_TOKEN)
_TURN_MARKER = re.compile(r"assistant|model|chatbot|message|text|turn|channel|header|role|im_|end|eo[mst]")
_LEADING = re.compile(rf"\s*+({CONTROL_TOKEN})")
_SENTENCE_END = re.compile(r"\w[.!?]\s+\S")
_NEXT_SPEAKER = re.compile(
    rf"{CONTROL_TOKEN}(?:user|human)\b|<[|\uff5c](?:user|human)|^[#* ]{{0,6}}(?:user|human)\*{{0,2}}:",
    re.IGNORECASE | re.MULTILINE,
)
_NEXT_CASE = re.compile(
    r"""^[#* ]{0,6}(?:(?:next|new|another|second)[ ])?
    (?:patient|case|question|q|example|scenario|input|message|chart|triage[ ]note|(?:chief[ ])?complaint)
    (?:[ ]\#?\w{1,2})?\*{0,2}(?::|$)""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)


def past_preamble(said: str) -> str | None:
    """Prose that an unknown control token opens may be thinking. None where nothing ends it."""
    opener = _LEADING.match(said)
    if not opener or OF_ANSWER.search(opener[1]) or _TURN_MARKER.search(opener[1].lower()):
        return said
    closer = _CONTROL.search(said, opener.end())
    if closer and _CONTROL.sub("", rest := said[closer.end() :]).strip():
        return rest
    return None if _SENTENCE_END.search(said) else said


def before_next_speaker(said: str) -> str:
    """A model that does not stop writes the user's next turn too."""
    found = (turn for turn in _NEXT_SPEAKER.finditer(said) if turn.start())
    return next((said[: turn.start()] for turn in found), said)


def before_next_case(said: str) -> str:
    """What comes before a heading that may start another case, or nothing where there is no such heading."""
    found = (heading for heading in _NEXT_CASE.finditer(said) if heading.start())
    first = "" if _NEXT_CASE.match(said) else next((said[: heading.start()] for heading in found), "")
    return first.strip()
