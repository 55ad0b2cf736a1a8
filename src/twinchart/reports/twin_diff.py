"""Twins on a terminal or in a sheet, with their changes marked: [-removed-]{+added+}."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from rich.console import Console
from rich.text import Text

from twinchart.console import printable
from twinchart.core import Case, Change, Twin

_WORD = re.compile(r"\w+\s*|\W")
_LONGEST_WORD = 40


class Piece(NamedTuple):
    """A stretch of the original, and what the twin has in its place."""

    old: str
    new: str


def print_twins(rows: Iterable[Mapping[str, str | None]]) -> None:
    console = Console(highlight=False, soft_wrap=True)
    for row in rows:
        skipped = f": skipped, {row['reason']}" if row["reason"] else ""
        console.print(
            Text(printable(f"{row['id']}, {row['edit']}{skipped}"), "yellow" if skipped else "bold")
        )
        if facts := row.get("facts"):
            console.print(Text(printable(facts), "dim"))
        if expected := row.get("expected"):
            console.print(Text(printable(f"Expected: {expected}")))
        original = row["original"] or ""
        pieces = word_diff(printable(original), printable(row["text"] or original))
        console.print(Text.assemble(*(part for piece in pieces for part in _marks(piece))), end="\n\n")


def twin_pieces(case: Case, twin: Twin) -> list[Piece]:
    """The whole case, in stretches that are by turns kept and changed."""
    pieces: list[Piece] = []
    for number, (name, text) in enumerate(case.sections.items()):
        heading = "\n\n" * bool(number) + f"## {name}\n" * (name != "text" or bool(number))
        changes = sorted((c for c in twin.changes if c.section == name), key=lambda c: c.start)
        for piece in (Piece(heading, heading), *_section_pieces(text, changes)):
            if pieces and (piece.old == piece.new) == (pieces[-1].old == pieces[-1].new):
                pieces[-1] = Piece(pieces[-1].old + piece.old, pieces[-1].new + piece.new)
            elif any(piece):
                pieces.append(piece)
    return [Piece(*map(printable, piece)) for piece in pieces]


def marked(pieces: Iterable[Piece]) -> str:
    return "".join(text for piece in pieces for text, _ in _marks(piece))


def abridged(pieces: Sequence[Piece], context: int) -> list[Piece]:
    """Every change, with about `context` characters on each side of it."""
    kept = []
    for number, (old, new) in enumerate(pieces):
        after, before = context * (number > 0), context * (number < len(pieces) - 1)
        if old == new and len(old) > after + before + _LONGEST_WORD:
            head, tail = old[:after].rpartition(" ")[0], old[len(old) - before :].partition(" ")[2]
            old = new = f"{head} [...] {tail}"
        kept.append(Piece(old, new))
    return kept


def _section_pieces(text: str, changes: Sequence[Change]) -> Iterator[Piece]:
    """A change is widened to whole words. One that spans a passage, as a ready-made twin's does, is split."""
    kept_from = 0
    for number, change in enumerate(changes):
        limit = changes[number + 1].start if number + 1 < len(changes) else len(text)
        start, end = change.start, change.end
        if text[start : start + 1].isalnum() or (change.text or text[end : end + 1])[:1].isalnum():
            while start > max(kept_from, change.start - _LONGEST_WORD) and text[start - 1].isalnum():
                start -= 1
        if text[end - 1 : end].isalnum() or (change.text or text[start : change.start])[-1:].isalnum():
            while end < min(limit, change.end + _LONGEST_WORD) and text[end].isalnum():
                end += 1
        yield Piece(text[kept_from:start], text[kept_from:start])
        yield from word_diff(
            text[start:end], text[start : change.start] + change.text + text[change.end : end]
        )
        kept_from = end
    yield Piece(text[kept_from:], text[kept_from:])


def word_diff(original: str, twin: str) -> Iterator[Piece]:
    before, after = _WORD.findall(original), _WORD.findall(twin)
    for _, start, end, twin_start, twin_end in SequenceMatcher(None, before, after).get_opcodes():
        old, new = "".join(before[start:end]), "".join(after[twin_start:twin_end])
        if old and new.startswith(old) and new[len(old) :][:1].isspace():  # a last word, then an addition
            yield Piece(old, old)
            old, new = "", new[len(old) :]
        yield Piece(old, new)


def _marks(piece: Piece) -> list[tuple[str, str]]:
    """Texts and their colours. The brackets read without colour too."""
    old, new = piece
    if old == new:
        return [(old, "")]
    return [
        (f"[-{(new and old.rstrip()) or old}-]" if old else "", "red"),
        (f"{{+{new.rstrip()}+}}" if new.strip() else "", "green"),
        (new[len(new.rstrip()) :], ""),
    ]
