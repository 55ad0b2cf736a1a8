"""Split a reply into plain lines, each with the line that heads it."""

import re
from dataclasses import dataclass

from twinchart.answers.treatments.phrases import HEADS_REASONS, QUALIFIES
from twinchart.answers.treatments.records import without_tables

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


@dataclass(slots=True)
class Line:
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


def outline(text: str) -> list[Line]:
    lines: list[Line] = []
    heads: list[int] = []
    after_gap = False
    text = _ITEM_TAG.sub("\n- ", _SECTION_TAG.sub(lambda tag: f"\n{tag[1]}:\n", text))
    written = _BREAK_TAG.sub("\n", text).expandtabs(4).split("\n")
    for raw in "\n".join(without_tables(written)).split("\n"):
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
        lines.append(Line(plain, rank, heads[-1] if heads else None))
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


def _ends_section(lines: list[Line], heads: list[int], plain: str, after_gap: bool) -> bool:
    """Prose ends what a plain heading governs: after its list, after a gap, or with a label of its own."""
    heading = next((at for at in heads if lines[at].rank == _HEADING), None)
    if heading is None or heading == len(lines) - 1:
        return False
    if _LABEL.match(plain):
        return True
    return (after_gap or lines[-1].is_item) and not HEADS_REASONS.match(lines[heading].text.lower())


def _qualify(above: Line, plain: str, rank: int, after_gap: bool) -> bool:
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
