"""Whether the run was locked, reviewed or stopped early."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from twinchart.core import CHECKS, Check, control_of, grouped
from twinchart.findings.checks import verdict_of
from twinchart.findings.freshness import DOUBTS
from twinchart.findings.results import AskingDates, Outcome, Results
from twinchart.reports.numbers import share
from twinchart.store import Design, Registration
from twinchart.text.phrases import listed

SHORT_HASH = 12


@dataclass(frozen=True)
class StatusNote:
    topic: str
    text: str
    items: tuple[str, ...] = ()
    warns: bool = False


def notes(results: Results) -> Iterator[StatusNote]:
    if (require := results.study.design.require) != CHECKS:
        yield StatusNote("Required", _required(require, results))
    yield from _asked(results)
    yield registration(results.study.provenance.registration)
    yield StatusNote("Review", review(results))
    if stopping := stopped(results.study.design):
        yield StatusNote("Stopping", stopping, warns=True)


def _asked(results: Results) -> Iterator[StatusNote]:
    """Models with the same dates and version share a sentence."""
    alike = grouped(results.asked, lambda model: dates_and_version(results.asked[model]))
    said = (f"{listed(models)}: " * (len(alike) > 1) + dates for dates, models in alike.items())
    if alike:
        yield StatusNote("Asked", " ".join(said))
    for model, asked in results.asked.items():
        if asked.doubt:
            yield StatusNote(
                "No pass",
                f"For {model}, {DOUBTS[asked.doubt]}{f': {asked.change}' * bool(asked.change)}.",
                warns=True,
            )


def dates_and_version(asked: AskingDates) -> str:
    if asked.first and asked.last:
        said = (
            f"Asked on {asked.first}"
            if asked.first == asked.last
            else f"Asked from {asked.first} to {asked.last}"
        )
    else:
        said = "Asked on dates that were not recorded" + f", and on {asked.last}" * bool(asked.last)
    said += f", and a sample again on {asked.checked}" * bool(asked.checked)
    return (
        f"{said}. Served as {listed(asked.served_by)}."
        if asked.served_by
        else f"{said}. No version was reported."
    )


def _required(require: Sequence[Check], results: Results) -> str:
    blocked = any(outcome.diagnosis.required != require for outcome in results.outcomes)
    return (
        "The plan requires only "
        f"{listed(require)}{', but a model that does not read is never passed' * blocked}. On that, the "
        f"audit's verdict is: {verdict_of(outcome.diagnosis for outcome in results.outcomes)}."
    )


def registration(held: Registration | None) -> StatusNote:
    if not held:
        return StatusNote("Rules", "Not locked: nothing here shows that the rules were fixed before the run.")
    lock = f"lock {held.lock_hash[:SHORT_HASH]}"
    if held.departures:
        return StatusNote(
            "Rules", f"EXPLORATORY: the run departs from its {lock}.", held.departures, warns=True
        )
    changed = ", though twinchart's controls and gates have changed since" * held.controls_changed
    return StatusNote(
        "Rules",
        f"Locked: the run matches its {lock}{changed}. That shows what was fixed, not when: its date, "
        f"{held.locked_at[:10]}, proves nothing without a commit or a registry."
        + " The folder held answers before this lock, so its rules may have been chosen with them known."
        * held.answered_before,
        warns=held.answered_before,
    )


def review(results: Results) -> str:
    reviewed = results.study.provenance.reviewed
    accepted, rejected = (
        sum(getattr(one, way) for one in reviewed.values()) for way in ("accepted", "rejected")
    )
    if not (seen := accepted + rejected):
        return "No review of the twins is on record, so some may not make clinical sense."
    made = rejected + sum(r.twins for r in results.reach if r.edit in reviewed or not control_of(r.edit))
    return (
        f"Twins reviewed: {seen:,} of {made:,} ({share(seen, made)}). Accepted: {accepted:,} of those "
        f"({share(accepted, seen)})." + f" Rejected, and so skipped: {rejected:,}." * bool(rejected)
    )


def stopped(design: Design) -> str:
    if not (stops := design.stops.values()):
        return ""
    screening = "For screening only: a figure at a stop can overstate, and approval needs a fixed sample."
    if not (early := [stop for stop in stops if stop.because != "end"]):
        return f"The run could stop early, but no model was stopped. {screening}"
    saved = sum(stop.calls_planned - stop.calls for stop in early)
    planned = sum(stop.calls_planned for stop in stops)
    which = f" for {len(early)} of {len(stops)} models" * (len(stops) > 1)
    return f"Stopped early{which}, which saved {saved:,} of {planned:,} calls. {screening}"


def stopped_at(outcome: Outcome, design: Design) -> str:
    stop = design.stops.get(outcome.diagnosis.model)
    if not stop or stop.patients == stop.patients_planned:
        return ""
    how = "unfinished" if stop.because == "end" else "stopped"
    return f"{how} at {stop.patients:,} of {stop.patients_planned:,} patients"
