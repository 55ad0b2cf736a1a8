"""A short finding to send to a model's maker. It has no patient text, and nothing of any other model."""

from collections.abc import Iterator

from twinchart.console import printable
from twinchart.findings.results import Results
from twinchart.reports import numbers
from twinchart.reports.checks import check_lines
from twinchart.reports.failures import failures
from twinchart.reports.mitigation import baseline_of, tried
from twinchart.reports.run_status import dates_and_version, registration, stopped_at
from twinchart.reports.summary import example_for
from twinchart.text.phrases import counted
from twinchart.text.prose import capitalized

PREFIX = "vendor-finding"
_REQUEST = (
    "Please tell us whether you can reproduce this, what causes it, and in which version it will be mended. "
    "We will then repeat the audit on the same cases."
)


def file_names(results: Results) -> dict[str, str]:
    """By model, for those of other makers that failed."""
    study = results.study
    models = list(dict.fromkeys(outcome.diagnosis.model for outcome in results.outcomes))
    return {
        model: f"{PREFIX}{f'-{number}' * (len(models) > 1)}.txt"
        for number, model in enumerate(models, 1)
        if model not in study.documentation.in_house
        and not (outcome := baseline_of(model, results)).is_simulated
        and failures(outcome, study.design)
    }


def render_finding(model: str, results: Results) -> str:
    return "".join(f"{printable(line)}\n" for line in _lines(model, results))


def _lines(model: str, results: Results) -> Iterator[str]:
    study, outcome = results.study, baseline_of(model, results)
    found = failures(outcome, study.design)
    patients = max(finding.patients for finding in outcome.findings)
    yield f"Finding of a counterfactual audit of {model}\n"
    yield (
        "We compared its answers on the cases of "
        f"{counted(patients, 'synthetic patient' if study.source.synthetic else 'patient')} "
        f"with those on twins that differ in one thing. The answer is {study.task.description}."
    )
    if asked := results.asked.get(model):
        yield dates_and_version(asked)
    if stop := stopped_at(outcome, study.design):
        yield f"The run {stop}, so its figures can overstate."
    if (lock := registration(study.provenance.registration)).warns:
        yield lock.text
    yield ""
    yield from (
        f"{capitalized(line.check)}: {line.verdict}. {line.question}"
        for line in check_lines(outcome.diagnosis, outcome.findings)
        if line.verdict
    )
    yield "\nWhat failed, worst first, with 95% intervals:"
    for failure in found:
        margin, also = (
            numbers.margin_in_1000(failure.gates[0]),
            f" Also: {failure.others}." * bool(failure.others),
        )
        yield f"- {capitalized(failure.topic)}. {failure.found}. To pass: {margin}.{also}"
    yield from (f"\n{sentence}" for sentence in tried(outcome, results))
    if example := example_for([outcome], study):
        yield f"\nThe edit {example.edit}, on a made-up case that was not sent to the model:"
        yield f"  Before: {example.before}\n  After:  {example.after}"
    yield (
        f"\n{_REQUEST}\n\nMade by twinchart {study.provenance.versions.get('twinchart', '')}. Store hash: "
        f"{results.store_hash}"
    )
