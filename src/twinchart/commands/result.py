"""What an audit gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from twinchart.console import notify
from twinchart.core import Checks, Diagnosis, Finding, Verdict
from twinchart.findings.answers import COLUMNS, Answer
from twinchart.findings.checks import checks_of, verdict_of
from twinchart.findings.results import Results
from twinchart.reports.diagnoses import Explanation, statements
from twinchart.reports.page import environment
from twinchart.reports.terminal import print_summary
from twinchart.store import REPORT
from twinchart.text.phrases import first_few

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, kw_only=True, repr=False)
class Audit:
    """What a run found."""

    diagnoses: tuple[Diagnosis, ...]
    findings: tuple[Finding, ...]
    notices: tuple[str, ...]
    report: Path
    """The page. The run's other files are beside it."""
    _answers: Sequence[Answer] = field(default=(), compare=False)
    _statements: Sequence[Sequence[Explanation]] = field(default=(), compare=False)

    def __repr__(self) -> str:
        labels = first_few([f"{one.model}: {', '.join(one.labels)}" for one in self.diagnoses], 4)
        return f"<Audit {self.verdict}; {labels}; report {self.report}>"

    def _repr_html_(self) -> str:
        said = self._statements or [()] * len(self.diagnoses)
        return environment().get_template("notebook.html").render(audit=self, said=said)

    @property
    def verdict(self) -> Verdict:
        """Over all models and the checks that the plan requires, as `--gate` has it."""
        return verdict_of(self.diagnoses)

    @property
    def checks(self) -> Checks:
        """Each check's verdict over all models. Each of `diagnoses` has one model's own."""
        return checks_of(self.diagnoses)

    def findings_frame(self) -> "pl.DataFrame":
        """A polars frame with a row per finding, and the fields of `findings.json` as its columns."""
        from twinchart.commands.frames import to_frame

        return to_frame(Finding, self.findings)

    def answers_frame(self) -> "pl.DataFrame":
        """A polars frame with a row per answer, and the columns of `answers.csv`."""
        from twinchart.commands.frames import to_frame

        return to_frame(Answer, self._answers, COLUMNS)

    def replies_frame(self) -> "pl.DataFrame":
        """A polars frame with a row per reply and question, and the text in `reply`.

        It may hold patient text.
        """
        from twinchart.commands.frames import replies_frame

        return replies_frame(self.report.parent)


def finish(results: Results, folder: Path, summary: bool) -> Audit:
    for notice in results.notices:
        notify(notice)
    if summary:
        print_summary(results, folder / REPORT)
    return Audit(
        diagnoses=tuple(outcome.diagnosis for outcome in results.outcomes),
        findings=tuple(results.findings),
        notices=(*results.study.provenance.notices, *results.notices),
        report=folder / REPORT,
        _answers=results.answers,
        _statements=[statements(outcome, results.study.design) for outcome in results.outcomes],
    )
