"""The summary that `compare` prints."""

from collections import Counter
from pathlib import Path

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from twinchart.console import printable
from twinchart.findings.changes import Comparison, Match
from twinchart.output import changes_words as words
from twinchart.output import numbers

_STYLES = {"pass": "green", "within-margins": "green", "better": "green", "inconclusive": "yellow"}
_MOST_OF_GROUPS = 6


def print_changes(comparison: Comparison, page: Path | None) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = max(console.width, 140)
    for line in (words.scope(comparison), *comparison.notices):
        console.print(Text(printable(line)), soft_wrap=True)
    for match in comparison.matches:
        name = words.title(match) + " (simulated)" * match.simulated
        console.print(Text(printable(f"\n{name}: {numbers.counted(match.patients, 'patient')}"), "bold"))
        headline = Text.assemble(
            _marked(match.diagnosis.labels[0]), f": {words.headline(match, comparison.margin)}"
        )
        console.print(Padding.indent(headline, 2))
        for detail in words.details(match):
            console.print(Padding.indent(Text(printable(detail)), 4))
        console.print(_table(match))
    console.print("Change is new minus old, in points; for net_shift, in its distance from zero.")
    if page:
        console.print(Text(printable(f"Report: {page}"), "bold"), soft_wrap=True)


def _table(match: Match) -> Table:
    headers = ("Edit", "Metric", "Old", "New", "Change", "95% interval", "Verdict")
    table = Table(*headers, box=box.SIMPLE_HEAD)
    for column in table.columns:
        column.overflow = "fold"
    members = words.members(match)
    shown = words.notable(members)[:_MOST_OF_GROUPS]
    for change in words.overall(match) + shown:
        old, new = (numbers.number(change.measure, value, unit=False) for value in (change.old, change.new))
        figures = (old, new, words.difference(change, change.estimate), words.interval(change))
        cells = (Text(printable(cell)) for cell in (words.subject(change, match), change.measure, *figures))
        marks = (_marked(mark) for mark in (change.verdict, change.trend) if mark)
        table.add_row(*cells, Text(", ").join(marks))
    if left_out := Counter(change.verdict for change in members if change.verdict and change not in shown):
        counts = ", ".join(f"{count} {verdict}" for verdict, count in left_out.items())
        table.caption = f"The groups' other gates: {counts}. The page that --out writes has each."
    return table


def _marked(word: str) -> Text:
    return Text(word, _STYLES.get(word, "bold red"))
