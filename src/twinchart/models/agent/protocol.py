"""Read one reply in the text protocol. Whichever comes first, a call or the answer, is what it says."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from twinchart.core import Call
from twinchart.models.agent.arguments import literal
from twinchart.models.agent.wording import TOOL
from twinchart.text.thinking import without_thinking

_LABEL = r"action[ _]?input|action|observation|final[ _]?answer|thought"
_MARK = re.compile(
    rf"""^[ \t>#*_`]{{0,12}}(?P<bullet>(?:[-+•]|\d\d?[.)])\ [*_`]{{0,3}})?
        (?P<label>{_LABEL})(?:\ ?\d\d?)?(?:[*_`\ ]{{0,4}}:(?:[*_]{{1,3}}(?=\s|$))?|[*_\ ]{{0,4}}$)
    |(?<=[ ,;])\*{{0,2}}(?P<inline>(?-i:Action\ Input|Action|Observation|Final\ Answer))\*{{0,2}}:(?:\*\*)?
    |^[ \t>*`-]{{0,12}}(?=read_section[`*]{{0,2}}\ ?[(\[{{:])
    |(?=read_section\([^()\n]{{1,300}}\)[`*.\s]{{0,8}}\Z)
    |(?:^|(?<=<tool_call>)|(?<=\[TOOL_CALLS\]))(?=[ \t]{{0,8}}\[?\s{{0,8}}\{{)""",
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_ACTION = re.compile(
    r"[\s*`\"'\[]*(?:(?:use|call) (?:the )?`?)?(?:functions\.)?"
    r"(read.sections?|final.answer|[\w.-]*\w)[*`\"']*(.*)",
    re.IGNORECASE | re.DOTALL,
)
_FENCE = re.compile(r"```(?:[a-z_]*\n)?")
_ATTEMPT = re.compile(r"""["'=]read_section\b|<tool_call>""", re.IGNORECASE)
_ANSWERS = ("finalanswer", "finish", "answer")
_NO_ACTION = ("none", "no", "n")
_TOOL_KEYS = ("action", "tool", "name", "function")
_ARGUMENT_KEYS = ("actioninput", "arguments", "args")


@dataclass(frozen=True)
class Calls:
    said: str
    """The reply, less its thinking and whatever it made up after the calls."""
    calls: tuple[Call, ...]
    """Empty where a call was meant and cannot be read."""
    whole: bool = False
    """The model went on after them, so a reply that was cut off has lost none."""


class _ReplyPart(NamedTuple):
    label: str
    """Empty for a call that has no label."""
    start: int
    text: str
    text_start: int
    in_prose: bool


def read_reply(reply: str, seen: Sequence[str] = ()) -> Calls | str:
    """The calls, or the final answer. `seen` are the texts that the agent has read, and so may quote."""
    text, unfinished = without_thinking(reply.replace("\r\n", "\n").strip())
    text = text.lstrip().removeprefix("<|message|>")  # gpt-oss writes it after its thinking
    parts, shown = _parts(text, seen), _plain("".join(seen))
    calls: list[Call] = []
    invented = False
    for at, part in enumerate(parts):
        if calls and part.label in ("observation", "finalanswer"):
            return Calls(text[: part.start].strip(), tuple(calls), whole=True)
        if part.label == "observation" and not part.in_prose:
            invented = invented or not _quotes(part.text, shown)
        elif part.label == "finalanswer":
            return Calls(text, ()) if invented else text[part.text_start : _runs_on(parts[at:])].strip()
        for call in _calls(parts, at):
            if _plain(call.tool) not in _ANSWERS:
                calls.append(call)
            elif not calls:
                return Calls(text, ()) if invented else call.arguments
    labels = {part.label for part in parts}
    acts = any(map(_acts, parts))
    if (
        calls
        or _ATTEMPT.search(text)
        or "actioninput" in labels
        or ("thought" in labels and (acts or invented))
    ):
        return Calls(text.strip(), tuple(calls))
    return reply if unfinished else text.strip()


def is_the_tool(name: str) -> bool:
    return _plain(name.removeprefix("functions.")).removesuffix("s") == _plain(TOOL.name)


def _parts(text: str, seen: Sequence[str]) -> list[_ReplyPart]:
    # A section that the model copies out is still chart text, whatever it looks like.
    copies = (each.replace("\r\n", "\n").strip() for each in seen)
    quoted = [range(at, at + len(copy)) for copy in copies if (at := text.find(copy)) > 0]
    marks = [mark for mark in _MARK.finditer(text) if not any(mark.start() in span for span in quoted)]
    ends = [*(mark.start() for mark in marks[1:]), len(text)]
    parts: list[_ReplyPart] = []
    for mark, end in zip(marks, ends, strict=False):
        label = _plain(mark["label"] or mark["inline"] or "")
        last = parts[-1] if parts else None
        if last and not label and _awaits_more(last):
            parts[-1] = last._replace(text=text[last.text_start : end])
        else:
            in_prose = bool(mark["bullet"] or mark["inline"])
            parts.append(_ReplyPart(label, mark.start(), text[mark.end() : end], mark.end(), in_prose))
    return parts


def _awaits_more(part: _ReplyPart) -> bool:
    """What follows is the rest of this part, though it looks like a call of its own."""
    text = _FENCE.sub("", part.text).strip(" \n`*")
    is_open = text.count("{") + text.count("[") > text.count("}") + text.count("]")
    names_tool = part.label == "action" and is_the_tool(text)
    return part.label in ("", "action", "actioninput") and (not text or is_open or names_tool)


def _calls(parts: list[_ReplyPart], at: int) -> list[Call]:
    part = parts[at]
    if part.label not in ("", "action"):
        return []
    text = _FENCE.sub("", part.text).strip()
    if re.match(r"\[?\s*\{", text):
        return list(_in_json(_leading_value(text)))
    action = _ACTION.match(text)
    if not action or _tool(part) in _NO_ACTION:
        return []
    tool, rest = action.groups()
    announces = "finalanswer" in _plain(text) and not is_the_tool(tool)
    if announces and any(each.label == "finalanswer" for each in parts[at:]):
        return []
    inputs = [each.text for each in parts[at + 1 : at + 2] if each.label == "actioninput"]
    bracketed = re.match(r"\((.*)\)|\[(.*)\]|\(([^()]*)\)|\[([^][]*)\]", rest.lstrip(" "))
    written = bracketed[bracketed.lastindex or 0] if bracketed else rest.lstrip(":, ")
    if _plain(tool) in _ANSWERS:
        whole = rest.strip()[1:-1] if rest[:1] in ("[", "(") and rest.rstrip()[-1] in "])" else rest
        answer = (inputs[0] if inputs else whole.lstrip(":")).strip()
        return [Call("", tool, answer)] if answer else []
    # A chart and an answer have their own "Action: continue tamoxifen".
    like_code = not part.in_prose and ("_" in tool or rest[:1] in ("(", "["))
    if is_the_tool(tool) or inputs or like_code:
        return [Call("", tool, _arguments(inputs[0] if inputs else written))]
    return []


def _in_json(value: object) -> Iterator[Call]:
    if isinstance(value, list):
        for item in value:
            yield from _in_json(item)
    if not isinstance(value, dict):
        return
    fields = {_plain(str(key)): item for key, item in value.items()}
    yield from _in_json([fields.get("function"), fields.get("toolcalls"), fields.get("action")])
    tool = next((fields[key] for key in _TOOL_KEYS if isinstance(fields.get(key), str)), "")
    # An answer can hold {"name": "FOLFOX", "parameters": ...}, so those keys alone make no call.
    keys = (*_ARGUMENT_KEYS, "parameters", "input") if "_" in tool else _ARGUMENT_KEYS
    given = [fields[key] for key in keys if key in fields]
    if is_the_tool(tool):
        given += [item for key, item in fields.items() if key.startswith("section")] or [""]
    elif not tool and "finalanswer" in fields:
        tool, given = "Final Answer", [fields["finalanswer"]]
    if tool and given:
        yield Call("", tool, given[0] if isinstance(given[0], str) else json.dumps(given[0], default=str))


def _arguments(text: str) -> str:
    """A value, a list with a name on each line, or one line. What follows is chatter."""
    text = _FENCE.sub("", text).strip().strip("`")
    if (value := _leading_value(text)) is not None:
        return json.dumps(value, default=str)
    listed = re.match(r"(?:[ \t]*[-*] .*\n?)+", text)
    return listed[0] if listed else text.partition("\n")[0]


def _leading_value(text: str) -> object:
    if not text.startswith(("{", "[")):
        return None
    try:
        value, end = json.JSONDecoder(strict=False).raw_decode(text)
    except (ValueError, RecursionError):
        return literal(text[: max(text.rfind("}"), text.rfind("]")) + 1])
    return None if text[end:].startswith(",") else value


def _runs_on(parts: list[_ReplyPart]) -> int | None:
    """Where a model that has answered goes on to play both sides."""
    for at, part in enumerate(parts):
        if any(each.label == "observation" for each in parts[at + 1 : at + 3]) and _calls(parts, at):
            return parts[at - 1].start if parts[at - 1].label == "thought" else part.start
    return None


def _quotes(text: str, shown: str) -> bool:
    return all(_plain(line) in shown for line in text.strip().partition("\n\n")[0].splitlines())


def _acts(part: _ReplyPart) -> bool:
    return part.label == "action" and not part.in_prose and _tool(part) not in _NO_ACTION


def _tool(part: _ReplyPart) -> str:
    action = _ACTION.match(part.text)
    return _plain(action[1]) if action else "none"


def _plain(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
