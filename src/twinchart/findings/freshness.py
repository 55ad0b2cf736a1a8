"""When each model's answers were asked for, who served them, and whether they can still earn a pass."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from twinchart.core import Finding
from twinchart.findings.answers import Answer
from twinchart.findings.checks import diagnose
from twinchart.findings.results import AskingDates, Outcome
from twinchart.store import AskingRecord, Design, Staleness, Study

DOUBTS = {
    Staleness.CHANGED: "the model has changed since these answers were stored, so they do not count",
    Staleness.UNVOUCHED: (
        "the model is noisy, and no version vouches that it is the one that gave the stored answers"
    ),
    Staleness.MIXED: "the answers came from more than one version of the model",
}


def when_asked(
    answers: Mapping[str, Sequence[Answer]], askings: Mapping[str, AskingRecord], study: Study
) -> dict[str, AskingDates]:
    """By model, of those that twinchart asks itself."""
    asked = {}
    for model in (
        model
        for model in answers
        if model in study.provenance.fingerprints and model not in study.design.by_file
    ):
        asking = askings.get(study.provenance.fingerprints[model], AskingRecord())
        served = tuple(dict.fromkeys(answer.served_by for answer in answers[model] if answer.served_by))
        doubt = asking.doubt or (Staleness.MIXED if served[1:] else None)
        asked[model] = AskingDates(
            _day(asking.first), _day(asking.last), _day(asking.checked_at), served, doubt, asking.change
        )
    return asked


def _day(seconds: float | None) -> str | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC).date().isoformat()


def with_doubt(outcome: Outcome, asked: AskingDates | None, design: Design) -> Outcome:
    if not (doubt := asked and asked.doubt):
        return outcome
    void = ("pass", "fail", "inconclusive") if doubt is Staleness.CHANGED else ("pass", "inconclusive")
    findings = [
        replace(f, verdict="inconclusive", more_patients=None, note=DOUBTS[doubt]) if f.verdict in void else f
        for f in outcome.findings
    ]
    return replace(
        outcome, findings=findings, diagnosis=diagnose(findings, design, outcome.diagnosis.too_few_patients)
    )


def doubt_of(findings: Sequence[Finding]) -> str | None:
    return next((finding.note for finding in findings if finding.note in DOUBTS.values()), None)
