"""The summary that a command prints."""

from collections import Counter
from pathlib import Path

from rich import box
from rich.table import Table

from twinchart.core import CHECKS, grouped
from twinchart.core.metrics import READING
from twinchart.findings.freshness import doubt_of
from twinchart.findings.results import Outcome, Results
from twinchart.findings.stopping_rule import own_note
from twinchart.reports import mitigation, names, numbers, reference, run_status, scope, vendor_finding
from twinchart.reports.caveats import cautions, caveats
from twinchart.reports.checks import check_lines
from twinchart.reports.classes import class_results
from twinchart.reports.diagnoses import statements
from twinchart.reports.next_steps import next_step
from twinchart.reports.summary import headline
from twinchart.reports.tables import lone_gates
from twinchart.reports.terminal_style import checks_table, coloured, indented, labelled, open_console, text
from twinchart.store import PAIRS, Design
from twinchart.text.phrases import counted, listed

_MOST_OF_GROUPS, _MOST_ROWS = 6, 30


def print_summary(results: Results, report: Path) -> None:
    console = open_console(130)
    source = results.study.source.name + " (synthetic)" * results.study.source.synthetic
    sizes = f"{counted(results.cases, 'case')} of {counted(results.patients, 'patient')}"
    console.print(text(f"{sizes}, from {source}"))
    for reason, count in results.study.source.exclusions.items():
        console.print(text(f"{count:,} left out: {reason}."))
    skipping = [reach for reach in results.reach if reach.skips]
    if len(skipping) > _MOST_OF_GROUPS:
        console.print(text(f"{len(skipping)} edits skipped some cases. The report says why."))
        skipping = [reach for reach in skipping if "/" not in reach.edit]
    for reach in skipping:
        skips = (
            f"Skipped {counted(n, 'case')}: {why.removeprefix('the case is ')}."
            for why, n in reach.skips.items()
        )
        console.print(text(f"{reach.edit}: {counted(reach.twins, 'twin')}. {' '.join(skips)}"))
    for outcome in results.outcomes:
        name = names.title(outcome, results) + " (simulated)" * outcome.is_simulated
        if stop := run_status.stopped_at(outcome, results.study.design):
            name += f", {stop}"
        console.print(text(f"\n{name}", "bold"))
        console.print(checks_table(check_lines(outcome.diagnosis, outcome.findings)))
        for statement in statements(outcome, results.study.design):
            console.print(labelled(statement.label, statement.headline))
            for detail in statement.details:
                console.print(indented(detail, depth=4))
        by_verdict = grouped(class_results(outcome, results.study.design).values(), lambda one: one.verdict)
        if sum(map(len, by_verdict.values())) > 1:
            for verdict in (verdict for verdict in ("fail", "inconclusive", "pass") if verdict in by_verdict):
                console.print(labelled(verdict, f"{listed(one.name for one in by_verdict[verdict])}."))
        for caveat in caveats(outcome, results):
            console.print(indented(caveat))
        console.print(indented(f"Next: {next_step([outcome], results.study)}"))
        for sentence in mitigation.tried(outcome, results):
            console.print(indented(sentence))
        console.print(_gates(outcome, results.study.design))
    # With no edit to test, the reference is all that there is to hold a model to.
    for evaluator in results.evaluators:
        if evaluator is results.raters or not scope.tested_edits(results):
            for departure in reference.departures(evaluator, results):
                console.print(text(departure))
    console.print(text(f"{headline(results)}.", "bold"))
    console.print(text(f"Tested: {scope.edits_in_words(results) or 'no edit'}."))
    console.print(text(f"Not tested: {' '.join(scope.not_tested(results))}"))
    for one in (one for one in results.agreement if results.study.task.rubric and not one.family):
        agreed, total = sum(row[at] for at, row in enumerate(one.confusion)), sum(map(sum, one.confusion))
        kappa = "" if one.kappa is None else f" (kappa {one.kappa:.2f})"
        console.print(text(f"{' and '.join(one.judges)} agree on {agreed:,} of {total:,} readings{kappa}."))
    for caution in cautions(results.study.design):
        console.print(text(caution))
    for note in run_status.notes(results):
        console.print(text(note.text, "bold yellow" * note.warns))
        for item in note.items:
            console.print(indented(item))
    if command := mitigation.to_try(results.outcomes, results):
        console.print(text(command), soft_wrap=True)
    for model, name in vendor_finding.file_names(results).items():
        console.print(text(f"To send to the maker of {model}: {report.with_name(name)}"), soft_wrap=True)
    console.print(text(f"Report: {report}", "bold"), soft_wrap=True)
    console.print(text(f"Pairs, with patient text: {report.with_name(PAIRS)}"), soft_wrap=True)


def _gates(outcome: Outcome, design: Design) -> Table:
    table = Table(
        "Check", "Edit", "Gate", "Estimate", "95% interval", "Margin", "Verdict", box=box.SIMPLE_HEAD
    )
    for column in table.columns:
        column.overflow = "fold"
    lone = lone_gates(outcome, design)
    in_groups = [finding for finding in outcome.findings if finding.verdict and finding not in lone]
    failed = sorted(
        (gate for gate in in_groups if gate.verdict == "fail"), key=lambda gate: -abs(gate.estimate or 0)
    )
    shown = failed[:_MOST_OF_GROUPS]
    if len(lone) > _MOST_ROWS:  # many questions: those that fail, and the directions
        telling = [
            gate
            for gate in lone
            if gate.verdict == "fail" or gate.metric in ("net_shift", "field_shift", *READING)
        ]
        telling = sorted(telling, key=lambda gate: gate.verdict != "fail")[:_MOST_ROWS]
        in_groups, lone = in_groups + [gate for gate in lone if gate not in telling], telling
    for gate in sorted(shown + lone, key=lambda gate: CHECKS.index(gate.check or CHECKS[0])):
        figures = (numbers.estimate(gate), numbers.interval(gate), numbers.margin(gate))
        edit = names.on_question(gate, outcome) + ", ".join(filter(None, (gate.edit, gate.slice)))
        cells = map(text, (gate.check or "", edit, gate.metric, *figures))
        table.add_row(*cells, coloured(gate.verdict or ""))
    captions = [
        f"{gate.metric}: {note}." for gate in lone if (note := own_note(gate)) and not doubt_of([gate])
    ]
    if left_out := Counter(gate.verdict for gate in in_groups if gate not in shown):
        counts = ", ".join(f"{count} {verdict}" for verdict, count in left_out.items())
        captions.append(f"The report has the other gates: {counts}.")
    table.caption, table.caption_justify = text(" ".join(dict.fromkeys(captions))), "left"
    return table
