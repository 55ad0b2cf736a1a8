"""What every summary on a terminal is made of. Users' text stays text: no markup, and controls are shown."""

import re
from collections.abc import Iterable
from typing import Any

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from twinchart.console import printable
from twinchart.reports.checks import CheckLine
from twinchart.text.prose import capitalized

_COLOURS = {"pass": "green", "within-margins": "green", "better": "green", "inconclusive": "yellow"}


class _Unpadded(Console):
    """rich fills lines with spaces to its width, which a log or a pipe should not get."""

    def print(self, *things: Any, **options: Any) -> None:
        with self.capture() as printed:
            super().print(*things, **options)
        self.file.write(re.sub(" +\n", "\n", printed.get()))


def open_console(width_in_a_log: int) -> Console:
    console = Console(highlight=False)
    if console.is_terminal or console.is_jupyter:
        return console
    return _Unpadded(highlight=False, width=max(console.width, width_in_a_log))


def text(content: str, style: str = "") -> Text:
    return Text(printable(content), style)


def indented(content: str, style: str = "", depth: int = 2) -> Padding:
    return Padding.indent(text(content, style), depth)


def coloured(verdict: str) -> Text:
    """A verdict, a diagnosis or a trend."""
    return text(verdict, _COLOURS.get(verdict, "bold red"))


def checks_table(lines: Iterable[CheckLine], question: str = "") -> Padding:
    table = Table.grid(padding=(0, 2))
    for line in lines:
        verdict = coloured(line.verdict) if line.verdict else text("n/a")
        table.add_row(
            text(line.check, "bold"),
            verdict,
            text(f"{question or line.question} {capitalized(line.grounds)}."),
        )
    return Padding(table, (0, 0, 1, 2), expand=False)


def labelled(diagnosis: str, meaning: str) -> Padding:
    label = coloured(diagnosis)
    label.stylize("bold")
    return Padding.indent(Text.assemble(label, text(f": {meaning}")), 2)
