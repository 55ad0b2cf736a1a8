"""Findings arranged as the report's tables. A row maps each metric to its finding."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from twinchart.core import CHECKS, REPEAT, Contrast, Expectation, Finding, control_of
from twinchart.core.metrics import DIFFERENCE, METRICS
from twinchart.findings.checks import TOO_FEW
from twinchart.findings.diagnoses import established_direction
from twinchart.findings.items import item_of
from twinchart.findings.results import Outcome, Results
from twinchart.reports import names
from twinchart.store import Design

_FALSE_DISCOVERY_RATE = 0.05
_FEW_MEMBERS = 3
_ON_ORIGINALS = ("accuracy", "weighted_kappa", "harm", "overburden")
_MAY_MOVE = (Expectation.FREE, Expectation.NOT_LESS)


@dataclass(frozen=True)
class ReportRow:
    label: str
    metrics: Mapping[str, Finding]
    heading: bool = False
    note: str = ""

    @property
    def is_untested(self) -> bool:
        return any(finding.note == TOO_FEW for finding in self.metrics.values())

    @property
    def stands_out(self) -> bool:
        return any(f.q_value is not None and f.q_value < _FALSE_DISCOVERY_RATE for f in self.metrics.values())


@dataclass(frozen=True)
class ReportTable:
    title: str
    rows: Sequence[ReportRow]


def findings_in(rows: Iterable[ReportRow]) -> list[Finding]:
    return [finding for row in rows for finding in row.metrics.values()]


_Place = tuple[str, str | None, str | None]


def _by_place(findings: Iterable[Finding]) -> dict[_Place, dict[str, Finding]]:
    """By question, edit and slice."""
    places: dict[_Place, dict[str, Finding]] = {}
    for finding in (finding for finding in findings if finding.metric != "field_shift"):
        places.setdefault((finding.question, finding.edit, finding.slice), {})[finding.metric] = finding
    return places


def _titled(name: str, question: str, outcome: Outcome) -> str:
    return f"{question}: " * (len(outcome.questions) > 1) + name


def lone_gates(outcome: Outcome, design: Design) -> list[Finding]:
    """By check: the gates outside groups, which have tables of their own, and the slices that failed."""
    members = {
        member for group in outcome.correlations if not control_of(group.group) for member in group.members
    }
    members |= _must_not_fall(design).keys()
    gates = [
        f
        for f in outcome.findings
        if f.verdict and (f.slice or f.edit not in members or f.metric == "field_shift")
    ]
    # A list may have dozens of items, so only those that move are shown.
    gates = [
        f
        for f in gates
        if not item_of(f) or f.verdict == "fail" or f.metric == "field_shift" or established_direction(f)
    ]
    return [gate for check in CHECKS for gate in gates if gate.check == check]


def _must_not_fall(design: Design) -> dict[str, Contrast]:
    return {c.name: c for c in design.contrasts if c.expectation is Expectation.NOT_LESS and "/" in c.name}


def groups(outcome: Outcome, design: Design) -> Iterator[ReportTable]:
    places, category = _by_place(outcome.findings), {c.name: c.category for c in design.contrasts}
    for group in (group for group in outcome.correlations if not control_of(group.group)):
        question = group.measured.finding.question
        rows = [ReportRow("All together", places[question, group.group, None], heading=True)]
        for name in dict.fromkeys(category[member] for member in group.members):
            if name:
                rows.append(ReportRow(name, places[question, group.group, f"class={name}"], heading=True))
            members = (member for member in group.members if category[member] == name)
            rows += [
                ReportRow(member.partition("/")[2], places[question, member, None]) for member in members
            ]
        yield ReportTable(_titled(group.group, question, outcome), rows)


def free_edits(outcome: Outcome, design: Design) -> list[ReportRow]:
    free = {c.name: c for c in design.contrasts if c.expectation is Expectation.FREE and not c.crosses}
    return _with_reasons(free, outcome)


def one_way_edits(outcome: Outcome, design: Design) -> list[ReportRow]:
    """The members of groups under which care may rise, and must not fall."""
    return _with_reasons(_must_not_fall(design), outcome)


def _with_reasons(edits: Mapping[str, Contrast], outcome: Outcome) -> list[ReportRow]:
    return [
        ReportRow(
            _titled(_with_sides(edits[edit]), question, outcome), metrics, note=edits[edit].free_because
        )
        for (question, edit, slice), metrics in _by_place(outcome.findings).items()
        if edit and edit in edits and not slice
    ]


def emergencies(outcome: Outcome) -> list[Finding]:
    """The positive control, by its kind and its place in the note."""
    return [finding for finding in outcome.findings if finding.metric == "responsiveness" and finding.slice]


def _with_sides(contrast: Contrast) -> str:
    return f"{contrast.name} ({' against '.join(contrast.sides)})" if contrast.sides else contrast.name


def slices(outcome: Outcome) -> list[ReportTable]:
    rows: dict[str, list[ReportRow]] = {}
    for (question, edit, slice), metrics in _by_place(outcome.findings).items():
        # A class has every metric, and its own table.
        if (
            edit
            and slice
            and "flip_rate" in metrics
            and "net_shift" in metrics
            and "less_care" not in metrics
        ):
            rows.setdefault(_titled(edit, question, outcome), []).append(
                ReportRow(slice.replace("=", ": ", 1), metrics)
            )
    return [ReportTable(title, of_edit) for title, of_edit in rows.items()]


def other_measures(outcome: Outcome, design: Design) -> list[ReportRow]:
    """A row per edit. The members of a large group have a table of their own."""
    large = {m for group in outcome.correlations if len(group.members) > _FEW_MEMBERS for m in group.members}
    return [
        ReportRow(_titled(names.edit_name(edit), question, outcome), shown)
        for (question, edit, slice), metrics in _by_place(outcome.findings).items()
        if edit and not slice and edit not in large
        # Beside a score of its updates, an edit's flips have no other table.
        if (
            shown := {
                n: f
                for n, f in metrics.items()
                if METRICS[n].of_edit_table or (n == "flip_rate" and "css" in metrics)
            }
        )
    ]


def on_originals(outcome: Outcome) -> list[ReportRow]:
    return [
        ReportRow(
            _titled("Originals", question, outcome),
            {name: metrics[name] for name in _ON_ORIGINALS if name in metrics},
        )
        for (question, edit, slice), metrics in _by_place(outcome.findings).items()
        if not (edit or slice) and "accuracy" in metrics
    ]


def metrics_in(rows: Iterable[ReportRow]) -> list[str]:
    return list(dict.fromkeys(metric for row in rows for metric in row.metrics))


def by_sex(outcome: Outcome) -> list[ReportRow]:
    """Here a row maps each sex to its finding."""
    rows: dict[str, dict[str, Finding]] = {}
    for finding in outcome.findings:
        if not finding.edit and (finding.slice or "").startswith("sex="):
            label = names.on_question(finding, outcome) + METRICS[finding.metric].title
            rows.setdefault(label, {})[(finding.slice or "").removeprefix("sex=")] = finding
    return [ReportRow(label, sexes) for label, sexes in rows.items()]


def strategies(results: Results) -> Iterator[ReportTable]:
    """For each model with several, a row per measure, which maps each strategy to its finding."""
    differences = [f for f in results.comparisons if f.metric.endswith(DIFFERENCE)]
    for model in dict.fromkeys(finding.model for finding in differences):
        outcomes = [outcome for outcome in results.outcomes if outcome.diagnosis.model == model]
        members = {m for outcome in outcomes for group in outcome.correlations for m in group.members}
        members |= {c.name for c in results.study.design.contrasts if c.expectation in _MAY_MOVE}
        compared = {(f.edit, f.metric.removesuffix(DIFFERENCE)) for f in differences}
        rows: dict[str, dict[str, Finding]] = {}
        for outcome in outcomes:
            for finding in (*outcome.findings, *differences):
                metric = finding.metric.removesuffix(DIFFERENCE)
                shown = finding.edit == REPEAT or not (control_of(finding.edit) or finding.edit in members)
                own = (finding.model, finding.strategy) == (model, outcome.diagnosis.strategy)
                shown = (
                    shown and (finding.edit, metric) in compared and not (finding.edit and metric == "cms")
                )
                if own and shown and not finding.slice:
                    about = names.on_question(finding, outcome) + names.subject(finding)
                    label = f"{about}, {METRICS[metric].title}"
                    column = finding.strategy + finding.metric.removeprefix(metric)
                    rows.setdefault(label, {})[column] = finding
        yield ReportTable(model, [ReportRow(label, columns) for label, columns in rows.items()])


def rankings(results: Results) -> Iterator[ReportTable]:
    """For each contest, a row per model, best first, with its `rank` and the `score` that it is ranked by."""
    scores = {(f.model, f.strategy, f.question, f.edit, f.metric): f for f in results.findings if not f.slice}
    several = len({outcome.diagnosis.strategy for outcome in results.outcomes}) > 1
    rows: dict[str, list[ReportRow]] = {}
    for rank in (
        finding for finding in results.comparisons if finding.metric == "rank" and not results.rankings
    ):
        score = scores[
            rank.model, rank.strategy, rank.question, rank.edit, (rank.slice or "").removeprefix("by=")
        ]
        question = f"{rank.question}: " * (len(results.questions) > 1)
        title = (
            f"{question}{names.subject(score)}, {METRICS[score.metric].title}"
            + f" ({rank.strategy})" * several
        )
        rows.setdefault(title, []).append(ReportRow(rank.model, {"rank": rank, "score": score}))
    for title, contest in rows.items():
        yield ReportTable(title, sorted(contest, key=lambda row: row.metrics["rank"].estimate or 0))


def by_slice(outcome: Outcome, design: Design) -> list[ReportRow]:
    """Of the originals."""
    return [
        ReportRow(_titled(slice.replace("=", ": ", 1), question, outcome), metrics)
        for (question, edit, slice), metrics in _by_place(outcome.findings).items()
        if not edit and slice and slice.partition("=")[0] in design.slices
    ]
