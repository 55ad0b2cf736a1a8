"""A comparison in words, for its page and the terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from twinchart.core import group_of
from twinchart.core.metrics import METRICS, Unit
from twinchart.findings.changes import WORSE, Comparison, Match, MetricChange
from twinchart.findings.diagnoses import WITHIN_MARGINS
from twinchart.reports import names, numbers
from twinchart.reports.checks import CheckLine, check_lines
from twinchart.text.phrases import counted

_MOST_TOLD = 5


def title(match: Match) -> str:
    before, after = (match.old_model, match.old_strategy), (match.diagnosis.model, match.diagnosis.strategy)
    return ", ".join(was if was == now else f"{was} to {now}" for was, now in zip(before, after, strict=True))


def scope(comparison: Comparison) -> str:
    synthetic = " (synthetic)" * (comparison.old.synthetic or comparison.new.synthetic)
    return (
        f"Old: {comparison.old.name}. New: {comparison.new.name}. "
        f"Compared on {counted(comparison.cases, 'case')} in common{synthetic}."
    )


def points(margin: float) -> str:
    return f"{margin * 100:g} point" + "s" * (margin != 0.01)


def headline(match: Match, margin: float) -> str:
    verdicts = [change.verdict for change in match.changes if change.verdict]
    gates = counted(len(verdicts), "gate")
    if match.diagnosis.labels == (WORSE,):
        return f"Worse by more than {points(margin)} on {verdicts.count('fail')} of {gates}."
    if match.diagnosis.labels == (WITHIN_MARGINS,):
        return f"On all {gates}, it is no more than {points(margin)} worse."
    return (
        f"No gate is shown to be over {points(margin)} worse, but {verdicts.count('inconclusive')} of "
        f"{len(verdicts)} could be."
    )


def checks(match: Match) -> Iterator[CheckLine]:
    diagnosis = match.diagnosis
    for line in check_lines(diagnosis, match.changes):
        yield line if line.verdict else replace(line, grounds="neither run tested it")


def details(match: Match) -> list[str]:
    """What clearly got worse, then better: roll-ups and lone edits first, and then the largest."""
    lines = []
    for trend in ("worse", "better"):
        moved = sorted(
            (change for change in match.changes if change.trend == trend),
            key=lambda change: (_is_member(change), change.verdict != "fail", -abs(change.estimate or 0)),
        )
        lines += [f"{trend.capitalize()}: {_told(change, match)}." for change in moved[:_MOST_TOLD]]
        if len(moved) > _MOST_TOLD:
            lines.append(f"{trend.capitalize()} too: {len(moved) - _MOST_TOLD} more.")
    return [*match.warnings, *(lines or ["Nothing is clearly better or worse."])]


def _told(change: MetricChange, match: Match) -> str:
    if change.estimate is None:
        return f"{subject(change, match)}, {measure(change)}: {change.note}"
    return f"{subject(change, match)}, {measure(change)}: was {before(change)}, now {after(change)}"


def _is_member(change: MetricChange) -> bool:
    return "/" in (change.edit or "")


def overall(match: Match) -> list[MetricChange]:
    """Roll-ups first, then all that is in none."""
    groups = {group_of(change.edit) for change in members(match) if change.edit}
    rest = (change for change in match.changes if not _is_rolled_up(change, match))
    return sorted(rest, key=lambda change: change.edit not in groups)


def members(match: Match) -> list[MetricChange]:
    """Of the groups that have a roll-up, the worst first."""
    order = {"fail": 0, "inconclusive": 1}
    return sorted(
        (change for change in match.changes if _is_rolled_up(change, match)),
        key=lambda change: (order.get(change.verdict or "", 2), not change.trend, -(change.estimate or 0)),
    )


def notable(changes: Sequence[MetricChange]) -> list[MetricChange]:
    return [change for change in changes if change.trend]


def _is_rolled_up(change: MetricChange, match: Match) -> bool:
    group = group_of(change.edit or "")
    return _is_member(change) and any(other.edit == group for other in match.changes)


def subject(change: MetricChange, match: Match) -> str:
    several = len({other.question for other in match.changes}) > 1
    return f"{change.question}: " * several + names.subject(replace(change, metric=change.measure))


def measure(change: MetricChange) -> str:
    return METRICS[change.measure].title


def before(change: MetricChange) -> str:
    return numbers.number(change.measure, change.old)


def after(change: MetricChange) -> str:
    return numbers.number(change.measure, change.new)


def difference(change: MetricChange, value: float | None, *, unit: bool = False) -> str:
    if value is not None and METRICS[change.measure].unit is Unit.PLAIN:
        return f"{value:+z.3f}"
    return numbers.number(change.metric, value, unit=unit, margin=change.margin)


def interval(change: MetricChange) -> str:
    if change.low is None or change.high is None:
        return "n/a"
    return f"{difference(change, change.low)} to {difference(change, change.high)}"
