"""How often the answers on the originals depart from the reference, in counts."""

from collections.abc import Iterator

from twinchart.findings.diagnoses import related
from twinchart.findings.results import Outcome, Results
from twinchart.reports import names
from twinchart.reports.numbers import number
from twinchart.text.phrases import counted


def several_raters(results: Results) -> bool:
    """Whether any original has two labels. With one each there is no majority, and none to hold out."""
    return bool(results.raters and any(f.metric == "held_out_accuracy" for f in results.raters.findings))


def raters_name(results: Results) -> str:
    return "Raters' majority" if several_raters(results) else "Raters"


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
