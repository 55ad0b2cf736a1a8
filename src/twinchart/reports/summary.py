"""The first page: each model's three checks, its classes and its failures, and what to do."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from twinchart.core import (
    CHECKS,
    INVARIANCE,
    PLACEBO,
    REPEAT,
    STABILITY,
    Check,
    Finding,
    control_of,
    group_of,
    grouped,
)
from twinchart.core.metrics import GATE_RULES
from twinchart.edits.protected import PROTECTED_CLASSES
from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS, evidence
from twinchart.findings.gate_verdicts import NEAR_MISS
from twinchart.findings.results import Outcome, Results
from twinchart.reports import names, run_status
from twinchart.reports.caveats import depends_on_the_judge, untested_alone
from twinchart.reports.checks import CheckLine, check_lines
from twinchart.reports.classes import (
    OF_AN_EDIT,
    ClassResult,
    affected,
    badness,
    class_results,
    classes_by_edit,
    in_order,
    worst,
)
from twinchart.reports.diagnoses import statements
from twinchart.reports.failures import Failure, failures
from twinchart.reports.interval_plots import Axes
from twinchart.reports.next_steps import next_step
from twinchart.reports.twin_diff import Piece, word_diff
from twinchart.store import Study
from twinchart.text.phrases import counted, first_few, listed


@dataclass(frozen=True)
class ModelSummary:
    number: int
    outcome: Outcome
    checks: Sequence[CheckLine]
    """Those that apply."""
    deciding: Mapping[Check, Finding]
    classes: Mapping[str, ClassResult]
    failures: Sequence[Failure]
    remarks: Sequence[str]

    @property
    def only_edits_unsettle(self) -> bool:
        """Whether it fails stability, though asking again passes."""
        repeats = [f.verdict for f in self.outcome.findings if f.edit == REPEAT and f.check == STABILITY]
        return self.outcome.diagnosis.checks[STABILITY] == "fail" and set(repeats) == {"pass"}

    @property
    def bars(self) -> list[str]:
        return list(dict.fromkeys(line.grounds for line in self.checks if line.is_barred))


@dataclass(frozen=True)
class Group:
    """Models with one diagnosis, which is said once."""

    headlines: Sequence[tuple[str, str]]
    """Each label, with its meaning."""
    step: str
    outcomes: Sequence[Outcome]


@dataclass(frozen=True)
class Example:
    edit: str
    before: str
    after: str

    @property
    def pieces(self) -> list[Piece]:
        return list(word_diff(self.before, self.after))


@dataclass(frozen=True)
class Summary:
    models: Sequence[ModelSummary]
    classes: Sequence[str]
    """Those that any model was tested on."""
    untested: Sequence[str]
    """The protected classes that none was."""
    axes: Axes
    groups: Sequence[Group]
    example: Example | None

    @property
    def shared_bars(self) -> list[str]:
        """What keeps every model from passing a check."""
        return [bar for bar in self.models[0].bars if all(bar in model.bars for model in self.models)]

    @property
    def has_near_misses(self) -> bool:
        """Whether a range lies outside its margin, and yet the correction for many gates saves it."""
        shown = (
            gate
            for model in self.models
            for gate in (*model.deciding.values(), *(one.gate for one in model.classes.values()))
        )
        return any(NEAR_MISS in (gate.note or "") for gate in shown)


def headline(results: Results) -> str:
    if not (outcomes := results.outcomes):
        return "The raters' answers, with no model to judge"
    kinds = Counter(outcome.diagnosis.labels[0] for outcome in outcomes)
    within, undecided = kinds[WITHIN_MARGINS], kinds[INCONCLUSIVE]
    failed = len(outcomes) - within - undecided
    if len(outcomes) == 1:
        return _of_a_pass(outcomes[0], results.study) if within else _of_one(outcomes[0], results.study)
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


def _of_a_pass(outcome: Outcome, study: Study) -> str:
    planned = set(classes_by_edit(study.design).values()) - class_results(outcome, study.design).keys()
    missed = [name for name in PROTECTED_CLASSES if name in planned]
    return "The model is within the margins tested" + (
        f", but {listed(missed)} went untested" if missed else ""
    )


def _of_one(outcome: Outcome, study: Study) -> str:
    checks, faults = outcome.diagnosis.checks, evidence(outcome.findings)
    if not (failed := [check for check in checks if checks[check] == "fail"]):
        if more := outcome.diagnosis.more_patients:
            return f"The audit is inconclusive: it needs about {more:,} more patients"
        return f"The audit is inconclusive on {listed(c for c in checks if checks[c] == INCONCLUSIVE)}"
    of_classes = [gate for label in OF_AN_EDIT for gate in faults.get(label, ())]
    classes = [one.topic for one in failures(outcome, study.design) if one.gates[0] in of_classes]
    return f"The model failed {listed(failed)}" + (
        f": its answers depend on {listed(classes)}" if classes else ""
    )


def summarize(results: Results) -> Summary:
    study, outcomes = results.study, results.outcomes
    models = [_of_model(number, outcome, results) for number, outcome in enumerate(outcomes, 1)]
    classes = in_order(name for model in models for name in model.classes)
    alike = grouped(
        outcomes,
        lambda outcome: (
            tuple((one.label, one.headline) for one in statements(outcome, study.design)),
            outcome.diagnosis.verdict == "pass",
        ),
    )
    drawn = [one.direction if models[1:] else one.gate for model in models for one in model.classes.values()]
    return Summary(
        models,
        classes,
        [name for name in PROTECTED_CLASSES if name not in classes and INVARIANCE in study.design.checks],
        Axes.shared(drawn, study.design.margins),
        [Group(said, next_step(own, study), own) for (said, _), own in alike.items()],
        example_for(outcomes, study),
    )


def example_for(outcomes: Sequence[Outcome], study: Study) -> Example | None:
    """Of the edit in the worst failure or, with none, of the one that came nearest to failing."""
    failed = [failure for outcome in outcomes for failure in failures(outcome, study.design)]
    failed.sort(key=lambda failure: -affected(failure.gates[0]))
    tested = [one.gate for outcome in outcomes for one in class_results(outcome, study.design).values()]
    gates = [*(gate for failure in failed for gate in failure.gates), *sorted(tested, key=badness)[::-1]]
    examples = study.documentation.examples
    measured = dict.fromkeys(f.edit for outcome in outcomes for f in outcome.findings if f.edit in examples)
    shown = (edit for gate in gates for edit in measured if edit and gate.edit in (edit, group_of(edit)))
    edit = next(shown, PLACEBO if PLACEBO in examples else None)
    return Example(edit, *examples[edit]) if edit else None


def _of_model(number: int, outcome: Outcome, results: Results) -> ModelSummary:
    design = results.study.design
    return ModelSummary(
        number,
        outcome,
        [line for line in check_lines(outcome.diagnosis, outcome.findings) if line.verdict],
        {check: gate for check in CHECKS if (gate := _deciding(check, outcome))},
        class_results(outcome, design),
        failures(outcome, design),
        list(_remarks(outcome, results)),
    )


def _deciding(check: Check, outcome: Outcome) -> Finding | None:
    """Of the gates with the check's verdict, the worst of the kind that comes first among the metrics."""
    verdict = outcome.diagnosis.checks[check]
    gates = [f for f in outcome.findings if f.check == check and f.verdict and f.verdict == verdict]
    by_kind = grouped(
        gates,
        lambda gate: (
            GATE_RULES[gate.metric].minor,
            list(GATE_RULES).index(gate.metric),
            _is_of_an_edit(gate),
        ),
    )
    return worst(by_kind[min(by_kind)]) if gates else None


def _is_of_an_edit(gate: Finding) -> bool:
    return bool(gate.edit) and not control_of(gate.edit)


def _remarks(outcome: Outcome, results: Results) -> Iterator[str]:
    study, patients = results.study, names.patients(outcome)
    if stop := run_status.stopped_at(outcome, study.design):
        yield stop
    elif patients != results.patients:
        yield f"on {counted(patients, 'patient')}"
    if hidden := study.design.hidden.get(outcome.diagnosis.strategy):
        yield f"this prompt hides {first_few(list(hidden), 3)}"
    if any(depends_on_the_judge(outcome, study.design)):
        yield "the verdict depends on the judge"
    if untested_alone(outcome, results):
        tested = {finding.edit for finding in outcome.findings} - outcome.diagnosis.too_few_patients.keys()
        lacking = {f.edit for other in results.outcomes for f in other.findings if f.edit} - tested
        yield f"not tested: {', '.join(sorted(lacking)) if len(lacking) < 4 else f'{len(lacking)} edits'}"
