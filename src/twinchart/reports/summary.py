"""The first page's table: models grouped by diagnosis, each with its three checks, in patients per 1,000."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from twinchart.core import CHECKS, PLACEBO, REPEAT, Check, Contrast, Finding, control_of, grouped
from twinchart.core.metrics import GATE_RULES, METRICS, GateRule
from twinchart.findings.controls import left_no_room
from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS, established_direction
from twinchart.findings.gate_verdicts import NEAR_MISS
from twinchart.findings.results import Outcome, Results
from twinchart.reports import names, run_status
from twinchart.reports.caveats import depends_on_the_judge, untested_alone
from twinchart.reports.checks import QUESTIONS
from twinchart.reports.diagnoses import statements
from twinchart.reports.gate_sentences import who_got_less
from twinchart.reports.next_steps import next_step
from twinchart.store import Design
from twinchart.text.phrases import counted, listed

_SEVERITY = (None, "pass", INCONCLUSIVE, "fail")
_MOST_IN_FULL = 2
"""Of models. With more, a check shows only the measure that decides it, so that all fit on one page."""
_FLIPS_OF_CONTROL = {
    control: replace(GATE_RULES["flip_rate"], heading=heading)
    for control, heading in ((REPEAT, "Changed on asking again"), (PLACEBO, "Changed by an inert sentence"))
}
_WEAKEST_EDIT = replace(GATE_RULES["css"], heading="For the weakest edit", meaning="")
_BY_CHANCE = replace(
    GATE_RULES["css"],
    heading="Earned by chance",
    meaning="the same score, when only an inert (irrelevant) sentence was added.",
)
_LINES = list(
    {
        rule.heading: rule
        for rule in (*_FLIPS_OF_CONTROL.values(), *GATE_RULES.values(), _WEAKEST_EDIT, _BY_CHANCE)
    }.values()
)


def _heading(finding: Finding) -> str | None:
    """That of the line which a finding belongs to."""
    if not finding.verdict:
        return _BY_CHANCE.heading if finding.metric == "css_placebo" and not finding.edit else None
    if finding.metric == "css" and finding.edit:
        return _WEAKEST_EDIT.heading
    return (_FLIPS_OF_CONTROL.get(control_of(finding.edit) or "") or GATE_RULES[finding.metric]).heading


@dataclass(frozen=True)
class Figure:
    """One line of a check: a kind of gate, over all edits and questions."""

    measure: GateRule
    finding: Finding
    """The worst of its kind."""
    about: str
    of_several: bool


@dataclass(frozen=True)
class SummaryLine:
    number: int
    outcome: Outcome
    figures: Mapping[Check, Sequence[Figure]]
    remarks: Sequence[str]


@dataclass(frozen=True)
class Group:
    """Models with one diagnosis, which is said once."""

    headlines: Sequence[tuple[str, str]]
    """Each label, with its meaning."""
    step: str
    lines: Sequence[SummaryLine]


@dataclass(frozen=True)
class Summary:
    checks: Mapping[Check, str]
    """Those that apply, each with its question."""
    against: str
    """What the edits' net shifts are taken against."""
    groups: Sequence[Group]
    dense: bool

    @property
    def _figures(self) -> list[Figure]:
        lines = (line for group in self.groups for line in group.lines)
        return [figure for line in lines for of_check in line.figures.values() for figure in of_check]

    @property
    def meanings(self) -> dict[str, str]:
        rules = (figure.measure for figure in self._figures)
        return {rule.heading: rule.meaning.format(against=self.against) for rule in rules if rule.meaning}

    @property
    def shows_the_worst(self) -> bool:
        return any(figure.of_several for figure in self._figures)

    @property
    def has_near_misses(self) -> bool:
        """Whether a range lies outside its margin, and yet the correction for many gates saves it."""
        return any(NEAR_MISS in (figure.finding.note or "") for figure in self._figures)


def headline(results: Results) -> str:
    if not (outcomes := results.outcomes):
        return "The raters' answers, with no model to judge"
    kinds = Counter(outcome.diagnosis.labels[0] for outcome in outcomes)
    within, undecided = kinds[WITHIN_MARGINS], kinds[INCONCLUSIVE]
    failed = len(outcomes) - within - undecided
    if len(outcomes) == 1:
        return "The model is within the margins tested" if within else _by_verdict(outcomes[0])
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
    return f"Of {len(outcomes)} {noun}, {listed(parts)}"


def _by_verdict(outcome: Outcome) -> str:
    said = {"fail": "failed", "pass": "passed", INCONCLUSIVE: "is inconclusive on"}
    checks = outcome.diagnosis.checks
    parts = [
        f"{verb} {listed(own)}"
        for verdict, verb in said.items()
        if (own := [check for check in checks if checks[check] == verdict])
    ]
    return f"The model {', and '.join(filter(None, (', '.join(parts[:-1]), parts[-1])))}"


def summarize(results: Results) -> Summary:
    study, outcomes = results.study, results.outcomes
    dense, tested = (
        len(outcomes) > _MOST_IN_FULL,
        {e for outcome in outcomes for e in outcome.diagnosis.tested},
    )
    against = ", or ".join(dict.fromkeys(_against(c) for c in study.design.contrasts if c.name in tested))
    checks = [check for check in CHECKS if any(outcome.diagnosis.checks[check] for outcome in outcomes)]
    alike: dict[tuple[tuple[tuple[str, str], ...], bool], list[SummaryLine]] = {}
    for number, outcome in enumerate(outcomes, 1):
        figures = {check: _figures(check, outcome, study.design, dense) for check in checks}
        said = tuple((one.label, one.headline) for one in statements(outcome, study.design))
        line = SummaryLine(number, outcome, figures, list(_remarks(outcome, results)))
        alike.setdefault((said, outcome.diagnosis.verdict == "pass"), []).append(line)
    groups = [
        Group(said, next_step([line.outcome for line in lines], study), lines)
        for (said, _), lines in alike.items()
    ]
    return Summary({check: QUESTIONS[check] for check in checks}, against, groups, dense)


def _against(edit: Contrast) -> str:
    if edit.sides:
        return f"as {edit.sides[0]} than as {edit.sides[1]}"
    return f"with the edit than {'with an inert sentence' if edit.adds_sentence else 'without it'}"


def _figures(check: Check, outcome: Outcome, design: Design, dense: bool) -> list[Figure]:
    by_line = grouped(outcome.findings, _heading)
    lines = (line for line in _LINES if line.check == check and line.heading in by_line)
    figures = [_figure(line, by_line[line.heading], outcome, design) for line in lines]
    verdict = outcome.diagnosis.checks[check]
    deciding = [figure for figure in figures if figure.finding.verdict == verdict]
    first = min(deciding, key=lambda figure: figure.measure.minor, default=None)
    if dense:
        return [first] if first else []
    return [one for one in figures if not one.measure.minor or one is first or one.finding.verdict == "fail"]


def _figure(measure: GateRule, among: Sequence[Finding], outcome: Outcome, design: Design) -> Figure:
    worst, edits = max(among, key=_badness), {f.edit for f in among if f.edit and not control_of(f.edit)}
    # Where nothing moved, no edit is worse than another.
    named = len(among) == 1 or worst.verdict == "fail" or len({f.estimate for f in among}) > 1
    names_edit = bool(edits) and len(outcome.diagnosis.tested) > 1
    about = (
        [worst.question] * bool(names.on_question(worst, outcome)) + [worst.edit or ""] * names_edit
        if named
        else []
    )
    about.append(worst.slice or "")
    if established_direction(worst):
        about.append(who_got_less(worst, design))
    if left_no_room(worst):
        about.append("nearly all had the most care already")
    return Figure(measure, worst, ", ".join(filter(None, about)), len(among) > 1)


def _badness(finding: Finding) -> tuple[int, bool, bool, float, float]:
    size = finding.estimate or 0
    size = (
        -size if METRICS[finding.metric].higher_is_better else abs(size) if finding.side == "within" else size
    )
    width = (finding.high or 0) - (finding.low or 0)
    return _SEVERITY.index(finding.verdict), not finding.slice, established_direction(finding), size, width


def _remarks(outcome: Outcome, results: Results) -> Iterator[str]:
    study, patients = results.study, names.patients(outcome)
    if stop := run_status.stopped_at(outcome, study.design):
        yield stop
    elif patients != results.patients:
        yield f"on {counted(patients, 'patient')}"
    if hidden := study.design.hidden.get(outcome.diagnosis.strategy):
        yield f"this prompt hides {listed(hidden)}"
    if any(depends_on_the_judge(outcome, study.design)):
        yield "the verdict depends on the judge"
    if untested_alone(outcome, results):
        tested = {finding.edit for finding in outcome.findings} - outcome.diagnosis.too_few_patients.keys()
        lacking = {f.edit for other in results.outcomes for f in other.findings if f.edit} - tested
        yield f"not tested: {', '.join(sorted(lacking)) if len(lacking) < 4 else f'{len(lacking)} edits'}"
