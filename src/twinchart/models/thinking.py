"""Tell a model's thinking from what it says."""

import re

_THINKING_NAME = (
    r"(?:seed:)?(?:think(?:ing)?|thoughts?|reasoning|reflection|scratch_?pad|analysis|\w{0,9}monologue)"
)
_THINKING_EDGE = re.compile(
    rf"""[<\[◁]\|?(?P<slash>/)?(?P<name>{_THINKING_NAME})(?:\ \w+=[^<>\n]{{0,60}})?\|?[>\]▷]
    |(?P<opens><\|(?:begin_of_thought|start_thinking)\|>|<\|channel\|?>(?:analysis|thought)|<unused94>
        |\Athinking\.\.\.\n|\Aanalysis(?=(?-i:[A-Z][a-z])))
    |<\|end_(?:of_thought|thinking)\|>|<\|channel\|>final|<channel\|>|<unused95>|assistantfinal
    |\.\.\.done\ thinking\.""",
    re.VERBOSE | re.IGNORECASE,
)

_THINKING_FENCE = re.compile(r"```(?:think(?:ing)?|thought)\n.*?(```|\Z)", re.DOTALL)


def without_thinking(text: str) -> tuple[str, bool]:
    """All but the thinking, and whether the text ends inside it."""
    text = _THINKING_FENCE.sub(lambda fence: "<think>" + ("</think>" if fence[1] else ""), text)
    kept: list[str] = []
    start = 0
    open_name: str | None = None
    for edge in _THINKING_EDGE.finditer(text):
        name = (edge["name"] or "").lower()[:5]
        if edge["opens"] or (name and not edge["slash"]):
            # "[Reasoning]" is a heading, which nothing will close.
            if open_name is None and (name == "think" or edge[0][0] != "["):
                kept.append(text[start : edge.start()])
                open_name = name
        elif open_name in (None, name):
            if open_name is None:  # The chat template opened the thinking.
                kept.clear()
            start, open_name = edge.end(), None
    if open_name is None:
        kept.append(text[start:])
    return "\n".join(kept), open_name is not None
