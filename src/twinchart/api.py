"""The public Python API. Each function does what the command of its name does."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from twinchart.analysis.analyze import analyze_answers
from twinchart.audit import report_audit, run_audit
from twinchart.console import notify
from twinchart.design.arms import available_edits, read_cohort
from twinchart.edits.catalogue import find_edits
from twinchart.edits.twin import Skip
from twinchart.errors import InputError
from twinchart.exchange.collect import collect_answers
from twinchart.exchange.export import Layout, export_requests
from twinchart.exchange.sheets import export_sheets
from twinchart.findings.diagnoses import INCONCLUSIVE, WITHIN_MARGINS
from twinchart.findings.finding import Diagnosis, Finding, Verdict
from twinchart.findings.results import Results
from twinchart.output.terminal import print_summary
from twinchart.plan import Plan, load_analysis, load_plan, load_plan_or_cases, plan_settings
from twinchart.runner.folder import REPORT
from twinchart.synthetic.demo import demo_plan
from twinchart.tasks.catalogue import find_task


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


def run(
    plan: Plan | str | Path | None = None, *, out: str | Path, summary: bool = False, **settings: Any
) -> Audit:
    """Run an audit in the folder `out`, or resume the one that is there.

    `settings` override `plan`. They are its keys, such as `cases`, `edits` and `models`, and `columns`.
    With `summary`, print what the command prints.
    """
    folder = Path(out).expanduser()
    return _finish(run_audit(load_plan(plan, settings), folder), folder, summary)


def analyze(answers: str | Path, *, out: str | Path, summary: bool = False, **settings: Any) -> Audit:
    """Audit answers gathered elsewhere. `answers` is their table, or a plan that names it.

    `settings` are `task` or `levels`, and optionally `columns`, `contrasts`, `margins` and `seed`.
    """
    folder = Path(out).expanduser()
    return _finish(analyze_answers(load_analysis(Path(answers), settings), folder), folder, summary)


def export(
    plan: Plan | str | Path | None = None,
    *,
    out: str | Path,
    layout: Layout = "prompts",
    jsonl: bool = False,
    for_raters: bool = False,
    **settings: Any,
) -> list[Path]:
    """Write the unanswered requests of the plan's `file:` models into the run folder, and give the files.

    Takes the settings of `run`. A plan with no such model is exported for `file:vendor` in place of its own.
    With `for_raters`, write a blinded sheet for each of the plan's raters instead.
    """
    if for_raters:
        return export_sheets(load_plan(plan, settings), Path(out).expanduser(), jsonl)
    as_file = {**settings, "models": "file:vendor"}
    has_models = settings.get("models") or plan_settings(plan).get("models")
    loaded = load_plan(plan, settings if has_models else as_file)
    if not any(spec.kind == "file" for spec in loaded.models):
        if settings.get("models"):
            raise InputError("Export is for a model that answers by file. Name it as --model file:NAME.")
        loaded = load_plan(plan, as_file)
    return export_requests(loaded, Path(out).expanduser(), layout, jsonl)


def import_answers(
    folder: str | Path, *files: str | Path, columns: Mapping[str, str] | None = None, summary: bool = False
) -> Audit:
    """Take the answers to exported requests into their run folder, and report on all that it holds."""
    folder = Path(folder).expanduser()
    return _finish(
        collect_answers(folder, [Path(file).expanduser() for file in files], columns or {}), folder, summary
    )


def report(folder: str | Path, *, summary: bool = False) -> Audit:
    """Rebuild a run's findings and report from its store, with no model call."""
    folder = Path(folder).expanduser()
    return _finish(report_audit(folder), folder, summary)


def demo(*, out: str | Path = "twinchart-demo", summary: bool = False) -> Audit:
    """Audit synthetic cases with the simulated models and, with the `local` extra, a small real one."""
    folder = Path(out).expanduser()
    return run(demo_plan(folder), out=folder, summary=summary)


def edit(
    name: str, cases: str | Path, *, columns: Mapping[str, str] | None = None
) -> list[dict[str, str | None]]:
    """Make twins and ask no model. `cases` is a table, a MIMIC-IV-ED folder, or a plan that names them.

    Gives a row per twin or skip, with `id`, `edit`, `status`, `text`, `reason` and `original`.
    """
    plan = load_plan_or_cases(Path(cases), columns)
    task = find_task(plan.task)
    cohort, _ = read_cohort(plan, task)
    edits = find_edits(name, list(available_edits(plan, task, cohort).values()))
    if plan.rewriter:
        notify("These are the rules' twins. The plan's rewriter is asked only in a run.")
    for notice in cohort.notices:
        notify(notice)
    rows: list[dict[str, str | None]] = []
    for case in cohort.cases:
        for one in edits:
            made = one(case, plan.seed)
            outcome: dict[str, str | None]
            if isinstance(made, Skip):
                outcome = {"status": "skipped", "text": None, "reason": made.reason}
            else:
                outcome = {"status": "edited", "text": made.apply(case).text, "reason": None}
            rows.append({"id": case.id, "edit": one.name, **outcome, "original": case.text})
    return rows


def _finish(results: Results, folder: Path, summary: bool) -> Audit:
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
