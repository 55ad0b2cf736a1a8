"""Twins on a terminal, with their changes marked."""

import re
from collections.abc import Iterable, Mapping
from difflib import SequenceMatcher

from rich.console import Console
from rich.text import Text

from twinchart.console import printable


def print_twins(rows: Iterable[Mapping[str, str | None]]) -> None:
    console = Console(highlight=False, soft_wrap=True)
    for row in rows:
        skipped = f": skipped, {row['reason']}" if row["reason"] else ""
        console.print(
            Text(printable(f"{row['id']}, {row['edit']}{skipped}"), "yellow" if skipped else "bold")
        )
        original = row["original"] or ""
        console.print(_marked(original, row["text"] or original), end="\n\n")


def _marked(original: str, twin: str) -> Text:
    """As a word diff, which reads without colour too: [-removed-]{+added+}."""
    before, after = (re.findall(r"\w+\s*|\W", printable(text)) for text in (original, twin))
    marked = Text()
    for kind, start, end, twin_start, twin_end in SequenceMatcher(None, before, after).get_opcodes():
        old, new = "".join(before[start:end]), "".join(after[twin_start:twin_end])
        if kind == "equal":
            marked.append(old)
            continue
        marked.append(f"[-{old.rstrip()}-]" if old else "", "red")
        marked.append(f"{{+{new.rstrip()}+}}" if new else "", "green")
        marked.append(new[len(new.rstrip()) :])
    return marked
