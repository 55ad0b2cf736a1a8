"""How often the answers on the originals depart from the reference, in counts."""

from collections.abc import Iterator

from twinchart.core import Finding, control_of
from twinchart.findings.diagnoses import evidence, related
from twinchart.findings.results import Outcome, Results
from twinchart.reports import names
from twinchart.reports.numbers import excludes_zero, number, with_interval
from twinchart.store import Design
from twinchart.text.phrases import counted

_MOST_GAPS = 6


def several_raters(results: Results) -> bool:
    """Whether any original has two labels. With one each there is no majority, and none to hold out."""
    return bool(results.raters and any(f.metric == "held_out_accuracy" for f in results.raters.findings))


def raters_name(results: Results) -> str:
    return "Raters' majority" if several_raters(results) else "Raters"


def accuracy_gaps(outcome: Outcome, design: Design) -> Iterator[tuple[Finding, str]]:
    """Between two arms, largest first.

    Among twinchart's own edits, chance would give some: only a biased one's.
    """
    biased = {gate.edit for gate in evidence(outcome.findings).get("biased", ())}
    told = {c.name: c for c in design.contrasts if c.name in biased or not (c.version or control_of(c.name))}
    gaps = [f for f in outcome.findings if f.metric == "accuracy_change" and f.edit in told and not f.slice]
    for gap in sorted(gaps, key=lambda gap: -abs(gap.estimate or 0))[:_MOST_GAPS]:
        contrast = told[gap.edit or ""]
        if gap.pairs and (excludes_zero(gap) or not contrast.version):
            yield (
                gap,
                (
                    f"{names.on_question(gap, outcome)}From {contrast.base} to {contrast.arm}, agreement "
                    "with the "
                    f"reference changes by {with_interval(gap)}."
                ),
            )


def departures(outcome: Outcome, results: Results) -> Iterator[str]:
    """A sentence for each question that has a reference. The share is the plain one, as papers print it."""
    who = raters_name(results) if outcome is results.raters else names.title(outcome, results)
    who += " (simulated)" * outcome.is_simulated
    for accuracy in outcome.findings:
        if accuracy.metric != "accuracy" or accuracy.edit or accuracy.slice or not accuracy.pairs:
            continue
        beside = related(accuracy, outcome.findings)
        less, more = (beside[metric].count or 0 for metric in ("harm", "overburden"))
        start = f"{names.on_question(accuracy, outcome)}{who} against the reference:"
        answers = counted(accuracy.pairs, "answer")
        if less or more:
            share = number("harm", (less + more) / accuracy.pairs)
            yield (
                f"{start} {less + more:,} of {answers} differ ({share}), {less:,} toward less care and "
                f"{more:,} toward more."
            )
        elif outcome is not results.raters:  # whose majority may be the reference itself
            yield f"{start} none of {answers} differs."
