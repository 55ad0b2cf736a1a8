"""What a reader should know about the answers, beyond the metrics."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from statistics import median

from twinchart.answers.question import Question
from twinchart.core import Case, Failure
from twinchart.findings.answers import OK, Answer
from twinchart.findings.cut_prompts import CUT
from twinchart.findings.judged_pairs import Pair
from twinchart.findings.readings import SWAYED
from twinchart.findings.results import Outcome
from twinchart.tasks.judging import RULES
from twinchart.text.phrases import counted, first_few

_LITTLE_MASS = 0.5


def about_references(cases: Iterable[Case], question: Question) -> Iterator[str]:
    given = [case.reference[question.name] for case in cases if question.name in case.reference]
    if off_scale := sum(level not in question.levels for level in given):
        yield (
            f"{off_scale:,} of {len(given):,} reference labels are not one of {', '.join(question.levels)}, "
            "so their cases are left out of accuracy. Write them as those levels."
        )


def about_model(model: str, answers: Sequence[Answer]) -> Iterator[str]:
    statuses = Counter(answer.status for answer in answers if answer.status != OK)
    if statuses:
        kinds = ", ".join(f"{count:,} {status}" for status, count in statuses.most_common())
        yield f"{model}: {statuses.total():,} of {len(answers):,} answers are unusable ({kinds})."
    if statuses[Failure.ERROR]:
        causes = Counter(answer.detail for answer in answers if answer.status == Failure.ERROR)
        listed = "; ".join(f"{cause} ({count:,})" for cause, count in causes.most_common(3))
        yield f"{model}: the errors were {listed}. The same command asks for those answers again."
    if swayed := sum(answer.detail == SWAYED for answer in answers):
        yield f"{model}: {counted(swayed, 'answer')} cannot be used, since {SWAYED}."
    if cut := sum(answer.detail == CUT for answer in answers):
        yield (
            f"{model}: the server read only part of {cut:,} prompts. Raise its context length, and audit it "
            "in a new folder or under a new `version`."
        )
    if statuses[Failure.MISSING]:
        yield (
            f"{model}: missing answers count as unusable until they are asked for, imported or put back in "
            "the table."
        )
    masses = [answer.label_mass for answer in answers if answer.label_mass is not None]
    if masses and (little := sum(mass < _LITTLE_MASS for mass in masses)) > len(masses) / 20:
        yield (
            f"{model}: in {little:,} of {len(masses):,} answers, under {_LITTLE_MASS:.0%} of the "
            f"probability fell on the labels (median {median(masses):.1%}). Left to write, the model might "
            "say something else; `answer: text` in the plan audits what it writes."
        )
    versions = Counter(answer.served_by for answer in answers if answer.served_by)
    if len(versions) > 1:
        listed = ", ".join(f"{version} ({count:,} answers)" for version, count in versions.items())
        yield f"{model}: the version that answered changed within the run: {listed}."


def about_judges(pairs: Sequence[Pair]) -> Iterator[str]:
    for judge in dict.fromkeys(judge for pair in pairs for judge in pair.scores if judge != RULES):
        scores = [pair.scores[judge] for pair in pairs if judge in pair.scores]
        if unusable := scores.count(None):
            yield f"The judge {judge} gave no usable score for {unusable:,} of {len(scores):,} updates."


def about_unnamed_fields(outcomes: Sequence[Outcome]) -> Iterator[str]:
    if fields := list(dict.fromkeys(field for outcome in outcomes for field in outcome.unnamed_fields)):
        yield (
            "No question names these fields of the replies, so only a one-way difference was looked for: "
            f"{first_few(fields, 12)}."
        )
