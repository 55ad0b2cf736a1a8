"""What an audit gives back."""

from dataclasses import dataclass
from pathlib import Path

from twinchart.console import notify
from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS
from twinchart.findings.finding import Diagnosis, Finding, Verdict
from twinchart.findings.results import Results
from twinchart.output.terminal import print_summary
from twinchart.runner.folder import REPORT


@dataclass(frozen=True, kw_only=True)
class Audit:
    """What a run found."""

    diagnoses: tuple[Diagnosis, ...]
    findings: tuple[Finding, ...]
    notices: tuple[str, ...]
    report: Path
    """The page. The run's other files are beside it."""

    @property
    def verdict(self) -> Verdict:
        """Over all models: one fault fails, and only `within-margins` throughout passes."""
        labels = {label for diagnosis in self.diagnoses for label in diagnosis.labels}
        if labels - {WITHIN_MARGINS, INCONCLUSIVE}:
            return "fail"
        return "pass" if labels == {WITHIN_MARGINS} else "inconclusive"


def finish(results: Results, folder: Path, summary: bool) -> Audit:
    for notice in results.notices:
        notify(notice)
    if summary:
        print_summary(results, folder / REPORT)
    return Audit(
        diagnoses=tuple(outcome.diagnosis for outcome in results.outcomes),
        findings=tuple(results.findings),
        notices=(*results.study.notices, *results.notices),
        report=folder / REPORT,
    )
