"""Whether another way to prompt removed a model's faults, and at what cost; or the command that would try
one.
"""

from collections.abc import Iterator, Sequence

from twinchart.core import Verdict
from twinchart.core.metrics import DIFFERENCE
from twinchart.findings.checks import combined
from twinchart.findings.rankings import BASELINE_STRATEGY
from twinchart.findings.results import Outcome, Results
from twinchart.reports import names, numbers
from twinchart.reports.classes import class_results
from twinchart.reports.failures import Failure, failures
from twinchart.store import PLAN, Design
from twinchart.text.phrases import listed

_SAID = {"pass": "removed the fault for", "fail": "did not remove it for", "inconclusive": "left it open for"}
_HIDDEN_BY = {"blinded-keep-age": {"sex"}, "blinded": {"sex", "age"}}


def baseline_of(model: str, results: Results) -> Outcome:
    own = [outcome for outcome in results.outcomes if outcome.diagnosis.model == model]
    return next((one for one in own if one.diagnosis.strategy == BASELINE_STRATEGY), own[0])


def tried(outcome: Outcome, results: Results, topic: str | None = None) -> Iterator[str]:
    """For a model's baseline, what each of its other strategies did to its failures, or to one of them."""
    design, model = results.study.design, outcome.diagnosis.model
    before = failures(outcome, design)
    asked = [failure for failure in before if topic in (None, failure.topic)]
    if outcome is not baseline_of(model, results) or not asked:
        return
    for other in (one for one in results.outcomes if one.diagnosis.model == model and one is not outcome):
        verdicts = {failure.topic: _verdict_under(failure, other, design) for failure in asked}
        parts = [
            f"{said} {listed(topics)}"
            for verdict, said in _SAID.items()
            if (topics := [name for name, own in verdicts.items() if own == verdict])
        ]
        said = "; it ".join(parts)
        said = said if "pass" in verdicts.values() else said.replace(" it ", " the fault ", 1)
        known = {failure.topic for failure in before}
        new = [failure.topic for failure in failures(other, design) if failure.topic not in known]
        cost = f" It newly fails for {listed(new)}." if new else ""
        yield f"The strategy {other.diagnosis.strategy} {said}.{cost} {_accuracy_cost(other, results)}"


def _verdict_under(failure: Failure, other: Outcome, design: Design) -> Verdict:
    if result := class_results(other, design).get(failure.topic):
        return result.verdict
    if any(one.topic == failure.topic for one in failures(other, design)):
        return "fail"
    places = {(gate.question, gate.edit, gate.metric) for gate in failure.gates}
    return combined(f.verdict for f in other.findings if (f.question, f.edit, f.metric) in places)


def _accuracy_cost(other: Outcome, results: Results) -> str:
    place = (other.diagnosis.model, other.diagnosis.strategy, f"accuracy{DIFFERENCE}", None)
    changes = [f for f in results.comparisons if (f.model, f.strategy, f.metric, f.edit) == place]
    if not (changes := [change for change in changes if change.estimate is not None]):
        return "Its cost in accuracy was not measured, which takes a reference and zero-shot."
    figures = (names.on_question(change, other) + numbers.with_interval(change) for change in changes)
    return f"Agreement with the reference changed by {listed(figures)}."


def to_try(outcomes: Sequence[Outcome], results: Results) -> str:
    """The command, where the task has a strategy that suits these models' faults and none was run."""
    study = results.study
    asked = [one for one in outcomes if one.diagnosis.model not in study.design.by_file]
    strategies = list(study.documentation.prompts)
    if not asked or len(strategies) != 1:
        return ""
    topics = {failure.topic for one in asked for failure in failures(one, study.design)}
    of_classes = topics & {name for one in asked for name in class_results(one, study.design)}
    if "treatment updates" not in topics and of_classes:
        suited = [name for name, hidden in _HIDDEN_BY.items() if of_classes <= hidden] + ["must-not-count"]
    else:
        suited = ["chain-of-thought"] * bool(topics & {"emergencies", "false alarms", "accuracy"})
    if not (suited := [name for name in suited if name in study.documentation.untried]):
        return ""
    flags = f"--strategy {strategies[0]} --strategy {suited[0]}" + " --exploratory" * bool(
        study.provenance.registration
    )
    return (
        f"To try another prompt, with the run's folder for RUN: `twinchart run RUN/{PLAN} --out RUN {flags}`"
    )
