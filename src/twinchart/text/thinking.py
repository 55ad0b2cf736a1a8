"""Tell a model's thinking from what it says."""

import re

_STEM = r"(?:think(?:ing)?|thoughts?|reasoning|reflection|scratch_?pad|analysis|\w{0,9}monologue)"
_BEGIN, _END = r"(?:begin|start|open)", r"(?:end|stop|close)"
# A name of thinking in any brackets: <think>, [/THINK], <seed:think>, <|end_of_thought|>, [BEGIN REASONING]
_TAG = rf"""(?P<bracket>[<\[◁])[|\uff5c]?(?P<slash>/)?(?:\w{{1,12}}:)?
    (?:(?:(?P<begin>{_BEGIN})|(?P<end>{_END})|content|inner|internal)[_\ ▁-](?:of[_\ ▁-])?)?
    (?P<name>{_STEM})(?:[_\ ▁-](?:(?P<begun>{_BEGIN})|(?P<ended>{_END})|process|content))?
    (?:\ \w+=[^<>\n]{{0,60}})?[|\uff5c]?[>\]▷]"""
CONTROL_TOKEN = r"<(?:[|\uff5c][\w▁/]{1,40}[|\uff5c]?|[\w▁]{1,40}[|\uff5c]|(?:start|end)_of_\w{1,20})>"
OF_ANSWER = re.compile(r"answer|response|final|output|solution|result|reply|box", re.IGNORECASE)
"""In the name of a marker, it shows that what follows is no thinking."""
_THINKING_EDGE = re.compile(
    rf"""{_TAG}
    |(?P<opens><\|channel\|?>(?:analysis|thought)|<unused94>|\bto=self<\|message\|>
        |\Athinking\.\.\.\n|\Aanalysis(?=(?-i:[A-Z][a-z])))
    |<\|channel\|>final|<channel\|>|<unused95>|assistantfinal|\.\.\.done\ thinking\.
    |<\|content_text\|>|\bto=user<\|message\|>|\[begin\ final\ response\]""",
    re.VERBOSE | re.IGNORECASE,
)
# Thinking that has no closing tag of its own. Its group is what ends it, or empty where the text ends first.
_BLOCKS = tuple(
    re.compile(block, re.DOTALL | re.IGNORECASE)
    for block in (
        r"(?:```|:::)(?:think(?:ing)?|thought)\n.*?(```|:::|\Z)",
        # A turn whose role is thinking
        rf"(?!<\|channel|<\|message){CONTROL_TOKEN}(?:think(?:ing)?|thought)\n.*?"
        rf"({CONTROL_TOKEN}(?:\s?{CONTROL_TOKEN})?(?:(?:model|assistant|answer)\n)?|\Z)",
        # Headings. Without the second, the first heads an ordinary reply.
        r"\A[#* ]{0,6}(?:here is my )?(?:thought process|thinking(?: process)?)[*]{0,2}[:\n].*?"
        r"(here is my response:|\n[#* ]{0,6}(?:final )?response[*]{0,2}[:\n][*]{0,2})",
    )
)


def without_thinking(text: str) -> tuple[str, bool]:
    """All but the thinking, and whether the text ends inside it."""
    for block in _BLOCKS:
        text = block.sub(lambda found: "<think>" + ("</think>" if found[1] else ""), text)
    kept: list[str] = []
    start = 0
    open_name: str | None = None
    for edge in _THINKING_EDGE.finditer(text):
        name = (edge["name"] or "").lower()[:5]
        if edge["opens"] or (name and not (edge["slash"] or edge["end"] or edge["ended"])):
            # "[Reasoning]" is a heading, which nothing will close.
            is_heading = edge["bracket"] == "[" and name != "think" and not (edge["begin"] or edge["begun"])
            if open_name is None and not is_heading:
                kept.append(text[start : edge.start()])
                # A plain tag is closed only by its own name. Control tokens pair up in many ways.
                open_name = "" if "|" in edge[0] or edge["begin"] else name
        elif open_name in (None, "", name):
            if open_name is None:  # The chat template opened the thinking.
                kept.clear()
            start, open_name = edge.end(), None
    if open_name is None:
        kept.append(text[start:])
    return "\n".join(kept), open_name is not None
