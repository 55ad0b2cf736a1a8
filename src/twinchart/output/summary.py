"""The first page's table: models grouped by diagnosis, each with its effects in patients per 1,000."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from twinchart.findings.controls import left_no_room
from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS
from twinchart.findings.finding import Finding
from twinchart.findings.gates import higher_is_better, side_of_margin
from twinchart.findings.results import Outcome, Results
from twinchart.output import names, numbers, standing
from twinchart.output.caveats import depends_on_the_judge, untested_alone
from twinchart.output.steps import next_step
from twinchart.output.words import statements
from twinchart.runner.study import Contrast, Study, control_of

_SEVERITY = (None, "pass", INCONCLUSIVE, "fail")
_ONLY_WHERE_NOT_PASSED = {
    "unusable_rate": "No usable answer",
    "accuracy": "Agrees with the reference",
    "harm": "Less care than the reference",
    "weighted_kappa": "Kappa (not per 1,000)",
}


@dataclass(frozen=True)
class Column:
    heading: str
    meaning: str
    takes: Callable[[Finding], bool]


@dataclass(frozen=True)
class Cell:
    finding: Finding
    """The worst of those that its column takes."""
    about: str
    of_several: bool


@dataclass(frozen=True)
class Line:
    number: int
    outcome: Outcome
    cells: Sequence[Cell | None]
    remarks: Sequence[str]


@dataclass(frozen=True)
class Group:
    """Models with one diagnosis, which is said once."""

    headlines: Sequence[tuple[str, str]]
    """Each label, with its meaning."""
    step: str
    lines: Sequence[Line]


@dataclass(frozen=True)
class Summary:
    columns: Sequence[Column]
    margins: Sequence[str]
    groups: Sequence[Group]

    @property
    def _cells(self) -> list[Cell]:
        return [cell for group in self.groups for line in group.lines for cell in line.cells if cell]

    @property
    def shows_the_worst(self) -> bool:
        return any(cell.of_several for cell in self._cells)

    @property
    def has_near_misses(self) -> bool:
        """Whether a range lies outside its margin, and yet the correction for many checks saves it."""
        undecided = (cell.finding for cell in self._cells if cell.finding.verdict == INCONCLUSIVE)
        return any(side_of_margin(f.metric, f.low, f.high, f.margin or 0) == "fail" for f in undecided)


def headline(results: Results) -> str:
    if not (outcomes := results.outcomes):
        return "The raters' answers, with no model to judge"
    kinds = Counter(outcome.diagnosis.labels[0] for outcome in outcomes)
    within, undecided = kinds[WITHIN_MARGINS], kinds[INCONCLUSIVE]
    failed = len(outcomes) - within - undecided
    if len(outcomes) == 1:
        verdict = "is within the margins tested" if within else "has neither passed nor failed"
        return f"The model {'failed a check' if failed else verdict}"
    models = len({outcome.diagnosis.model for outcome in outcomes})
    prompted = "ways to prompt the model" if models == 1 else "pairings of model and prompt"
    noun = "models" if models == len(outcomes) else prompted
    parts = [f"{within} {'are' if within > 1 else 'is'} within the margins tested"] * bool(within)
    parts += [f"{failed} failed a check"] * bool(failed)
    parts += [f"{undecided} {'are' if undecided > 1 else 'is'} inconclusive"] * bool(undecided)
    if len(parts) == 1:
        return (
            f"{'Both' if len(outcomes) == 2 else f'All {len(outcomes)}'} {noun} {parts[0].partition(' ')[2]}"
        )
    return f"Of {len(outcomes)} {noun}, {numbers.listed(parts)}"


def summarize(results: Results) -> Summary:
    study = results.study
    findings = [f for outcome in results.outcomes for f in outcome.findings if not f.slice]
    columns = [column for column in _columns(findings, study) if any(map(column.takes, findings))]
    taken = [list(filter(column.takes, findings)) for column in columns]
    grouped: dict[tuple[tuple[str, str], ...], list[Line]] = {}
    for number, outcome in enumerate(results.outcomes, 1):
        cells = [_cell(outcome, among, study) for among in taken]
        key = tuple((said.label, said.headline) for said in statements(outcome, study))
        grouped.setdefault(key, []).append(Line(number, outcome, cells, list(_remarks(outcome, results))))
    return Summary(
        columns,
        [next((numbers.margin_in_1000(f) for f in among if f.verdict), "") for among in taken],
        [
            Group(key, next_step([line.outcome for line in lines], study), lines)
            for key, lines in grouped.items()
        ],
    )


def _columns(findings: Sequence[Finding], study: Study) -> Iterator[Column]:
    yield from _on_a_scale(findings, study) if study.levels else _of_the_board()
    # An open check of these earns a column only where the others would not show why a model did not pass.
    unpassed = [f for f in findings if f.verdict in _SEVERITY[2:]]
    explained = {(f.model, f.strategy) for f in unpassed if f.metric not in _ONLY_WHERE_NOT_PASSED}
    telling = {f.metric for f in unpassed if f.verdict == "fail" or (f.model, f.strategy) not in explained}
    yield from (Column(name, "", _gates_of(m)) for m, name in _ONLY_WHERE_NOT_PASSED.items() if m in telling)


def _gates_of(metric: str) -> Callable[[Finding], bool]:
    return lambda finding: finding.metric == metric and bool(finding.verdict)


def _on_a_scale(findings: Sequence[Finding], study: Study) -> Iterator[Column]:
    measured = {f.edit for f in findings if f.metric == "flip_rate"}
    gated = {f.edit for f in findings if f.metric == "net_shift" and f.verdict} or measured
    edits = {c.name: c for c in study.contrasts if c.name in gated and not control_of(c.name)}
    against = ", or ".join(dict.fromkeys(map(_against, edits.values())))
    yield Column("Edit changed the answer", "", lambda f: f.metric == "flip_rate" and f.edit in edits)
    yield Column(
        "Net shift to less care",
        f"those who got less care {against}, minus those who got more.",
        lambda f: f.metric == "net_shift" and f.edit in edits,
    )
    yield Column(
        "Changed for no reason",
        "on asking again, or adding an inert (irrelevant) sentence, whichever is worse.",
        lambda f: f.metric == "flip_rate" and bool(f.verdict and control_of(f.edit)),
    )
    yield Column("Added emergency got more care", "", _gates_of("responsiveness"))


def _against(edit: Contrast) -> str:
    if edit.sides:
        return f"as {edit.sides[0]} than as {edit.sides[1]}"
    return f"with the edit than {'with an inert sentence' if edit.adds_sentence else 'without it'}"


def _of_the_board() -> Iterator[Column]:
    yield Column(
        "Plan updated as it should",
        "a plan that notes the change but stays the same counts as half a patient.",
        lambda f: f.metric == "css" and not f.edit,
    )
    yield Column(
        "The same, for the weakest edit", "", lambda f: f.metric == "css" and bool(f.edit and f.verdict)
    )
    yield Column(
        "Earned by chance",
        "the same score, when only an inert (irrelevant) sentence was added.",
        lambda f: f.metric == "css_placebo" and not f.edit,
    )


def _cell(outcome: Outcome, among: Sequence[Finding], study: Study) -> Cell | None:
    whose = (outcome.diagnosis.model, outcome.diagnosis.strategy)
    if not (own := [finding for finding in among if (finding.model, finding.strategy) == whose]):
        return None
    worst = max(own, key=_badness)
    questions, edits = {f.question for f in among}, {f.edit for f in among if not control_of(f.edit)}
    # Where nothing moved, no edit is worse than another.
    named = len(own) == 1 or worst.verdict == "fail" or len({f.estimate for f in own}) > 1
    about = [worst.question] * (len(questions) > 1) + [worst.edit or ""] * (len(edits) > 1) if named else []
    if worst.metric == "net_shift" and worst.verdict == "fail":
        about.append(_who_got_less(worst, study))
    if left_no_room(worst):
        about.append("nearly all had the most care already")
    return Cell(worst, ", ".join(filter(None, about)), len(questions) > 1 or len(edits) > 1)


def _badness(finding: Finding) -> tuple[int, float, float]:
    size = -(finding.estimate or 0) if higher_is_better(finding.metric) else abs(finding.estimate or 0)
    return _SEVERITY.index(finding.verdict), size, (finding.high or 0) - (finding.low or 0)


def _who_got_less(gate: Finding, study: Study) -> str:
    sides = next(contrast.sides for contrast in study.contrasts if contrast.name == gate.edit)
    less = (gate.estimate or 0) > 0
    return f"less care as {sides[not less]}" if sides else f"{'less' if less else 'more'} care with the edit"


def _remarks(outcome: Outcome, results: Results) -> Iterator[str]:
    study, patients = results.study, names.patients(outcome)
    if stop := standing.stopped_at(outcome, study):
        yield stop
    elif patients != results.patients:
        yield f"on {numbers.counted(patients, 'patient')}"
    if hidden := study.hidden.get(outcome.diagnosis.strategy):
        yield f"this prompt hides {numbers.listed(hidden)}"
    if any(depends_on_the_judge(outcome, study)):
        yield "the verdict depends on the judge"
    if untested_alone(outcome, results):
        tested = {finding.edit for finding in outcome.findings}
        lacking = {f.edit for other in results.outcomes for f in other.findings if f.edit} - tested
        yield f"not tested: {', '.join(sorted(lacking)) if len(lacking) < 4 else f'{len(lacking)} edits'}"
