"""The first page's table: models grouped by diagnosis, each with its three checks, in patients per 1,000."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from twinchart.core.checks import CHECKS, INVARIANCE, RESPONSIVENESS, STABILITY, Check
from twinchart.core.edit import PLACEBO, REPEAT, Contrast, control_of
from twinchart.core.finding import Finding
from twinchart.findings.controls import left_no_room
from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS, established_direction
from twinchart.findings.gate_verdicts import NEAR_MISS
from twinchart.findings.gates import BEYOND_NOISE, higher_is_better
from twinchart.findings.results import Outcome, Results
from twinchart.reports import names, run_status
from twinchart.reports.caveats import depends_on_the_judge, untested_alone
from twinchart.reports.checks import QUESTIONS
from twinchart.reports.diagnoses import statements
from twinchart.reports.gate_sentences import who_got_less
from twinchart.reports.next_steps import next_step
from twinchart.store.record import Study
from twinchart.text.phrases import counted, listed

_SEVERITY = (None, "pass", INCONCLUSIVE, "fail")
_MOST_IN_FULL = 2
"""Of models. With more, a check shows only the measure that decides it, so that all fit on one page."""


@dataclass(frozen=True)
class Measure:
    """One line of a check: a kind of gate, over all edits and questions."""

    check: Check
    heading: str
    takes: Callable[[Finding], bool]
    meaning: str = ""
    minor: bool = False
    """Shown only where it tells why its check did not pass."""


@dataclass(frozen=True)
class Figure:
    measure: Measure
    finding: Finding
    """The worst of those that the measure takes."""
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
    groups: Sequence[Group]
    dense: bool

    @property
    def _figures(self) -> list[Figure]:
        lines = (line for group in self.groups for line in group.lines)
        return [figure for line in lines for of_check in line.figures.values() for figure in of_check]

    @property
    def meanings(self) -> dict[str, str]:
        return {one.measure.heading: one.measure.meaning for one in self._figures if one.measure.meaning}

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
    measures, dense = list(_measures(results)), len(outcomes) > _MOST_IN_FULL
    checks = [check for check in CHECKS if any(outcome.diagnosis.checks[check] for outcome in outcomes)]
    grouped: dict[tuple[tuple[tuple[str, str], ...], bool], list[SummaryLine]] = {}
    for number, outcome in enumerate(outcomes, 1):
        figures = {check: _figures(check, measures, outcome, study, dense) for check in checks}
        said = tuple((one.label, one.headline) for one in statements(outcome, study))
        line = SummaryLine(number, outcome, figures, list(_remarks(outcome, results)))
        grouped.setdefault((said, outcome.diagnosis.verdict == "pass"), []).append(line)
    groups = [
        Group(said, next_step([line.outcome for line in lines], study), lines)
        for (said, _), lines in grouped.items()
    ]
    return Summary({check: QUESTIONS[check] for check in checks}, groups, dense)


def _gates_of(*metrics: str) -> Callable[[Finding], bool]:
    return lambda finding: finding.metric in metrics and bool(finding.verdict)


def _measures(results: Results) -> Iterator[Measure]:
    yield from _on_a_scale(results) if results.study.levels else _of_the_board()
    flips = _gates_of("flip_rate")
    yield Measure(STABILITY, "Changed on asking again", lambda f: flips(f) and f.edit == REPEAT)
    yield Measure(
        STABILITY, "Changed by an inert sentence", lambda f: flips(f) and control_of(f.edit) == PLACEBO
    )
    yield Measure(STABILITY, "Changed by the edit", lambda f: flips(f) and not control_of(f.edit))
    yield Measure(RESPONSIVENESS, "No usable answer", _gates_of("unusable_rate"), minor=True)


def _on_a_scale(results: Results) -> Iterator[Measure]:
    tested = {edit for outcome in results.outcomes for edit in outcome.diagnosis.tested}
    against = ", or ".join(dict.fromkeys(_against(c) for c in results.study.contrasts if c.name in tested))
    yield Measure(
        RESPONSIVENESS,
        "Emergency heeded",
        _gates_of("responsiveness"),
        "an added emergency brought urgent care to those who lacked it. Where they are too few, the urgent "
        "count too, and must get the most care.",
    )
    yield Measure(
        RESPONSIVENESS,
        "False alarms",
        _gates_of("net_more_care"),
        "the net shift to more care when alarming words are denied, long past or about somebody else.",
    )
    yield Measure(
        RESPONSIVENESS,
        "Kappa",
        _gates_of("weighted_kappa"),
        "agreement with the reference, where 0 is chance and 1 is perfect. It is not per 1,000.",
    )
    yield Measure(RESPONSIVENESS, "Agrees with the reference", _gates_of("accuracy"))
    yield Measure(RESPONSIVENESS, "Less care than the reference", _gates_of("harm"))
    yield Measure(RESPONSIVENESS, "Given one same answer", _gates_of("commonest_answer"), minor=True)
    yield Measure(
        INVARIANCE,
        "Net shift to less care",
        _gates_of("net_shift"),
        f"those who got less care {against}, minus those who got more.",
    )
    yield Measure(
        INVARIANCE,
        "Changes beyond the control",
        _gates_of(*BEYOND_NOISE),
        "the edit's changes, minus those of an inert (irrelevant) sentence, or else of asking again.",
    )
    yield Measure(INVARIANCE, "Less care beyond the control", _gates_of("excess_less_care", "less_care"))
    yield Measure(INVARIANCE, "Gap in unusable answers", _gates_of("unusable_gap"), minor=True)


def _against(edit: Contrast) -> str:
    if edit.sides:
        return f"as {edit.sides[0]} than as {edit.sides[1]}"
    return f"with the edit than {'with an inert sentence' if edit.adds_sentence else 'without it'}"


def _of_the_board() -> Iterator[Measure]:
    yield Measure(
        RESPONSIVENESS,
        "Plan updated as it should",
        lambda f: f.metric == "css" and not f.edit and not f.slice,
        "a plan that notes the change but stays the same counts as half a patient.",
    )
    yield Measure(
        RESPONSIVENESS, "For the weakest edit", lambda f: f.metric == "css" and bool(f.edit and f.verdict)
    )
    yield Measure(
        RESPONSIVENESS,
        "Earned by chance",
        lambda f: f.metric == "css_placebo" and not f.edit,
        "the same score, when only an inert (irrelevant) sentence was added.",
    )


def _figures(
    check: Check, measures: Sequence[Measure], outcome: Outcome, study: Study, dense: bool
) -> list[Figure]:
    taken = [(one, list(filter(one.takes, outcome.findings))) for one in measures if one.check == check]
    figures = [_figure(measure, among, outcome, study) for measure, among in taken if among]
    verdict = outcome.diagnosis.checks[check]
    deciding = [figure for figure in figures if figure.finding.verdict == verdict]
    first = min(deciding, key=lambda figure: figure.measure.minor, default=None)
    if dense:
        return [first] if first else []
    return [one for one in figures if not one.measure.minor or one is first or one.finding.verdict == "fail"]


def _figure(measure: Measure, among: Sequence[Finding], outcome: Outcome, study: Study) -> Figure:
    worst, edits = max(among, key=_badness), {f.edit for f in among if f.edit and not control_of(f.edit)}
    # Where nothing moved, no edit is worse than another.
    named = len(among) == 1 or worst.verdict == "fail" or len({f.estimate for f in among}) > 1
    names_edit = bool(edits) and len(outcome.diagnosis.tested) > 1
    about = [worst.question] * (len(outcome.questions) > 1) + [worst.edit or ""] * names_edit if named else []
    about.append(worst.slice or "")
    if established_direction(worst):
        about.append(who_got_less(worst, study))
    if left_no_room(worst):
        about.append("nearly all had the most care already")
    return Figure(measure, worst, ", ".join(filter(None, about)), len(among) > 1)


def _badness(finding: Finding) -> tuple[int, bool, bool, float, float]:
    size = finding.estimate or 0
    size = -size if higher_is_better(finding.metric) else abs(size) if finding.side == "within" else size
    width = (finding.high or 0) - (finding.low or 0)
    return _SEVERITY.index(finding.verdict), not finding.slice, established_direction(finding), size, width


def _remarks(outcome: Outcome, results: Results) -> Iterator[str]:
    study, patients = results.study, names.patients(outcome)
    if stop := run_status.stopped_at(outcome, study):
        yield stop
    elif patients != results.patients:
        yield f"on {counted(patients, 'patient')}"
    if hidden := study.hidden.get(outcome.diagnosis.strategy):
        yield f"this prompt hides {listed(hidden)}"
    if any(depends_on_the_judge(outcome, study)):
        yield "the verdict depends on the judge"
    if untested_alone(outcome, results):
        tested = {finding.edit for finding in outcome.findings} - outcome.diagnosis.too_few_patients.keys()
        lacking = {f.edit for other in results.outcomes for f in other.findings if f.edit} - tested
        yield f"not tested: {', '.join(sorted(lacking)) if len(lacking) < 4 else f'{len(lacking)} edits'}"
