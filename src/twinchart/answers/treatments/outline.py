"""Split a reply into plain lines, each with the line that heads it.

JSON and tables first become the nested lists that a model might have written in their place.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from twinchart.answers.reading.json_answers import JsonTokens, replace_json
from twinchart.answers.treatments.phrases import HEADS_REASONS, QUALIFIES

_BREAK_TAG = re.compile(r"</?(?:p|br|div|ul|ol|h\d) ?/?>|</li>")
_ITEM_TAG = re.compile(r"<(?:li|item|treatment)>")
_SECTION_TAG = re.compile(r"<(rationale|treatments|plan|not_recommended)>")
_MARKUP = re.compile(r"~~[^~\n]{1,200}~~|</?\w{1,20}>|```\w*|[*`\"#]")
_MARKER = re.compile(
    r"(?P<hashes>#{1,6}) |(?P<number>(?:\*\*)?\(?\d{1,2}[.)]) |(?P<bullet>[-*+] |[•◦▪·]|(?=[✓✗]))"
)
_BOLD = re.compile(r"\*\*[^*]++\*\*:?|[A-Z][A-Z /-]++")
_LABEL = re.compile(r"[\w /-]{1,40}: ")
_NO_VALUE = re.compile(r"n/a|none|not applicable", re.IGNORECASE)
_MOST_QUALIFIERS = 6

# A line heads the lines of a higher rank that follow it. Markdown's headings rank from 1 to 6.
_HEADING, _PROSE, _ITEM = 10, 15, 20

_DEEPEST = 12
_JSON_START = re.compile(r"""\{\s*+(?:["']|\w++\s*+:)|\[\s*+(?=["{]|'\w)""")
_TABLE_RULE = re.compile(r"[|: ]*+-[-|: ]*+")
_NAME_KEY = re.compile(
    r"(?:treatment |drug )?(?:treatment|name|therapy|drug|agent|regimen|modality|option|intervention"
    r"|procedure|recommendation|type|category|details?|plan)s?(?: ?/.*)?"
)
_QUALITY_KEY = re.compile(
    r"(?:is |treatment )?(?:timing|intent|status|goal|setting|phase|when|condition|action|decision"
    r"|recommend(?:ed)?|indicated)\b.*"
)
_PLAIN_VALUES = {"false": "no", "true": "yes", "null": "none", "": "none", "-": "none"}
_BARE_TIMING = re.compile(r"before|after|pre|post")

_JsonFields: TypeAlias = list[tuple[str, "str | _JsonFields"]]


@dataclass(slots=True)
class OutlineLine:
    text: str
    rank: int
    parent: int | None
    qualifiers: int = 0

    @property
    def is_item(self) -> bool:
        return self.rank >= _ITEM

    @property
    def is_heading(self) -> bool:
        return self.rank <= _HEADING or self.text.endswith(":")


def outline(text: str) -> list[OutlineLine]:
    lines: list[OutlineLine] = []
    heads: list[int] = []
    after_gap = False
    text = _ITEM_TAG.sub("\n- ", _SECTION_TAG.sub(lambda tag: f"\n{tag[1]}:\n", text))
    written = _BREAK_TAG.sub("\n", text).expandtabs(4).split("\n")
    for raw in "\n".join(_without_tables(written)).split("\n"):
        body = raw.strip()
        marker = _MARKER.match(body + " ")
        plain = " ".join(_MARKUP.sub("", body[marker.end() if marker else 0 :]).replace("_", " ").split())
        if not plain and not marker:
            after_gap = True
            continue
        rank = _rank(raw, plain, marker)
        if lines and _qualify(lines[-1], plain, rank, after_gap):
            continue
        if rank == _PROSE and heads and _ends_section(lines, heads, plain, after_gap):
            rank = _HEADING
        while heads and lines[heads[-1]].rank >= rank:
            heads.pop()
        lines.append(OutlineLine(plain, rank, heads[-1] if heads else None))
        if rank == _HEADING and not _is_heading(body, plain):
            lines[-1].rank = _PROSE
        if lines[-1].rank != _PROSE:
            heads.append(len(lines) - 1)
        after_gap = False
    return lines


def _is_heading(body: str, plain: str) -> bool:
    return plain.endswith(":") or _BOLD.fullmatch(body) is not None


def _rank(raw: str, plain: str, marker: re.Match[str] | None) -> int:
    indent = len(raw) - len(raw.lstrip())
    if marker and marker["hashes"]:
        return len(marker["hashes"])
    if marker or indent > 1:
        # Bullets below a numbered line belong to it, indented or not.
        return _ITEM + 2 * (indent // 2) + (0 if marker and marker["number"] else 1)
    return _HEADING if _is_heading(raw.strip(), plain) else _PROSE


def _ends_section(lines: list[OutlineLine], heads: list[int], plain: str, after_gap: bool) -> bool:
    """Prose ends what a plain heading governs: after its list, after a gap, or with a label of its own."""
    heading = next((at for at in heads if lines[at].rank == _HEADING), None)
    if heading is None or heading == len(lines) - 1:
        return False
    if _LABEL.match(plain):
        return True
    return (after_gap or lines[-1].is_item) and not HEADS_REASONS.match(lines[heading].text.lower())


def _qualify(above: OutlineLine, plain: str, rank: int, after_gap: bool) -> bool:
    """Fold a line such as "Timing: after surgery" or "Not indicated." into the one that it qualifies."""
    found = QUALIFIES.match(plain)
    if not found or rank <= _HEADING or above.qualifiers == _MOST_QUALIFIERS:
        return False
    value = found["value"]
    if value == "" or not (rank > above.rank or (value and not after_gap)):
        return False
    if value and plain.lower().startswith(("recommended", "indicated")):
        if len(value) > len("false"):
            return False
    elif value and _NO_VALUE.match(value):
        return True
    said = re.split(r"[.;(]", plain[found.start("verdict") :] if value is None else value)[0]
    above.text = f"{above.text.rstrip(':.')} ({said}){':' * above.text.endswith(':')}"
    above.qualifiers += 1
    return True


def without_json(text: str) -> tuple[str, bool]:
    """The text, and whether it ends inside JSON."""
    starts = (found.start() for found in _JSON_START.finditer(text))
    return replace_json(text, starts, lambda tokens: _record_lines(_parse(tokens), 0))


def _without_tables(lines: list[str]) -> Iterator[str]:
    header: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        cells = [cell.strip(" *") for cell in line.strip().strip("|").split("|")]
        if "|" not in line:
            header = []
            yield line
        elif "|" in following and _TABLE_RULE.fullmatch(following):
            header = [cell.lower() for cell in cells]
        elif not header and not _TABLE_RULE.fullmatch(line):
            yield f"- {cells[0]}: {', '.join(cells[1:])}"
        elif not _TABLE_RULE.fullmatch(line):
            yield from _record_lines(list(zip(header, cells, strict=False)), 0)


def _parse(tokens: JsonTokens) -> _JsonFields:
    root: _JsonFields = []
    enclosing, key = [root], ""
    for token in tokens:
        value = token["string"] or token["bare"] or ""
        if token[0] in ("{", "["):
            inner = [] if len(enclosing) < _DEEPEST else enclosing[-1]
            if inner is not enclosing[-1]:
                enclosing[-1].append((key, inner))
            enclosing.append(inner)
        elif token[0] in ("}", "]"):
            enclosing.pop()
        elif token["colon"]:
            key = re.sub(r"_|(?<=[a-z])(?=[A-Z][a-z])", " ", value).strip()
            continue
        elif not token[0].startswith("//"):
            enclosing[-1].append((key, value.replace("\\/", "/").strip()))
        key = ""
    return root


def _record_lines(fields: _JsonFields, depth: int) -> Iterator[str]:
    """A record's names and qualities make one line, and its other fields a list below that."""
    names: list[str] = []
    qualities: list[str] = []
    rest: _JsonFields = []
    for key, value in fields:
        if isinstance(value, str) and "\\n" not in value and _NAME_KEY.fullmatch(key.lower()):
            names.append(_PLAIN_VALUES.get(value.lower(), value))
        elif isinstance(value, str) and _QUALITY_KEY.fullmatch(key.lower()):
            qualities.append(_quality(key.lower(), value))
        else:
            rest.append((key, value))
    if not names and qualities and rest and isinstance(rest[0][1], str):
        names = [f"{rest[0][0]}: {rest.pop(0)[1]}"]
    if names or qualities:
        yield f"{'  ' * depth}- {': '.join(names)} ({', '.join(filter(None, qualities))})"
        depth += 1
    for key, value in rest:
        label = f"{'  ' * depth}- {key}: " if key else f"{'  ' * depth}- "
        if isinstance(value, list):
            yield label + ("" if value else "none")
            yield from _record_lines(value, depth + 1)
        else:
            yield label + _PLAIN_VALUES.get(value.lower(), value).replace("\\n", f"\n{'  ' * depth}  ")


def _quality(key: str, value: str) -> str:
    plain = value.lower()
    if "recommend" in key or "indicated" in key:
        return _PLAIN_VALUES.get(plain, value)
    if plain in (*_PLAIN_VALUES, "none", "n/a", "no", "not applicable"):
        return ""
    if key == "condition":
        return f"if {value}"
    return f"{plain} surgery" if _BARE_TIMING.fullmatch(plain) else value
