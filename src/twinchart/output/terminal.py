"""The summary that a command prints."""

from collections import Counter
from pathlib import Path

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from twinchart.console import printable
from twinchart.findings.results import Outcome, Results
from twinchart.output import names, numbers, words
from twinchart.output.caveats import caveats
from twinchart.output.tables import lone_gates

_STYLES = {"pass": "green", "within-margins": "green", "inconclusive": "yellow"}


def print_summary(results: Results, report: Path) -> None:
    console = Console(highlight=False)
    if not console.is_terminal:
        console.width = max(console.width, 120)
    source = results.study.source + " (synthetic)" * results.study.synthetic
    sizes = f"{numbers.counted(results.cases, 'case')} of {numbers.counted(results.patients, 'patient')}"
    console.print(_text(f"{sizes}, from {source}"))
    for reason, count in results.study.exclusions.items():
        console.print(_text(f"{count:,} left out: {reason}."))
    for reach in (reach for reach in results.reach if reach.skips):
        reasons = "; ".join(f"{count:,} {reason}" for reason, count in reach.skips.items())
        console.print(_text(f"{reach.edit}: {numbers.counted(reach.twins, 'twin')}. Skipped: {reasons}."))
    for outcome in results.outcomes:
        name = names.title(outcome, results) + " (simulated)" * names.is_simulated(outcome)
        console.print(_text(f"\n{name}", "bold"))
        for statement in words.statements(outcome, results.study):
            label = _text(statement.label, f"bold {_STYLES.get(statement.label, 'red')}")
            console.print(Padding.indent(label + _text(f": {statement.headline}", "not bold default"), 2))
            for detail in statement.details:
                console.print(Padding.indent(_text(detail), 4))
        for caveat in caveats(outcome, results):
            console.print(Padding.indent(_text(caveat), 2))
        console.print(_gates(outcome))
    console.print(_text(f"Report: {report}", "bold"), soft_wrap=True)


def _gates(outcome: Outcome) -> Table:
    table = Table("Edit", "Gate", "Estimate", "95% interval", "Margin", "Verdict", box=box.SIMPLE_HEAD)
    gates = [finding for finding in outcome.findings if finding.verdict]
    lone = lone_gates(outcome)
    left_out = Counter(gate.verdict for gate in gates if gate not in lone and gate.verdict != "fail")
    if left_out:
        counts = " and ".join(f"{count} {verdict}" for verdict, count in left_out.items())
        table.caption = f"The report has the groups' other gates: {counts}."
    for gate in gates:
        if gate in lone or gate.verdict == "fail":
            figures = (numbers.estimate(gate), numbers.interval(gate), numbers.margin(gate))
            cells = map(_text, (names.on_question(gate, outcome) + (gate.edit or ""), gate.metric, *figures))
            table.add_row(*cells, _text(gate.verdict or "", _STYLES.get(gate.verdict or "", "bold red")))
    return table


def _text(content: str, style: str = "") -> Text:
    return Text(printable(content), style)
