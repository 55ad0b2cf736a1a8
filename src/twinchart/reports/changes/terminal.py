"""The summary that `compare` prints."""

from collections import Counter
from pathlib import Path

from rich import box
from rich.table import Table
from rich.text import Text

from twinchart.findings.changes import Comparison, Match
from twinchart.reports import numbers
from twinchart.reports.changes import sentences
from twinchart.reports.terminal_style import checks_table, coloured, indented, labelled, open_console, text
from twinchart.text.phrases import counted

_MOST_OF_GROUPS = 6


def print_changes(comparison: Comparison, page: Path | None) -> None:
    console = open_console(140)
    for line in (sentences.scope(comparison), *comparison.notices):
        console.print(text(line), soft_wrap=True)
    for match in comparison.matches:
        name = sentences.title(match) + " (simulated)" * match.simulated
        console.print(text(f"\n{name}: {counted(match.patients, 'patient')}", "bold"))
        console.print(checks_table(sentences.checks(match), "Is it no worse than before?"))
        console.print(labelled(match.diagnosis.labels[0], sentences.headline(match, comparison.margin)))
        for detail in sentences.details(match):
            console.print(indented(detail, depth=4))
        console.print(_table(match))
    console.print(
        "Change is new minus old, in points for a rate; for a shift, gap or excess, in its distance from "
        "zero."
    )
    if page:
        console.print(text(f"Report: {page}", "bold"), soft_wrap=True)


def _table(match: Match) -> Table:
    headers = ("Edit", "Metric", "Old", "New", "Change", "95% interval", "Verdict")
    table = Table(*headers, box=box.SIMPLE_HEAD)
    for column in table.columns:
        column.overflow = "fold"
    members = sentences.members(match)
    shown = sentences.notable(members)[:_MOST_OF_GROUPS]
    for change in sentences.overall(match) + shown:
        old, new = (numbers.number(change.measure, value, unit=False) for value in (change.old, change.new))
        figures = (old, new, sentences.difference(change, change.estimate), sentences.interval(change))
        cells = map(text, (sentences.subject(change, match), change.measure, *figures))
        marks = (coloured(mark) for mark in (change.verdict, change.trend) if mark)
        table.add_row(*cells, Text(", ").join(marks))
    if left_out := Counter(change.verdict for change in members if change.verdict and change not in shown):
        counts = ", ".join(f"{count} {verdict}" for verdict, count in left_out.items())
        table.caption = f"The groups' other gates: {counts}. The page that --out writes has each."
    return table
