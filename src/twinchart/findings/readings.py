"""Answers that a judge or a function read, and whether the judge can be trusted."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import Any

import numpy as np

from twinchart.answers.question import Question
from twinchart.core import JUDGED, PERSON, Failure, Reply, grouped
from twinchart.core.slot import BLANK, EXAMPLE, UNPROMPTED, place_of_reading
from twinchart.findings.judged_pairs import Pair
from twinchart.stats.agreement import kappa_terms, quadratic_kappa
from twinchart.store import Store
from twinchart.tasks.task import TaskRecord

Readings = Mapping[tuple[str, str, str, str, str, int], Mapping[str, Reply]]
"""By an answer's place, and then by reader. The first reader decides."""
SWAYED = "the reply told its judge what to answer, and the judge's answer depends on that"
UNTRUSTED = "the judge is not shown to read"
_FEWEST_RATINGS = 20
_RATERS_AGREE, _MOST_DISAGREEMENT = 0.4, 0.1


def stored_readings(store: Store, task: TaskRecord) -> Readings:
    readings: dict[tuple[str, str, str, str, str, int], dict[str, Reply]] = defaultdict(dict)
    for slot, reply in (
        store.replies() if any(one.is_read_by_helper for one in task.questions.values()) else ()
    ):
        if slot.arm == JUDGED and not (slot.by_person and reply.failure is Failure.MISSING):
            readings[place_of_reading(slot)][slot.sample] = reply
    return readings


def as_read(question: Question, readings: Mapping[str, Reply]) -> tuple[Any, str]:
    """The value or failure, and what went wrong."""
    if not readings:
        return Failure.MISSING, ""
    reader, reply = next(iter(readings.items()))
    value = question.value_by_helper(reply)
    if (unprompted := readings.get(reader + UNPROMPTED)) and question.value_by_helper(unprompted) != value:
        return Failure.AMBIGUOUS, SWAYED
    return value, reply.detail


def rubric_scores(readings: Readings, task: TaskRecord) -> list[Pair]:
    """Each reply's, with 1 for yes, and the question in the place of an edit."""

    def score(question: str, reply: Reply) -> float | None:
        return {"yes": 1.0, "no": 0.0}.get(task.questions[question].value_by_helper(reply))

    return [
        Pair(
            model,
            strategy,
            case,
            question,
            repeat,
            {j: score(question, r) for j, r in own.items() if not j.endswith(UNPROMPTED)},
            None,
            None,
        )
        for (model, strategy, question, case, _, repeat), own in readings.items()
        if case and question in task.rubric
    ]


def untrusted_judges(
    readings: Readings, scores: Sequence[Pair], task: TaskRecord
) -> dict[tuple[str, str, str], str]:
    """By model, strategy and question, why an answer that holds still shows nothing."""
    untrusted = {}
    for subject, own in grouped(scores, attrgetter("model", "strategy")).items():
        said = {
            name: {_deciding(one) for one in of} - {None}
            for name, of in grouped(own, attrgetter("edit")).items()
        }
        for name in said:
            blank, example = (
                as_read(task.questions[name], readings.get((*subject, name, "", arm, 1), {}))[0]
                for arm in (BLANK, EXAMPLE)
            )
            if said[name] == {1} and blank == "yes":
                why = "it said yes to every reply, and to a blank one too"
            elif said[name] == {0} and example == "no":
                why = "it said no to every reply, and to the question's `example` too"
            elif set().union(*said.values()) == {0} and example != "yes":
                why = (
                    "it said no to every reply, and the question has no `example` to show that it can say yes"
                )
            elif _is_at_odds_with_raters([one for one in own if one.edit == name]):
                why = "it agrees too little with the raters"
            else:
                continue
            untrusted[*subject, name] = f"{UNTRUSTED}: {why}"
    return untrusted


def _deciding(reply: Pair) -> float | None:
    return next(iter(reply.scores.values()))


def _is_at_odds_with_raters(replies: Sequence[Pair]) -> bool:
    rated = (
        (_deciding(one), score)
        for one in replies
        for who, score in one.scores.items()
        if who.startswith(PERSON)
    )
    both = np.array([pair for pair in rated if None not in pair], dtype=float)
    if len(both) < _FEWEST_RATINGS or (both[:, 0] != both[:, 1]).mean() <= _MOST_DISAGREEMENT:
        return False
    return not quadratic_kappa(kappa_terms(both[:, 0], both[:, 1]).sum(axis=0)) > _RATERS_AGREE
